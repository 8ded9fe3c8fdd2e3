import csv
import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.commands import tree
from tests.real.layouts import save_picture, save_text
from theodore_exporters.stage import FILE_NAME
from theodore_gen import TheodoreError, evaluate, predict
from theodore_gen.learn.inputs import _distinct_names
from theodore_gen.learn.model import Detections, Detector, Segmenter
from theodore_gen.learn.picture_folders import file_name


class Two(Detector):
    classes = ("person",)

    def detect(self, picture):
        boxes = np.array([[60.0, 50, 20, 60, 30], [150, 50, 10, 10, 0]])
        return Detections(boxes, np.array([0.9, 0.1]), np.zeros(2, int))


@pytest.fixture
def frames(tmp_path):
    for name in ("left/1.jpg", "right/1.jpg", "right/2.png", "right/(3).JPG"):
        save_picture(tmp_path / "frames" / name)
    save_text(tmp_path / "frames/._1.jpg", "a file browser's")
    return tmp_path / "frames"


def test_results_counts_and_drawings(frames, tmp_path):
    for _ in range(2):
        predict(Two(), frames, tmp_path / "out.json", counts=tmp_path / "counts.csv", draw=frames / "drawn")
    names = ["left/1", "right/1", "2", "(3)"]
    entries = json.loads((tmp_path / "out.json").read_text())
    assert sorted(entry["image_id"] for entry in entries) == sorted(names * 2)
    assert (entries[0]["bbox"], entries[0]["score"], entries[0]["category_id"]) == ([60, 50, 20, 60, 30], 0.9, 1)
    _, *rows = csv.reader((tmp_path / "counts.csv").read_text().splitlines())
    assert {row[0]: row[1] for row in rows} == dict.fromkeys(names, "1")
    drawn = [np.asarray(Image.open(path), int) for path in (frames / "drawn").rglob("*.jpg")]
    on_long_side = round(50 + 10 * 0.5), round(60 + 10 * 0.866)
    assert len(drawn) == 4 and all(picture[on_long_side][1] > picture[..., 1].mean() for picture in drawn)


@pytest.mark.parametrize("rotated", [False, True])
def test_pre_labels_are_a_dataset_whose_corrections_are_kept(frames, tmp_path, rotated):
    folder = tmp_path / "pre"
    predict(Two(), frames, prelabels=folder, rotated=rotated)
    scores = evaluate(folder, Two())
    assert scores.labels == {"person": 4} and scores.means["rotated" if rotated else "voc"] == 1
    save_text(folder / "labels/2.txt", "")
    before = tree(folder)
    with pytest.raises(TheodoreError, match="edited"):
        predict(Two(), frames, prelabels=folder, rotated=rotated)
    assert tree(folder) == before


@pytest.mark.parametrize("output", ["out", "counts", "draw", "prelabels"])
def test_nothing_of_the_user_s_is_overwritten(frames, tmp_path, output):
    labels, before = save_text(tmp_path / "labels.json", '[{"image_id": 1}]'), tree(frames)
    with pytest.raises(TheodoreError):
        predict(Two(), frames, **{output: labels if output in ("out", "counts") else frames / "left"})
    assert labels.read_text() == '[{"image_id": 1}]' and tree(frames) == before


def test_a_video_s_frames_are_numbered_and_clash_with_no_picture(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "cam.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (200, 100))
    for _ in range(5):
        video.write(np.zeros((100, 200, 3), np.uint8))
    video.release()
    assert list(predict(Two(), tmp_path, every=2).counts) == ["cam_000001", "cam_000003", "cam_000005"]
    save_picture(tmp_path / "cam_000003.jpg")
    assert len(predict(Two(), tmp_path).counts) == 6
    with pytest.raises(TheodoreError, match="cannot be read as a video"):
        predict(Two(), save_text(tmp_path / "broken.mp4", "no video"))


FOLDERS = st.lists(st.sampled_from(["a", "A", "b"]), max_size=2)
FILES = st.sampled_from(["x.jpg", "X.jpg", "x.png", "x.mp4", "x.avi", "x_000001.jpg", "x?.jpg", "x_.jpg", "x.jpg.png"])


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.builds(lambda folders, name: Path("/", *folders, name), FOLDERS, FILES), unique=True))
def test_no_two_frames_share_a_file(paths):
    names = _distinct_names(paths)
    frames = [name + "_000001" * (path.suffix in (".mp4", ".avi")) for name, path in zip(names, paths, strict=True)]
    assert len({file_name(name).casefold() for name in frames}) == len(paths)
    assert all(FILE_NAME.fullmatch(file_name(name)) for name in frames)


def test_a_segmenter_writes_masks(frames, tmp_path):
    class Bright(Segmenter):
        classes = ("background", "person")

        def segment(self, picture):
            return (picture[..., 0] > 128).astype(np.uint8)

    predict(Bright(), frames / "right/2.png", tmp_path / "masks", draw=tmp_path / "drawn")
    expected = np.asarray(Image.open(frames / "right/2.png"))[..., 0] > 128
    assert np.array_equal(Image.open(tmp_path / "masks/2.png"), expected) and (tmp_path / "drawn/2.jpg").is_file()


def test_a_bad_file_is_named_and_the_others_are_kept(frames, tmp_path):
    save_text(frames / "broken.jpg", "no picture")
    with pytest.raises(TheodoreError, match=r"broken\.jpg .* 1 of 5 inputs"):
        predict(Two(), frames, tmp_path / "out.json")
    assert len(json.loads((tmp_path / "out.json").read_text())) == 8
