"""Light changes slowly along a surface, so it is computed at every fourth pixel each way and spread from there.

A node keeps its irradiance and how that changes with the normal. A pixel blends its four nodes, prefers those that lie
in its own plane and face its way, and adapts each to its own normal.
"""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather, store
from theodore_gen.kernels.lanes import LANES, Lanes, lane_numbers, mask_bits, select, spread
from theodore_gen.kernels.vectors import ZERO, Vector, add_scaled, clamp, dot, scale, store_vector
from theodore_gen.render.builtin.surfaces import GLOSS, LIGHTNESS, Surfaces, surface_at
from theodore_gen.visibility.interpolation import any_drawn
from theodore_gen.visibility.tile_drawing import Raster

SPACING = 4
MARGIN = 8
"""Empty nodes all round, so that neighbours can be read without a check."""

POSITION, NORMAL, NODE_GLOSS, DARKNESS = 0, 3, 6, 7
"""The planes."""
NODE_FLOATS = 16
_LIGHT, _SLOPE, _LEVEL, _SHEEN = 6, 9, 12, 13
"""A node's row, after its position and normal. With the normal n, the irradiance is light * (level + slope . n); the
sheen is the highlight over it."""
NOWHERE = 1e4
"""Each coordinate of a node at which nothing is seen."""


class View(NamedTuple):
    """One frame's geometry."""

    rays: Floats
    raster: Raster
    vertices: Floats
    eye: Vector
    pixel_angle: np.float32


def empty_lattice(rays: Floats) -> tuple[Floats, Floats]:
    """(planes, rows, columns) with the margin, and (rows, columns, NODE_FLOATS) without. Frames can reuse them."""
    rows, columns = rays.shape[1] // SPACING + 1, rays.shape[2] // SPACING
    columns += -columns % LANES
    lattice = np.zeros((DARKNESS + 1, rows + 2 * MARGIN, columns + 2 * MARGIN), np.float32)
    lattice[POSITION:NORMAL] = NOWHERE
    return lattice, np.zeros((rows, columns, NODE_FLOATS), np.float32)


@kernel
def place_nodes(surfaces: Surfaces, view: View, lattice: Floats) -> None:
    _, height, width = view.rays.shape
    for y in range(lattice.shape[1] - 2 * MARGIN):
        for x in range(0, lattice.shape[2] - 2 * MARGIN, LANES):
            pixel = min((lane_numbers() + x) * SPACING, width - 1) + y * SPACING * width
            triangle = gather(view.raster.triangle, pixel, 1)[0]
            seen = triangle >= 0
            position = spread(NOWHERE), spread(NOWHERE), spread(NOWHERE)
            if mask_bits(seen):
                ray = (
                    gather(view.rays, pixel, 1)[0],
                    gather(view.rays, pixel + height * width, 1)[0],
                    gather(view.rays, pixel + 2 * height * width, 1)[0],
                )
                at, normal, _, material = surface_at(
                    surfaces, view.vertices, view.raster.planes, any_drawn(triangle), ray
                )
                position = select(seen, at[0], NOWHERE), select(seen, at[1], NOWHERE), select(seen, at[2], NOWHERE)
                store_vector(lattice, NORMAL, y + MARGIN, x + MARGIN, normal)
                store(lattice, (NODE_GLOSS, y + MARGIN, x + MARGIN), gather(surfaces.materials, material + GLOSS, 1)[0])
                lightness = gather(surfaces.materials, material + LIGHTNESS, 1)[0]
                store(lattice, (DARKNESS, y + MARGIN, x + MARGIN), max(1.0 - lightness, 0.25))
            store_vector(lattice, POSITION, y + MARGIN, x + MARGIN, position)


@helper
def light_at(nodes: Floats, y: int, x: int, position: Vector, normal: Vector, slack: Lanes) -> tuple[Vector, Lanes]:
    """The irradiance and the sheen in a patch. `slack` is the squared distance that still counts as in plane."""
    across = (lane_numbers() & (SPACING - 1)) * (1 / SPACING) + 0.004
    down = ((lane_numbers() >> 2) + (y & (SPACING - 1))) * (1 / SPACING) + 0.004
    height, first = dot(position, normal), (y >> 2) * nodes.shape[1] + (x >> 2)
    light, sheen, total = (spread(ZERO), spread(ZERO), spread(ZERO)), spread(ZERO), spread(ZERO)
    for corner in range(4):
        right, below = corner & 1, corner >> 1
        node = gather(nodes, (first + below * nodes.shape[1] + right) * NODE_FLOATS, 16)
        off_plane = dot(node[POSITION:NORMAL], normal) - height
        unlike = 1.03 - dot(node[NORMAL:_LIGHT], normal)
        weight = (across if right else 1.0 - across) * (down if below else 1.0 - down)
        weight /= (slack + off_plane * off_plane) * (0.05 + unlike * unlike)
        turned = node[_LEVEL] + dot(node[_SLOPE:_LEVEL], normal)
        light = add_scaled(light, node[_LIGHT:_SLOPE], weight * clamp(turned, 0.3, 2.5))
        sheen += weight * node[_SHEEN]
        total += weight
    return scale(light, 1.0 / total), sheen / total
