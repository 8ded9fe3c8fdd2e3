"""What one camera sees of one posed scene."""

from dataclasses import dataclass

from theodore_gen.arrays import Floats, Ints
from theodore_gen.camera.lens import Lens
from theodore_gen.camera.pose import CameraPose
from theodore_gen.scene.scene import PosedScene


@dataclass(frozen=True, eq=False)
class Sight:
    """Images are (height, width), and hold what the ray through each pixel's centre meets first."""

    posed: PosedScene
    lens: Lens
    camera: CameraPose
    triangle: Ints
    """int32 into the scene's triangles; -1 where nothing is seen."""
    nearness: Floats
    """float32: one over the length of the ray; 0 where nothing is seen."""
    instance: Ints
    """uint16 ids; 0 where nothing is seen."""
    full_areas: Ints
    """(instances,): the pixels that each would cover if nothing hid it; 0 for the structure classes."""
    full_boxes: Ints
    """(instances, 4): x0, y0, x1, y1 of those pixels."""
