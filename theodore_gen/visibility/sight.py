"""What one camera sees of one posed scene."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.camera.lens import Lens
from theodore_gen.camera.pose import CameraPose
from theodore_gen.scene.scene import PosedScene
from theodore_gen.visibility.tile_drawing import Raster


@dataclass(frozen=True, eq=False)
class Sight:
    """Images are (height, width), and hold what the ray through each pixel's centre meets first."""

    posed: PosedScene
    lens: Lens
    camera: CameraPose
    raster: Raster

    def _cropped(self, image: Array) -> Array:
        return image[: self.lens.height, : self.lens.width]

    @property
    def triangle(self) -> Ints:
        """int32 into the scene's triangles; -1 where nothing is seen. Its rows are not contiguous."""
        return self._cropped(self.raster.triangle)

    @property
    def nearness(self) -> Floats:
        """float32: one over the length of the ray; 0 where nothing is seen. Its rows are not contiguous."""
        return self._cropped(self.raster.nearness)

    @cached_property
    def instance(self) -> Ints:
        """uint16 ids; 0 where nothing is seen."""
        return np.ascontiguousarray(self._cropped(self.raster.owner))

    @property
    def full_areas(self) -> Ints:
        """(instances,): the pixels that each would cover if nothing hid it."""
        return self.raster.silhouettes[1:, 0]

    @property
    def full_boxes(self) -> Ints:
        """(instances, 4): x0, y0, x1, y1 of those pixels, where there are any."""
        return self.raster.silhouettes[1:, 1:]
