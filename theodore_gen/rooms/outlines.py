"""Draws floor plans whose walls run along x and y."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import shapely

from theodore_gen.arrays import Floats, Point2
from theodore_gen.randomness import Rng, chance, pick, pick_weighted
from theodore_gen.rooms.config import SMALLEST_AREAS, RoomsConfig
from theodore_gen.rooms.kinds import Kind
from theodore_gen.rooms.plan import Plan

NARROWEST = 2.0
"""No arm of an L, T or U is narrower, in metres."""
SHORTEST_WALL, NARROWEST_NOOK = 0.2, 0.9
_TRIES = 60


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


def _stretched(outline: Floats, area: float, aspect: float) -> Floats:
    middle = (outline.min(axis=0) + outline.max(axis=0)) / 2
    return (outline - middle) * (aspect, 1) * math.sqrt(area / (aspect * shapely.Polygon(outline).area))


def _narrowest(corners: Floats) -> float:
    """The shortest wall that ends an arm."""
    return min(wall.length for wall in Plan(corners, 0).walls if not any(wall.jutting))


def _lettered(shape: Callable[[Rng], list[Point2]], rng: Rng, area: float, aspects: Point2) -> Floats:
    """An outline in the unit square, stretched along x as far as leaves its arms wide enough."""
    outlines = []
    for attempt in range(7):
        outlines.append(_stretched(np.array(shape(rng)), area, rng.uniform(*aspects) if attempt < 6 else 1.3))
        if _narrowest(outlines[-1]) >= NARROWEST:
            break
    return max(outlines, key=_narrowest)


def _irregular(count: int, rng: Rng, area: float, aspects: Point2) -> Floats:
    """A rectangle with corners cut away, chimney breasts and alcoves, until it has `count` corners."""
    corners = _stretched(np.array(_rectangle(rng), float), area, rng.uniform(*aspects))
    for _ in range(_TRIES):
        if len(corners) == count:
            return corners
        change = _with_bump if count - len(corners) >= 4 and chance(rng, 0.4) else _with_notch
        changed = change(rng, np.roll(corners, pick(rng, range(len(corners))), axis=0))
        if shapely.Polygon(changed).is_valid and _is_roomy(changed := _stretched(changed, area, 1.0)):
            corners = changed
    return _stretched(_with_pillars(count), area, 1.3)


def _with_notch(rng: Rng, corners: Floats) -> Floats:
    """The first corner, folded over: from a boxed-in pipe to the crook of an L."""
    back, on = (corners[[-1, 1]] - corners[0]) * (0.06 + 0.5 * rng.random((2, 1)) ** 1.5)
    return np.concatenate([corners[0] + (back, back + on, on), corners[1:]])


def _with_bump(rng: Rng, corners: Floats) -> Floats:
    """Part of the first wall, moved into the room or out of it."""
    step = corners[1] - corners[0]
    share = rng.uniform(0.12, 0.55)
    start = corners[0] + step * (1 - share) * rng.uniform(0.15, 0.85)
    end, inwards = start + share * step, np.sign(step[::-1]) * (-1, 1)
    shift = inwards * (rng.uniform(0.22, 0.9) if chance(rng, 0.5) else -rng.uniform(0.3, 1.8))
    return np.concatenate([corners[:1], (start, start + shift, end + shift, end), corners[1:]])


def _with_pillars(count: int) -> Floats:
    """The unit square with a small notch in as many corners as give it `count`."""
    corners = np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1)])
    while len(corners) < count:
        back, on = 0.15 * np.sign(corners[[-1, 1]] - corners[0])
        corners = np.concatenate([corners[1:], corners[0] + (back, back + on, on)])
    return corners


def _is_roomy(corners: Floats) -> bool:
    """No wall is tiny, every nook is wide enough to walk into, and one of furniture's width joins them all."""
    floor = shapely.Polygon(corners)
    core = floor.buffer(-NARROWEST_NOOK / 2, join_style="mitre")
    return bool(
        np.abs(corners - np.roll(corners, 1, axis=0)).sum(axis=1).min() >= SHORTEST_WALL
        and shapely.minimum_clearance(floor) >= SHORTEST_WALL
        and core.buffer(NARROWEST_NOOK / 2, join_style="mitre").area > floor.area - 1e-3
        and floor.buffer(-0.8, join_style="mitre").geom_type == "Polygon"
    )


SHAPES: dict[str, Callable[[Rng, float, Point2], Floats]] = {
    "rectangle": partial(_lettered, _rectangle),
    "L": partial(_lettered, _l_shape),
    "T": partial(_lettered, _t_shape),
    "U": partial(_lettered, _u_shape),
    **{f"corners_{count}": partial(_irregular, count) for count in (6, 8, 10, 12)},
}
"""Each takes an area, and a range of length over width."""


def draw_plan(rng: Rng, config: RoomsConfig, kind: Kind, min_ceiling: float) -> Plan:
    """A plan whose bounds are centred on the origin."""
    low, high = (max(area, config.smallest_area) for area in config.area or kind.area)
    area = max(low, low * (high / low) ** (rng.random() ** (1.0 if config.area else 0.8)))
    shape = pick_weighted(rng, {name: weight for name, weight in config.plans.items() if SMALLEST_AREAS[name] <= area})
    low, high = config.ceiling or kind.ceiling
    low = max(low, min_ceiling)
    # Small rooms are seldom high.
    height = low + (max(low, high) - low) * rng.random() ** (
        1.8 if config.ceiling else np.interp(area, (40, 150), (3, 1.5))
    )
    corners = SHAPES[shape](rng, area, kind.aspect)
    if rng.random() < 0.5:
        corners = corners[::-1] * (-1, 1)
    quarter_turns = np.linalg.matrix_power([[0, 1], [-1, 0]], pick(rng, range(4)))
    return Plan(corners @ quarter_turns, float(height))
