"""Getting from one place to another without meeting anything or anybody."""

import math
from collections.abc import Callable

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people import gait
from theodore_gen.people.actor import Actor
from theodore_gen.people.navigation.route import SAMPLES_PER_STEP, Route, time_way
from theodore_gen.people.navigation.search import find_way
from theodore_gen.people.navigation.traffic import END, START, claims_along, claims_of
from theodore_gen.people.places.place import Place
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.track import STEPPING
from theodore_gen.people.postures import arms
from theodore_gen.randomness import pick_weighted

_DELAYS = (0.0, 0.7, 1.5, 2.5)
_LINGERING = 4.0
"""Seconds for which a place's entry stays claimed while someone gets in."""
_BRUSH = 0.1
"""How far the discs that stand for a vehicle may reach into the floor map's obstacles, which are drawn too large."""
_MANNERS: dict[Callable[[Key], Key], float] = {
    arms.hanging: 8.0,
    arms.in_pockets: 1.2,
    arms.clasped: 0.3,
    arms.behind_back: 0.3,
}


def travel(actor: Actor, goal: Place, cut_short: float = 0.0) -> bool:
    """Writes the way out of the actor's place and to the entry of `goal`, or changes nothing and returns False.

    With `cut_short`, the walk breaks off in full stride about that many metres before the entry.
    """
    route = _route(actor, goal)
    if route is None:
        return False
    script, origin, traffic, gear = actor.script, actor.place, actor.venue.traffic, actor.gear
    assert origin.entry and goal.entry
    mark, start = script.mark(), script.clock
    origin.leave(script, actor.body, actor.rng)
    pose = actor.standing(origin.entry)
    on_the_phone = script.cues[-1].activity == "phone" and origin.posture == "standing"
    if gear.prop is None and not cut_short:
        (arms.phone_in_view if on_the_phone else pick_weighted(actor.rng, _MANNERS))(pose)
    script.move(pose, 0.1 if gear.rolls else 0.6, STEPPING)
    arrival = script.clock + route.seconds
    claims = np.concatenate(
        [
            claims_of(actor.discs_at(origin.entry), start, script.clock),
            *(
                claims_along(route.offset(0.0, ahead), radius + 0.02, script.clock, route.interval)
                for ahead, radius in ((0.0, actor.body.radius), *gear.discs)
            ),
            claims_of(actor.discs_at(goal.entry), arrival, arrival + _LINGERING),
            claims_of(goal.discs, arrival),
        ]
    )
    for delay in _DELAYS:
        delayed = claims.copy()
        delayed[1 + len(gear.discs) :, START] += delay
        delayed[:, END] += delay
        if traffic.allows(actor.number, delayed):
            break
    else:
        script.rewind(mark)
        return False
    script.hold(delay)
    traffic.release(actor.number, script.clock)
    traffic.grant(actor.number, delayed)
    keys = (gait.roll if gear.ridden else gait.walk)(pose, route)[1 : _last_sample(route, cut_short) + 1]
    script.cue(gear.activity, "sitting" if gear.ridden else "standing", "phone" if on_the_phone else None)
    script.play(keys, len(keys) * route.interval)
    actor.place, actor.held = goal, None
    return True


def _last_sample(route: Route, cut_short: float) -> int:
    if not cut_short:
        return len(route.points) - 1
    remaining = np.hypot(*(route.points[::SAMPLES_PER_STEP] - route.points[-1]).T)
    return SAMPLES_PER_STEP * max(len(remaining) - 1 - int(np.abs(remaining - cut_short)[:-6:-1].argmin()), 1)


def _route(actor: Actor, goal: Place) -> Route | None:
    origin, gear, floor, style = actor.place, actor.gear, actor.venue.floor, actor.body.style
    if not origin.entry or not goal.entry:
        return None
    leaving = (origin.entry.point(0.0, gear.pivot)[:2], *origin.via[::-1])
    arriving = (*goal.via, goal.entry.point(0.0, gear.pivot)[:2])
    regions = {floor.region(*point, gear.clearance) for point in (leaving[-1], arriving[0])}
    if len(regions - {0}) > 1 or math.dist(leaving[-1], arriving[0]) < 0.4:
        return None
    others = actor.venue.traffic.staying(actor.number, actor.script.clock)
    others[:, 2] += max(actor.body.radius + 0.05 - gear.clearance, 0.05)
    # Someone who is already close by must not shut the walker in.
    others[:, 2] = np.minimum(others[:, 2], np.hypot(*(others[:, :2] - leaving[-1]).T) - gear.clearance)
    way = find_way(floor, leaving[-1], arriving[0], gear.clearance, others)
    if way is None:
        return None
    way = np.concatenate([_rounded_off(leaving)[:-1], way, _rounded_off(arriving)[1:]])
    speed = min(style.speed * actor.rng.uniform(0.85, 1.05), gear.top_speed)
    route = time_way(way, (origin.entry.yaw, goal.entry.yaw), speed, gear.turn_rate, style.step_seconds)
    if not gear.rolls:
        return route
    route = route._replace(points=route.offset(0.0, -gear.pivot))
    outline = ((0.0, actor.body.radius), *gear.discs)
    fits = all(floor.clearance_at(route.offset(0.0, ahead)).min() > radius - _BRUSH for ahead, radius in outline)
    return route if fits else None


def _rounded_off(points: tuple[tuple[float, float], ...]) -> Floats:
    """The same line, with its corners cut."""
    line = np.array(points)
    for _ in range(2 * (len(line) > 2)):
        cuts = np.stack([0.78 * line[:-1] + 0.22 * line[1:], 0.22 * line[:-1] + 0.78 * line[1:]], axis=1)
        line = np.concatenate([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line
