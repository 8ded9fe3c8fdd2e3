"""Where straight rods cross the room's own triangles, so that a pose can be tried against any furniture."""

import math

import numpy as np

from theodore_gen.arrays import Floats, Ints, Point2
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.vectors import Vector, cross, dot, row, set_row, subtract
from theodore_gen.scene.room import Room

_UNDERFOOT = 0.045
"""What is lower than this, such as a rug or a cable, is walked on."""


class Solids:
    def __init__(self, room: Room) -> None:
        self._instances = room.instances
        frames = np.array([(*item.placement.position, item.placement.yaw) for item in room.instances]).reshape(-1, 4)
        bounds = np.array([item.piece.bounds for item in room.instances], float).reshape(-1, 6)
        bounds[frames[:, 2] + bounds[:, 5] < _UNDERFOOT] = math.inf
        self._boxes = np.concatenate([frames, bounds], axis=1)

    def first_hits(self, rods: Floats) -> Floats:
        """For (n, 6) rods from one point to another, the share of the way at which each meets something, or else 1."""
        shares = np.ones(len(rods))
        for index in _boxes_met(self._boxes, rods).tolist():
            mesh = self._instances[index].piece.mesh
            _cut(mesh.vertices, mesh.triangles, self._boxes[index], rods, shares)
        return shares

    def height_at(self, point: Point2, below: float) -> float:
        """Of the highest surface under a level."""
        return below * (1 - float(self.first_hits(np.array([(*point, below, *point, 0.0)]))[0]))


@helper
def _in_frame(box: Floats, cosine: float, sine: float, point: Vector) -> Vector:
    x, y = point[0] - box[0], point[1] - box[1]
    return cosine * x + sine * y, cosine * y - sine * x, point[2] - box[2]


@helper
def _lowest(a: Vector, b: Vector) -> Vector:
    return min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])


@helper
def _highest(a: Vector, b: Vector) -> Vector:
    return max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])


@helper
def _below(a: Vector, b: Vector) -> bool:
    return bool((a[0] <= b[0]) & (a[1] <= b[1]) & (a[2] <= b[2]))


@helper
def _may_meet(a: Vector, b: Vector, low: Vector, high: Vector) -> bool:
    return _below(_lowest(a, b), high) & _below(low, _highest(a, b))


@kernel
def _boxes_met(boxes: Floats, rods: Floats) -> Ints:
    met, count = np.empty(len(boxes), np.int64), 0
    for index in range(len(boxes)):
        box, low, high = boxes[index], row(boxes, index, 4), row(boxes, index, 7)
        cosine, sine = math.cos(box[3]), math.sin(box[3])
        for rod in range(len(rods)):
            start, end = (
                _in_frame(box, cosine, sine, row(rods, rod, 0)),
                _in_frame(box, cosine, sine, row(rods, rod, 3)),
            )
            if _may_meet(start, end, low, high):
                met[count] = index
                count += 1
                break
    return met[:count]


@helper
def _share_to(start: Vector, end: Vector, a: Vector, b: Vector, c: Vector) -> float:
    """After Möller and Trumbore; 1 for a miss."""
    along, first, second, offset = subtract(end, start), subtract(b, a), subtract(c, a), subtract(start, a)
    normal, moment = cross(first, second), cross(offset, along)
    inverse = -1 / dot(along, normal)
    u, v, share = dot(second, moment) * inverse, -dot(first, moment) * inverse, dot(offset, normal) * inverse
    return float(share) if u >= 0 and v >= 0 and u + v <= 1 and share >= 0 else 1.0


@helper
def _corner(vertices: Floats, index: int) -> Vector:
    return np.float64(vertices[index, 0]), np.float64(vertices[index, 1]), np.float64(vertices[index, 2])


@kernel
def _cut(vertices: Floats, triangles: Ints, box: Floats, rods: Floats, shares: Floats) -> None:
    near, owners, count = np.empty_like(rods), np.empty(len(rods), np.int64), 0
    cosine, sine = math.cos(box[3]), math.sin(box[3])
    all_low, all_high = (math.inf, math.inf, math.inf), (-math.inf, -math.inf, -math.inf)
    for rod in range(len(rods)):
        start, end = _in_frame(box, cosine, sine, row(rods, rod, 0)), _in_frame(box, cosine, sine, row(rods, rod, 3))
        if _may_meet(start, end, (box[4], box[5], box[6]), (box[7], box[8], box[9])):
            set_row(near, count, 0, start)
            set_row(near, count, 3, end)
            all_low, all_high = _lowest(all_low, _lowest(start, end)), _highest(all_high, _highest(start, end))
            owners[count] = rod
            count += 1
    for triangle in range(len(triangles)):
        first, second, third = row(triangles, triangle, 0)
        a, b, c = _corner(vertices, first), _corner(vertices, second), _corner(vertices, third)
        low, high = _lowest(_lowest(a, b), c), _highest(_highest(a, b), c)
        for rod in range(count * _may_meet(all_low, all_high, low, high)):
            start, end = row(near, rod, 0), row(near, rod, 3)
            if _may_meet(start, end, low, high):
                shares[owners[rod]] = min(shares[owners[rod]], _share_to(start, end, a, b, c))
