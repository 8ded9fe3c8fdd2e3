import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from tests.dataset.made_up import frame_from_mask, scene_labels, simple_scene, write_dataset
from theodore_gen import check


def faults(root):
    return check(root, progress=False).damaged


@settings(derandomize=True, deadline=None, max_examples=25)
@given(arrays(np.uint16, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(0, 3)))
def test_any_mask_agrees_with_its_own_boxes(tmp_path_factory, mask):
    labels = scene_labels("wall", "chair", "chair")
    assert check(
        write_dataset(tmp_path_factory.mktemp("any"), [(labels, [frame_from_mask(labels, mask)])]), progress=False
    )


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda frame: frame.record["objects"][0].update(box=[30, 20, 36, 31]), "box or the area of instance 2"),
        (lambda frame: frame.record["objects"][1].update(area=1), "box or the area of instance 3"),
        (lambda frame: frame.record["objects"].pop(), "differ in ids [3]"),
        (lambda frame: frame.class_mask.__setitem__((8, 8), 3), "does not give instance 3 its class"),
        (lambda frame: frame.instance_mask.__setitem__((31, 47), 900), "id 900"),
    ],
)
def test_labels_that_disagree_are_found_despite_good_checksums(tmp_path, spoil, fault):
    labels, frames = simple_scene(0, 2)
    spoil(frames[1])
    [found] = faults(write_dataset(tmp_path, [(labels, frames)]))[0]
    assert found.startswith("frame 1") and fault in found


def test_each_damaged_scene_is_named(tmp_path):
    scenes = write_dataset(tmp_path, [simple_scene(index, 2) for index in range(7)]) / "scenes"
    (scenes / "000000/0001.jpg").unlink()
    (scenes / "000001/0000.instance.png").write_bytes(b"")
    (scenes / "000002/scene.json").write_text("{}")
    (scenes / "000003/Thumbs.db").touch()
    shutil.copytree(scenes / "000003", scenes / "000004", dirs_exist_ok=True)
    shutil.rmtree(scenes / "000006")
    result = check(tmp_path, progress=False)
    assert not result and result.unfinished == [6]
    assert result.damaged == {
        0: ["0001.jpg is missing"],
        1: ["0000.instance.png does not match its checksum"],
        2: ["scene.json does not match its checksum"],
        4: ["scene.json belongs to scene 3"],
    }
