"""Floor plans: simple polygons, and the rectangles that furniture is arranged in."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from theodore_gen.arrays import Bools, Floats
from theodore_gen.errors import TheodoreError
from theodore_gen.rooms.footprint import Footprint, region
from theodore_gen.scene.anchors import Placement

_MOST_BAYS = 16
_SLANT_STEP = 0.25
"""Bays follow a slanted wall in steps of about so many metres."""
_SLACK = 1e-5


@dataclass(frozen=True, kw_only=True)
class Wall(Placement):
    """The foot of a wall's inner face. It runs along the frame's x from 0 to `length`, and faces into the room."""

    length: float
    jutting: tuple[bool, bool] = (False, False)
    """Whether the corners at its start and its end point into the room."""


@dataclass(frozen=True, eq=False)
class Plan:
    corners: Floats
    """(k, 2), counter-clockwise."""
    height: float

    def __post_init__(self) -> None:
        if len(self.corners) < 3 or not (self.corners != np.roll(self.corners, 1, axis=0)).any(axis=1).all():
            raise TheodoreError("A floor plan has three corners or more. Give each corner once.")
        if not self.polygon.is_valid:
            raise TheodoreError("A floor plan's walls must not cross or touch. Give the corners in their order.")
        if not self.polygon.exterior.is_ccw:
            raise TheodoreError("A floor plan's corners must run counter-clockwise. Reverse their order.")

    @cached_property
    def polygon(self) -> shapely.Polygon:
        polygon = shapely.Polygon(self.corners)
        shapely.prepare(polygon)
        return polygon

    @cached_property
    def area(self) -> float:
        return self.polygon.area

    @property
    def perimeter(self) -> float:
        return self.polygon.length

    @cached_property
    def walls(self) -> tuple[Wall, ...]:
        steps = np.roll(self.corners, -1, axis=0) - self.corners
        before = np.roll(steps, 1, axis=0)
        jutting = (before[:, 0] * steps[:, 1] < before[:, 1] * steps[:, 0]).tolist()
        ends = zip(jutting, jutting[1:] + jutting[:1], strict=True)
        return tuple(
            Wall((x, y, 0.0), math.atan2(dy, dx), length=math.hypot(dx, dy), jutting=pair)
            for (x, y), (dx, dy), pair in zip(self.corners.tolist(), steps.tolist(), ends, strict=True)
        )

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The lowest x and y, then the highest."""
        return self.polygon.bounds

    @cached_property
    def yaw(self) -> float:
        """The direction, within 45 degrees of x, that the greatest length of wall is square to."""
        yaws = [math.remainder(wall.yaw, math.pi / 2) for wall in self.walls]
        return max(yaws, key=lambda yaw: sum(wall.length for wall in self.walls if _is_square(wall.yaw - yaw, 0.02)))

    @cached_property
    def bays(self) -> tuple[Footprint, ...]:
        """Rectangles of floor square to `yaw`, each the largest that the ones before it leave.

        They cover a plan with square corners; along a slanted wall they leave wedges.
        """
        cosine, sine = math.cos(self.yaw), math.sin(self.yaw)
        square = self.corners @ np.array([(cosine, -sine), (sine, cosine)])
        lines = [np.unique(column.round(6)) for column in square.T]
        if not all(_is_square(wall.yaw - self.yaw, 1e-6) for wall in self.walls):
            steps = [np.linspace(line[0], line[-1], int(np.clip(np.ptp(line) / _SLANT_STEP, 12, 80))) for line in lines]
            lines = [np.union1d(*pair) for pair in zip(lines, steps, strict=True)]
        xs, ys = lines
        cells = shapely.box(xs[:-1, None], ys[:-1], xs[1:, None], ys[1:])
        floor = shapely.Polygon(square).buffer(_SLACK, join_style="mitre")
        shapely.prepare(floor)
        left_over, bays = shapely.contains(floor, cells), list[Footprint]()
        while left_over.any() and len(bays) < _MOST_BAYS:
            left, right, low, high = _largest_block(left_over, xs, ys)
            left_over[left:right, low:high] = False
            across, ahead = xs[[left, right]].tolist(), ys[[low, high]].tolist()
            bays.append(region(Placement(yaw=self.yaw), across, ahead, (-math.inf, math.inf)))
        return tuple(bays)

    @cached_property
    def _inner_walls(self) -> tuple[Footprint, ...]:
        """The walls that do not lie on the bounds, without thickness."""
        inside = shapely.box(*self.bounds).buffer(-_SLACK)
        walls = (region(wall, (0.0, wall.length), (0.0, 0.0), (-math.inf, math.inf)) for wall in self.walls)
        return tuple(wall for wall in walls if shapely.contains_xy(inside, wall.x, wall.y))

    def holds(self, footprint: Footprint) -> bool:
        low_x, low_y, high_x, high_y = self.bounds
        reach_x, reach_y = footprint.extent
        if not (
            low_x + reach_x - 1e-6 <= footprint.x <= high_x - reach_x + 1e-6
            and low_y + reach_y - 1e-6 <= footprint.y <= high_y - reach_y + 1e-6
        ):
            return False
        return not self._inner_walls or (
            not any(map(footprint.overlaps, self._inner_walls))
            and bool(shapely.contains_xy(self.polygon, footprint.x, footprint.y))
        )


def _is_square(angle: float, tolerance: float) -> bool:
    return abs(math.remainder(angle, math.pi / 2)) < tolerance


def _largest_block(free: Bools, xs: Floats, ys: Floats) -> tuple[int, int, int, int]:
    """The indices of the lines round the largest rectangle of free cells: left, right, low, high."""
    best, block = -1.0, (0, 0, 0, 0)
    after = np.arange(1, len(xs))[:, None]
    for low in range(len(ys) - 1):
        unbroken = np.logical_and.accumulate(free[:, low:], axis=1)
        starts = np.maximum.accumulate(np.where(unbroken, 0, after), axis=0)
        areas = (xs[after] - xs[starts]) * (ys[low + 1 :] - ys[low])
        column, rows = divmod(int(areas.argmax()), areas.shape[1])
        if areas[column, rows] > best:
            best, block = areas[column, rows], (int(starts[column, rows]), column + 1, low, low + rows + 1)
    return block
