import functools

import numpy as np
import pytest

from tests.people.scenes import HOMES, bones_inside, intervals_of, joints_over, people_of, peopled, room_of
from theodore_gen.people.skeleton import JOINT
from theodore_gen.pipeline.presets import PRESETS

LOOKALIKES = ("lie", "lie_on_floor", "sit_on_floor", "bend", "crouch", "drop_into_seat")


def clip(seed, seconds=25.0, **settings):
    room = room_of(HOMES[seed % 3], seed % 2)
    return peopled(room, seed, seconds, **{**PRESETS["falls"]["people"], **settings})


@functools.cache
def falls():
    scenes = [clip(seed, falls=1) for seed in range(36)]
    assert [len(intervals_of(scene, "fall")) for scene in scenes] == [1] * len(scenes)
    return [(scene, *intervals_of(scene, "fall")[0]) for scene in scenes]


def test_every_cause_occurs_among_one_to_three_people():
    assert {fall["cause"] for _, _, fall in falls()} == {"trip", "collapse", "out_of_bed", "off_chair"}
    assert {len(people_of(scene)) for scene, _, _ in falls()} == {1, 2, 3}


def test_a_fall_is_whole_with_lead_in_and_aftermath():
    for _, person, fall in falls():
        assert 2.0 < fall["start"] < fall["impact"] < fall["end"] < 22.0
        assert 0.4 < fall["impact"] - fall["start"] < 2.0
        times = (
            fall["start"] - 0.01,
            fall["start"] + 0.01,
            fall["impact"] - 0.01,
            fall["impact"] + 0.01,
            fall["end"] + 1,
        )
        before, *postures = (person.pose(time).body.posture for time in times)
        assert before == {"out_of_bed": "lying", "off_chair": "sitting"}.get(fall["cause"], "standing")
        assert postures == ["falling", "falling", "fallen", "fallen"]


def test_the_impact_is_when_the_trunk_meets_the_floor():
    for _, person, fall in falls():
        times = fall["start"], fall["impact"] - 0.15, fall["impact"], fall["end"]
        onset, nearly, impact, rest = joints_over(person, times)[:, JOINT["chest"], 2]
        assert onset > 0.4
        assert nearly > impact + 0.015
        assert impact < 0.28
        assert impact == pytest.approx(rest, abs=0.06)


def test_nobody_falls_through_furniture_or_the_floor():
    shares = []
    for scene, person, fall in falls():
        joints = joints_over(person, np.arange(fall["start"], fall["end"] + 8, 0.1))
        shares.append(bones_inside(scene.room, joints).any(axis=1).mean())
        assert joints[..., 2].min() > -0.015
    assert np.mean(shares) < 0.03


def test_clips_without_a_fall_hold_a_lookalike():
    for scene in (clip(seed, falls=0) for seed in range(18)):
        assert intervals_of(scene, *LOOKALIKES)
        assert not intervals_of(scene, "fall", "fallen")


@pytest.mark.parametrize("seconds", [1.0, 3.0, 120.0])
def test_onset_and_impact_lie_within_a_clip_of_any_length(seconds):
    found = [fall for seed in range(4) for _, fall in intervals_of(clip(seed, seconds, falls=1), "fall")]
    assert len(found) >= 3
    assert all(0 < fall["start"] < fall["impact"] < seconds for fall in found)
