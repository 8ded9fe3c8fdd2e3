import math

import numpy as np
import pytest

from tests.labels.stage import OVERHEAD, Dummy, block, label, stage
from theodore_gen.camera.ideal import Equirectangular, Equisolid, Pinhole
from theodore_gen.camera.lens import pixel_rays
from theodore_gen.camera.path import orientation
from theodore_gen.camera.pose import CameraPose

LENS = Equisolid(200, 160, 200)
TILTED = CameraPose(np.array([0.3, 0.1, 2.7]), orientation(1.0, 0.2))


def points_seen(frame, camera):
    return camera.to_world(np.moveaxis(pixel_rays(LENS), 0, -1) * frame.depth[..., None])


def test_the_floor_unprojects_flat_and_faces_up():
    frame = label(stage(block((1, 1, 1), (2, 0, 0))), LENS, TILTED, outputs=("depth", "normals"))
    points, floor = points_seen(frame, TILTED), frame.instance_mask == 1
    normals = frame.normals @ TILTED.world_from_camera.T
    assert np.abs(points[floor][:, 2]).max() < 1e-3 and np.allclose(normals[floor], (0, 0, 1), atol=1e-5)
    side = (frame.instance_mask == 2) & (points[..., 2] < 0.99)
    assert side.any() and np.allclose(normals[side], (-1, 0, 0), atol=1e-5)
    assert not frame.depth[frame.instance_mask == 0].any() and not frame.normals[frame.instance_mask == 0].any()
    assert frame.depth.dtype == frame.normals.dtype == np.float32


def test_flow_follows_both_the_camera_and_the_people():
    scene = stage(Dummy(1, 1, speed=0.8), Dummy(-1, 0, leaves_at=0.2))
    moved = CameraPose(TILTED.position + np.array([0.05, -0.1, 0]), orientation(1.02, 0.2))
    frame = label(scene, LENS, TILTED, outputs=("depth", "flow"), following=(scene.at(0.5), moved))
    points = points_seen(frame, TILTED) + (frame.instance_mask == 2)[..., None] * (0.4, 0, 0)
    expected = LENS.project(moved.to_camera(points)) - np.dstack(np.meshgrid(np.arange(200), np.arange(160))) - 0.5
    expected[np.isin(frame.instance_mask, (0, 3))] = np.nan
    assert (frame.instance_mask == 3).any() and np.allclose(frame.flow, expected, atol=0.01, equal_nan=True)


def test_the_floor_flows_against_the_camera():
    scene = stage()
    moved = CameraPose(OVERHEAD.position + np.array([0.3, 0, 0]), OVERHEAD.world_from_camera)
    flow = label(scene, Pinhole(100, 60, 90), outputs=("flow",), following=(scene.at(1), moved)).flow
    assert np.allclose(flow, (-5, 0), atol=1e-3)


def test_flow_takes_the_short_way_across_a_panoramas_seam():
    scene = stage()
    before, after = (CameraPose(np.array([0, 0, 1.6]), orientation(yaw, math.pi / 2)) for yaw in (0, math.radians(10)))
    flow = label(scene, Equirectangular(180, 90), before, outputs=("flow",), following=(scene.at(1), after)).flow
    assert flow[60:, :, 0] == pytest.approx(5, abs=0.01)
