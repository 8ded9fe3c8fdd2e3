"""What stands still, as a grid of cells that block and reflect light.

A cell has six faces: +x, -x, +y, -y, +z, -z. Each holds how much of the cell's cross-section is covered by surfaces
that look that way, and their colour. So a table top is opaque from above and open from the side.
"""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.kernels.lane_memory import gather
from theodore_gen.kernels.lanes import LANES
from theodore_gen.kernels.vectors import add_scaled, cross, length, row, scale, subtract
from theodore_gen.render.builtin.surfaces import Surfaces
from theodore_gen.scene.scene import Scene

_FINEST_CELL = 0.11
_MOST_CELLS = 70_000
_SAMPLES_PER_CELL = 3
"""Along each edge of a triangle."""


class Grid(NamedTuple):
    origin: Floats
    """(3,): the centre of the first cell."""
    cell: np.float32


class Voxels(NamedTuple):
    """Arrays end in (z, y, x), with x in whole vectors."""

    grid: Grid
    cover: Floats
    """(6, z, y, x) from 0 to 1."""
    reflectance: Floats
    """(6, 3, z, y, x): the colour times the cover."""


def voxelise(scene: Scene, surfaces: Surfaces) -> Voxels:
    geometry, room = scene.geometry, scene.room
    floors = [
        geometry.mesh.positions[geometry.vertex_starts[index] : geometry.vertex_starts[index + 1], :2]
        for index, name in enumerate(scene.class_names)
        if name == "floor"
    ]
    ground = np.concatenate([room.floor, *floors])
    extent = np.append(np.ptp(ground, axis=0), room.ceiling_height)
    cell = max(_FINEST_CELL, (extent.prod() / _MOST_CELLS) ** (1 / 3))
    grid = Grid(np.append(ground.min(axis=0) - cell, 0).astype(np.float32), np.float32(cell))
    x, y, z = np.ceil(extent / cell).astype(int) + np.array([3, 3, 2])

    sums = np.zeros((z, y, x + -x % LANES, 6, 4), np.float32)
    casting = np.array([material.casts_shadow for material in geometry.mesh.materials])
    colours = np.column_stack([surfaces.mean_colours, np.ones(len(casting))]) * casting[:, None]
    corners = surfaces.corners[: geometry.triangle_starts[scene.static_count]]
    _splat(geometry.mesh.vertices, corners, colours.astype(np.float32), grid, sums)
    planes = np.ascontiguousarray(sums.transpose(3, 4, 0, 1, 2))
    # Sampling leaves a wall's cells a little over or under full, and light must not leak through the latter.
    gain = 1 / np.maximum(planes[:, 3], np.float32(0.8))
    return Voxels(grid, planes[:, 3] * gain, planes[:, :3] * gain[:, None])


@kernel
def _splat(vertices: Floats, corners: Ints, colours: Floats, grid: Grid, sums: Floats) -> None:
    origin = (grid.origin[0], grid.origin[1], grid.origin[2])
    for triangle in range(len(corners)):
        first, second, third, material = gather(corners, triangle * 4, 4)
        a = scale(subtract(row(vertices, first, 0), origin), 1 / grid.cell)
        to_b = scale(subtract(row(vertices, second, 0), row(vertices, first, 0)), 1 / grid.cell)
        to_c = scale(subtract(row(vertices, third, 0), row(vertices, first, 0)), 1 / grid.cell)
        area, across = scale(cross(to_b, to_c), 0.5), subtract(to_c, to_b)
        # Strips parallel to the edge from b to c, each cut into pieces as long as it is wide.
        strips = math.ceil(max(length(to_b), length(to_c)) * _SAMPLES_PER_CELL)
        for strip in range(strips):
            out = (strip + 0.5) / strips
            pieces = max(math.ceil(length(across) * out * _SAMPLES_PER_CELL), 1)
            share = 2 * out / (strips * pieces)
            for piece in range(pieces):
                point = add_scaled(add_scaled(a, to_b, out), across, out * (piece + 0.5) / pieces)
                x, y, z = math.floor(point[0] + 0.5), math.floor(point[1] + 0.5), math.floor(point[2] + 0.5)
                if 0 <= z < sums.shape[0] and 0 <= y < sums.shape[1] and 0 <= x < sums.shape[2]:
                    for axis in range(3):
                        face, amount = 2 * axis + (area[axis] < 0), np.float32(abs(area[axis]) * share)
                        for channel in range(4):
                            sums[z, y, x, face, channel] += amount * colours[material, channel]
