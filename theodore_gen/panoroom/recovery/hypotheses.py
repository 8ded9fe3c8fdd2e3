"""Manhattan rooms over the grid of candidate walls.

Dynamic programming finds the cheapest closed path with each number of walls, so no room is missed for want of draws.
A path leaves the ray ahead of the camera to the right, and comes back to it from the left without crossing it.
"""

import math
from collections.abc import Iterator

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.labels.layout import turn
from theodore_gen.panoroom.recovery.evidence import Evidence
from theodore_gen.panoroom.recovery.scoring import IMPOSSIBLE, SHORTEST_WALL, corner_chance, wall_cost

MOST_WALLS = 20


def hypotheses(evidence: Evidence, xs: Floats, zs: Floats, yaw: float, log_ceiling: float) -> Iterator[Floats]:
    """Each is (n,): the offsets of its walls in order, z and x by turns. It may cross itself."""
    # A room that the ray ahead leaves and enters again is found from behind.
    for sign, heading in ((1, yaw), (-1, yaw + np.pi)):
        x, z = np.sort(sign * xs), np.sort(sign * zs)
        points = np.stack(np.meshgrid(x, z, indexing="ij"), axis=-1) @ turn(heading).T
        along_x = _moves(evidence, points, log_ceiling)
        along_z = _moves(evidence, np.ascontiguousarray(points.swapaxes(0, 1)), log_ceiling)
        left, ahead = x < 0, z > 0
        closing = np.where(left[:, None] & ~left, along_x, IMPOSSIBLE)
        along_x[ahead[:, None, None] & (left[:, None] != left)] = IMPOSSIBLE
        for row in np.flatnonzero(ahead).tolist():
            paths = _cheapest_paths(along_x, along_z, closing[row], row)
            for walls, path in zip(range(4, MOST_WALLS + 1, 2), paths, strict=True):
                if path[0] >= 0:
                    yield sign * np.column_stack([z[path[:walls:2]], x[path[1:walls:2]]]).ravel()


@kernel
def _moves(evidence: Evidence, points: Floats, log_ceiling: float) -> Floats:
    """(lines, from, to): the cost of a wall along the first axis of the grid `points`, with the corner at its end."""
    count, lines = points.shape[:2]
    moves = np.full((lines, count, count), IMPOSSIBLE)
    forth, back = np.zeros(count), np.zeros(count)
    for line in range(lines):
        for node in range(1, count):
            (ax, az), (bx, bz) = points[node - 1, line], points[node, line]
            forth[node] = forth[node - 1] + wall_cost(evidence, ax, az, bx, bz, log_ceiling)
            back[node] = back[node - 1] + wall_cost(evidence, bx, bz, ax, az, log_ceiling)
        for end in range(count):
            x, z = points[end, line]
            corner = evidence.prices.corner_refund * (1 - corner_chance(evidence, x, z, log_ceiling))
            for start in range(count):
                if math.hypot(points[start, line, 0] - x, points[start, line, 1] - z) > SHORTEST_WALL:
                    moves[line, start, end] = corner + max(forth[end] - forth[start], back[start] - back[end])
    return moves


@kernel
def _cheapest_paths(along_x: Floats, along_z: Floats, closing: Floats, row: int) -> Ints:
    """For 4, 6, ... walls: the grid lines of the cheapest room whose first wall lies on `row`; -1 if there is none."""
    columns, rows = len(along_z), len(along_x)
    paths = np.full((MOST_WALLS // 2 - 1, MOST_WALLS), -1)
    cheapest = np.full(len(paths), IMPOSSIBLE)
    for first in range(columns):
        if closing[:, first].min() >= IMPOSSIBLE:
            continue
        costs = np.full((MOST_WALLS, columns, rows), IMPOSSIBLE)
        before = np.zeros((MOST_WALLS, columns, rows), np.int8)
        costs[0, first, row] = 0
        for wall in range(1, MOST_WALLS):
            if wall % 2:
                _advance(costs[wall - 1], along_z, costs[wall], before[wall])
            else:
                _advance(costs[wall - 1].T, along_x, costs[wall].T, before[wall].T)
        for room in range(len(paths)):
            last = 2 * room + 3
            totals = costs[last, :, row] + closing[:, first]
            if totals.min() < cheapest[room]:
                cheapest[room] = totals.min()
                _trace_back(before, last, totals.argmin(), row, paths[room])
    return paths


@kernel
def _advance(costs: Floats, moves: Floats, new_costs: Floats, before: Ints) -> None:
    """One more wall, along the second axis of `costs`."""
    lines, count = costs.shape
    for line in range(lines):
        for start in range(count):
            if costs[line, start] < IMPOSSIBLE:
                for end in range(count):
                    cost = costs[line, start] + moves[line, start, end]
                    if cost < new_costs[line, end]:
                        new_costs[line, end], before[line, end] = cost, start


@kernel
def _trace_back(before: Ints, last: int, column: int, row: int, path: Ints) -> None:
    for wall in range(last, 0, -1):
        if wall % 2:
            path[wall], row = column, before[wall, column, row]
        else:
            path[wall], column = row, before[wall, column, row]
    path[0] = row
