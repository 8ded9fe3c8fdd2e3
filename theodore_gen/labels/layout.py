"""A room's layout as a level panorama sees it, and HorizonNet's `label_cor` form of it.

The camera stands at the origin, with x to the right, y down and z ahead. Lengths are in camera heights, so the floor
is the plane y = 1.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import shapely

from theodore_gen.arrays import Floats
from theodore_gen.camera.config import CameraConfig
from theodore_gen.camera.ideal import Equirectangular
from theodore_gen.labels.records import CameraRecord, RoomRecord

SIZE = (1024, 512)
"""The panorama whose pixels `label_cor` counts, whatever the size of the picture."""


@dataclass(frozen=True, eq=False)
class Layout:
    floor: Floats
    """(n, 2): x and z of the corners, in order round the room, hidden ones included."""
    ceiling: Floats
    """(n,): how far above the camera each corner meets the ceiling. Only in labels of real rooms do these differ."""

    @classmethod
    def flat(cls, floor: Floats, ceiling: float) -> Self:
        return cls(floor, np.full(len(floor), ceiling))

    @classmethod
    def of_room(cls, room: RoomRecord, camera: CameraRecord) -> Self:
        """A stored room, from a level camera."""
        *position, height = camera["position"]
        right_and_ahead = np.array(camera["world_from_camera"])[:2, ::2]
        floor = (np.array(room["floor"]) - position) @ right_and_ahead / height
        return cls.flat(floor, room["ceiling_height"] / height - 1)

    @classmethod
    def of_pixels(cls, x: Floats, ceiling_y: Floats, floor_y: Floats) -> Self:
        """From (n,) coordinates of `label_cor`, in which whole numbers are the centres of pixels."""
        longitude = ((x + 0.5) / SIZE[0] - 0.5) * 2 * np.pi
        ceiling_slope, floor_slope = np.tan(((np.array([ceiling_y, floor_y]) + 0.5) / SIZE[1] - 0.5) * np.pi)
        return cls((np.array([np.sin(longitude), np.cos(longitude)]) / floor_slope).T, -ceiling_slope / floor_slope)

    @property
    def height(self) -> float:
        """From floor to ceiling."""
        return 1 + float(self.ceiling.mean())

    @property
    def is_box(self) -> bool:
        return len(self.floor) == 4

    @property
    def yaw(self) -> float:
        """The longitude, within an eighth of a turn from ahead, along which or across which the walls run."""
        x, z = (np.roll(self.floor, -1, axis=0) - self.floor).T
        return float(np.angle((np.hypot(x, z) * np.exp(4j * np.arctan2(x, z))).sum()) / 4)

    @property
    def corners(self) -> Floats:
        """(n, 2, 3): each corner's point on the ceiling and on the floor."""
        x, z = self.floor.T
        return np.array([(x, -self.ceiling, z), (x, np.ones_like(x), z)]).transpose(2, 0, 1)

    @property
    def edges(self) -> Floats:
        """(3 n, 2, 3): both ends of the edges along the ceiling, along the floor, and upright."""
        corners = self.corners
        level = np.stack([corners, np.roll(corners, -1, axis=0)], axis=2)
        return np.concatenate([level[:, 0], level[:, 1], corners])

    def mapped(self, matrix: Floats) -> Self:
        """The room after a (2, 2) linear map of its plan: a turn, a mirroring or a stretch."""
        return type(self)(self.floor @ matrix.T, self.ceiling)

    def in_label_order(self) -> Self:
        """Clockwise from above, so mostly from left to right, and beginning with the leftmost corner."""
        order = np.arange(len(self.floor))[:: -1 if shapely.LinearRing(self.floor).is_ccw else 1]
        order = np.roll(order, -int(np.arctan2(*self.floor[order].T).argmin()))
        return type(self)(self.floor[order], self.ceiling[order])

    def label_cor(self) -> str:
        points = project(self.in_label_order().corners, SIZE) - 0.5
        # The left half of the first column would be negative.
        return "".join(f"{max(x, 0):.2f} {y:.2f}\n" for x, y in points.reshape(-1, 2))


def is_whole_panorama(camera_config: dict[str, Any]) -> bool:
    """Whether every frame of a dataset with this section in its config sees all directions."""
    camera = CameraConfig(**camera_config)
    width, height = camera.image_size
    return camera.is_panorama and width == 2 * height and camera.build_lens(camera.fov[0] if camera.fov else None).wraps


def turn(angle: float) -> Floats:
    """(2, 2): adds `angle` to the longitude of a point of the plan."""
    return np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])


def project(points: Floats, size: tuple[int, int]) -> Floats:
    """(..., 3) points to (..., 2) edge coordinates of a panorama."""
    return _lens(size).project(points)


def unproject(image_points: Floats, size: tuple[int, int]) -> Floats:
    return _lens(size).unproject(image_points)


def _lens(size: tuple[int, int]) -> Equirectangular:
    return Equirectangular(width=size[0], height=size[1])


def column_longitudes(width: int) -> Floats:
    return ((np.arange(width) + 0.5) / width - 0.5) * 2 * np.pi


def row_dips(height: int) -> Floats:
    """The angle below the horizon of each row."""
    return ((np.arange(height) + 0.5) / height - 0.5) * np.pi
