"""What every lens model offers. The camera's frame is OpenCV's: x right, y down, z along the optical axis."""

import functools
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from theodore_gen.arrays import Bools, Floats, Point2

SIDES = (16, 8192)
"""The fewest and the most pixels along a side of the image."""

ROUNDING = 2e-7
"""The slack that keeps a float32 ray on the very rim inside the field."""

_PIXELS_IN_CACHE = 16384


def require(condition: bool, complaint: str) -> None:
    """Refuses a lens's parameter; whoever builds the lens says where the parameter came from."""
    if not condition:
        raise ValueError(complaint)


def require_fov(fov: float, widest: float) -> None:
    require(1 <= fov <= widest, f"this lens model allows a field of view from 1 to {widest:.4g} degrees, not {fov:g}")


@dataclass(frozen=True)
class Lens(ABC):
    """A central lens. Image points are edge coordinates: the centre of the first pixel is (0.5, 0.5).

    Lenses are hashable values, so tables made from one are cached by it.
    """

    width: int
    height: int

    def __post_init__(self) -> None:
        fits = SIDES[0] <= self.width <= SIDES[1] and SIDES[0] <= self.height <= SIDES[1]
        require(fits, f"each side of the image needs {SIDES[0]} to {SIDES[1]} pixels, not {self.width}x{self.height}")

    @abstractmethod
    def project(self, points: Floats) -> Floats:
        """Camera-frame points (..., 3) to image points (..., 2); NaN outside the lens's field.

        A point in the field can land beyond the image's border, where the circle is cropped.
        """

    @abstractmethod
    def unproject(self, image_points: Floats) -> Floats:
        """Image points (..., 2) to unit rays (..., 3); NaN outside the lens's field."""

    @property
    def wraps(self) -> bool:
        """Whether the left and right borders meet, as in a panorama."""
        return False

    @property
    def principal_point(self) -> Point2:
        """Where the optical axis meets the image."""
        return self.width / 2, self.height / 2

    def resized(self, width: int, height: int) -> Self:
        """The same view on another number of pixels."""
        return replace(self, width=width, height=height)


@functools.lru_cache(maxsize=2)
def pixel_rays(lens: Lens) -> Floats:
    """The unit ray through each pixel's centre, as float32 planes (3, height, width); zero outside the field."""
    rays = np.empty((3, lens.height, lens.width), np.float32)
    band = max(1, _PIXELS_IN_CACHE // lens.width)
    for top in range(0, lens.height, band):
        rows = np.arange(top, min(top + band, lens.height))
        centres = np.stack(np.meshgrid(np.arange(lens.width) + 0.5, rows + 0.5), axis=-1)
        rays[:, top : top + band] = np.moveaxis(lens.unproject(centres), -1, 0)
    rays[np.isnan(rays)] = 0
    return rays


@functools.lru_cache(maxsize=2)
def valid_pixels(lens: Lens) -> Bools:
    """(height, width): the pixels whose centres lie in the lens's field."""
    return np.asarray(pixel_rays(lens).any(axis=0))
