"""Talking to a neighbour or on the phone."""

import math
from functools import partial

from theodore_gen.people.activities.on_foot import stand
from theodore_gen.people.activities.seated import seated_pose, sit
from theodore_gen.people.actor import Actor
from theodore_gen.people.places.place import Chair, local
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.track import SMOOTH, STEPPING
from theodore_gen.people.postures import arms, standing
from theodore_gen.people.props import Prop
from theodore_gen.randomness import chance, pick
from theodore_gen.rooms.clutter.catalogue import build_clutter


def _above_desk(actor: Actor, key: Key, side: int) -> None:
    if isinstance(actor.place, Chair) and actor.place.seating.desk:
        key.rest_arm(side, actor.place.seating.desk[1] + 0.01)


def talk(actor: Actor, seconds: float) -> None:
    """Turned to a neighbour, speaking with the hands and then listening."""
    script, rng, is_seated = actor.script, actor.rng, isinstance(actor.place, Chair)
    offsets = [local(actor.place.frame, other.place.frame.position) for other in actor.neighbours()]
    bearings = [bearing for x, y in offsets if abs(bearing := math.atan2(-x, y)) < 1.9]
    if not bearings:
        actor.talks_until = -math.inf
        script.cue(actor.place.pastime, actor.place.posture)
        return (sit if is_seated else stand)(actor, seconds / 2)

    def draw(speaks: bool) -> Key:
        if is_seated:
            key = seated_pose(actor, seconds / 2)
        else:
            key = (standing.at_ease if actor.gear.prop else standing.waiting)(actor.body, actor.place.frame, rng)
        if speaks and not actor.gear.prop:
            for side in pick(rng, (ch.SIDES, (actor.body.style.hand,))):
                _above_desk(actor, arms.gesturing(key, side, rng), side)
        bearing = pick(rng, bearings)
        key.values[ch.TWIST] = 0.28 * bearing
        return actor.gear.hold(key.gaze(0.08, 0.55 * bearing).idle(0.2, key.values[ch.SWAY]))

    for speaks in (first := chance(rng, 0.5), not first):
        script.move(actor.fitting(partial(draw, speaks)), 1.1, SMOOTH if is_seated else STEPPING)
        script.hold(seconds / 2 - 1.1)


def use_phone(actor: Actor, seconds: float) -> None:
    script, rng, place, body = actor.script, actor.rng, actor.place, actor.body
    if "phone" not in actor.props:
        phone = build_clutter("phone", rng, actor.venue.finishes)
        actor.props["phone"] = Prop(phone, "in_palm", body.style.hand, cue="phone")
    at_ease = seated_pose(actor, seconds) if isinstance(place, Chair) else standing.at_ease(body, place.frame, rng)

    def draw() -> Key:
        manner = pick(rng, (arms.phone_at_ear, arms.phone_in_view, arms.texting, arms.texting))
        key = manner(at_ease.copy())
        for side in ch.SIDES if manner is arms.texting else (body.style.hand,):
            _above_desk(actor, key, side)
        return key

    script.move(at_ease, 0.8, STEPPING)
    script.cue("phone", place.posture, "phone")
    script.move(actor.fitting(draw), 0.9)
    script.hold(seconds - 2.5)
    script.move(at_ease, 0.8)
    script.cue("phone", place.posture)
