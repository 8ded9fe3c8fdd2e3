"""From a grounded performer to the angles and targets of `Motion`: the inverse of what the pose solver does."""

import math

import numpy as np
from scipy import ndimage
from scipy.spatial.transform import Rotation

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.assets.motion import anatomy as at
from theodore_gen.assets.motion.anatomy import Performer
from theodore_gen.assets.motion.grounding import frames_in
from theodore_gen.people.clips.clip import CROUCHING, LYING, SITTING, STANDING, Motion
from theodore_gen.people.clips.retarget import fade, runs
from theodore_gen.people.posing.key import ELBOW_BACK
from theodore_gen.scene.mesh import unit_rows

_SIDES = np.array((-1.0, 1.0))
_PALM = 0.3
"""Beyond the wrist, in forearms."""
_TURN_RATE = 7.0
_STILL = 0.35
"""Leg lengths a second."""
_SHUFFLE = 0.05
"""A planted foot that has crept further is planted anew."""


def describe(performer: Performer, interval: float) -> Motion:
    points, (pelvis, chest, head) = performer.points, performer.axes.swapaxes(0, 1)
    headings = _headings(pelvis, interval)
    unturned = Rotation.from_rotvec(np.outer(-headings, (0, 0, 1))) * Rotation.from_matrix(pelvis)
    own = np.unwrap(unturned.as_euler("XYZ"), axis=0)
    trunk, neck = (Rotation.from_matrix(a.swapaxes(1, 2) @ b).as_rotvec() for a, b in ((pelvis, chest), (chest, head)))
    angles = np.hstack([own, trunk.clip(-1.2, 1.2), neck[:, [0, 2, 1]].clip(-1.2, 1.2)]) * np.tile((-1, 1, 1), 3)
    shoulders, elbows, wrists = points[:, at.SHOULDERS], points[:, at.ELBOWS], points[:, at.WRISTS]
    palms = wrists + _PALM * (wrists - elbows)
    arm = _length(elbows - shoulders) + _length(palms - elbows)
    hints = (
        25 * _bulge(shoulders, elbows, wrists) @ chest + np.column_stack([_SIDES, (1, 1), (1, 1)]) * ELBOW_BACK * 0.3
    )
    feet = _feet(performer, headings)
    return Motion(
        hips=points[:, at.HIPS].mean(axis=1),
        headings=headings,
        angles=angles,
        ankles=points[:, at.ANKLES],
        feet=feet,
        planted=_planted(performer, feet, interval).astype(np.uint8),
        reaches=(palms - shoulders) @ chest / arm[..., None],
        elbows=unit_rows(hints),
        palms=palms,
        head=points[:, at.HEAD],
        postures=_postures(points, interval),
    )


def _length(vectors: Floats) -> Floats:
    return np.maximum(np.linalg.norm(vectors, axis=-1), 1e-9)


def _dot(a: Floats, b: Floats) -> Floats:
    return (a * b).sum(axis=-1)


def _across(vectors: Floats, axes: Floats) -> Floats:
    return vectors - _dot(vectors, axes)[..., None] * axes


def _bulge(root: Floats, middle: Floats, end: Floats) -> Floats:
    """From the line between a limb's ends to its middle joint."""
    return _across(middle - root, unit_rows(end - root))


def _yaw_of(ahead: Floats) -> Floats:
    return np.arctan2(-ahead[..., 0], ahead[..., 1])


def _headings(pelvis: Floats, interval: float) -> Floats:
    """Where an upright pelvis faces, and else along the spine, whichever end is nearer. That avoids gimbal lock."""
    facings, spines = (_yaw_of(pelvis[..., 0]) + math.pi / 2).tolist(), _yaw_of(pelvis[..., 2]).tolist()
    headings, heading, most = [], facings[0], math.pi
    for facing, spine, upright in zip(facings, spines, (pelvis[:, 2, 2] > 0.5).tolist(), strict=True):
        turn = math.remainder(facing - heading, math.tau) if upright else math.remainder(spine - heading, math.pi)
        heading, most = heading + min(max(turn, -most), most), _TURN_RATE * interval
        headings.append(heading)
    return np.array(headings)


