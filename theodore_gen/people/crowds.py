"""Who is found in each kind of room, how many, and what they like to do there."""

from dataclasses import dataclass, field
from typing import Literal

from theodore_gen.arrays import Point2

_CHILDREN, _TEENAGERS, _STUDENTS, _ADULTS, _OLD = (3.0, 12.0), (12.0, 18.0), (18.0, 28.0), (20.0, 66.0), (66.0, 95.0)
_FAMILY = {_CHILDREN: 1.5, _TEENAGERS: 0.8, _ADULTS: 5.0, _OLD: 2.5}
_PUBLIC = {_CHILDREN: 0.7, _TEENAGERS: 0.8, _ADULTS: 7.0, _OLD: 1.8}
_STAFF = {_STUDENTS: 1.0, _ADULTS: 2.0}

_AT_HOME = {"push_trolley": 0.0, "push_pushchair": 0.1, "carry": 0.6, "lean": 0.5}
_AT_WORK = {"push_trolley": 0.05, "push_pushchair": 0.0, "push_walker": 0.2, "ride_wheelchair": 0.4, "carry": 0.6}
_AT_WORK |= {"lie": 0.05, "lie_on_floor": 0.0, "sit_on_floor": 0.2, "eat": 0.5, "lean": 2.2, "laptop": 4.0}
_IN_PUBLIC = {"lie": 0.05, "lie_on_floor": 0.0, "sit_on_floor": 0.3, "walk": 1.6, "carry": 2.0, "talk": 1.3}


@dataclass(frozen=True)
class Crowd:
    setting: Literal["home", "work", "school", "public"] = "public"
    ages: dict[Point2, float] = field(default_factory=_PUBLIC.copy)
    """Weights of age groups."""
    per_seat: Point2 = (0.1, 0.6)
    per_area: Point2 = (0.02, 0.1)
    """The number of people is the seats and the square metres, each times a share from its range."""
    staying: float = 0.5
    """The chance that someone who sits or lies at the start does so throughout."""
    likes: dict[str, float] = field(default_factory=dict)
    """Factors on the weights of activities."""
    one_age: bool = False
    """Most of them are of one age group, as in a class."""
    full_house: float = 0.0
    """The chance that nearly every seat is taken."""


CROWDS = {
    "living_room": Crowd(
        "home", _FAMILY, (0.2, 0.8), (0.025, 0.1), 0.4, {**_AT_HOME, "sit_on_floor": 2.5, "push_walker": 1.8}
    ),
    "bedroom": Crowd("home", _FAMILY, (0.1, 0.6), (0.04, 0.1), 0.6, {**_AT_HOME, "lie": 7.0, "sit": 0.6}),
    "kitchen": Crowd(
        "home", _FAMILY, (0.25, 0.9), (0.025, 0.1), 0.5, {**_AT_HOME, "eat": 7.0, "drink": 3.0, "work": 3.0}
    ),
    "care_room": Crowd(
        "home", {_ADULTS: 1.0, _OLD: 3.0}, (0.2, 0.6), (0.05, 0.12), 0.5,
        {**_AT_HOME, "lie": 5.0, "push_walker": 7.0, "ride_wheelchair": 10.0, "sit_on_floor": 0.0},
    ),
    "office": Crowd(
        "work", _STAFF, (0.12, 0.7), (0.005, 0.06), 0.8, {**_AT_WORK, "type": 5.0, "sit": 1.6, "write": 1.6},
        full_house=0.14,
    ),
    "lab": Crowd("work", _STAFF, (0.12, 0.8), (0.01, 0.07), 0.7, {**_AT_WORK, "type": 4.0, "work": 2.5, "lean": 2.5}),
    "canteen": Crowd(
        per_seat=(0.1, 0.7), per_area=(0.005, 0.05), staying=0.8,
        likes={**_IN_PUBLIC, "eat": 14.0, "drink": 6.0, "talk": 2.5, "push_trolley": 0.0, "push_walker": 0.6},
    ),
    "meeting_room": Crowd(
        "work", _STAFF, (0.15, 0.75), (0.0, 0.06), 0.85,
        {**_AT_WORK, "sit": 4.0, "type": 2.0, "write": 3.0, "talk": 2.0}, full_house=0.15,
    ),
    "classroom": Crowd(
        "school", {(6.0, 12.0): 1.0, _TEENAGERS: 1.0, _STUDENTS: 2.5}, (0.1, 0.75), (0.005, 0.05), 0.88,
        {**_AT_WORK, "sit": 5.0, "write": 9.0, "type": 2.0, "push_walker": 0.0}, one_age=True, full_house=0.15,
    ),
    "shop": Crowd(
        per_area=(0.04, 0.18),
        likes={**_IN_PUBLIC, "reach": 4.0, "push_trolley": 5.0, "push_pushchair": 2.5, "crouch": 2.0},
    ),
    "lobby": Crowd(
        per_area=(0.025, 0.14), likes={**_IN_PUBLIC, "push_trolley": 0.4, "push_pushchair": 2.0, "push_walker": 1.5}
    ),
}  # fmt: skip
"""A kind of room that is not listed has the default crowd."""

AGES_FOR_GEAR = {
    "push_walker": _OLD,
    "ride_wheelchair": (45.0, 95.0),
    "push_trolley": (16.0, 85.0),
    "push_pushchair": (20.0, 50.0),
}
