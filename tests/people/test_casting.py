import collections
import math

import numpy as np
import pydantic
import pytest
import shapely

from tests.people.scenes import KINDS, intervals_of, joints_over, people_of, peopled, room_of
from theodore_gen.people.casting import draw_count
from theodore_gen.people.config import PeopleConfig
from theodore_gen.pipeline.presets import PRESETS


@pytest.mark.parametrize(("kind", "count"), [("bedroom", 0), ("bedroom", 3), ("office", 12), ("shop", 30)])
def test_a_count_is_met(kind, count):
    room = room_of(kind, area=(200, 200)) if count == 30 else room_of(kind)
    scene = peopled(room, seconds=2.0, count=count)
    assert [person.pose(0.0) is not None for person in people_of(scene)] == [True] * count


def test_a_room_that_is_full_takes_no_more():
    assert 4 <= len(people_of(peopled(room_of("bedroom", area=(12, 12)), seconds=1.0, count=200))) < 30


def test_by_default_some_rooms_are_empty_and_none_has_over_thirty():
    rng, room = np.random.default_rng(0), room_of("classroom", area=(140, 140))
    counts = [draw_count(rng, room, PeopleConfig()) for _ in range(500)]
    assert min(counts) == 0
    assert 20 <= max(counts) <= 30


def test_weights_set_the_mix():
    def seconds_spent(weights):
        spent = collections.Counter()
        for seed in range(3):
            for _, at in intervals_of(peopled(room_of("lobby"), seed, count=3, activities=weights), *weights):
                spent[at["activity"]] += at["end"] - at["start"]
        return spent

    assert seconds_spent({"phone": 9, "stand": 1})["phone"] > 2 * seconds_spent({"phone": 1, "stand": 9})["phone"]


def test_ages_are_obeyed_and_children_get_no_walker():
    scene = peopled(room_of("care_room"), count=3, ages=(4, 8), activities={"walk": 1, "push_walker": 9})
    assert [mover.name for mover in scene.movers if mover.class_name != "decoration"] == ["person"] * 3
    assert all(4 <= person.details["traits"]["age"] <= 8 for person in people_of(scene))


def test_the_papers_people_walk_and_some_push_a_walker():
    settings = {**PRESETS["paper"]["people"], "count": 3}
    scenes = [peopled(room_of("living_room", area=(55, 55)), seed, **settings) for seed in range(4)]
    people = [person for scene in scenes for person in people_of(scene)]
    ranges = [np.ptp(joints_over(person, range(25))[:, 0, :2], axis=0).max() for person in people]
    done = {at["activity"] for person in people for at in person.details["activities"]}
    assert done == {"walk", "stand", "push_walker"}
    assert np.mean(np.array(ranges) > 1.0) > 0.8


def test_people_leave_and_return_by_doors():
    room = next(room for index in range(10) if (room := room_of("lobby", index)).doorways)
    scene, floor = peopled(room, 0, 60.0, count=4, activities={"walk": 1}, doors=1), shapely.Polygon(room.floor)
    absences = intervals_of(scene, "away")
    assert any(at["end"] < 60 for _, at in absences)
    for person, at in absences:
        times = np.arange(0, at["start"], 0.05)
        path = joints_over(person, times)[:, 0, :2]
        inside = shapely.contains_xy(floor, *path.T)
        threshold = path[np.flatnonzero(inside)[-1]]
        assert not inside[-1]
        assert any(math.dist(threshold, door.position[:2]) < door.width / 2 - 0.1 for door in room.doorways)


@pytest.mark.parametrize("seconds", [0.1, 1.0, 600.0])
def test_scenes_of_any_length_are_planned_to_their_end(seconds):
    for person in people_of(peopled(room_of("living_room"), seconds=seconds, count=2, falls=0.5, lookalikes=1)):
        assert person.details["activities"][-1]["end"] == seconds
        assert seconds < 600 or len(person.details["activities"]) > 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_no_seed_fails(kind):
    for seed in range(40):
        scene = peopled(room_of(kind, seed % 8), seed, falls=0.3, lookalikes=0.5)
        assert np.isfinite(scene.at(seed / 2).vertices).all()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"count": -1}, "0 to 200"),
        ({"count": 201}, "0 to 200"),
        ({"count": [5, 2]}, "low to high"),
        ({"count": 2.5}, "integer"),
        ({"ages": [1, 20]}, "3 to 95"),
        ({"activities": {"wlak": 1}}, "did you mean 'walk'"),
        ({"activities": {"walk": 0}}, "at least one"),
        ({"activities": {"walk": -1}}, "greater than or equal"),
        ({"activities": {"walk": math.nan}}, "finite"),
        ({"falls": 1.5}, "less than or equal"),
        ({"doors": -0.1}, "greater than or equal"),
    ],
)
def test_impossible_values_are_refused(settings, words):
    with pytest.raises(pydantic.ValidationError, match=words):
        PeopleConfig(**settings)
