"""Sitting, with nothing in particular to do."""

from theodore_gen.people.actor import Actor
from theodore_gen.people.places.place import Chair
from theodore_gen.people.posing.key import Key
from theodore_gen.people.postures import arms, seated
from theodore_gen.randomness import chance


def chair_of(actor: Actor) -> Chair:
    assert isinstance(actor.place, Chair)
    return actor.place


def seated_pose(actor: Actor, seconds: float) -> Key:
    """Any posture that the seat, and the people who pass it in the next `seconds`, leave room for."""
    chair = chair_of(actor)
    feet = chair.seating.seat.depth / 2 + 0.45
    legroom = chair.legroom and chance(actor.rng, 0.5) and actor.take_space(feet, 0.22, seconds)
    return actor.fitting(lambda: seated.any_posture(actor.body, chair.seating, actor.rng, legroom), idle_arms=True)


def sit(actor: Actor, seconds: float) -> None:
    key = seated_pose(actor, seconds)
    if chance(actor.rng, 0.1):
        arms.hand_raised(key) if actor.venue.room.kind == "classroom" else arms.hand_in_hair(key)
        seconds = min(seconds, 3.5)
    actor.script.move(key, 1.3)
    actor.script.hold(seconds - 1.3)
