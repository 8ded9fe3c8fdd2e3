"""The lens models of calibration tools.

Each maps a ray's angle from the axis to a radius on a plane, and that plane to the image by a matrix. A table of the
first step inverts it. The field ends where the radius stops growing, since a fitted curve means nothing beyond.
"""

import math
from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.polynomial.polynomial import polyval

from theodore_gen.arrays import Bools, Floats, Point2
from theodore_gen.camera.lens import Lens, require, require_fov
from theodore_gen.camera.polar import WIDEST_FOV, flatten, lift

_TABLE_LENGTH = 8192
_NARROWEST_ANGLE = math.radians(0.25)
_SMALLEST_RADIUS = 3.0
# The field ends at this many times the radius of the image's farthest corner, as a pinhole's radius has no bound.
_REACH = 1.5


def _leading(flags: Bools) -> int:
    """How many are true before the first that is false."""
    return len(flags) if flags.all() else int(flags.argmin())


@dataclass(frozen=True, kw_only=True)
class Calibrated(Lens):
    """A point (x, y) of the plane lands at `(fx x + skew y + cx, shear x + fy y + cy)`.

    `cx` and `cy` are edge coordinates, so they are 0.5 more than OpenCV's.
    """

    fx: float
    fy: float
    cx: float
    cy: float
    skew: float = 0.0
    shear: float = 0.0
    fov: float = WIDEST_FOV
    """Degrees. The field is no wider than this, whatever the model says."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_fov(self.fov, WIDEST_FOV)
        shorter, longer = sorted((self.fx, self.fy))
        plausible = shorter > 1e-3 and longer < min(10 * shorter, 1e6)
        require(plausible, f"the focal lengths {self.fx:g} and {self.fy:g} are not those of a camera, in pixels")
        require(max(abs(self.skew), abs(self.shear)) < shorter / 2, "the skew must be small beside the focal lengths")
        inside = 0 < self.cx < self.width and 0 < self.cy < self.height
        require(inside, f"the centre ({self.cx:g}, {self.cy:g}) lies outside the {self.width}x{self.height} image")
        has_field = self.widest_angle >= _NARROWEST_ANGLE and shorter * self._table[1][-1] >= _SMALLEST_RADIUS
        require(has_field, "its field covers hardly a pixel. Check the coefficients, and that the matrix is in pixels")

    @abstractmethod
    def _radius_at(self, angle: Floats) -> Floats: ...

    def _unfolded(self, angles: Floats) -> Bools:
        """Where terms other than the radial ones leave the mapping one to one."""
        return np.ones(len(angles), bool)

    @property
    def _determinant(self) -> float:
        return self.fx * self.fy - self.skew * self.shear

    @property
    def _farthest_radius(self) -> float:
        corners = np.array([(0, 0), (self.width, 0), (0, self.height), (self.width, self.height)], float)
        return _REACH * float(np.hypot(*self._from_image(corners)).max())

    @cached_property
    def _table(self) -> tuple[Floats, Floats]:
        """Angles over the whole field, and their radii."""
        widest = math.radians(self.fov / 2)
        for _ in range(2):  # The second pass spreads the table over the field that the first one found.
            angles = np.linspace(0, widest, _TABLE_LENGTH)
            with np.errstate(all="ignore"):
                radii = self._radius_at(angles)
                rising = (np.diff(radii) > 0) & (radii[1:] <= self._farthest_radius) & self._unfolded(angles[1:])
            last = _leading(rising)
            # The curve's peak may lie within its last rising step.
            last = last if last == len(rising) else max(last - 1, 0)
            widest = float(angles[last])
        return angles[: last + 1], radii[: last + 1]

    @property
    def widest_angle(self) -> float:
        """Radians from the axis to the rim of the field."""
        return float(self._table[0][-1])

    @property
    def principal_point(self) -> Point2:
        return self.cx, self.cy

    def _to_image(self, x: Floats, y: Floats) -> Floats:
        return np.stack([self.fx * x + self.skew * y + self.cx, self.shear * x + self.fy * y + self.cy], axis=-1)

    def _from_image(self, image_points: Floats) -> tuple[Floats, Floats]:
        u = (image_points[..., 0] - np.float64(self.cx)) / self._determinant
        v = (image_points[..., 1] - np.float64(self.cy)) / self._determinant
        return self.fy * u - self.skew * v, self.fx * v - self.shear * u

    def project(self, points: Floats) -> Floats:
        return self._to_image(*flatten(points, self._radius_at, self.widest_angle))

    def unproject(self, image_points: Floats) -> Floats:
        angles, radii = self._table
        return lift(*self._from_image(image_points), lambda radius: np.interp(radius, radii, angles), radii[-1])

    def resized(self, width: int, height: int) -> Self:
        x, y = width / self.width, height / self.height
        return replace(
            self, width=width, height=height,
            fx=self.fx * x, skew=self.skew * x, cx=self.cx * x, fy=self.fy * y, shear=self.shear * y, cy=self.cy * y,
        )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class KannalaBrandt(Calibrated):
    """OpenCV's fisheye model, which Kalibr and ROS call equidistant."""

    k: tuple[float, float, float, float]

    def _radius_at(self, angle: Floats) -> Floats:
        return angle * polyval(angle * angle, (1, *self.k))


