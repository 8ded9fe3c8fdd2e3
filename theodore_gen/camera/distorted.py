"""The calibrated models with OpenCV's radial, tangential and thin prism terms."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.polynomial.polynomial import polyval

from theodore_gen.arrays import Bools, Floats
from theodore_gen.camera.calibrated import Calibrated
from theodore_gen.camera.lens import require
from theodore_gen.camera.polar import flatten, lift

_TERMS = 12
_TOLERANCE = 1e-3
"""Pixels."""
_MOST_STEPS = 6
# Where the mapping is this near to a fold, Newton's method is no longer sure to settle.
_LEAST_STRETCH = 0.02
_BEARINGS = np.linspace(0, 2 * np.pi, 24, endpoint=False)[:, None]


@dataclass(frozen=True, kw_only=True)
class Mei(Calibrated):
    """The unified model: a unit sphere seen by a distorted pinhole from `xi` behind its centre."""

    xi: float
    distortion: tuple[float, ...] = ()
    """In OpenCV's order: k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4. Those left out are 0."""

    def __post_init__(self) -> None:
        require(self.xi >= 0, "xi must not be negative")
        require(not any(self.distortion[_TERMS:]), "the terms of a tilted sensor are not supported")
        super().__post_init__()

    @cached_property
    def _terms(self) -> tuple[float, ...]:
        return (*self.distortion, *(0.0,) * _TERMS)[:_TERMS]

    @property
    def _is_radial(self) -> bool:
        return not any(self._terms[2:4] + self._terms[8:])

    def _undistorted_radius_at(self, angle: Floats) -> Floats:
        ahead = np.cos(angle) + self.xi
        return np.sin(angle) / np.where(ahead > 0, ahead, np.nan)

    def _gain(self, squared: Floats) -> Floats:
        """The factor by which the radial terms move a point, by its squared radius."""
        k1, k2, _, _, k3, k4, k5, k6 = self._terms[:8]
        gain = 1 + squared * (k1 + squared * (k2 + squared * k3))
        return gain / polyval(squared, (1, k4, k5, k6)) if k4 or k5 or k6 else gain

    def _radius_at(self, angle: Floats) -> Floats:
        radius = self._undistorted_radius_at(angle)
        return radius * self._gain(radius * radius)

    def _distort(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        (p1, p2), (s1, s2, s3, s4) = self._terms[2:4], self._terms[8:]
        squared = x * x + y * y
        gain = self._gain(squared) + 2 * p2 * x + 2 * p1 * y
        return gain * x + squared * (p2 + s1 + s2 * squared), gain * y + squared * (p1 + s3 + s4 * squared)

    def _slopes(self, x: Floats, y: Floats, at_x: Floats, at_y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """The Jacobian of `_distort`, row by row, at points whose distorted places are given."""
        step = 1e-7
        (right_x, right_y), (down_x, down_y) = self._distort(x + step, y), self._distort(x, y + step)
        return (right_x - at_x) / step, (down_x - at_x) / step, (right_y - at_y) / step, (down_y - at_y) / step

    def _unfolded(self, angles: Floats) -> Bools:
        radii = self._undistorted_radius_at(angles)
        unfolded = np.diff(radii, prepend=0) > 0
        if self._is_radial:
            return unfolded
        x, y = radii * np.cos(_BEARINGS), radii * np.sin(_BEARINGS)
        a, b, c, d = self._slopes(x, y, *self._distort(x, y))
        return unfolded & (a * d - b * c > _LEAST_STRETCH * (a + d) ** 2).all(axis=0)

    @cached_property
    def _undistorted_radii(self) -> Floats:
        return self._undistorted_radius_at(self._table[0])

    @cached_property
    def _outermost(self) -> float:
        """A radius that the distorted rim of the field does not reach."""
        rim = self._undistorted_radii[-1]
        reach = np.hypot(*self._distort(rim * np.cos(_BEARINGS), rim * np.sin(_BEARINGS)))
        return float(reach.max() + 0.1 * np.ptp(reach)) + 1e-6

    def project(self, points: Floats) -> Floats:
        return self._to_image(*self._distort(*flatten(points, self._undistorted_radius_at, self.widest_angle)))

    def unproject(self, image_points: Floats) -> Floats:
        if self._is_radial:
            return super().unproject(image_points)
        x, y = self._undistort(*self._from_image(image_points.reshape(-1, 2)))
        angles, radii = self._table[0], self._undistorted_radii
        rays = lift(x, y, lambda radius: np.interp(radius, radii, angles), radii[-1])
        return rays.reshape(*image_points.shape[:-1], 3)

    def _undistort(self, goal_x: Floats, goal_y: Floats) -> tuple[Floats, Floats]:
        """The table undoes the radial terms, and a step or two of Newton's method the small rest; NaN for no answer."""
        found_x, found_y = np.full((2, len(goal_x)), np.nan)
        radius = np.sqrt(goal_x * goal_x + goal_y * goal_y)
        unsettled = np.flatnonzero(radius <= self._outermost)
        goal_x, goal_y, radius = goal_x[unsettled], goal_y[unsettled], radius[unsettled]
        scale = np.interp(radius, self._table[1], self._undistorted_radii) / np.maximum(radius, 1e-200)
        x, y = goal_x * scale, goal_y * scale
        at_x, at_y = self._distort(x, y)
        for _ in range(_MOST_STEPS):
            a, b, c, d = self._slopes(x, y, at_x, at_y)
            determinant = a * d - b * c
            miss_x, miss_y = (goal_x - at_x) / determinant, (goal_y - at_y) / determinant
            x, y = x + d * miss_x - b * miss_y, y + a * miss_y - c * miss_x
            within_rim = self._undistorted_radii[-1] / np.maximum(np.sqrt(x * x + y * y), self._undistorted_radii[-1])
            x, y = x * within_rim, y * within_rim
            at_x, at_y = self._distort(x, y)
            found_x[unsettled], found_y[unsettled] = x, y
            off = np.flatnonzero(np.abs(goal_x - at_x) * self.fx + np.abs(goal_y - at_y) * self.fy > _TOLERANCE)
            unsettled = unsettled[off]
            x, y, at_x, at_y, goal_x, goal_y = x[off], y[off], at_x[off], at_y[off], goal_x[off], goal_y[off]
            if not len(unsettled):
                break
        found_x[unsettled] = found_y[unsettled] = np.nan
        return found_x, found_y


@dataclass(frozen=True, kw_only=True)
class RadialTangential(Mei):
    """OpenCV's standard model, which ROS calls plumb_bob or rational_polynomial."""

    xi: float = field(default=0.0, init=False)
