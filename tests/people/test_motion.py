import functools
import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.people.scenes import KINDS, bones_inside, cast, intervals_of, joints_over, people_of, peopled, room_of
from theodore_gen.people.activities.catalogue import ACTIVITIES
from theodore_gen.people.navigation.solids import Solids
from theodore_gen.people.props import HeldProp, grip_of
from theodore_gen.people.skeleton import JOINT, PARENTS
from theodore_gen.scene.anchors import Placement

TIMES = np.arange(0, 25, 0.2)
WRISTS, BALLS = [JOINT["left_wrist"], JOINT["right_wrist"]], [JOINT["left_ball"], JOINT["right_ball"]]
ROOT = Path(__file__).parents[2]


@functools.cache
def everyday():
    """Scenes of all kinds, each with its people's joints over time; NaN while they are away."""
    scenes = [peopled(room_of(kind), seed, count=(4, 9)) for seed, kind in enumerate(KINDS)]
    tracks = [np.array([joints_over(person, TIMES) for person in people_of(scene)]) for scene in scenes]
    for scene, joints in zip(scenes, tracks, strict=True):
        joints[[[person.cue(time).activity == "away" for time in TIMES] for person in people_of(scene)]] = np.nan
    return list(zip(scenes, tracks, strict=True))


def palms_at(person, time):
    _, rotations, joints = person.skeleton(time)
    return joints[WRISTS] + np.einsum("hab,hb->ha", rotations[WRISTS], person.rig.palms)


def test_solids_agree_with_embree():
    room, rng = room_of("office"), np.random.default_rng(0)
    starts = rng.uniform((*room.floor.min(axis=0), 0.5), (*room.floor.max(axis=0), 1.5), (1500, 3))
    ends = starts + rng.uniform(-0.4, 0.4, starts.shape)
    expected = cast(room, starts, ends)
    assert (expected < 1).sum() > 100
    assert np.mean(np.abs(Solids(room).first_hits(np.hstack([starts, ends])) - expected) < 1e-3) > 0.998


def test_bodies_keep_out_of_furniture_and_walls():
    present = [(scene.room, joints[~np.isnan(joints[..., 0, 0])]) for scene, joints in everyday()]
    inside = np.concatenate([bones_inside(room, joints) for room, joints in present])
    trunk = [JOINT[name] - 1 for name in ("waist", "ribs", "chest", "neck", "head")]
    assert inside.any(axis=1).mean() < 0.02
    assert inside[:, trunk].any(axis=1).mean() < 0.002


def test_people_keep_out_of_each_other():
    spine = [JOINT[name] for name in ("pelvis", "ribs", "neck", "head")]
    for _, joints in everyday():
        for one, other in itertools.combinations(joints[:, :, spine], 2):
            assert not (np.linalg.norm(one[:, :, None] - other[:, None], axis=-1) < 0.17).any()


def test_bones_keep_their_length_and_nobody_jumps():
    for scene, joints in everyday():
        rest = np.array([person.figure.joints for person in people_of(scene)])[:, None]
        lengths, at_rest = (
            np.linalg.norm(at[..., 1:, :] - at[..., list(PARENTS[1:]), :], axis=-1) for at in (joints, rest)
        )
        assert np.nanmax(np.abs(lengths - at_rest)) < 1e-4
        assert np.nanmax(np.linalg.norm(np.diff(joints[:, :, 0], axis=1), axis=-1)) / 0.2 < 3.0


def test_a_walker_always_has_a_foot_at_rest_on_the_floor():
    scene, times = peopled(room_of("lobby"), count=4, activities={"walk": 1}, doors=0), np.arange(0, 12, 0.02)
    for person in people_of(scene):
        skeletons = [person.skeleton(time) for time in times]
        joints, rotations = np.array([at.joints for at in skeletons]), np.array([at.rotations for at in skeletons])
        ankles = [JOINT["left_ankle"], JOINT["right_ankle"]]
        to_heels = [person.figure.landmarks[f"{side}_heel"] for side in ("left", "right")] - person.rig.joints[ankles]
        heels = joints[:, ankles] + np.einsum("tfab,fb->tfa", rotations[:, ankles], to_heels)
        soles = np.concatenate([heels, joints[:, BALLS] - person.rig.joints[BALLS] * (0, 0, 1)], axis=1)
        speeds = np.linalg.norm(np.diff(soles[..., :2], axis=0), axis=-1) / 0.02
        down = np.maximum(soles[1:, :, 2], soles[:-1, :, 2]) < 0.004
        assert np.linalg.norm(np.diff(joints[:, 0, :2], axis=0), axis=1).sum() > 2.0
        assert soles[..., 2].min() > -0.012
        assert np.abs(soles[..., 2]).min(axis=1).max() < 0.015
        assert np.percentile(speeds[down], 98) < 0.1


def test_sitters_rest_on_their_seats():
    sitters = [(scene, *found) for scene, _ in everyday() for found in intervals_of(scene, "sit", "type", "write")]
    assert len(sitters) > 10
    for scene, person, interval in sitters:
        hips = person.skeleton(interval["end"] - 0.01).joints[1:3].mean(axis=0, keepdims=True)
        assert 0.02 < cast(scene.room, hips, hips - (0, 0, 1))[0] < 0.15


