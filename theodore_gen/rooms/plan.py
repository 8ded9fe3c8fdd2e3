"""Floor plans: polygons whose walls run along x and y."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from theodore_gen.arrays import Floats, Point2
from theodore_gen.errors import TheodoreError
from theodore_gen.randomness import Rng, pick, pick_weighted
from theodore_gen.rooms.config import SMALLEST_AREAS, RoomsConfig
from theodore_gen.rooms.footprint import Footprint
from theodore_gen.rooms.kinds import Kind
from theodore_gen.scene.anchors import Placement

NARROWEST = 2.0
"""No arm of a drawn plan is narrower, in metres."""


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
        steps = np.roll(self.corners, -1, axis=0) - self.corners
        moves = steps != 0
        if len(moves) < 4 or (moves.sum(axis=1) != 1).any() or (moves == np.roll(moves, 1, axis=0)).any():
            raise TheodoreError("A floor plan's walls must run along x and y by turns. Give each corner once.")
        if not shapely.is_simple(shapely.linearrings(self.corners)):
            raise TheodoreError("A floor plan's walls must not cross or touch. Give the corners in their order.")
        if self.area <= 0:
            raise TheodoreError("A floor plan's corners must run counter-clockwise. Reverse their order.")

    @cached_property
    def area(self) -> float:
        return _area(self.corners)

    @property
    def perimeter(self) -> float:
        return sum(wall.length for wall in self.walls)

    @cached_property
    def walls(self) -> tuple[Wall, ...]:
        steps = np.roll(self.corners, -1, axis=0) - self.corners
        before = np.roll(steps, 1, axis=0)
        jutting = (before[:, 0] * steps[:, 1] < before[:, 1] * steps[:, 0]).tolist()
        ends = zip(jutting, jutting[1:] + jutting[:1], strict=True)
        return tuple(
            Wall((x, y, 0.0), math.atan2(dy, dx), length=abs(dx + dy), jutting=pair)
            for (x, y), (dx, dy), pair in zip(self.corners.tolist(), steps.tolist(), ends, strict=True)
        )

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The lowest x and y, then the highest."""
        return (*self.corners.min(axis=0).tolist(), *self.corners.max(axis=0).tolist())

    @cached_property
    def _cells(self) -> tuple[list[float], list[float], list[list[bool]]]:
        """The lines through the corners, and whether each cell between them is floor."""
        xs, ys = (np.unique(self.corners[:, axis]).tolist() for axis in (0, 1))
        edges = [(x, y, end) for (x, y), end in zip(self.corners, np.roll(self.corners[:, 1], -1), strict=True)]
        inside = [
            [sum(x <= left and min(y, end) <= low < max(y, end) for x, y, end in edges) % 2 == 1 for low in ys[:-1]]
            for left in xs[:-1]
        ]
        return xs, ys, inside

    def _block(self, left: int, right: int, low: int, high: int) -> Footprint:
        xs, ys, _ = self._cells
        width, depth = xs[right] - xs[left], ys[high] - ys[low]
        return Footprint(xs[left] + width / 2, ys[low] + depth / 2, width / 2, depth / 2, 1, 0, -math.inf, math.inf)

    @cached_property
    def cutouts(self) -> tuple[Footprint, ...]:
        """What lies within the bounds but is not floor."""
        cells = np.argwhere(~np.array(self._cells[2])).tolist()
        return tuple(self._block(column, column + 1, row, row + 1) for column, row in cells)

    @cached_property
    def bays(self) -> tuple[Footprint, ...]:
        """The floor as rectangles, each the largest that the ones before it leave."""
        xs, ys, inside = self._cells
        left_over, bays = np.array(inside), []
        blocks = sorted(
            itertools.product(itertools.combinations(range(len(xs)), 2), itertools.combinations(range(len(ys)), 2)),
            key=lambda spans: -(xs[spans[0][1]] - xs[spans[0][0]]) * (ys[spans[1][1]] - ys[spans[1][0]]),
        )
        for columns, rows in blocks:
            cells = left_over[slice(*columns), slice(*rows)]
            if cells.all():
                cells[:] = False
                bays.append(self._block(*columns, *rows))
        return tuple(bays)

    def holds(self, footprint: Footprint) -> bool:
        low_x, low_y, high_x, high_y = self.bounds
        reach_x, reach_y = footprint.extent
        return (
            low_x + reach_x - 1e-6 <= footprint.x <= high_x - reach_x + 1e-6
            and low_y + reach_y - 1e-6 <= footprint.y <= high_y - reach_y + 1e-6
            and not any(map(footprint.overlaps, self.cutouts))
        )


def _area(corners: Floats) -> float:
    following = np.roll(corners, -1, axis=0)
    return float((corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]).sum() / 2)


def _rectangle(rng: Rng) -> list[Point2]:
    return [(0, 0), (1, 0), (1, 1), (0, 1)]


def _l_shape(rng: Rng) -> list[Point2]:
    x, y = rng.uniform(0.5, 0.8, 2)
    return [(0, 0), (1, 0), (1, y), (x, y), (x, 1), (0, 1)]


def _t_shape(rng: Rng) -> list[Point2]:
    left, right, y = rng.uniform(0.14, 0.3), rng.uniform(0.7, 0.86), rng.uniform(0.5, 0.75)
    return [(0, 0), (1, 0), (1, y), (right, y), (right, 1), (left, 1), (left, y), (0, y)]


def _u_shape(rng: Rng) -> list[Point2]:
    left, right, y = rng.uniform(0.32, 0.42), rng.uniform(0.58, 0.68), rng.uniform(0.55, 0.78)
    return [(0, 0), (1, 0), (1, 1), (right, 1), (right, y), (left, y), (left, 1), (0, 1)]


SHAPES: dict[str, Callable[[Rng], list[Point2]]] = {
    "rectangle": _rectangle,
    "L": _l_shape,
    "T": _t_shape,
    "U": _u_shape,
}
"""Outlines in the unit square, which is then stretched along x."""


def draw_plan(rng: Rng, config: RoomsConfig, kind: Kind, min_ceiling: float) -> Plan:
    """A plan whose bounds are centred on the origin."""
    config.check_ceiling(min_ceiling)
    low, high = (max(area, config.smallest_area) for area in config.area or kind.area)
    area = max(low, low * (high / low) ** rng.random())
    shape = pick_weighted(rng, {name: weight for name, weight in config.plans.items() if SMALLEST_AREAS[name] <= area})
    low, high = config.ceiling or kind.ceiling
    low = max(low, min_ceiling)
    height = low + (max(low, high) - low) * rng.random() ** 1.8
    outlines = [_stretched(np.array(SHAPES[shape](rng)), area, rng.uniform(*kind.aspect)) for _ in range(6)]
    outlines.append(_stretched(np.array(SHAPES[shape](rng)), area, 1.3))
    corners = next((outline for outline in outlines if _narrowest(outline) >= NARROWEST), max(outlines, key=_narrowest))
    if rng.random() < 0.5:
        corners = corners[::-1] * (-1, 1)
    quarter_turns = np.linalg.matrix_power([[0, 1], [-1, 0]], pick(rng, range(4)))
    return Plan(corners @ quarter_turns, height)


def _stretched(outline: Floats, area: float, aspect: float) -> Floats:
    return (outline - 0.5) * (aspect, 1) * math.sqrt(area / (aspect * _area(outline)))


def _narrowest(corners: Floats) -> float:
    """The shortest wall that ends an arm."""
    return min(wall.length for wall in Plan(corners, 0).walls if not any(wall.jutting))
