"""How badly a room fits the maps. Costs are in columns of the panorama in which a wall misses its edges altogether.

A room is (n, 3): x, z and the logarithm of the ceiling's height at each corner, clockwise from above. As in the paper,
its edges are summed over the edge map and its corners over the corner map. Here, an edge pays for what it misses and
does not earn what it hits, so that a longer outline has no advantage.
"""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.labels.layout import column_longitudes
from theodore_gen.panoroom.recovery.evidence import BINS, COLUMNS, NEAREST, STEP, Evidence

IMPOSSIBLE = 1e9
_SINES, _COSINES = np.sin(column_longitudes(COLUMNS)), np.cos(column_longitudes(COLUMNS))
SHORTEST_WALL = 0.06
_ROUNDING = 1e-12
"""Without it, two walls on one line would seem to cross."""
_SAME_PEAK = 0.07
"""Radians within which two corners share one peak of the corner map."""


@helper
def _column(x: float, z: float) -> float:
    """Whole at the middle of a column."""
    return (math.atan2(x, z) / (2 * math.pi) + 0.5) * COLUMNS - 0.5


@helper
def _lookup(table: Floats, half: int, column: int, log_distance: float) -> float:
    place = min(max((log_distance - NEAREST) / STEP, 0.0), BINS - 1.001)
    low = int(place)
    return table[half, column, low] + (place - low) * (table[half, column, low + 1] - table[half, column, low])


@helper
def _both(table: Floats, column: int, log_distance: float, log_ceiling: float) -> float:
    return (_lookup(table, 0, column, log_distance - log_ceiling) + _lookup(table, 1, column, log_distance)) / 2


@helper
def _span(ax: float, az: float, bx: float, bz: float) -> tuple[int, int]:
    """The first and the stop of the columns that a wall crosses. They may run on past the seam."""
    start, end = _column(ax, az), _column(bx, bz)
    if az * bx - ax * bz < 0:
        start, end = end, start
    return math.ceil(start), math.ceil(end) + (COLUMNS if end < start - COLUMNS / 4 else 0)


@helper
def _hit(ax: float, az: float, bx: float, bz: float, column: int) -> tuple[float, float]:
    """The logarithm of the distance at which a column meets a wall, and the share of the way from a to b."""
    slant = _SINES[column] * (bz - az) - _COSINES[column] * (bx - ax)
    share = (ax * _COSINES[column] - az * _SINES[column]) / slant
    return math.log(abs((ax * bz - az * bx) / slant) + 1e-9), share


@kernel
def wall_cost(evidence: Evidence, ax: float, az: float, bx: float, bz: float, log_ceiling: float) -> float:
    """Of one wall, whatever hides it. One that runs from right to left is seen from behind, and so hidden."""
    faces_camera = az * bx - ax * bz > 0
    table = evidence.seen if faces_camera else evidence.hidden
    first, stop = _span(ax, az, bx, bz)
    cost = 0.0
    for column in range(first, stop):
        cost += _both(table, column % COLUMNS, _hit(ax, az, bx, bz, column % COLUMNS)[0], log_ceiling)
    return cost if faces_camera else evidence.prices.hidden_share * cost


@kernel
def corner_chance(evidence: Evidence, x: float, z: float, log_ceiling: float) -> float:
    column, log_distance = _column(x, z), math.log(math.hypot(x, z) + 1e-9)
    left = math.floor(column)
    low = _both(evidence.corners, left % COLUMNS, log_distance, log_ceiling)
    return low + (column - left) * (_both(evidence.corners, (left + 1) % COLUMNS, log_distance, log_ceiling) - low)


@kernel
def room_cost(evidence: Evidence, room: Floats) -> float:
    if _crosses_itself(room):
        return IMPOSSIBLE
    nearest, correction = np.full(COLUMNS, np.inf), np.full(COLUMNS, IMPOSSIBLE)
    cost, winding = 0.0, 0
    for corner in range(len(room)):
        (ax, az, a_ceiling), (bx, bz, b_ceiling) = room[corner - 1], room[corner]
        first, stop = _span(ax, az, bx, bz)
        winding += (stop - first) * (1 if az * bx - ax * bz > 0 else -1)
        for unwrapped in range(first, stop):
            column = unwrapped % COLUMNS
            log_distance, share = _hit(ax, az, bx, bz, column)
            log_ceiling = a_ceiling + share * (b_ceiling - a_ceiling)
            as_hidden = evidence.prices.hidden_share * _both(evidence.hidden, column, log_distance, log_ceiling)
            cost += as_hidden
            if log_distance < nearest[column]:
                nearest[column] = log_distance
                correction[column] = _both(evidence.seen, column, log_distance, log_ceiling) - as_hidden
    return cost + correction.sum() + _corner_cost(evidence, room) if winding == COLUMNS else IMPOSSIBLE


@kernel
def _corner_cost(evidence: Evidence, room: Floats) -> float:
    directions = np.empty((len(room), 3))
    cost = 0.0
    for corner in range(len(room)):
        x, z, log_ceiling = room[corner]
        length = math.sqrt(x * x + z * z + 1)
        directions[corner, 0], directions[corner, 1], directions[corner, 2] = x / length, z / length, 1 / length
        own_share = 1.0
        for earlier in range(corner):
            gap = 0.0
            for axis in range(3):
                gap += (directions[corner, axis] - directions[earlier, axis]) ** 2
            own_share = min(own_share, gap / _SAME_PEAK**2)
        cost += evidence.prices.corner - evidence.prices.corner_refund * own_share * corner_chance(
            evidence, x, z, log_ceiling
        )
    return cost


@helper
def _side(room: Floats, a: int, b: int, point: int) -> float:
    along_x, along_z = room[b, 0] - room[a, 0], room[b, 1] - room[a, 1]
    return along_x * (room[point, 1] - room[a, 1]) - along_z * (room[point, 0] - room[a, 0])


@helper
def _crosses_itself(room: Floats) -> bool:
    for one in range(len(room)):
        for other in range(one + 2, len(room) - (one == 0)):
            parted = _side(room, one - 1, one, other - 1) * _side(room, one - 1, one, other) < -_ROUNDING
            if parted and _side(room, other - 1, other, one - 1) * _side(room, other - 1, other, one) < -_ROUNDING:
                return True
    return False