@pytest.mark.parametrize("activity", ["type", "write"])
def test_hands_rest_on_desks(activity):
    scene = peopled(room_of("office", area=(90, 90)), count=5, activities={activity: 1}, doors=0, falls=0, lookalikes=0)
    bouts = [(person, at) for person, at in intervals_of(scene, activity) if at["end"] - at["start"] > 2]
    palms = np.concatenate([palms_at(person, at["end"] - 0.1) for person, at in bouts])
    heights = cast(scene.room, palms, palms - (0, 0, 1))
    assert len(bouts) >= 4
    assert np.mean(heights < 0.06) >= 0.9


@pytest.mark.parametrize("activity", ["push_walker", "push_trolley", "push_pushchair"])
def test_hands_hold_handles_and_wheels_stay_on_the_floor(activity):
    scene = peopled(room_of("lobby", area=(120, 120)), count=2, activities={activity: 1}, falls=0, lookalikes=0)
    vehicles = [mover for mover in scene.movers if isinstance(mover, HeldProp)]
    assert len(vehicles) == 2
    for vehicle, time in itertools.product(vehicles, range(0, 25, 2)):
        pose, grip = vehicle.pose(time), grip_of(vehicle.prop.piece)
        origin = pose.vertices[0, :3] - Placement(yaw=pose.yaw).point(*vehicle.mesh.positions[0])
        handle = grip.within(Placement(tuple(origin), pose.yaw))
        ends = [handle.point(-grip.span / 2), handle.point(grip.span / 2)]
        assert np.diag(cdist(palms_at(vehicle.person, time), ends)).max() < 0.04
        assert abs(pose.vertices[:, 2].min()) < 0.01


def test_a_laptop_lies_on_the_thighs_and_stays_open():
    scenes = (peopled(room_of("lobby", seed), seed, count=4, activities={"laptop": 1}) for seed in range(3))
    held = (mover for scene in scenes for mover in scene.movers if mover.name == "laptop")
    busy = [prop for prop in held if all(prop.person.cue(time).activity == "laptop" for time in TIMES)]
    assert busy
    for prop in busy:
        assert all(prop.pose(time) for time in TIMES[TIMES > 1.2])
        joints, corners = prop.person.skeleton(5.0).joints, prop.pose(5.0).vertices[:, :3]
        hip, knee = joints[JOINT["left_hip"]], joints[JOINT["left_knee"]]
        assert 0.02 < corners[:, 2].min() - hip[2] < 0.2 and np.linalg.norm((corners.mean(axis=0) - knee)[:2]) < 0.3


def test_a_blanket_covers_the_sleeper():
    scenes = (peopled(room_of("bedroom", seed), seed, count=1, activities={"lie": 1}) for seed in range(12))
    scene = next(scene for scene in scenes if scene.movers[-1].name == "blanket")
    knees, cloth = scene.movers[0].skeleton(5.0).joints[4:6], scene.movers[-1].pose(5.0).vertices
    above = cloth[cdist(knees[:, :2], cloth[:, :2]).argmin(axis=1), 2] - knees[:, 2]
    assert (above > 0.03).all() and (above < 0.35).all()


def test_a_pose_depends_on_the_seed_and_the_time_alone():
    first, second = (peopled(room_of("office"), 5, count=6) for _ in range(2))
    times = [-0.1, 0.0, 3.3, 17.0, 25.2]
    backwards = [second.at(time).vertices for time in reversed(times)]
    for time, vertices in zip(times, reversed(backwards), strict=True):
        assert np.isfinite(vertices).all()
        assert np.array_equal(first.at(time).vertices, vertices)


def test_intervals_cover_the_scene_and_agree_with_the_frames():
    for person in (person for scene, _ in everyday() for person in people_of(scene)):
        intervals = person.details["activities"]
        assert [at["start"] for at in intervals] == [0.0, *(at["end"] for at in intervals[:-1])]
        assert intervals[-1]["end"] == 25.0
        for at in intervals:
            pose = person.pose((at["start"] + at["end"]) / 2)
            assert (pose.body.activity if pose else "away") == at["activity"]


@pytest.mark.parametrize("activity", [name for name, entry in ACTIVITIES.items() if not entry.clips])
def test_each_activity_is_done_when_it_alone_is_asked_for(activity):
    kind = {"lie": "bedroom", "work": "kitchen", "reach": "shop"}.get(activity, "office")
    on_open_floor = ACTIVITIES[activity].gear or "mat" in ACTIVITIES[activity].places
    room = room_of("lobby", area=(120, 120)) if on_open_floor else room_of(kind, area=(90, 90))
    scene = peopled(room, seconds=10.0, count=4, activities={activity: 1}, falls=0, lookalikes=0, doors=0)
    done = {at["activity"] for person in people_of(scene) for at in person.details["activities"]}
    assert activity in done
    assert done <= {activity, "walk", "stand", "sit", "sit_down", "get_up", "lie_down"}


def test_the_manual_shows_real_code_and_every_activity():
    page = (ROOT / "docs/people.md").read_text(encoding="utf-8")
    source = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "theodore_gen/people").glob("activities/*.py")
    )
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert examples and all(example in source for example in examples)
    assert all(f"`{name}`" in page for name in ACTIVITIES)
