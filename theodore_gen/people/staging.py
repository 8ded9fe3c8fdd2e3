"""The one act of a scene that must happen on time: a fall, or something that looks like one.

It is planned in the empty room, with its lead-in, and then shifted in time. Everyone else keeps out of its way.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial

from theodore_gen.people import falls
from theodore_gen.people.actor import Actor
from theodore_gen.people.clips.clip import clips_for
from theodore_gen.people.clips.performance import play
from theodore_gen.people.director import free_places, go, go_and_perform, perform
from theodore_gen.people.navigation.traffic import Traffic, claims_of
from theodore_gen.people.places.finders import FINDERS, mat_at, mats, standing_place
from theodore_gen.people.places.place import Bed, Chair, Mat, Place, local, moved
from theodore_gen.people.posing.script import Cue, Script
from theodore_gen.people.posing.track import SLOWING, SPEEDING, STEPPING
from theodore_gen.people.postures import seated
from theodore_gen.people.travel import travel
from theodore_gen.randomness import chance, pick, pick_weighted
from theodore_gen.scene.library import Library

Span = tuple[float, float]
Act = Callable[[Actor, float], Span | None]
"""Writes a script with about so many seconds of lead-in. Returns the start and length of what must be in the scene."""

_LATEST = 40.0
_TRIES = 6


def _wander(actor: Actor, seconds: float) -> bool:
    """Starts somewhere and walks about, leaving time for one more walk."""
    start = next(FINDERS["any_floor"](actor), None)
    if start is None:
        return False
    actor.start_at(start)
    perform(actor, "walk")
    while actor.script.clock < seconds - 4.0:
        if not go_and_perform(actor, "walk"):
            perform(actor, "stand")
    return True


def _rest(actor: Actor, place: Place, seconds: float) -> None:
    actor.start_at(place)
    perform(actor, place.pastime)
    while actor.script.clock < seconds:
        perform(actor, place.pastime)


def _unhindered(actor: Actor, fall: Cue) -> Span | None:
    """The span of the fall that was just written, unless it goes through something."""
    return (fall.start, fall.impact_after) if actor.moves_freely(actor.script, fall.start - 0.5) else None


def _trip(actor: Actor, seconds: float) -> Span | None:
    for mat in itertools.islice(mats(actor, heading=1), 4 * _TRIES) if _wander(actor, seconds) else ():
        run_up, entry = mat.frame.point(0.0, -1.6 * actor.body.leg)[:2], mat.entry
        mat.entry, mat.via = moved(mat.frame, 0.0, 0.1), (run_up, mat.frame.point(0.0, -0.5)[:2])
        if actor.venue.floor.clearance(*run_up) > 0.22 and travel(actor, mat, cut_short=0.1 + 1.15 * actor.body.leg):
            mat.entry, mat.via = entry, ()
            return _unhindered(actor, falls.trip(actor, mat))
    return None


def _collapse(actor: Actor, seconds: float) -> Span | None:
    heading = 1 if chance(actor.rng, 0.35) else -1
    for mat in itertools.islice(mats(actor, heading), _TRIES) if _wander(actor, seconds - 1.5) else ():
        if mat.entry and travel(actor, mat):
            actor.script.cue("stand", "standing")
            actor.script.move(actor.standing(mat.entry), actor.rng.uniform(0.5, 2.0))
            return _unhindered(actor, falls.collapse(actor, mat))
    return None


def _mats_by(actor: Actor, place: Place) -> Iterator[Mat | None]:
    if isinstance(place, Bed) and place.edge and not place.is_sofa:
        ground = place.ground_for(actor.body)
        for gap in (0.45, 0.36):
            beside = local(ground.frame, place.edge.frame.point(0.0, place.edge.seating.seat.depth / 2 + gap))[0]
            yield from (mat_at(actor, moved(ground.frame, beside, down), space=0.22) for down in (0.0, 0.2, 0.4))
    elif isinstance(place, Chair):
        seating = place.seating
        turns = [] if seating.desk else [0.0, 0.5, -0.5]
        turns += [] if seating.seat.arm_height or seating.solid else [1.5, -1.5]
        for turn in actor.rng.permutation(turns).tolist():
            away = moved(place.frame, turn=turn)
            yield mat_at(actor, moved(away, 0.0, seating.seat.depth / 2 + 0.25 + 0.75 * actor.body.scale), 1, 0.2)


def _fall_from(actor: Actor, seconds: float, kind: str) -> Span | None:
    for place in FINDERS[kind](actor):
        if actor.fits(place) and (mat := next(filter(None, _mats_by(actor, place)), None)):
            _rest(actor, place, seconds)
            cue = (falls.out_of_bed if kind == "berth" else falls.off_chair)(actor, mat)
            actor.venue.traffic.grant(actor.number, claims_of(mat.discs, cue.start - 2.0))
            return _unhindered(actor, cue)
    return None


def _captured_fall(actor: Actor, seconds: float) -> Span | None:
    clips = clips_for(actor.venue.library, "fall")
    for place in itertools.islice(free_places(actor, "clip"), _TRIES) if _wander(actor, seconds - 2.0) else ():
        clip = pick(actor.rng, clips)
        first, end = max(clip.onset - round(1.5 / clip.interval), 0), clip.impact + round(0.5 / clip.interval) + 1
        if travel(actor, place):
            cue = play(actor, clip, first, end)
            return (cue.start, cue.impact_after) if cue else None
    return None


def falls_for(library: Library) -> dict[Act, float]:
    """The user's own falls, if there are any, are as likely as all of ours."""
    return {**FALLS, _captured_fall: sum(FALLS.values())} if clips_for(library, "fall") else FALLS


