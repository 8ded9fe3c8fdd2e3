import json
import math

import numpy as np
import pytest

from tests.labels.stage import Dummy, block, label, stage
from theodore_gen.camera.calibrated import KannalaBrandt
from theodore_gen.camera.catalogue import lens_from_record
from theodore_gen.camera.ideal import Equidistant, Equirectangular, Pinhole
from theodore_gen.camera.path import orientation
from theodore_gen.camera.pose import CameraPose
from theodore_gen.labels.keypoints import HIDDEN, KEYPOINT, OUTSIDE, VISIBLE
from theodore_gen.labels.scene_labels import label_scene

LENS = Equidistant(400, 360)
DISTORTED = KannalaBrandt(480, 400, fx=130, fy=131, cx=250, cy=190, k=(0.05, -0.02, 0.003, 0), fov=190)
TILTED = CameraPose(np.array([0.1, -0.2, 2.6]), orientation(0.7, 0.1))


def last_person(*things, lens=LENS):
    return label(stage(*things), lens).record["objects"][-1]["person"]


def flags(person, *names):
    return [person["keypoints"][KEYPOINT[name]][2] for name in names]


def turn(degrees, period=360):
    return abs((degrees + period / 2) % period - period / 2)


@pytest.fixture(scope="module")
def crowd():
    """Lone people from under the camera out to the rim."""
    radii = (0, 1.2, 2, 3, 4.5, 6, 8)
    scene = stage(*(Dummy(r * math.cos(0.9 * i), r * math.sin(0.9 * i), 2.0 * i) for i, r in enumerate(radii)))
    frame = label(scene, DISTORTED, TILTED)
    assert len(frame.record["objects"]) == len(radii)
    return scene, frame


def test_visible_joints_land_on_their_own_mask_at_any_radius(crowd):
    for item in crowd[1].record["objects"]:
        visible = [(x, y) for x, y, flag in item["person"]["keypoints"] if flag == VISIBLE]
        assert item["visible_fraction"] == 1 and len(visible) >= 2
        assert all(crowd[1].instance_mask[int(y), int(x)] == item["id"] for x, y in visible)


def test_the_stored_lens_and_pose_reproject_the_joints(crowd):
    stored = json.loads(json.dumps([label_scene(crowd[0], DISTORTED), crowd[1].record], allow_nan=False))
    lens, camera = lens_from_record(stored[0]["lens"]), stored[1]["camera"]
    for person in (item["person"] for item in stored[1]["objects"]):
        points = (np.array(person["keypoints_3d"]) - camera["position"]) @ camera["world_from_camera"]
        keypoints = np.array(person["keypoints"])
        assert np.abs(lens.project(points) - keypoints[:, :2])[keypoints[:, 2] != OUTSIDE].max() < 0.1


def test_rotated_boxes_are_tight_round_the_pixels(crowd):
    for item in crowd[1].record["objects"]:
        rows, columns = np.nonzero(crowd[1].instance_mask == item["id"])
        corners = np.concatenate([np.c_[columns + x, rows + y] for x in (0, 1) for y in (0, 1)])
        for x, y, width, height, degrees in (item["person"]["body_box"], item["person"]["radial_box"]):
            cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            local = (corners - (x, y)) @ np.array([(cosine, sine), (sine, -cosine)])
            assert [*local.max(axis=0), *-local.min(axis=0)] == pytest.approx([width / 2, height / 2] * 2, abs=0.03)


def test_radial_boxes_point_away_from_the_lens_centre(crowd):
    for item in crowd[1].record["objects"]:
        x, y, _, _, degrees = item["person"]["radial_box"]
        assert turn(degrees - math.degrees(math.atan2(x - 250, 190 - y))) < 0.2


def test_the_body_box_follows_someone_lying_across_the_radius():
    person = last_person(Dummy(-0.9, 1.5, yaw=math.pi / 2, lying=True))
    _, _, width, height, degrees = person["body_box"]
    assert turn(degrees - 90) < 5 and height > 2 * width and person["head"][0] > person["foot"][0]
    assert turn(person["radial_box"][4]) < 5 and person["posture"] == "lying"


def test_the_body_box_is_steady_under_the_camera():
    for x, y in ((0, 0), (0.02, 0), (-0.01, 0.015), (0, -0.02)):
        _, _, width, height, degrees = last_person(Dummy(x, y, yaw=0.5))["body_box"]
        assert turn(degrees + math.degrees(0.5)) < 1 and width > 2 * height


def test_a_face_turned_away_is_hidden():
    face = "nose", "left_eye", "right_eye"
    assert flags(last_person(Dummy(2.5, 0, yaw=math.pi / 2)), *face, "left_knee", "right_wrist") == [VISIBLE] * 5
    assert flags(last_person(Dummy(2.5, 0, yaw=-math.pi / 2)), *face, "left_shoulder") == [HIDDEN] * 3 + [VISIBLE]
    assert flags(last_person(Dummy(2.5, 0)), "left_ear", "right_ear") == [VISIBLE, HIDDEN]


def test_ones_own_body_hides_joints():
    assert flags(last_person(Dummy(0, 0)), "left_shoulder", "left_hip", "right_ankle") == [VISIBLE, HIDDEN, HIDDEN]


def test_a_table_hides_the_legs_and_shortens_only_the_visible_box():
    dummy = Dummy(2.2, 0, yaw=math.pi / 2)
    alone, hidden = last_person(dummy), last_person(block((0.9, 1.2, 0.04), (1.62, 0, 0.7)), dummy)
    assert flags(hidden, "left_ankle", "right_knee", "left_shoulder") == [HIDDEN, HIDDEN, VISIBLE]
    assert hidden["body_box"][3] < 0.75 * alone["body_box"][3]
    assert hidden["full_body_box"] == pytest.approx(alone["body_box"], abs=1.1)
    assert hidden["full_radial_box"] == pytest.approx(alone["radial_box"], abs=1.1)


@pytest.mark.parametrize(("lens", "has_head"), [(Equidistant(200, 200, 100), False), (Pinhole(200, 200, 100), True)])
def test_joints_outside_the_picture_are_unlabelled(lens, has_head):
    person = last_person(Dummy(2.6, 0, yaw=math.pi / 2), lens=lens)
    assert person["keypoints"][0] == [0, 0, OUTSIDE] and flags(person, "left_knee") == [VISIBLE]
    assert (person["head"] is not None) == has_head and turn(person["body_box"][4] - 90) < 3


def test_people_stand_upright_in_a_panorama_also_across_its_seam():
    level = CameraPose(np.array([0, 0, 1.6]), orientation(0, math.pi / 2))
    frame = label(stage(Dummy(2, 1), Dummy(0, -2)), Equirectangular(400, 200), level)
    for item in frame.record["objects"]:
        assert turn(item["person"]["body_box"][4]) < 2 and item["person"]["radial_box"][4] == 0
    assert frame.record["objects"][1]["truncated"]
