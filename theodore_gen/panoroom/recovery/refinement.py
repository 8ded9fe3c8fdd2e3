"""Moves a room's walls, and at last its single corners, to where the maps have them, by pattern search.

A Manhattan room is a vector: the offsets of its walls, z and x by turns; the ceiling's logarithm; and the yaw.
"""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import kernel
from theodore_gen.panoroom.recovery.evidence import Evidence, Prices
from theodore_gen.panoroom.recovery.scoring import IMPOSSIBLE, SHORTEST_WALL, room_cost

_STEPS = (0.04, 0.02, 0.01, 0.004)
"""Shares of a distance, or twice the radians."""
_MOST_SWEEPS = 6


@kernel
def corners_of(manhattan: Floats) -> Floats:
    """The room as `room_cost` takes it."""
    walls = len(manhattan) - 2
    cosine, sine = math.cos(manhattan[-1]), math.sin(manhattan[-1])
    room = np.empty((walls, 3))
    for wall in range(walls):
        this, following = manhattan[wall], manhattan[(wall + 1) % walls]
        x, z = (this, following) if wall % 2 else (following, this)
        room[wall, 0], room[wall, 1], room[wall, 2] = cosine * x + sine * z, cosine * z - sine * x, manhattan[-2]
    return room


@kernel
def manhattan_cost(evidence: Evidence, manhattan: Floats) -> float:
    walls = len(manhattan) - 2
    for one in range(walls):
        # Two walls that overlap on one line do not cross, but leave no room between them.
        low, high = _extent(manhattan, one)
        if high - low < SHORTEST_WALL:
            return IMPOSSIBLE
        for other in range(one + 2, walls, 2):
            other_low, other_high = _extent(manhattan, other)
            if abs(manhattan[one] - manhattan[other]) < SHORTEST_WALL and other_low <= high and low <= other_high:
                return IMPOSSIBLE
    return room_cost(evidence, corners_of(manhattan))


@kernel
def _extent(manhattan: Floats, wall: int) -> tuple[float, float]:
    walls = len(manhattan) - 2
    start, end = manhattan[(wall - 1) % walls], manhattan[(wall + 1) % walls]
    return min(start, end), max(start, end)


@kernel
def refine(evidence: Evidence, manhattan: Floats, turns: bool) -> tuple[float, Floats]:
    """The cost and the room at the nearest minimum. Its yaw changes only if it `turns`."""
    walls = len(manhattan) - 2
    best = manhattan_cost(evidence, manhattan)
    for step in _STEPS:
        for _ in range(_MOST_SWEEPS):
            before = best
            for move in range(walls + 2 + turns):
                for change in (step, -step):
                    tried = manhattan.copy()
                    if move < walls:
                        tried[move] += change * max(abs(tried[move]), 0.5)
                    elif move == walls:
                        tried[-2] += change
                    elif move == walls + 1:  # The floor alone: the ceiling's edge stays where it is in the picture.
                        tried[:walls] *= math.exp(change)
                        tried[-2] += change
                    else:
                        tried[-1] += change / 2
                    cost = manhattan_cost(evidence, tried)
                    if cost < best:
                        best, manhattan = cost, tried
                        break
            if best == before:
                break
    return best, manhattan


@kernel
def relax(evidence: Evidence, manhattan: Floats) -> Floats:
    """Lets each corner go its own way, at a price. Few rooms are quite square, and few panoramas quite level."""
    room = corners_of(manhattan)
    best = room_cost(evidence, room)
    for step in _STEPS:
        for _ in range(_MOST_SWEEPS):
            before = best
            for move in range(4 * len(room)):
                for change in (step, -step):
                    tried = _nudged(room, move // 4, move % 4, change)
                    cost = room_cost(evidence, tried) + _crookedness(tried, manhattan[-1], evidence.prices)
                    if cost < best:
                        best, room = cost, tried
                        break
            if best == before:
                break
    return room


@kernel
def _nudged(room: Floats, corner: int, way: int, change: float) -> Floats:
    """With one corner moved in the picture: sideways, its top, its foot, or both of those."""
    moved = room.copy()
    x, z, _ = room[corner]
    if way == 0:
        moved[corner, 0], moved[corner, 1] = x + z * change / 2, z - x * change / 2
    if way in (1, 2):
        moved[corner, 2] += change
    if way in (2, 3):
        moved[corner, 0], moved[corner, 1] = x * math.exp(change), z * math.exp(change)
    return moved


@kernel
def _crookedness(room: Floats, yaw: float, prices: Prices) -> float:
    cost, mean_ceiling = 0.0, room[:, 2].mean()
    for wall in range(len(room)):
        direction = math.atan2(room[wall, 0] - room[wall - 1, 0], room[wall, 1] - room[wall - 1, 1])
        cost += prices.askew * (math.sin(direction - yaw + (1 - wall % 2) * math.pi / 2)) ** 2
        cost += prices.uneven * (room[wall, 2] - mean_ceiling) ** 2
    return cost
