"""Playing a clip on the floor: turned so that it fits the room, and joined to standing at either end."""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people.actor import Actor
from theodore_gen.people.clips.clip import LYING, POSTURES, SITTING, Clip, Motion
from theodore_gen.people.clips.retarget import retarget, turned
from theodore_gen.people.navigation.floor_map import ON_FOOT
from theodore_gen.people.navigation.traffic import claims_along, claims_of
from theodore_gen.people.places.finders import mat_at, standing_place
from theodore_gen.people.places.place import Mat, Place, moved
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.script import Cue
from theodore_gen.people.posing.stick_figure import LIMBS
from theodore_gen.people.posing.track import SMOOTH, STEPPING
from theodore_gen.people.postures import lying, standing
from theodore_gen.scene.anchors import Placement

_SHORTEST = 1.5
"""Seconds, below which a clip is not cut short to fit."""
_YAWS = np.arange(12) * (math.tau / 12)
_TURN_PER_STEP = 1.1
_SAMPLING = 0.12
_ANGLES = [*range(ch.PITCH, ch.UPRIGHT)]


def play(actor: Actor, clip: Clip, first: int, end: int) -> Cue | None:
    """Continues from standing with those frames, or with as many as have room. Else it changes nothing.

    The actor ends up standing, or after a fall on a mat. Returns the cue with which the clip or its fall starts.
    """
    script, motion = actor.script, clip.read().cut(first, end)
    origin, count = _best_origin(actor, motion)
    if count < (len(motion.hips) if clip.use == "fall" else min(_SHORTEST / clip.interval, len(motion.hips))):
        return None
    motion, mark, start = motion.cut(0, count), script.mark(), script.clock
    keys = retarget(motion, actor.body, actor.sticks.rig, origin)
    opening, closing = (_place_of(actor, keys[index], motion.postures[index]) for index in (0, -1))
    if opening is None or closing is None:
        return None
    keys[:, _ANGLES] -= _whole_turns(keys[0, _ANGLES])
    _get_ready(actor, opening)
    script.play(keys[:1].copy(), 1.2 if motion.postures[0] else 0.5, SMOOTH if motion.postures[0] else STEPPING)
    cue = _write_cues(actor, clip, motion, first)
    script.play(keys[1:].copy(), (count - 1) * clip.interval)
    # The same pose, without the whole turns that the next move would undo.
    keys[-1, _ANGLES] -= _whole_turns(keys[-1, _ANGLES])
    script.play(keys[-1:].copy(), 1e-7)
    closing = _come_to_rest(actor, closing, fallen=clip.use == "fall")
    if not _claim_space(actor, start, closing):
        script.rewind(mark)
        return None
    actor.place, actor.held = closing, None
    return cue


def _whole_turns(angles: Floats) -> Floats:
    return np.round(angles / math.tau) * math.tau


def _best_origin(actor: Actor, motion: Motion) -> tuple[Placement, int]:
    """Where the clip lies if it starts at the actor's feet and runs as long as can be, and for how many frames."""
    leg, here = actor.body.leg, actor.place.frame
    lies = motion.postures[0] >= SITTING
    footing = motion.ankles[0, :, :2].mean(axis=0) * (1 - 0.45 * lies) + motion.hips[0, :2] * 0.45 * lies
    parts = np.concatenate([motion.hips[:, None], motion.head[:, None], motion.ankles], axis=1)[..., :2]
    # Of the yaws that are as good, the first wins: the one that needs the least turning.
    yaws = here.yaw - motion.headings[0] + _YAWS[np.argsort(-np.cos(_YAWS))] + actor.rng.uniform(-0.25, 0.25)
    paths = turned((parts - footing) * leg, yaws[:, None, None]) + here.position[:2]
    clear = (actor.venue.floor.clearance_at(paths) - (ON_FOOT + 0.04, 0.12, 0.08, 0.08)).min(axis=2) >= 0
    counts = np.where(clear.all(axis=1), clear.shape[1], clear.argmin(axis=1) - 5)
    yaw = float(yaws[counts.argmax()])
    x, y = (here.position[:2] - turned(footing * leg, yaw)).tolist()
    return Placement((x, y, 0.0), yaw), int(counts.max())


