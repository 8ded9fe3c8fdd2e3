import cv2
import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from shapely import MultiPoint, Polygon

from tests.dataset.made_up import scene_labels, write_dataset
from tests.exporters import awkward as truth
from theodore_exporters import export
from theodore_exporters.outlines import single_ring

SIZE = np.array([truth.WIDTH, truth.HEIGHT])


def rows(out, name="train/000000_0000"):
    return [np.array(line.split(), float) for line in (out / f"labels/{name}.txt").read_text().splitlines()]


def points(row):
    return row[1:].reshape(-1, 2) * SIZE


def edges(centre_and_size):
    centre, size = np.reshape(centre_and_size, (2, 2)) * SIZE
    return [*(centre - size / 2), *(centre + size / 2)]


def filled(ring, shape):
    return cv2.fillPoly(np.zeros(shape, np.uint8), [ring.astype(np.int32)], 1) > 0


def test_boxes_and_data_file(exported):
    out = exported("yolo")
    assert [row[0] + 1 for row in rows(out)] == truth.NUMBERS
    assert np.allclose([edges(row[1:]) for row in rows(out)], truth.boxes(), atol=1e-3)
    assert rows(out, "val/000001_0001") == []
    data = yaml.safe_load((out / "data.yaml").read_bytes())
    assert data == {"train": "images/train", "val": "images/val", "names": dict(enumerate(truth.NAMES))}


def test_class_names_stay_text_in_yaml(exported):
    data = yaml.safe_load((exported("yolo", classes="no=chair,1.5=tv,Tür=door") / "data.yaml").read_bytes())
    assert list(data["names"].values()) == ["no", "1.5", "Tür"]


def test_a_dataset_of_one_scene_still_trains(tmp_path, out):
    summary = export(truth.write_awkward(tmp_path / "one", scenes=1), out, "yolo")
    assert (out / yaml.safe_load((out / "data.yaml").read_bytes())["val"]).is_dir()
    assert any("no val frames" in line for line in summary.lines())


def test_one_ring_keeps_both_halves_of_a_person_and_the_hole_of_a_table(exported):
    out = exported("yolo-seg")
    for row, id in zip(rows(out), truth.LABELLED, strict=True):
        own, drawn = truth.ids() == id, filled(points(row), truth.ids().shape)
        assert drawn[own].all()
        assert np.count_nonzero(drawn & ~own) <= (16 if id == truth.CUT_PERSON else 0)
    assert np.array_equal(cv2.imread(str(out / "ignore/000000.png"), 0) == 255, truth.ids() == 0)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9), fill=st.nothing()).filter(np.any))
def test_any_ring_has_the_masks_box_and_covers_it(mask):
    x0, y0, x1, y1 = truth.box_of(mask)
    mask = np.ascontiguousarray(mask[y0:y1, x0:x1])
    ring = single_ring(mask.view(np.uint8))
    assert len(ring) >= 3
    assert np.allclose([ring.min(axis=0), ring.max(axis=0)], [[0, 0], mask.shape[::-1]], atol=0.03)
    assert filled(ring, mask.shape)[mask].all()


def test_rotated_boxes_are_the_stored_ones_or_the_smallest(exported):
    found = rows(exported("yolo-obb"))
    first, second, third, _ = points(found[0])
    turn = np.radians(10)
    assert np.allclose(second - first, 16 * np.array([np.cos(turn), np.sin(turn)]), atol=1e-3)
    assert np.allclose(second - third, 50 * np.array([np.sin(turn), -np.cos(turn)]), atol=1e-3)
    for row, id in list(zip(found, truth.LABELLED, strict=True))[1:6]:
        pixels = np.argwhere(truth.ids() == id)[:, None, ::-1] + np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
        corners = MultiPoint(pixels.reshape(-1, 2))
        assert Polygon(points(row)).buffer(0.01).contains(corners)
        assert Polygon(points(row)).area == pytest.approx(corners.minimum_rotated_rectangle.area, rel=1e-3)


def write_oversized(root):
    """A person who fills the image, so that their rotated box sticks out on all sides."""
    labels = scene_labels("person")
    return write_dataset(root, [(labels, [truth.labelled_frame(labels, np.ones_like(truth.ids()))])])


def test_a_box_beyond_the_image_stays_a_rectangle(tmp_path, out):
    summary = export(write_oversized(tmp_path / "large"), out, "yolo-obb")
    corners = points(rows(out)[0])
    assert (corners[1] - corners[0]) @ (corners[2] - corners[1]) == pytest.approx(0, abs=0.05)
    assert (np.ptp(corners, axis=0) / SIZE).max() == pytest.approx(1)
    assert any("scaled down" in line for line in summary.lines())


def test_pose_rows_and_the_mirror_of_each_joint(exported):
    out = exported("yolo-pose")
    for row, box in zip(rows(out), truth.boxes(of=truth.PEOPLE), strict=True):
        assert np.allclose(row[5:].reshape(17, 3) * [*SIZE, 1], truth.keypoints(box), atol=1e-3)
    data = yaml.safe_load((out / "data.yaml").read_bytes())
    assert data["kpt_shape"] == [17, 3]
    assert data["flip_idx"] == [0, 2, 1, 4, 3, 6, 5, 8, 7, 10, 9, 12, 11, 14, 13, 16, 15]


@pytest.fixture
def ultralytics_loader(monkeypatch, tmp_path):
    monkeypatch.setenv("YOLO_OFFLINE", "true")
    monkeypatch.setenv("YOLO_AUTOINSTALL", "false")
    monkeypatch.setenv("YOLO_CONFIG_DIR", str(tmp_path))
    data = pytest.importorskip("ultralytics.data")
    # It would download a font for its plots.
    monkeypatch.setattr(data.utils, "check_font", lambda *_: None)

    def load(out, task):
        settings = data.utils.check_det_dataset(str(out / "data.yaml"), autodownload=False)
        return data.YOLODataset(settings["val"], data=settings, task=task, imgsz=truth.WIDTH, augment=False)

    return load


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "task"), [("yolo", "detect"), ("yolo-seg", "segment"), ("yolo-obb", "obb"), ("yolo-pose", "pose")]
)
def test_ultralytics_loads_every_frame_after_a_move(awkward, exported, ultralytics_loader, format, task):
    moved = exported(format).rename(exported(format).with_name("moved"))
    loaded = ultralytics_loader(moved, task)
    expected = truth.boxes(of=truth.PEOPLE if task == "pose" else truth.LABELLED)
    assert [len(loaded[index]["cls"]) for index in range(len(loaded))] == [len(expected), 0] * 2
    if task != "obb":
        assert np.allclose([edges(box) for box in loaded.labels[0]["bboxes"]], expected, atol=0.03)
    assert (moved / "labels/val.cache").exists()
    assert export(awkward, moved, format).frames == 12


@pytest.mark.slow
def test_ultralytics_keeps_a_frame_with_a_box_beyond_the_image(tmp_path, out, ultralytics_loader):
    export(write_oversized(tmp_path / "large"), out, "yolo-obb")
    assert len(ultralytics_loader(out, "obb")[0]["cls"]) == 1
