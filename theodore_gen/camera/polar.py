"""The step that every round lens shares: a ray's angle from the axis becomes a radius, and its bearing stays."""

from collections.abc import Callable

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.camera.lens import ROUNDING

WIDEST_FOV = 250.0
"""Degrees."""

_TINY = 1e-200


def flatten(points: Floats, radius_at: Callable[[Floats], Floats], widest_angle: float) -> tuple[Floats, Floats]:
    """x and y on the lens's plane of camera-frame points (..., 3); NaN beyond the widest angle from the axis."""
    x, y, z = (np.asarray(points[..., axis], float) for axis in range(3))
    aside = np.sqrt(x * x + y * y)
    angle = np.arctan2(aside, z)
    scale = radius_at(np.where(angle <= widest_angle + ROUNDING, angle, np.nan)) / np.maximum(aside, _TINY)
    return x * scale, y * scale


def lift(x: Floats, y: Floats, angle_at: Callable[[Floats], Floats], rim: float) -> Floats:
    """The unit rays (..., 3) of points on the lens's plane; NaN beyond the radius `rim`."""
    radius = np.sqrt(x * x + y * y)
    angle = np.where(radius <= rim * (1 + 1e-12), angle_at(radius), np.nan)
    scale = np.sin(angle) / np.maximum(radius, _TINY)
    return np.stack([x * scale, y * scale, np.cos(angle)], axis=-1)