def _place_of(actor: Actor, key: Floats, posture: int) -> Place | None:
    """The place of ours from which a pose is reached."""
    x, y, heading = key[: ch.PELVIS].tolist()
    if posture < SITTING:
        x, y = ((key[ch.leg(ch.LEFT) :][:2] + key[ch.leg(ch.RIGHT) :][:2] + 2 * key[:2]) / 4).tolist()
        return standing_place(actor, Placement((x, y, 0.0), heading), "floor", "open_floor")
    head_ahead = posture == LYING and math.sin(key[ch.PITCH]) > 0
    mat = mat_at(actor, Placement((x, y, 0.0), heading), 1 if head_ahead else -1, ON_FOOT)
    if mat and posture == LYING:
        mat.quarters = round(math.remainder(key[ch.SPIN], math.tau) / (math.pi / 2))
    return mat


def _get_ready(actor: Actor, place: Place) -> None:
    """Turns on the spot, and goes down to the floor if the clip starts there."""
    script, body, here = actor.script, actor.body, actor.place.frame
    assert place.entry
    turn = math.remainder(place.entry.yaw - here.yaw, math.tau)
    steps = math.ceil(abs(turn) / _TURN_PER_STEP)
    script.cue("stand", "standing")
    for step in range(1, max(steps, not script.begun) + 1):
        script.move(Key(body, moved(here, turn=turn * step / max(steps, 1))), 0.7, STEPPING)
    if isinstance(place, Mat):
        script.cue("lie_down", "crouching")
        script.move(standing.squatting(body, place.entry), 1.3, STEPPING)
        script.cue("lie_down", "sitting")
        script.move(place.halfway(body), 1.1)
        script.cue("lie_down", "sitting" if place.quarters is None else "lying")
        if place.quarters:
            script.move(lying.lying(body, place.ground, 0, actor.rng), 1.2)


def _write_cues(actor: Actor, clip: Clip, motion: Motion, first: int) -> Cue:
    start, cues = actor.script.clock, actor.script.cues
    if clip.use == "fall":
        onset, impact = (start + (frame - first) * clip.interval for frame in (clip.onset, clip.impact))
        fall = Cue(onset, "fall", "falling", cause="clip", impact_after=impact - onset, clip=clip.name)
        cues.append(Cue(start, "clip", POSTURES[motion.postures[0]], clip=clip.name))
        cues += [fall, Cue(impact, "fall", "fallen", clip=clip.name)]
        return fall
    changes = np.flatnonzero(np.diff(motion.postures, prepend=-1)).tolist()
    cues += [
        Cue(start + at * clip.interval, clip.activity, POSTURES[motion.postures[at]], clip=clip.name) for at in changes
    ]
    return cues[-len(changes)]


def _come_to_rest(actor: Actor, place: Place, fallen: bool) -> Place:
    script, body = actor.script, actor.body
    assert place.entry
    if fallen:
        script.cue("fallen", "fallen")
        place.posture, place.kinds = "fallen", ()
        return place
    if isinstance(place, Mat):
        script.hold(actor.rng.uniform(0.5, 3.0))
        place.leave(script, body, actor.rng)
    low = script.cues[-1].posture == "crouching"
    script.cue(*(("get_up", "crouching") if low else ("stand", "standing")))
    script.move(Key(body, place.entry), 1.2 if low else 0.7, STEPPING)
    return standing_place(actor, place.entry, "floor", "open_floor")


def _claim_space(actor: Actor, start: float, place: Place) -> bool:
    """Takes the floor for all that was written since `start`, unless any of it meets a thing or a person."""
    venue, script = actor.venue, actor.script
    rods = actor.rods_since(script, start, _SAMPLING)
    paths = [(rods[:, 0, :2], actor.body.radius), *((rods[:, limb, 3:5], 0.12) for limb in LIMBS)]
    passing = [claims_along(path, radius, start, _SAMPLING, every=1) for path, radius in paths]
    claims = np.concatenate([*passing, claims_of(place.discs, script.clock - 1.0)])
    if venue.floor.clearance_at(paths[0][0]).min() < 0.1 or not venue.traffic.allows(actor.number, claims):
        return False
    if (venue.solids.first_hits(rods.reshape(-1, 6)) < 1).any():
        return False
    venue.traffic.release(actor.number, start + 1.0)
    venue.traffic.grant(actor.number, claims)
    return True
