"""Lenses without distortion. Fields of view are degrees.

The round ones are one family: a ray at the angle t from the axis lands at a radius in proportion to `tan(bend t)` for a
positive bend, to `t` for none, and to `sin(-bend t)` for a negative one.
"""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from theodore_gen.arrays import Floats, Point2
from theodore_gen.camera.lens import ROUNDING, Lens, require, require_fov
from theodore_gen.camera.polar import WIDEST_FOV, flatten, lift

_WIDEST_PINHOLE_FOV = 170.0


@dataclass(frozen=True)
class Fisheye(Lens):
    fov: float = 180.0
    """Across the image circle."""
    radius: float | None = None
    """Of the image circle in pixels; by default it touches the nearer borders."""
    centre: Point2 | None = None
    """Of the image circle; by default the middle of the image."""
    bend: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require(-1 <= self.bend <= 1, f"the projection must lie between -1 and 1, not {self.bend:g}")
        folds_at = (180 if self.bend < 0 else _WIDEST_PINHOLE_FOV) / max(abs(self.bend), 0.1)
        require_fov(self.fov, min(WIDEST_FOV, folds_at))
        require(self.radius is None or self.radius >= 1, "the image circle needs a radius of at least 1 pixel")

    @property
    def principal_point(self) -> Point2:
        return self.centre or (self.width / 2, self.height / 2)

    @property
    def circle_radius(self) -> float:
        return self.radius or min(self.width, self.height) / 2

    @cached_property
    def focal_length(self) -> float:
        """Pixels a radian on the axis."""
        return self.circle_radius / float(self._radius_at(np.radians(np.array(self.fov / 2))))

    @property
    def _widest_angle(self) -> float:
        return math.radians(self.fov / 2)

    def _radius_at(self, angle: Floats) -> Floats:
        if abs(self.bend) < 1e-6:
            return angle
        return (np.tan if self.bend > 0 else np.sin)(self.bend * angle) / self.bend

    def _angle_at(self, radius: Floats) -> Floats:
        if abs(self.bend) < 1e-6:
            return radius
        bent = self.bend * radius
        return (np.arctan(bent) if self.bend > 0 else np.arcsin(np.maximum(bent, -1))) / self.bend

    def project(self, points: Floats) -> Floats:
        flat = zip(flatten(points, self._radius_at, self._widest_angle), self.principal_point, strict=True)
        return np.stack([part * self.focal_length + centre for part, centre in flat], axis=-1)

    def unproject(self, image_points: Floats) -> Floats:
        x, y = (
            (image_points[..., axis] - np.float64(self.principal_point[axis])) / self.focal_length for axis in (0, 1)
        )
        return lift(x, y, self._angle_at, float(self._radius_at(np.array(self._widest_angle))))

    def resized(self, width: int, height: int) -> Self:
        x_scale, y_scale = width / self.width, height / self.height
        radius = self.radius and self.radius * math.sqrt(x_scale * y_scale)
        centre = self.centre and (self.centre[0] * x_scale, self.centre[1] * y_scale)
        return replace(self, width=width, height=height, radius=radius, centre=centre)


@dataclass(frozen=True)
class Equidistant(Fisheye):
    bend: float = field(default=0.0, init=False)


@dataclass(frozen=True)
class Equisolid(Fisheye):
    bend: float = field(default=-0.5, init=False)


@dataclass(frozen=True)
class Stereographic(Fisheye):
    bend: float = field(default=0.5, init=False)


@dataclass(frozen=True)
class Orthographic(Fisheye):
    bend: float = field(default=-1.0, init=False)


@dataclass(frozen=True)
class Pinhole(Fisheye):
    """It fills the image. Its field of view is that across the width, unless a radius is given."""

    fov: float = 90.0
    bend: float = field(default=1.0, init=False)

    @property
    def circle_radius(self) -> float:
        return self.radius or self.width / 2

    @property
    def _widest_angle(self) -> float:
        return math.radians(89.9)


@dataclass(frozen=True)
class Equirectangular(Lens):
    """A panorama: longitude grows to the right from the optical axis, and the camera's y points at the bottom pole."""

    fov: float = 360.0
    """Across the width. The height covers as many degrees a pixel, but no more than 180 in all."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_fov(self.fov, 360)

    @property
    def wraps(self) -> bool:
        return self.fov == 360

    @property
    def _spans(self) -> Floats:
        return np.radians([self.fov, min(180, self.fov * self.height / self.width)])

    def project(self, points: Floats) -> Floats:
        x, y, z = np.moveaxis(np.asarray(points, float), -1, 0)
        angles = np.stack([np.arctan2(x, z), np.arctan2(y, np.sqrt(x * x + z * z))], axis=-1)
        return (angles / self._spans + 0.5) * (self.width, self.height)

    def unproject(self, image_points: Floats) -> Floats:
        longitude = (np.asarray(image_points[..., 0], float) / self.width - 0.5) * self._spans[0]
        dip = (np.asarray(image_points[..., 1], float) / self.height - 0.5) * self._spans[1]
        dip = np.where(np.abs(dip) <= np.pi / 2 + ROUNDING, dip, np.nan)
        level = np.cos(dip)
        return np.stack([level * np.sin(longitude), np.sin(dip), level * np.cos(longitude)], axis=-1)
