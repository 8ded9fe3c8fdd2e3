import hashlib
import io
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.exporters import awkward as truth
from theodore_exporters import export
from theodore_exporters.formats import tfrecord as tfrecord_format
from theodore_exporters.tf_data import load_tfrecords, shard_paths
from theodore_gen.dataset.reader import open_dataset
from theodore_gen.errors import TheodoreError

SIZE = [truth.WIDTH, truth.HEIGHT]


def examples(out, split):
    """By file name, in the order of the shards."""
    command = [sys.executable, Path(__file__).with_name("read_shards.py"), *shard_paths(out, split)]
    found = pickle.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return {
        each["image/filename"][0].decode(): {key.removeprefix("image/"): each[key] for key in each} for each in found
    }


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)))


def test_an_example_holds_its_image_and_labels(awkward, exported):
    found = examples(exported("tfrecord"), "val")
    example = found["000001_0002.jpg"]
    assert example["encoded"] == [open_dataset(awkward).scene(1).read(2)]
    assert example["key/sha256"] == [hashlib.sha256(example["encoded"][0]).hexdigest().encode()]
    assert example["width"] + example["height"] == SIZE
    boxes = np.transpose([example[f"object/bbox/{edge}"] for edge in ("xmin", "ymin", "xmax", "ymax")])
    assert np.allclose(boxes * (SIZE * 2), truth.boxes(2), atol=1e-4)
    assert example["object/class/label"] == truth.NUMBERS
    assert example["object/class/text"] == [truth.NAMES[number - 1].encode() for number in truth.NUMBERS]
    assert example["object/difficult"] == example["object/is_crowd"] == truth.HARD
    joints = np.transpose([example[f"object/keypoint/{key}"] for key in ("x", "y", "visibility")]) * [*SIZE, 1]
    assert np.allclose(joints[:17], truth.keypoints(truth.boxes(2)[0]), atol=1e-4)
    assert example["object/keypoint/num"] == [16, 0, 0, 0, 0, 0, 16, 16]
    assert not any(values for key, values in found["000001_0001.jpg"].items() if key.startswith("object/"))


def test_masks_on_request(exported):
    example = examples(exported("tfrecord", masks=True), "train")["000000_0000.jpg"]
    assert np.array_equal([pixels(png) for png in example["object/mask"]], [truth.ids() == id for id in truth.LABELLED])
    assert np.array_equal(pixels(example["segmentation/class/encoded"][0]) == 255, truth.ids() == 0)


def test_shards_mix_scenes_and_hold_each_frame_once(exported, monkeypatch):
    monkeypatch.setattr(tfrecord_format, "FRAMES_PER_SHARD", 3)
    out = exported("tfrecord", classes="person,seat=chair+armchair")
    assert [path.name for path in shard_paths(out)] == [f"train-0000{shard}-of-00003.tfrecord" for shard in range(3)]
    numbers = [int(example["source_id"][0]) for example in examples(out, "train").values()]
    assert sorted(numbers) == [1, 2, 3, 4, 9, 10, 11, 12] != numbers
    label_map = " ".join((out / "label_map.pbtxt").read_text().split())
    assert label_map == "item { id: 1 name: 'person' } item { id: 2 name: 'seat' }"


def test_the_loader_refuses_what_is_not_a_whole_export(exported, tmp_path):
    with pytest.raises(TheodoreError, match="no tfrecord export"):
        load_tfrecords(tmp_path)
    out = exported("tfrecord")
    shard_paths(out, "val")[0].unlink()
    with pytest.raises(TheodoreError, match="lacks file val-00000-of-00001"):
        load_tfrecords(out, "val")


@pytest.mark.slow
def test_tensorflow_parses_every_shard(awkward, exported):
    pytest.importorskip("tensorflow")
    out, dataset = exported("tfrecord", masks=True), open_dataset(awkward)
    frames = [
        frame for split in ("train", "val") for frame in load_tfrecords(out, split, masks=True).as_numpy_iterator()
    ]
    assert len(frames) == 12
    for frame in frames:
        stored = dataset[int(frame["source_id"]) - 1]
        ids = [] if stored.index % 2 else truth.LABELLED
        assert np.abs(frame["image"] - stored.image.astype(int)).mean() < 1
        assert np.allclose(frame["boxes"][:, [1, 0, 3, 2]] * (SIZE * 2), np.reshape(truth.boxes(stored.index), (-1, 4)))
        assert np.array_equal(frame["masks"], stored.instance_mask == np.reshape(ids, (-1, 1, 1)))
        assert np.array_equal(frame["class_mask"] == 255, stored.instance_mask == 0)
        assert frame["difficult"].any() == (stored.split == "val" and bool(ids))
        if ids:
            expected = np.array(truth.keypoints(truth.boxes(stored.index)[0]))
            assert np.allclose(frame["keypoints"][0, :, ::-1] * SIZE, expected[:, :2], atol=1e-4)
            assert np.array_equal(frame["keypoint_visibility"][0], expected[:, 2])


@pytest.mark.slow
def test_tensorflow_batches_an_export_without_people_or_masks(awkward, out):
    pytest.importorskip("tensorflow")
    export(awkward, out, "tfrecord", classes="chair,table")
    batch = next(iter(load_tfrecords(out).padded_batch(8)))
    assert batch["image"].shape == (8, truth.HEIGHT, truth.WIDTH, 3)
    assert batch["keypoints"].shape == (8, 2, 17, 2)
    with pytest.raises(TheodoreError, match="again with --masks"):
        load_tfrecords(out, masks=True)