def _on_purpose(actor: Actor, seconds: float, name: str) -> Span | None:
    for place in itertools.islice(free_places(actor, name), _TRIES) if _wander(actor, seconds) else ():
        cues = len(actor.script.cues)
        if place.entry and go(actor, place):
            perform(actor, name)
            if actor.script.cues[-1].activity != name:
                return None
            start = next(cue.start for cue in actor.script.cues[cues:] if cue.activity != "walk")
            return start, 4.0 if isinstance(place, Mat) else 2.0
    return None


def _drop_into_seat(actor: Actor, seconds: float) -> Span | None:
    script, body = actor.script, actor.body
    for chair in FINDERS["seat"](actor) if _wander(actor, seconds) else ():
        assert isinstance(chair, Chair)
        from_the_front = chair.entry and abs(local(chair.frame, chair.entry.position)[0]) < 0.1
        if from_the_front and chair.seating.seat.back_height and actor.can_pass(chair) and travel(actor, chair):
            start = script.clock
            script.cue("drop_into_seat", "standing")
            script.move(chair.half_risen(body), 0.45, SPEEDING)
            script.cue("drop_into_seat", "sitting")
            script.move(seated.slouched(body, chair.seating, actor.rng).head(-0.2), 0.35, SLOWING)
            script.hold(1.0)
            perform(actor, "sit")
            return start, 0.8
    return None


FALLS: dict[Act, float] = {
    _trip: 3.0,
    _collapse: 2.5,
    partial(_fall_from, kind="berth"): 7.0,
    partial(_fall_from, kind="seat"): 3.5,
}
LOOKALIKES: dict[Act, float] = {
    _drop_into_seat: 1.5,
    partial(_on_purpose, name="lie"): 2.5,
    partial(_on_purpose, name="lie_on_floor"): 1.5,
    partial(_on_purpose, name="sit_on_floor"): 0.5,
    partial(_on_purpose, name="bend"): 1.0,
    partial(_on_purpose, name="crouch"): 1.0,
}


def stage(actor: Actor, acts: dict[Act, float]) -> bool:
    """Gives the first person of a scene one of the acts, if any fits the room and the scene's length."""
    venue, rng = actor.venue, actor.rng
    moment = min(rng.uniform(0.2, 0.6) * venue.seconds, rng.uniform(0.5, 1.0) * _LATEST)
    for _ in range(_TRIES):
        untried = dict(acts)
        while untried:
            act = pick_weighted(rng, untried)
            del untried[act]
            actor.script, actor.placed, venue.traffic = Script(0.0), False, Traffic()
            span = act(actor, moment)
            if span and (span[1] < 0.95 * venue.seconds or acts is LOOKALIKES):
                spare = max(venue.seconds - span[1], 0.0)
                shift = min(moment, 0.6 * spare) - span[0]
                actor.script.shift(shift)
                venue.traffic.shift(shift)
                if actor.place.posture == "fallen":
                    _aftermath(actor)
                return True
    venue.traffic = Traffic()
    return False


def _aftermath(actor: Actor) -> None:
    """Stays down, or gets up after a while."""
    script, mat = actor.script, actor.place
    recovers = chance(actor.rng, 0.4)
    falls.lie_fallen(actor, script.clock + 1.0 if recovers else actor.venue.seconds + 1.0)
    if recovers and mat.entry:
        mat.leave(script, actor.body, actor.rng)
        script.move(actor.standing(mat.entry), 0.9, STEPPING)
        actor.place = standing_place(actor, mat.entry, "floor")
        actor.venue.traffic.release(actor.number, script.clock)
        actor.venue.traffic.grant(actor.number, claims_of(actor.place.discs, script.clock - 3.0, math.inf))
