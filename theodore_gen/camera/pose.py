"""Where a camera is at one moment."""

from dataclasses import dataclass

import numpy as np

from theodore_gen.arrays import Floats

LOOKING_DOWN = np.diag([1.0, -1.0, -1.0])


@dataclass(frozen=True, eq=False)
class CameraPose:
    position: Floats
    """(3,) in the world."""
    world_from_camera: Floats
    """(3, 3) rotation; its columns are the camera's axes in the world."""

    def to_camera(self, world_points: Floats) -> Floats:
        return (world_points - self.position) @ self.world_from_camera

    def to_world(self, camera_points: Floats) -> Floats:
        return camera_points @ self.world_from_camera.T + self.position
