import csv
import json

import numpy as np
import pytest
from pycocotools.coco import COCO

from tests.commands import tree
from tests.exporters.test_tfrecord import examples
from tests.real.layouts import WRITERS, save_picture, write_coco, write_voc
from theodore_exporters import export
from theodore_gen.errors import TheodoreError
from theodore_gen.real.pictures import read_picture
from theodore_gen.real.reading import read_labelled

FRAMES = {f"cam_{number}": [("person", (number, 20, 50, 90))] for number in range(5, 13)}
MADE = 8
"""The awkward dataset's frames in `train`."""


@pytest.fixture
def real(tmp_path):
    return write_voc(tmp_path / "mine", FRAMES)


def listing(out):
    return list(csv.DictReader((out / "real.csv").read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    ("layout", "format"),
    [("VOC", "coco"), ("COCO", "yolo"), ("YOLO", "voc"), ("CEPDOF", "yolo-obb"), ("VOC", "cepdof")],
)
def test_val_is_the_last_block_of_real_frames_with_their_own_boxes(awkward, out, tmp_path, layout, format):
    real = WRITERS[layout](tmp_path / "mine", FRAMES)
    summary = export(awkward, out, format, real=real, real_share=0.6)
    assert summary.classes == ("person",) and summary.tally.frames == {"train": MADE + 12, "val": 2}
    sources = {picture.path.stem: read_picture(picture.path) for picture in read_labelled(real).pictures}
    found = {"train": [], "val": []}
    for picture in read_labelled(out).pictures:
        same = [stem for stem, pixels in sources.items() if np.array_equal(pixels, read_picture(picture.path))]
        found[picture.split] += same or ["made"]
        if same:
            assert [thing.edges for thing in picture.things] == [pytest.approx(FRAMES[same[0]][0][1], abs=0.02)]
    assert found["val"] == ["cam_11", "cam_12"]
    assert sorted(found["train"]) == sorted(list(FRAMES)[:6] * 2 + ["made"] * MADE)


def test_pycocotools_and_tfrecord_load_a_mix(awkward, real, tmp_path):
    export(awkward, tmp_path / "coco", "coco", real=real)
    train = COCO(tmp_path / "coco/annotations/instances_train.json")
    assert len(train.imgs) == MADE + 6 and not list((tmp_path / "coco").rglob("person_keypoints*"))
    export(awkward, tmp_path / "tf", "tfrecord", real=real)
    val = sorted(examples(tmp_path / "tf", "val").values(), key=lambda example: example["object/bbox/xmin"][0])
    assert [example["object/bbox/xmin"][0] for example in val] == pytest.approx([11 / 200, 12 / 200])
    assert val[0]["encoded"][0] == (real / "JPEGImages/cam_11.jpg").read_bytes()


def test_bytes_do_not_depend_on_workers_and_the_source_is_untouched(awkward, real, tmp_path):
    before = tree(real)
    for workers in (1, 2):
        export(awkward, tmp_path / str(workers), "voc", real=real, workers=workers)
    assert tree(tmp_path / "1") == tree(tmp_path / "2") and tree(real) == before
    assert json.loads((tmp_path / "1/export.json").read_text())["options"]["real"] == "mine"
    assert "real" not in (tmp_path / "1/VOCdevkit/VOC2012/ImageSets/Segmentation/trainval.txt").read_text()


def test_a_copy_of_a_val_picture_stays_out_of_train(awkward, real, out):
    (real / "JPEGImages/cam_5.jpg").write_bytes((real / "JPEGImages/cam_12.jpg").read_bytes())
    export(awkward, out, "yolo", real=real)
    assert "JPEGImages/cam_5.jpg" not in [row["source"] for row in listing(out)] and len(listing(out)) == 7


def test_classes_are_matched_by_name(awkward, out, tmp_path):
    things = [("Pedestrian", (1, 1, 9, 9)), ("Dining Table", (2, 2, 9, 9)), ("dog", (3, 3, 9, 9))]
    real = write_voc(tmp_path / "mine", {"a": things, "b": things})
    summary = export(awkward, out, "yolo", real=real, classes="table,pedestrian=person")
    (labels,) = (out / "labels/val").iterdir()
    assert [row[0] for row in labels.read_text().splitlines()] == ["1", "0"]
    assert "Real labels of dog, which is not exported: 2." in summary.lines()


@pytest.mark.parametrize(
    ("format", "options", "cause"),
    [
        ("yolo", {"classes": "person,tv"}, "no label of tv"),
        ("yolo", {"classes": "tv"}, "Match them by name"),
        ("yolo-pose", {}, "cannot honour --real"),
        ("tfrecord", {"masks": True}, "no masks"),
        ("yolo", {"real": None, "real_share": 0.5}, "needs --real"),
        ("yolo", {"real_val": 0.99}, "no frame left"),
    ],
)
def test_refusals(awkward, real, out, format, options, cause):
    with pytest.raises(TheodoreError, match=cause):
        export(awkward, out, format, **{"real": real, **options})


def test_a_picture_that_was_scaled_after_labelling_is_refused(awkward, out, tmp_path):
    real = write_coco(tmp_path / "mine", FRAMES)
    save_picture(real / "room/cam_7.jpg", size=(100, 50))
    with pytest.raises(TheodoreError, match="labels are for 200 x 100"):
        export(awkward, out, "yolo", real=real)
