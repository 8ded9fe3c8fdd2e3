"""Sitting without need of a desk."""

import math

from theodore_gen.people.actor import Actor
from theodore_gen.people.places.place import Chair
from theodore_gen.people.posing.key import Key
from theodore_gen.people.postures import arms, seated
from theodore_gen.people.props import Prop
from theodore_gen.randomness import chance
from theodore_gen.rooms.clutter.catalogue import build_clutter


def chair_of(actor: Actor) -> Chair:
    assert isinstance(actor.place, Chair)
    return actor.place


def _takes_legroom(actor: Actor, seconds: float) -> bool:
    chair = chair_of(actor)
    feet = chair.seating.seat.depth / 2 + 0.45
    return chair.legroom and chance(actor.rng, 0.5) and actor.take_space(feet, 0.22, seconds)


def seated_pose(actor: Actor, seconds: float) -> Key:
    """Any posture that the seat, and the people who pass it in the next `seconds`, leave room for."""
    chair, legroom = chair_of(actor), _takes_legroom(actor, seconds)
    return actor.fitting(lambda: seated.any_posture(actor.body, chair.seating, actor.rng, legroom), idle_arms=True)


def sit(actor: Actor, seconds: float) -> None:
    key = seated_pose(actor, seconds)
    if chance(actor.rng, 0.1):
        arms.hand_raised(key) if actor.venue.room.kind == "classroom" else arms.hand_in_hair(key)
        seconds = min(seconds, 3.5)
    actor.script.move(key, 1.3)
    actor.script.hold(seconds - 1.3)


def use_laptop(actor: Actor, seconds: float) -> None:
    """On the thighs, where it parts the trunk from the legs as a camera above sees them."""
    script, rng, chair = actor.script, actor.rng, chair_of(actor)
    if "laptop" not in actor.props:
        laptop = build_clutter("laptop", rng, actor.venue.finishes)
        actor.props["laptop"] = Prop(laptop, "both_hands", turn=math.pi, cue="laptop")
    if any(cue.prop == "laptop" for cue in script.cues[-2:]):
        script.cue("laptop", "sitting", "laptop")  # It stays open from one bout to the next.
    legroom = _takes_legroom(actor, seconds)
    script.move(actor.fitting(lambda: seated.typing_on_lap(actor.body, chair.seating, rng, legroom)), 1.1)
    script.cue("laptop", "sitting", "laptop")
    script.hold(seconds - 1.1)
