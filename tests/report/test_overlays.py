import numpy as np

from tests.exporters import awkward as truth
from theodore_gen.dataset.report.overlays import class_colour, overlay


def overlaid(index=0):
    """At twice the frame's size."""
    labels, frames = truth.scene()
    return overlay(frames[index], labels["instances"], 2 * truth.WIDTH)


def test_masks_cover_exactly_the_objects_in_their_classes_colours():
    masks, ids = np.array(overlaid().layers["masks"]), np.kron(truth.ids(), np.ones((2, 2), int))
    assert np.array_equal(masks[..., 3] > 0, ids > truth.FLOOR)
    assert (masks[ids == truth.TABLE, :3] == class_colour("table")).all()


def test_a_box_is_centred_on_its_edges():
    alpha = np.array(overlaid().layers["boxes"])[170, :, 3].astype(float)
    x0, _, x1, _ = truth.boxes(of=[truth.HIDDEN])[0]
    for edge in (2 * x0, 2 * x1):
        near = np.arange(edge - 4, edge + 4)
        assert abs(np.average(near + 0.5, weights=alpha[near]) - edge) < 0.3


def test_a_skeleton_joins_its_joints_but_not_one_outside_the_picture():
    alpha = np.array(overlaid().layers["skeletons"])[..., 3]
    assert all(alpha[int(2 * y), int(2 * x)] for x, y, seen in truth.keypoints(truth.boxes()[0]) if seen)
    assert not alpha[:30].any()


def test_a_frame_without_objects_stays_bare():
    bare = overlaid(1)
    assert np.array_equal(bare.flattened(*bare.layers), bare.picture)
