import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.labels.stage import Dummy, block, bounding_box, label, see, stage
from theodore_gen.camera.ideal import Equidistant, Pinhole
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.labels.frame_labels import label_frame
from theodore_gen.labels.runs import measure_mask
from theodore_gen.labels.scene_labels import label_scene
from theodore_gen.scene.classes import IGNORE_ID

PINHOLE = Pinhole(200, 150, 90)
"""At 2 m, a metre is 50 pixels."""


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(16, 41), st.integers(16, 30), st.integers(1, 12), st.integers(0, 99))
def test_the_runs_agree_with_a_count_of_pixels(width, height, run, seed):
    lens, ids = Equidistant(width, height), np.array([0, 1, 2, 300, 65535], np.uint16)
    class_ids = (np.arange(65536) % 17).astype(np.uint8)
    values = np.random.default_rng(seed).choice(ids, (height, width))
    mask = np.repeat(values, run, axis=1)[:, :width] * valid_pixels(lens)
    measures = measure_mask(mask, lens, class_ids, [300])
    for id_ in np.unique(mask[mask > 0]):
        assert measures.areas[id_] == (mask == id_).sum()
        assert measures.boxes[id_].tolist() == bounding_box(mask == id_)
    assert np.array_equal(measures.class_mask, np.where(valid_pixels(lens), class_ids[mask], IGNORE_ID))
    for ends, columns in zip(measures.row_ends[0].tolist(), map(np.flatnonzero, mask == 300), strict=True):
        assert ends == ([columns[0], columns[-1] + 1] if len(columns) else [width, 0])


def test_a_half_hidden_object_has_both_boxes():
    scene = stage(block((1, 0.4, 0.01), (0, 0, 0.99)), block((0.5, 0.5, 0.01), (0.25, 0, 1.99), class_name="lamp"))
    frame = label(scene, PINHOLE)
    table, lamp = frame.record["objects"]
    assert table == {
        "id": 2,
        "area": 500,
        "box": [75, 65, 100, 85],
        "full_box": [75, 65, 125, 85],
        "visible_fraction": 0.5,
    }
    assert lamp["visible_fraction"] == 1
    assert frame.class_mask[75, [10, 80, 120]].tolist() == [5, 6, 9]


def test_objects_on_each_border_are_truncated_and_one_pixel_is_kept():
    edges = [block((0.4, 0.4, 0.01), (x, y, 0.99)) for x, y in ((-2, 0), (2, 0), (0, 1.5), (0, -1.5))]
    speck, unseen = block((0.02, 0.02, 0.01), (0.01, 0.01, 0.99)), block((1, 1, 1), (9, 9, 0))
    objects = label(stage(*edges, speck, unseen), PINHOLE).record["objects"]
    assert [item["box"] for item in objects] == [
        [0, 65, 10, 85], [190, 65, 200, 85], [90, 0, 110, 10], [90, 140, 110, 150], [100, 74, 101, 75],
    ]  # fmt: skip
    assert [item.get("truncated", False) for item in objects] == [True] * 4 + [False]


def test_the_rim_truncates_too():
    scene = stage(block((1, 1, 3.2), (3, 3, 0)), block((1, 1, 2.6), (-3, 3, 0)))
    assert [item.get("truncated") for item in label(scene, Equidistant(200, 200)).record["objects"]] == [True, None]


def test_another_renderers_stray_pixel_stays_within_the_full_box():
    sight = see(stage(block((1, 0.4, 0.01), (0, 0, 0.99)), Dummy(9, 9)), PINHOLE)
    mask = sight.instance.copy()
    mask[70, 74], mask[5, 5] = 2, 3
    table, person = label_frame(sight, np.zeros((150, 200, 3), np.uint8), mask, 0).record["objects"]
    assert table["full_box"] == table["box"] == [74, 65, 125, 85] and table["visible_fraction"] == 1
    assert person["full_box"] == [5, 5, 6, 6]


def test_an_empty_frame_has_no_objects():
    frame = label(stage(Dummy(0, 0, leaves_at=1)), PINHOLE, time=2)
    assert frame.record["objects"] == [] and frame.record["time"] == 2
    assert frame.depth is frame.normals is frame.flow is None


def test_3d_boxes_turn_with_their_objects():
    scene = stage(block((1, 0.4, 0.7), (1, -1, 0), yaw=4.0), Dummy(-1, 0.5, yaw=0.6))
    labels = json.loads(json.dumps(label_scene(scene, PINHOLE), allow_nan=False))
    _, table, person = labels["instances"]
    assert table["box_3d"] == {"centre": [1, -1, 0.35], "size": [1, 0.4, 0.7], "yaw": -2.2832}
    assert person == {"id": 3, "class": "person", "name": "dummy", "traits": {"age": 40}}
    box = label(scene, PINHOLE).record["objects"][1]["box_3d"]
    assert [*box["centre"], *box["size"], box["yaw"]] == pytest.approx([-1, 0.5, 0.87, 0.75, 0.2, 1.74, 0.6], abs=0.01)
