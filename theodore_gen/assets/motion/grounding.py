"""Standing a performer on the floor: which way is up, how high the floor is, and feet that do not glide over it."""

import numpy as np
from scipy import ndimage

from theodore_gen.arrays import Bools, Floats
from theodore_gen.assets.motion.anatomy import ANKLES, BALLS, HIPS, KNEES, PELVIS, SHOULDERS, Performer

UPS = {
    f"{sign}{name}": axis * (-1 if sign else 1)
    for sign in ("", "-")
    for name, axis in zip("xyz", np.eye(3), strict=True)
}
_LONGEST_FLIGHT = 0.9
_HIGHEST_STEP = 0.3


def frames_in(seconds: float, interval: float) -> int:
    """An odd number, for a filter's window."""
    return 2 * round(seconds / interval / 2) + 1


def find_up(points: Floats, usual: int) -> Floats:
    """The axis along which the trunk mostly points, and across which the body's lowest point stays at about 0."""
    trunk = points[:, SHOULDERS].mean(axis=1) - points[:, HIPS].mean(axis=1)
    uprightness = trunk.mean(axis=0) / max(float(np.linalg.norm(trunk, axis=1).mean()), 1e-9)

    def merit(up: Floats) -> float:
        lowest = (points[:, HIPS.start :] @ up).min(axis=1)
        on_the_floor = np.median(np.exp(-(((lowest - 0.025) / 0.07) ** 2)))
        return float(uprightness @ up + 0.95 * on_the_floor - min(lowest.std(), 0.5) + 0.3 * up[usual])

    return max(UPS.values(), key=merit)


def ground(performer: Performer, up: Floats, interval: float) -> tuple[Performer, Bools]:
    """With z up and 0 at a standing ankle; and the frames on the floor itself, rather than on stairs or a bed."""
    right = np.roll(np.abs(up), 1)
    turn = np.array([right, np.cross(up, right), up])
    points = performer.points @ turn.T
    drop = np.sin(performer.foot_slope) * np.linalg.norm(points[0, BALLS] - points[0, ANKLES], axis=1).mean()
    # Each part's height, less the height that it has when it rests on the floor.
    parts = ((ANKLES, 0.0), (BALLS, -drop), (KNEES, -0.02), (SHOULDERS, 0.0), (HIPS, 0.03))
    lowest = np.min([points[:, part, 2].min(axis=1) - resting for part, resting in parts], axis=0)
    floor = ndimage.grey_opening(lowest, frames_in(_LONGEST_FLIGHT, interval), mode="nearest")
    floor = ndimage.uniform_filter1d(floor, frames_in(0.2, interval), mode="nearest")
    points[..., 2] -= floor[:, None]
    grounded = performer._replace(points=points, axes=turn @ performer.axes)
    points[..., :2] -= _glide(grounded, drop, interval)[:, None]
    points[..., :2] -= points[0, PELVIS, :2].copy()
    return grounded, floor < np.percentile(floor, 5) + _HIGHEST_STEP


def _glide(performer: Performer, drop: float, interval: float) -> Floats:
    """(n, 2): how far the foot that bears the weight has slid, as on a treadmill or in a walk on the spot."""
    soles = np.concatenate([performer.points[:, ANKLES], performer.points[:, BALLS] + (0, 0, drop)], axis=1)
    frames, lowest = np.arange(len(soles)), soles[..., 2].argmin(axis=1)
    steps = np.gradient(soles[..., :2], axis=0)[frames, lowest]
    bearing = soles[frames, lowest, 2] < 0.04
    if not bearing.any():
        return np.zeros_like(steps)
    steps = np.stack([np.interp(frames, frames[bearing], column[bearing]) for column in steps.T], axis=1)
    steps = ndimage.median_filter(steps, (frames_in(0.9, interval), 1), mode="reflect")
    on_foot = performer.points[:, HIPS, 2].mean(axis=1) > 0.75
    return (steps * on_foot[:, None]).cumsum(axis=0)
