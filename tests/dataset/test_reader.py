import hashlib
import json
import os
import pickle
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dataset.made_up import manifest, simple_scene, store, write_dataset
from theodore_gen import TheodoreError, open_dataset
from theodore_gen.dataset.layout import split_of
from theodore_gen.dataset.parts import Part
from theodore_gen.dataset.scene_record import seal, unseal
from theodore_gen.dataset.writer import open_writer

SCENES = [simple_scene(0, 3), simple_scene(1, 3), simple_scene(2, 2)]


@pytest.fixture
def root(tmp_path):
    return write_dataset(tmp_path / "Küche [1] 日本", SCENES)


def test_frames_come_back_in_order(root):
    dataset = open_dataset(root)
    written = [frame for _, frames in SCENES for frame in frames]
    assert len(dataset) == 8
    for position, (read, frame) in enumerate(zip(dataset, written, strict=True)):
        assert read.record == dataset[np.int64(position)].record == frame.record
        np.testing.assert_array_equal(read.instance_mask, frame.instance_mask)
    last = dataset[-1]
    assert (last.scene, last.index, last.split, last.depth) == (2, 1, "train", None)
    assert (last.class_names, last.class_ids.tolist()) == (["chair", "person"], [3, 1])
    assert last.boxes.tolist() == [[30, 20, 38, 30], [4, 4, 12, 16]]
    assert dataset.object_counts()["person"] == 8
    with pytest.raises(IndexError):
        dataset[8]


def test_splits(root):
    assert [frame.scene for frame in open_dataset(root, "val")] == [1, 1, 1]
    assert open_dataset(root, "train")[3].scene == 2
    assert [scene for scene in range(25) if split_of(scene, 10) == "val"] == [1, 11, 21]
    with pytest.raises(TheodoreError, match="train or val"):
        open_dataset(root, "test")


def test_it_pickles_and_survives_a_move(root, tmp_path):
    dataset = open_dataset(root.rename(tmp_path / "moved"))
    assert dataset[4].record == pickle.loads(pickle.dumps(dataset))[4].record


def test_files_of_the_system_are_ignored(root):
    for folder in (root, root / "scenes", root / "scenes/000000"):
        (folder / ".DS_Store").touch()
        (folder / "Thumbs.db").touch()
    shutil.copytree(root / "scenes/000001", root / "scenes/000001 copy")
    assert len(list(open_dataset(root))) == 8


@pytest.mark.parametrize("name", ["0001.jpg", "0001.class.png", "frames.jsonl", "scene.json"])
def test_damage_is_named_when_it_is_read(root, name):
    path = root / "scenes/000001" / name
    path.write_bytes(path.read_bytes()[:-9] + bytes(9))
    dataset = open_dataset(root)
    assert dataset[0].scene == 0
    with pytest.raises(TheodoreError, match=rf"{name} does not match.*--repair") as raised:
        dataset[4]
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_checksums_are_as_documented(root):
    data = (root / "scenes/000000/scene.json").read_bytes()
    record = json.loads(data)
    assert record["checksum"] == hashlib.sha256(data[: data.rindex(b',"checksum"')]).hexdigest()
    assert record["files"]["0002.jpg"] == hashlib.sha256((root / "scenes/000000/0002.jpg").read_bytes()).hexdigest()


@settings(derandomize=True, deadline=None)
@given(st.data())
def test_any_changed_byte_breaks_the_seal(data):
    sealed = bytearray(seal({"index": 3, "name": "é"}))
    assert unseal(bytes(sealed)) == {"index": 3, "name": "é"}
    sealed[data.draw(st.integers(0, len(sealed) - 1))] ^= data.draw(st.integers(1, 255))
    with pytest.raises(ValueError, match="checksum"):
        unseal(bytes(sealed))


def test_unfinished_parts_are_named(tmp_path):
    with open_writer(tmp_path, manifest(12, 2), Part(1, 3)) as writer:
        for index in (1, 4):
            store(writer, index, *simple_scene(index, 2))
    dataset = open_dataset(tmp_path)
    assert [frame.scene for frame in dataset] == [1, 1, 4, 4]
    with pytest.raises(TheodoreError, match=r"4 of 12 frames.*scenes 0, 2, 3, 5.*parts 0/3, 2/3"):
        dataset.require_complete()


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: '{"name": "of another tool"}', "not written by theodore-gen"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 2'), "stored in format 2"),
        (lambda text: text.replace('"frames_per_scene": 3', '"frames_per_scene": 0'), "frames_per_scene"),
    ],
)
def test_a_bad_manifest_is_refused(root, edit, message):
    path = root / "dataset.json"
    path.write_text(edit(path.read_text()))
    with pytest.raises(TheodoreError, match=message):
        open_dataset(root)


def test_a_manifest_saved_on_windows_still_reads(root):
    path = root / "dataset.json"
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert len(open_dataset(root)) == 8


def test_no_dataset(tmp_path):
    with pytest.raises(TheodoreError, match="no such folder"):
        open_dataset(tmp_path / "absent")


def test_a_vast_manifest_is_refused_unread(root):
    os.truncate(root / "dataset.json", 200 << 20)
    with pytest.raises(TheodoreError, match="over 128 MB"):
        open_dataset(root)


def test_a_frame_record_that_changes_after_it_was_read_is_noticed(root):
    dataset, records = open_dataset(root), root / "scenes/000000/frames.jsonl"
    assert dataset[1].record["time"] == 0.5 and dataset.scene(0).frame_record(-1)["index"] == 2
    records.write_bytes(records.read_bytes().replace(b'"time":0.5', b'"time":0.6'))
    with pytest.raises(TheodoreError, match=r"frames\.jsonl does not match its checksum"):
        open_dataset(root)[1]
