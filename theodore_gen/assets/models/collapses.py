"""One round of edge collapses by quadric error, for meshes with borders, seams and any number of faces at an edge.

A corner has a place, which it shares with the triangles around, and a wedge: its UV and material. When a place moves
onto a neighbour, each of its corners takes the wedge that a vanishing triangle had there, so textures stay in place.
"""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.kernels.jit import exact_helper, exact_kernel

_MOST_FACES = 400
"""A place with more triangles round it stays, which bounds the work."""


class Surface(NamedTuple):
    points: Floats
    """(places, 3)."""
    quadrics: Floats
    """(places, 4, 4): the weighted sum of squared distances from the planes that a place has stood for."""
    places: Ints
    """(m, 3)."""
    wedges: Ints
    """(m, 3)."""
    alive: Bools


@exact_kernel
def add_planes(quadrics: Floats, places: Ints, planes: Floats, weights: Floats) -> None:
    for index in range(len(places)):
        for place in places[index]:
            for row in range(4):
                for column in range(4):
                    quadrics[place, row, column] += weights[index] * planes[index, row] * planes[index, column]


@exact_helper
def _error(quadrics: Floats, place: int, points: Floats, at: int) -> float:
    point = points[at, 0], points[at, 1], points[at, 2], 1.0
    total = 0.0
    for row in range(4):
        for column in range(4):
            total += quadrics[place, row, column] * point[row] * point[column]
    return total


@exact_kernel
def cheapest_moves(surface: Surface, barred: Ints, targets: Ints, costs: Floats) -> None:
    """For each place the best neighbour to move onto, other than those that were `barred` before."""
    points, quadrics = surface.points, surface.quadrics
    for corners in surface.places:
        for gone in corners:
            for kept in corners:
                if gone != kept and kept != barred[gone, 0] and kept != barred[gone, 1] and kept != barred[gone, 2]:
                    cost = _error(quadrics, gone, points, kept) + _error(quadrics, kept, points, kept)
                    if cost < costs[gone]:
                        targets[gone], costs[gone] = kept, cost


@exact_helper
def _normal(points: Floats, a: int, b: int, c: int) -> tuple[float, float, float]:
    ux, uy, uz = points[b, 0] - points[a, 0], points[b, 1] - points[a, 1], points[b, 2] - points[a, 2]
    vx, vy, vz = points[c, 0] - points[a, 0], points[c, 1] - points[a, 1], points[c, 2] - points[a, 2]
    return uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx


@exact_helper
def _folds_over(surface: Surface, fan: Ints, kept: int) -> bool:
    for corner in fan:
        face, places = corner // 3, surface.places
        gone, b, c = places[face, corner % 3], places[face, (corner + 1) % 3], places[face, (corner + 2) % 3]
        if surface.alive[face] and b != kept and c != kept:
            x, y, z = _normal(surface.points, gone, b, c)
            u, v, w = _normal(surface.points, kept, b, c)
            if x * u + y * v + z * w < 0.2 * np.sqrt((x * x + y * y + z * z) * (u * u + v * v + w * w)):
                return True
    return False


@exact_helper
def _move(surface: Surface, fan: Ints, kept: int) -> int:
    """Returns how many triangles vanish."""
    places, wedges, vanished = surface.places, surface.wedges, 0
    for corner in fan:
        face = corner // 3
        for other in range(3):
            if surface.alive[face] and places[face, other] == kept:
                surface.alive[face], vanished, old = False, vanished + 1, wedges[face, corner % 3]
                for each in fan:
                    if wedges[each // 3, each % 3] == old:
                        wedges[each // 3, each % 3] = wedges[face, other]
    for corner in fan:
        places[corner // 3, corner % 3] = kept
    return vanished


@exact_kernel
def collapse(
    surface: Surface, movers: Ints, targets: Ints, fans: Ints, starts: Ints, barred: Ints, wanted: int
) -> None:
    """Moves places in the given order until `wanted` triangles are gone. `fans` lists the corners place by place."""
    locked = np.zeros(len(targets), np.bool_)
    for gone in movers:
        kept, fan = targets[gone], fans[starts[gone] : starts[gone + 1]]
        if wanted <= 0 or locked[gone] or locked[kept]:
            continue
        if len(fan) > _MOST_FACES or _folds_over(surface, fan, kept):
            barred[gone, 2], barred[gone, 1], barred[gone, 0] = barred[gone, 1], barred[gone, 0], kept
            continue
        wanted -= _move(surface, fan, kept)
        locked[gone] = locked[kept] = True
        for row in range(4):
            for column in range(4):
                surface.quadrics[kept, row, column] += surface.quadrics[gone, row, column]
