"""From a clip's motion to one body's keys.

The paths of hips and ankles are scaled by the length of the leg, and the hands' reach by that of the arm; the solver
finds the knees and elbows. A planted foot is pinned, so it neither slides nor floats whatever the proportions.
"""

import itertools

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.people.clips.clip import Motion
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.posing.rig import Rig
from theodore_gen.people.skeleton import JOINT
from theodore_gen.scene.anchors import Placement

_DEEPEST_SQUAT = 0.36
"""Leg lengths from between the hips to an ankle."""


def turned(points: Floats, yaw: Floats | float) -> Floats:
    """(..., 2) points, counter-clockwise about the origin."""
    cosine, sine, x, y = np.cos(yaw), np.sin(yaw), points[..., 0], points[..., 1]
    return np.stack([cosine * x - sine * y, sine * x + cosine * y], axis=-1)


def fade(values: Floats, absent: float, full: float) -> Floats:
    """0 at `absent` and beyond, rising evenly to 1 at `full`."""
    return np.clip((values - absent) / (full - absent), 0.0, 1.0)


def runs(mask: Ints | Bools) -> list[tuple[int, int]]:
    """The first index and the end of each stretch that is not 0."""
    edges = np.flatnonzero(np.diff(mask.astype(bool), prepend=False, append=False)).tolist()
    return list(itertools.islice(itertools.pairwise(edges), 0, None, 2))


def retarget(motion: Motion, body: Physique, rig: Rig, origin: Placement) -> Floats:
    """(n, channels), with the clip's own origin at `origin`."""

    def in_world(points: Floats) -> Floats:
        flat = turned(points[..., :2] * body.leg, origin.yaw) + origin.position[:2]
        return np.concatenate([flat, points[..., 2:] * body.leg + body.ankle_height], axis=-1)

    keys = np.tile(Key(body, origin).idle(0.0, 0.0).values, (len(motion.hips), 1))
    hips, headings = in_world(motion.hips), motion.headings + origin.yaw
    keys[:, ch.FRAME : ch.HEADING], keys[:, ch.HEADING] = hips[:, :2], headings
    keys[:, ch.PITCH : ch.UPRIGHT] = motion.angles
    resting, grounded = _resting_height(motion, body), fade(motion.hips[:, 2], 0.25, 0.13)
    keys[:, ch.PELVIS + 2] = np.maximum(hips[:, 2] + grounded * (resting - hips[:, 2]), resting)
    # Few knees fold as far as the most supple actor's.
    to_ankles = motion.ankles - motion.hips[:, None]
    needed = np.sqrt(np.maximum(_DEEPEST_SQUAT**2 - (to_ankles[..., :2] ** 2).sum(axis=2), 0.0)) + to_ankles[..., 2]
    keys[:, ch.PELVIS + 2] += (1 - grounded) * np.maximum(needed * (to_ankles[..., 2] < 0), 0.0).max(axis=1) * body.leg
    for index, side in enumerate(ch.SIDES):
        leg = keys[:, ch.leg(side) : ch.leg(side) + ch.LEG_SIZE]
        leg[:, ch.FOOT_YAW :] = motion.feet[:, index] + (origin.yaw, 0.0, 0.0, 0.0)
        leg[:, : ch.FOOT_YAW] = in_world(motion.ankles[:, index]) - _sole_to_ankle(leg, rig, index)
        leg[:, 2] = np.maximum(leg[:, 2], leg[:, ch.LOOSE] * (0.055 * body.scale - body.ankle_height))
        _pin(leg[:, : ch.FOOT_PITCH], motion.planted[:, index])
        arm, propping = keys[:, ch.arm(side) : ch.arm(side) + ch.ARM_SIZE], fade(motion.palms[:, index, 2:], 0.15, 0.03)
        palms = in_world(motion.palms[:, index]) - hips * (1, 1, 0)
        palms[:, :2], palms[:, 2] = turned(palms[:, :2], -headings), palms[:, 2] * (1 - propping[:, 0])
        reach, whole = _clear_of_hips(motion.reaches[:, index] * body.arm, body, side), np.ones_like(propping)
        arm[:, ch.IN_FRAME : ch.BY_CHEST] = propping * np.hstack([palms, whole])
        arm[:, ch.BY_CHEST : ch.BY_HEAD] = (1 - propping) * np.hstack([reach, whole])
        arm[:, ch.ELBOW : ch.PALM], arm[:, ch.LEVEL] = motion.elbows[:, index], propping[:, 0]
    return keys


def _resting_height(motion: Motion, body: Physique) -> Floats:
    """Of the hips of this body when it lies or sits on the floor, turned as in each frame."""
    pitch, _, spin = motion.angles[:, :3].T
    face_down, sideways = np.sin(pitch) * np.cos(spin), np.sin(pitch) * np.sin(spin)
    depth = np.where(face_down > 0, 0.8 * body.belly, 0.85 * body.back)
    return face_down**2 * depth + sideways**2 * 0.9 * body.half_width + np.cos(pitch) ** 2 * body.seated_hip


def _sole_to_ankle(leg: Floats, rig: Rig, index: int) -> Floats:
    """As the solver has it: a foot rocks about its heel or its ball."""
    ankle, ball = rig.joints[JOINT["left_ankle"] + index], rig.joints[JOINT["left_ball"] + index]
    pitch = leg[:, ch.FOOT_PITCH] * (1 - leg[:, ch.LOOSE])
    pivots = np.where(pitch[:, None] > 0, (-rig.heel, 0.0), (np.hypot(*(ball - ankle)[:2]), ball[2]))
    ahead, up = (pivots + turned((0.0, ankle[2]) - pivots, pitch)).T
    return np.stack([-np.sin(leg[:, ch.FOOT_YAW]) * ahead, np.cos(leg[:, ch.FOOT_YAW]) * ahead, up], axis=1)


def _pin(prints: Floats, planted: Ints) -> None:
    """Holds (n, 4) x, y, z and yaw still on the floor while planted, and spreads the change over the steps between."""
    if not len(frames := np.flatnonzero(planted)):
        return
    pinned = prints.copy()
    for first, end in runs(planted):
        pinned[first:end] = np.median(prints[first:end], axis=0) * (1, 1, 0, 1)
    everywhere = np.arange(len(prints))
    following = np.searchsorted(frames, everywhere)
    gaps = np.abs(frames.take([following - 1, following], mode="clip") - everywhere).min(axis=0)
    lowest = np.minimum(prints[:, 2], 0.0)
    for column in range(4):
        changes = np.interp(everywhere, frames, (pinned - prints)[frames, column])
        prints[:, column] += changes * fade(gaps, 15, 5)
    prints[:, 2] = np.where(planted, 0.0, np.maximum(prints[:, 2], lowest))


def _clear_of_hips(reach: Floats, body: Physique, side: int) -> Floats:
    """A hand that hangs beside a slim actor would be inside a broad body."""
    beside = fade(-reach[:, 2], 0.4 * body.arm, 0.7 * body.arm)
    beside *= fade(reach[:, 1], body.belly + 0.08, body.belly - 0.02) * fade(reach[:, 1], -0.25, -0.1)
    lacking = np.maximum(body.half_width + 0.035 - body.shoulder_x - side * reach[:, 0], 0.0)
    return reach + np.outer(beside * lacking, (side, 0.0, 0.0))
