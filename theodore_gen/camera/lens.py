"""What every lens model offers. The camera's frame is OpenCV's: x right, y down, z along the optical axis."""

import functools
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from theodore_gen.arrays import Bools, Floats


@dataclass(frozen=True)
class Lens(ABC):
    """A central lens. Image points are edge coordinates: the centre of the first pixel is (0.5, 0.5).

    Lenses are hashable values, so tables made from one are cached by it.
    """

    width: int
    height: int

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


@functools.lru_cache(maxsize=2)
def pixel_rays(lens: Lens) -> Floats:
    """The unit ray through each pixel's centre, as float32 planes (3, height, width); zero outside the field."""
    centres = np.stack(np.meshgrid(np.arange(lens.width) + 0.5, np.arange(lens.height) + 0.5), axis=-1)
    rays = np.ascontiguousarray(np.moveaxis(lens.unproject(centres), -1, 0), dtype=np.float32)
    rays[np.isnan(rays)] = 0
    return rays


@functools.lru_cache(maxsize=2)
def valid_pixels(lens: Lens) -> Bools:
    """(height, width): the pixels whose centres lie in the lens's field."""
    return np.asarray(pixel_rays(lens).any(axis=0))
