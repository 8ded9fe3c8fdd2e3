"""Where people can walk, kept up to date as a room fills."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
import shapely

from theodore_gen.arrays import Bools, Floats, Ints, Point2
from theodore_gen.rooms.footprint import Footprint
from theodore_gen.rooms.plan import Plan

WIDE, NARROW = 0.7, 0.54
"""The narrowest walkway in metres: where a wheeled walker must pass, and between the chairs of a full room."""
_CELL = 0.1
_LARGEST_LOSS, _TOTAL_LOSS = 120, 0.15
"""The cells that one piece may cut off, such as a nook behind it, and the share of the floor that all may."""
_DISC = np.concatenate([n / 24 * np.exp(2j * np.pi * np.linspace(0, 1, n + 1)) for n in range(0, 25, 6)])

Goal = tuple[Point2, float]
"""A point, and how near to it a walkway must lead."""


class Walkways:
    """A grid of the spots that the middle of a walkway can reach from the entrance.

    Until there is an entrance, that is the largest stretch of free floor.
    """

    def __init__(self, plan: Plan, width: float = WIDE) -> None:
        self._radius = width / 2
        low_x, low_y, high_x, high_y = plan.bounds
        self._xs = np.arange(low_x, high_x + _CELL, _CELL, dtype=np.float32)
        self._ys = np.arange(low_y, high_y + _CELL, _CELL, dtype=np.float32)
        self._low = low_x, low_y
        self._reached = shapely.contains_xy(plan.polygon.buffer(-self._radius), self._xs, self._ys[:, None])
        self._spare_cells = int(_TOTAL_LOSS * np.count_nonzero(self._reached))
        self._entrance: int | None = None
        self._reached = self._joined(self._reached)
        self._goals = np.zeros((0, len(_DISC)), np.intp)

    def enter_at(self, point: Point2) -> None:
        if self.leads_to((point, 0.0)):
            self._entrance = int(self._cells((point, 0.0))[0])

    def force(self, footprints: Iterable[Footprint]) -> None:
        """Takes floor away, whatever that cuts off. For what is placed before any entrance or goal."""
        self._reached = self._joined(self._without(self._reached, footprints))

    def _joined(self, free: Bools) -> Bools:
        labels = cv2.connectedComponents(free.view(np.uint8), connectivity=4, ltype=cv2.CV_16U)[1]
        if self._entrance is None:
            return labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax()
        return free & (labels == labels.flat[self._entrance])

    def leads_to(self, goal: Goal) -> bool:
        return bool(self._reached.ravel()[self._cells(goal)].any())

    def spots(self) -> Floats:
        """(n, 2): everywhere that can be reached."""
        rows, columns = np.nonzero(self._reached)
        return np.stack([self._xs[columns], self._ys[rows]], axis=1)

    def block(self, footprints: Iterable[Footprint], goals: Sequence[Goal] = ()) -> bool:
        """Takes floor away, unless that cuts off part of the room, an earlier goal, or all of the new ones."""
        free = self._without(self._reached.copy(), footprints)
        free_count = np.count_nonzero(free)
        reached = self._reached
        if free_count < np.count_nonzero(reached):
            reached = self._joined(free)
            if (
                not reached.any()
                or free_count - np.count_nonzero(reached) > min(_LARGEST_LOSS, self._spare_cells)
                or not reached.ravel()[self._goals].any(axis=1).all()
            ):
                return False
        if goals:
            cells = np.array([self._cells(goal) for goal in goals])
            met = reached.ravel()[cells].any(axis=1)
            if not met.any():
                return False
            self._goals = np.concatenate([self._goals, cells[met]])
        self._spare_cells -= int(free_count - np.count_nonzero(reached))
        self._reached = reached
        return True

    def _cells(self, goal: Goal) -> Ints:
        """Flat indices of cells spread over a goal. The grid's border is never free, so clamping to it is safe."""
        (x, y), radius = goal
        points = _DISC * (radius / _CELL) + complex((x - self._low[0]) / _CELL + 0.5, (y - self._low[1]) / _CELL + 0.5)
        indices = points.imag.astype(np.intp), points.real.astype(np.intp)
        return np.ravel_multi_index(indices, self._reached.shape, mode="clip")

    def _without(self, free: Bools, footprints: Iterable[Footprint]) -> Bools:
        radius = self._radius
        for footprint in footprints:
            x, y, half_width, half_depth, cosine, sine = footprint[:6]
            columns, rows = (
                slice(max(0, int((middle - reach - radius) / _CELL)), int((middle + reach + radius) / _CELL) + 2)
                for middle, reach in zip((x - self._low[0], y - self._low[1]), footprint.extent, strict=True)
            )
            dx, dy = self._xs[columns] - x, self._ys[rows, None] - y
            across = np.maximum(np.abs(cosine * dx + sine * dy) - half_width, 0)
            ahead = np.maximum(np.abs(cosine * dy - sine * dx) - half_depth, 0)
            free[rows, columns] &= np.hypot(across, ahead) >= radius
        return free
