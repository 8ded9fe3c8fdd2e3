"""How much room there is at each point of the floor."""

import cv2
import numpy as np

from theodore_gen.arrays import Floats, Ints, Point2
from theodore_gen.scene.room import Room

CELL = 0.05
ON_FOOT = 0.18
"""The clearance that someone on foot needs."""

_HEADROOM = 1.9
_HAND_HEIGHT = 0.7
_SUBPIXEL_BITS = 4


class FloorMap:
    """Walls, and furniture that is high enough to meet the arms, count as one cell thicker than they are."""

    def __init__(self, room: Room) -> None:
        self.origin = room.floor.min(axis=0) - 3 * CELL
        self._corner: list[float] = self.origin.tolist()
        columns, rows = (np.ptp(room.floor, axis=0) / CELL).astype(int) + 7
        free = np.zeros((rows, columns), np.uint8)
        cv2.fillPoly(free, [self._pixels(room.floor)], 1, shift=_SUBPIXEL_BITS)
        tall = [self._pixels(room.floor)]
        for obstacle in room.obstacles:
            if obstacle.bottom < _HEADROOM:
                outline = self._pixels(obstacle.outline)
                cv2.fillConvexPoly(free, outline, 0, shift=_SUBPIXEL_BITS)
                tall += [outline] * (obstacle.top > _HAND_HEIGHT)
        cv2.polylines(free, tall, True, 0, thickness=2, shift=_SUBPIXEL_BITS)
        self.clearances: Floats = cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_5) * np.float32(CELL)
        """(rows, columns): the distance from each cell's centre to the nearest obstacle."""
        self.middle: Point2 = tuple(room.floor.mean(axis=0).tolist())
        self._regions: dict[float, tuple[Ints, int]] = {}
        self._spots: dict[tuple[float, float, int], Floats] = {}

    def _pixels(self, points: Floats) -> Ints:
        return np.rint((points - self.origin) * (2**_SUBPIXEL_BITS / CELL)).astype(np.int32)

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """Row and column. The map's border, which is blocked, stands for all that lies beyond."""
        rows, columns = self.clearances.shape
        row, column = round((y - self._corner[1]) / CELL), round((x - self._corner[0]) / CELL)
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)

    def clearance(self, x: float, y: float) -> float:
        return float(self.clearances[self.cell(x, y)])

    def clearance_at(self, points: Floats) -> Floats:
        """For (..., 2) points."""
        rows, columns = self.clearances.shape
        cells = np.rint((points - self.origin) / CELL).astype(int)
        return self.clearances[cells[..., 1].clip(0, rows - 1), cells[..., 0].clip(0, columns - 1)]

    def _labelled(self, radius: float) -> tuple[Ints, int]:
        if radius not in self._regions:
            labels = cv2.connectedComponents((self.clearances >= radius).astype(np.uint8))[1].astype(
                np.int32, copy=False
            )
            self._regions[radius] = labels, int(np.bincount(labels[::2, ::2].ravel(), minlength=2)[1:].argmax()) + 1
        return self._regions[radius]

    def region(self, x: float, y: float, radius: float = ON_FOOT) -> int:
        """The same number for all points between which a disc can pass; 0 where it does not fit."""
        return int(self._labelled(radius)[0][self.cell(x, y)])

    def main_region(self, radius: float = ON_FOOT) -> int:
        return self._labelled(radius)[1]

    def spots(self, space: float, radius: float = ON_FOOT, region: int = 0) -> Floats:
        """(n, 2) points with `space` around them, in one of the regions for `radius`: by default the largest."""
        key = space, radius, region or self.main_region(radius)
        if key not in self._spots:
            chosen = (self.clearances[::2, ::2] >= space) & (self._labelled(radius)[0][::2, ::2] == key[2])
            self._spots[key] = np.argwhere(chosen)[:, ::-1] * (2 * CELL) + self.origin
        return self._spots[key]
