"""Parallel views of a mesh: which triangle each pixel shows, from whichever side."""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.scene.mesh import Mesh


class View(NamedTuple):
    ids: Ints
    """(size, size): the triangle, or -1."""
    nearness: Floats
    """(size, size), in pixels towards the eye."""
    points: Floats
    """(n, 3): each vertex's column, row and nearness."""
    towards_eye: Floats


def view(mesh: Mesh, azimuth: float, elevation: float, size: int, backs: bool = True) -> View:
    """From +y at azimuth 0, and counter-clockwise from there. The mesh fills the picture's width or height."""
    right = np.array((-math.cos(azimuth), -math.sin(azimuth), 0.0))
    eye = np.array((right[1] * math.cos(elevation), -right[0] * math.cos(elevation), math.sin(elevation)))
    columns = np.array([right, np.cross(right, eye), eye]) @ mesh.positions.T
    low, high = columns.min(axis=1, keepdims=True), columns.max(axis=1, keepdims=True)
    scale = 0.98 * size / max((high - low)[:2].max(), 1e-9)
    points = np.ascontiguousarray(((columns - (low + high) / 2) * scale + size / 2).T)
    ids, nearness = np.full((size, size), -1, np.int32), np.full((size, size), -np.inf)
    _draw(points, np.array(mesh.triangles, np.int32), backs, ids, nearness)
    return View(ids, nearness, points, eye)


@kernel
def _draw(points: Floats, triangles: Ints, backs: bool, ids: Ints, nearness: Floats) -> None:
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        x, y, z = points[a, 0], points[a, 1], points[a, 2]
        bx, by, cx, cy = points[b, 0] - x, points[b, 1] - y, points[c, 0] - x, points[c, 1] - y
        area = bx * cy - by * cx
        if abs(area) < 1e-12 or (area > 0 and not backs):
            continue
        # Of two faces in one plane, the one that looks at the eye wins.
        z0, bz, cz = z + (0.01 if area < 0 else 0.0), points[b, 2] - z, points[c, 2] - z
        for row in range(math.ceil(y + min(0.0, by, cy) - 0.5), math.floor(y + max(0.0, by, cy) + 0.5)):
            for column in range(math.ceil(x + min(0.0, bx, cx) - 0.5), math.floor(x + max(0.0, bx, cx) + 0.5)):
                dx, dy = column + 0.5 - x, row + 0.5 - y
                u, v = (dx * cy - dy * cx) / area, (dy * bx - dx * by) / area
                if min(u, v, 1 - u - v) >= -1e-9 and z0 + u * bz + v * cz > nearness[row, column]:
                    ids[row, column], nearness[row, column] = index, z0 + u * bz + v * cz
