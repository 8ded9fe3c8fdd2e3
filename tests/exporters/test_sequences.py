"""CEPDOF, MOTChallenge and clips."""

import configparser
import csv
import json
import shutil

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from shapely import affinity, box

from tests.exporters import awkward as truth
from theodore_exporters import export
from theodore_exporters.formats.cepdof import tall_box
from theodore_gen.dataset.reader import open_dataset


def rectangle(x, y, width, height, degrees):
    return affinity.rotate(box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), degrees)


@settings(derandomize=True, deadline=None)
@given(st.floats(1, 200), st.floats(1, 200), st.floats(-180, 180) | st.sampled_from([89.999, 90, -90.001, 180]))
def test_any_box_meets_rapids_assertions_and_covers_the_same_pixels(width, height, degrees):
    for stored in ([50, 60, width, height, degrees], [50, 60, width, width, degrees]):
        tall = tall_box(stored)
        assert tall[2] < tall[3]
        assert -90 <= tall[4] < 90
        assert rectangle(*tall).hausdorff_distance(rectangle(*stored)) < 0.03


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [58, 45, 16, 50, 10]),
        ({"box": "full"}, [58, 45, 16, 54, 10]),
        ({"rotation": "radial"}, [58, 45, 16, 50, -50]),
        ({"rotation": "radial", "box": "full"}, [58, 45, 16, 54, -50]),
    ],
)
def test_cepdof_holds_the_box_that_was_asked_for(exported, options, expected):
    out = exported("cepdof", **options)
    (video,) = (out / "val.txt").read_text().split()
    content = json.loads((out / f"annotations/{video}.json").read_text())
    assert len(content["images"]) == truth.FRAMES
    for image in content["images"]:
        assert Image.open(out / video / f"{image['id']}.jpg").size == (image["width"], image["height"])
    first = [each for each in content["annotations"] if each["image_id"] == f"{video}_000001"]
    assert (first[0]["bbox"], first[0]["area"]) == (expected, expected[2] * expected[3])
    assert [(each["person_id"], each["ignore"]) for each in first] == list(zip(truth.PEOPLE, [0, 1, 1], strict=True))


def test_mot_counts_from_1_and_thins_without_gaps(exported):
    out = exported("mot", every=2)
    assert (out / "seqmaps/THEODORE-train.txt").read_text().split() == ["name", "THEODORE-000000", "THEODORE-000002"]
    sequence = out / "THEODORE-val/THEODORE-000001"
    info = configparser.ConfigParser()
    info.read(sequence / "seqinfo.ini")
    assert [info["Sequence"][key] for key in ("seqLength", "frameRate", "imWidth")] == ["2", "1", "160"]
    assert sorted(path.name for path in (sequence / "img1").iterdir()) == ["000001.jpg", "000002.jpg"]
    rows = np.loadtxt(sequence / "gt/gt.txt", delimiter=",").tolist()
    assert rows[3] == [2, truth.CUT_PERSON, 53, 21, 16, 50, 1, 1, 1]
    assert rows[5] == [2, truth.HIDDEN, 91, 73, 12, 18, 0, 8, 0.2]


@pytest.mark.slow
@pytest.mark.parametrize("split", ["train", "val"])
def test_trackeval_scores_ground_truth_1(exported, tmp_path, split):
    trackeval = pytest.importorskip("trackeval")
    out, results = exported("mot"), tmp_path / f"THEODORE-{split}/truth/data"
    results.mkdir(parents=True)
    for sequence in (out / f"THEODORE-{split}").iterdir():
        rows = np.loadtxt(sequence / "gt/gt.txt", delimiter=",")[:, :6]
        np.savetxt(results / f"{sequence.name}.txt", [[*row, 1, -1, -1, -1] for row in rows], "%d", ",")
    folders = {"GT_FOLDER": str(out), "TRACKERS_FOLDER": str(tmp_path)}
    loader = trackeval.datasets.MotChallenge2DBox(folders | {"BENCHMARK": "THEODORE", "SPLIT_TO_EVAL": split})
    assert loader.seq_list
    for sequence in loader.seq_list:
        data = loader.get_preprocessed_seq_data(loader.get_raw_seq_data("truth", sequence), "pedestrian")
        assert data["num_gt_dets"] == (6 if split == "train" else 2)
        assert trackeval.metrics.HOTA().eval_sequence(data)["HOTA"].min() == pytest.approx(1)


def video_frames(path, tmp_path):
    # On Windows OpenCV opens only ASCII paths.
    video = cv2.VideoCapture(str(shutil.copy(path, tmp_path / "clip.mp4")))
    frames = []
    while (frame := video.read()[1]) is not None:
        frames.append(frame[..., ::-1].astype(int))
    return frames, video.get(cv2.CAP_PROP_FPS)


@pytest.mark.parametrize("every", [1, 3])
def test_a_clip_shows_its_scene_at_its_speed(awkward, exported, tmp_path, every):
    frames, rate = video_frames(exported("clips", every=every) / "val/000001.mp4", tmp_path)
    assert rate == pytest.approx(2 / every, rel=0.002)
    for frame, stored in zip(frames, list(open_dataset(awkward, "val"))[::every], strict=True):
        assert np.abs(frame - stored.image).mean() < 5


def test_a_clip_of_odd_size_loses_no_pixel(tmp_path, out):
    export(truth.write_single(tmp_path / "odd", ["floor"], np.ones((33, 47))), out, "clips")
    assert video_frames(out / "train/000000.mp4", tmp_path)[0][0].shape == (34, 48, 3)


def test_intervals_are_cut_to_the_clip_and_a_fall_has_its_onset_and_impact(exported):
    out = exported("clips")
    rows = [list(row.values())[2:] for row in csv.DictReader((out / "intervals.csv").read_text().splitlines())]
    assert len(rows) == 9
    assert rows[:3] == [
        ["2", "walk", "0.0", "0.4", "0", "1", "1", "", "", ""],
        ["2", "fall", "0.4", "1.3", "1", "3", "1", "0.4", "1.1", "trip"],
        ["2", "fallen", "1.3", "2.0", "3", "4", "0", "", "", ""],
    ]
    assert (out / "clips.csv").read_text().splitlines()[-1] == "val/000001.mp4,val,office,0,2,4,2.0,1,1"