@dataclass(frozen=True, kw_only=True)
class Arctangent(Calibrated):
    """The one-parameter model that Kalibr and Basalt call fov."""

    w: float

    def _radius_at(self, angle: Floats) -> Floats:
        w = max(abs(self.w), 1e-6)
        return np.arctan2(2 * math.tan(w / 2) * np.sin(angle), np.cos(angle)) / w


@dataclass(frozen=True, kw_only=True)
class ExtendedUnified(Calibrated):
    alpha: float
    beta: float = 1.0

    def __post_init__(self) -> None:
        require(0 <= self.alpha <= 1 and self.beta > 0, "alpha must lie between 0 and 1, and beta above 0")
        super().__post_init__()

    def _radius_at(self, angle: Floats) -> Floats:
        return _unified_radius(np.sin(angle), np.cos(angle), self.alpha, self.beta)


@dataclass(frozen=True, kw_only=True)
class DoubleSphere(Calibrated):
    xi: float
    alpha: float

    def __post_init__(self) -> None:
        require(0 <= self.alpha <= 1 and self.xi > -1, "alpha must lie between 0 and 1, and xi above -1")
        super().__post_init__()

    def _radius_at(self, angle: Floats) -> Floats:
        return _unified_radius(np.sin(angle), np.cos(angle) + self.xi, self.alpha, 1.0)


def _unified_radius(aside: Floats, ahead: Floats, alpha: float, beta: float) -> Floats:
    return aside / (alpha * np.sqrt(beta * aside * aside + ahead * ahead) + (1 - alpha) * ahead)


@dataclass(frozen=True, kw_only=True)
class Scaramuzza(Calibrated):
    """OCamCalib's model. Its plane is measured in the pixels of the calibration, so `fx` and `fy` are about 1."""

    polynomial: tuple[float, ...]
    """From the constant term up: at the radius r the ray goes r aside and `-polynomial(r)` ahead."""

    def __post_init__(self) -> None:
        require(len(self.polynomial) > 0 and self.polynomial[0] < 0, "the polynomial's first term must be negative")
        super().__post_init__()

    @cached_property
    def _curve(self) -> tuple[Floats, Floats]:
        radii = np.linspace(0, self._farthest_radius, 2 * _TABLE_LENGTH)
        angles = np.arctan2(radii, -polyval(radii, self.polynomial))
        count = max(_leading(np.diff(angles) > 0), 1)
        return angles[:count], radii[:count]

    @cached_property
    def _table(self) -> tuple[Floats, Floats]:
        # The curve's own samples: steps of equal angle would be too coarse where the angle levels off.
        with np.errstate(all="ignore"):
            angles, radii = self._curve
        widest = min(math.radians(self.fov / 2), float(angles[-1]))
        kept = np.append(angles[angles < widest], widest)
        return kept, np.interp(kept, angles, radii)

    def _radius_at(self, angle: Floats) -> Floats:
        return np.interp(angle, *self._table)