def _feet(performer: Performer, headings: Floats) -> Floats:
    """(n, 2, 4): yaw, pitch, knee and loose."""
    hips, knees, ankles, balls = (performer.points[:, part] for part in (at.HIPS, at.KNEES, at.ANKLES, at.BALLS))
    pelvis_right = performer.axes[:, at.PELVIS, None, :, 0]
    foot, shin = balls - ankles, unit_rows(knees - ankles)
    # A foot that points straight down has no direction of its own, and one that points back is on tiptoe.
    facing = np.stack([-np.sin(headings), np.cos(headings), 0 * headings], axis=1)[:, None]
    level = unit_rows(foot + 1e-6 * facing) * (1, 1, 0)
    turn = np.remainder(_yaw_of(level) - headings[:, None] + np.pi, 2 * np.pi) - np.pi
    yaws = headings[:, None] + turn.clip(-1.3, 1.3) * fade(_length(level), 0.2, 0.5) * fade(np.abs(turn), 2.2, 1.6)
    ahead, right = (
        np.stack([-np.sin(yaws), np.cos(yaws), 0 * yaws], 2),
        np.stack([np.cos(yaws), np.sin(yaws), 0 * yaws], 2),
    )
    on_floor = np.arctan2(foot[..., 2], _dot(foot, ahead) + 1e-6) + performer.foot_slope
    by_shin = np.arcsin(_dot(unit_rows(foot), shin).clip(-1, 1)) + performer.foot_slope
    loose = np.maximum(fade(shin[..., 2], 0.45, 0.15), fade(np.abs(on_floor), 1.1, 1.5))
    pitches = (1 - loose) * on_floor.clip(-1.5, 1.5) + loose * by_shin.clip(-1.1, 0.5)
    axis, bulge = unit_rows(ankles - hips), _bulge(hips, knees, ankles)
    right = unit_rows(_across(pelvis_right + (0.5 * (1 - loose))[..., None] * (right - pelvis_right), axis))
    outwards = _SIDES * np.arctan2(_dot(bulge, right), np.maximum(_dot(bulge, np.cross(right, axis)), 0.0) + 0.03)
    return np.stack([yaws, pitches, outwards, loose], axis=2)


def _planted(performer: Performer, feet: Floats, interval: float) -> Bools:
    """A foot is planted while its heel or its ball is low and still."""
    ankles, balls = performer.points[:, at.ANKLES], performer.points[:, at.BALLS]
    drop = math.sin(performer.foot_slope) * _length(balls - ankles)
    speeds = np.minimum(*(_length(np.gradient(part[..., :2], axis=0)) for part in (ankles, balls))) / interval
    planted = (np.minimum(ankles[..., 2], balls[..., 2] + drop) < 0.045) & (speeds < _STILL) & (feet[..., 3] < 0.3)
    for side in range(2):
        for first, end in runs(planted[:, side]):
            anchor = first
            for frame, ball in enumerate(balls[first:end, side, :2].tolist(), first):
                crept = math.dist(ball, balls[anchor, side, :2]) > _SHUFFLE
                if frame > anchor and (crept or abs(feet[frame, side, 0] - feet[anchor, side, 0]) > 0.4):
                    planted[max(frame - 2, anchor + 1) : min(frame + 3, end), side] = False
                    anchor = min(frame + 3, end - 1)
    return planted


def _postures(points: Floats, interval: float) -> Ints:
    hips, shoulders = points[:, at.HIPS, 2].mean(axis=1), points[:, at.SHOULDERS, 2].mean(axis=1)
    lies = (hips < 0.3) & (shoulders < 0.32)
    postures = np.select([lies, hips < 0.17, hips < 0.68], [LYING, SITTING, CROUCHING], STANDING)
    steady: Ints = ndimage.median_filter(postures, frames_in(0.3, interval), mode="nearest")
    return steady.astype(np.int8)


def is_seated(points: Floats, interval: float) -> Bools:
    """On a seat that the take does not show: the hips stay at about the knees' height, with nothing under them."""
    hips, knees, ankles = (points[:, part].mean(axis=1) for part in (at.HIPS, at.KNEES, at.ANKLES))
    shoulders = points[:, at.SHOULDERS].mean(axis=1)
    level_thighs = (hips[:, 2] > 0.28) & (hips[:, 2] < knees[:, 2] + 0.25) & (knees[:, 2] > 0.25)
    weight = (0.6 * hips + 0.2 * shoulders + 0.2 * knees - ankles)[:, :2]
    perched = (
        level_thighs & (_dot(weight, unit_rows((hips - knees)[:, :2])) > 0.14) & (shoulders[:, 2] > hips[:, 2] + 0.2)
    )
    seated: Bools = ndimage.binary_opening(perched, np.ones(frames_in(1.0, interval), bool))
    return seated
