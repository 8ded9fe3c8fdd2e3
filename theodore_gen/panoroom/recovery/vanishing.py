"""The room's three directions, from the vanishing points of its lines."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from theodore_gen.arrays import Floats
from theodore_gen.panoroom.recovery.lines import Lines

_DOWN = np.array([0.0, 1.0, 0.0])
_TRIALS, _LEVEL_TRIALS, _REFINED = 900, 60, 4
_MOST_LINES = 400
_TOLERANCE = np.radians(2.0)
_LEAST_SUPPORT, _LEAST_SHARE = 2.0, 0.25
"""Radians of lines along the three directions, and their share of all. With less, the directions are a guess."""


class Axes(NamedTuple):
    level_from_camera: Floats
    """(3, 3): the least rotation that makes the panorama level."""
    yaw: float
    """In the level panorama, the longitude of one of the walls' directions."""

    @property
    def tilt(self) -> float:
        return float(np.arccos(min(self.level_from_camera[1, 1], 1)))


def find_axes(lines: Lines) -> Axes | None:
    """The vertical is taken to be the direction nearest the panorama's own. None if the lines do not tell."""
    longest = np.argsort(-lines.lengths)[:_MOST_LINES]
    normals, lengths = lines.normals[longest], lines.lengths[longest]
    if lengths.sum() < _LEAST_SUPPORT:
        return None
    frames = _proposals(normals, lengths)
    leading = frames[np.argsort(-_support(frames, normals, lengths))[:_REFINED]]
    frames = np.array([_refined(frame, normals, lengths) for frame in leading])
    support = _support(frames, normals, lengths)
    if support.max() < max(_LEAST_SUPPORT, _LEAST_SHARE * lengths.sum()):
        return None
    frame = frames[support.argmax()]
    vertical = int(np.abs(frame[:, 1]).argmax())
    level_from_camera = Rotation.align_vectors(_DOWN, frame[vertical] * np.sign(frame[vertical, 1]))[0].as_matrix()
    x, _, z = level_from_camera @ frame[vertical - 1]
    return Axes(level_from_camera, float(np.arctan2(x, z)))


def _proposals(normals: Floats, lengths: Floats) -> Floats:
    """(n, 3, 3), a direction in each row. Two lines meet in the first, and a third fixes the second."""
    one, other, third = normals[np.random.default_rng(0).choice(len(normals), (3, _TRIALS), p=lengths / lengths.sum())]
    first = np.cross(one, other)
    first[:_LEVEL_TRIALS] = _DOWN
    second = np.cross(first, third)
    frames = np.stack([first, second, np.cross(first, second)], axis=1)
    sizes = np.linalg.norm(frames, axis=2, keepdims=True)
    sound = sizes[:, 2, 0] > 1e-6
    return np.concatenate([frames[sound] / sizes[sound], np.eye(3)[None]])


def _support(frames: Floats, normals: Floats, lengths: Floats) -> Floats:
    misses = np.abs(frames.reshape(-1, 3).astype(np.float32) @ normals.T.astype(np.float32))
    return (1 - misses.reshape(len(frames), 3, -1).min(axis=1) / _TOLERANCE).clip(0) @ lengths


def _refined(frame: Floats, normals: Floats, lengths: Floats) -> Floats:
    """Reweighted least squares over small rotations, with each line held to its nearest direction."""
    for reach in _TOLERANCE * np.array([1.5, 1, 1, 0.5, 0.5, 0.5]):
        directions = frame[np.abs(normals @ frame.T).argmin(axis=1)]
        misses, slopes = (directions * normals).sum(axis=1), np.cross(directions, normals)
        weighted = slopes.T * (lengths / (1 + (misses / reach) ** 2) ** 2)
        step = np.linalg.solve(weighted @ slopes + 1e-6 * np.eye(3), -weighted @ misses)
        frame = frame @ Rotation.from_rotvec(step).as_matrix().T
    return frame
