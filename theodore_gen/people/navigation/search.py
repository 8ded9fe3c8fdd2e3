"""The way between two points: A* on the floor map, pulled taut wherever that keeps its distance from things."""

import heapq
import math

import numpy as np

from theodore_gen.arrays import Floats, Point2
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.people.navigation.floor_map import CELL, FloorMap

_COMFORT = 0.25
"""People keep this much more distance than they need, where they can."""
_HASTE = 1.6
"""The weight of the heuristic: above 1, it finds a slightly longer way much sooner."""
_MOST_CELLS = 12_000
_STRIDE = 3


def find_way(floor: FloorMap, start: Point2, goal: Point2, radius: float, discs: Floats) -> Floats | None:
    """(n, 2) points from start to goal for a disc, round the furniture and (m, 3) discs of x, y and radius."""
    clearances = floor.clearances.copy()
    _stamp(clearances, (discs - (*floor.origin, 0.0)) / CELL)
    cells = _search(clearances, floor.cell(*start), floor.cell(*goal), radius)
    if not len(cells):
        return None
    way = np.concatenate([cells[:1], cells[_STRIDE:-2:_STRIDE], cells[-1:]])
    way[[0, -1]] = (np.array((start, goal)) - floor.origin) / CELL
    _tighten(way, clearances, radius + _COMFORT)
    return way * CELL + floor.origin


@kernel
def _stamp(clearances: Floats, discs: Floats) -> None:
    rows, columns = clearances.shape
    for index in range(len(discs)):
        x, y, radius = discs[index, 0], discs[index, 1], discs[index, 2]
        reach = radius + 0.6 / CELL
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, rows)):
            for column in range(max(int(x - reach), 0), min(int(x + reach) + 1, columns)):
                distance = math.sqrt((column - x) ** 2 + (row - y) ** 2) - radius
                clearances[row, column] = min(clearances[row, column], distance * CELL)


@kernel
def _search(clearances: Floats, start: tuple[int, int], goal: tuple[int, int], radius: float) -> Floats:
    """(n, 2) columns and rows; none if there is no way. It starts from the goal, which is likelier to be shut in."""
    columns = clearances.shape[1]
    first, last = start[0] * columns + start[1], goal[0] * columns + goal[1]
    costs, onward = np.zeros(clearances.size, np.float32), np.zeros(clearances.size, np.int32)
    frontier, onward[last] = [(0.0, last)], last
    for _ in range(_MOST_CELLS):
        if not frontier or onward[first]:
            break
        cell = heapq.heappop(frontier)[1]
        for neighbour in range(9):
            row, column = cell // columns + neighbour // 3 - 1, cell % columns + neighbour % 3 - 1
            following, spare = row * columns + column, clearances[row, column] - radius
            remaining = math.sqrt((row - start[0]) ** 2 + (column - start[1]) ** 2)
            at_an_end = remaining < 3 or (row - goal[0]) ** 2 + (column - goal[1]) ** 2 < 9
            if onward[following] or spare < (-0.5 * radius if at_an_end else 0.0):
                continue
            step = 1.0 if neighbour % 2 else math.sqrt(2.0)
            costs[following] = costs[cell] + step * (1 + 1.5 * max(1 - spare / _COMFORT, 0.0))
            onward[following] = cell
            heapq.heappush(frontier, (costs[following] + _HASTE * remaining, following))
    cells, count, cell = np.empty((_MOST_CELLS + 2, 2)), 0, first
    while onward[cell]:
        cells[count, 0], cells[count, 1] = cell % columns, cell // columns
        count += 1
        cell = 0 if cell == last else onward[cell]
    return cells[:count]


@helper
def _room_at(clearances: Floats, x: float, y: float) -> float:
    column, row = int(x), int(y)
    right, up = x - column, y - row
    below = clearances[row, column] * (1 - right) + clearances[row, column + 1] * right
    return below * (1 - up) + (clearances[row + 1, column] * (1 - right) + clearances[row + 1, column + 1] * right) * up


@kernel
def _tighten(way: Floats, clearances: Floats, comfortable: float) -> None:
    """Each point moves towards the middle of its neighbours, and away from what is too near."""
    for _ in range(60):
        for index in range(1, len(way) - 1):
            x, y = way[index, 0], way[index, 1]
            push = 8 * max(comfortable - _room_at(clearances, x, y), 0.0) ** 2 / CELL
            slope_x = _room_at(clearances, x + 1, y) - _room_at(clearances, x - 1, y)
            slope_y = _room_at(clearances, x, y + 1) - _room_at(clearances, x, y - 1)
            x += 0.35 * (way[index - 1, 0] + way[index + 1, 0] - 2 * x) + 0.4 * push * slope_x
            y += 0.35 * (way[index - 1, 1] + way[index + 1, 1] - 2 * y) + 0.4 * push * slope_y
            least = min(_room_at(clearances, way[index, 0], way[index, 1]), comfortable - 0.8 * _COMFORT)
            if _room_at(clearances, x, y) >= least:
                way[index, 0], way[index, 1] = x, y
