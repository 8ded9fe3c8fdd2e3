"""The surface at a pixel: its position, normal and colour."""

import functools
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather
from theodore_gen.kernels.lanes import Lanes, float_bits, truncate
from theodore_gen.kernels.vectors import (
    LUMINANCE,
    Vector,
    clamp,
    cross,
    length,
    mix,
    normalise,
    row,
    subtract,
)
from theodore_gen.render.builtin.atlas import Atlas, locate_texels
from theodore_gen.scene.material import INFRARED_GREY
from theodore_gen.scene.mesh import Mesh
from theodore_gen.visibility.interpolation import corner_weights

# A material's row starts with its palette.
GLOSS, EMISSION, LIGHTNESS = 9, 10, 11
REPEATS_PER_UV, FIRST_LEVEL, LAST_LEVEL, LOG_TEXELS_PER_METRE = range(12, 16)
MATERIAL_FLOATS = 16

_process_atlas = functools.cache(Atlas)


class Surfaces(NamedTuple):
    corners: Ints
    """(triangles, 4): three vertices and the material."""
    materials: Floats
    """(materials, MATERIAL_FLOATS)."""
    mean_colours: Floats
    """(materials, 3)."""
    texels: Ints
    levels: Ints


def pack_surfaces(mesh: Mesh, infrared: bool) -> Surfaces:
    atlas = _process_atlas()
    held = atlas.hold(material.texture for material in mesh.materials)
    first_levels, sizes, mean_weights = (np.array(column) for column in zip(*held, strict=True))
    palettes = np.array([material.palette for material in mesh.materials])
    if infrared:
        lifts = np.array([material.infrared_lift for material in mesh.materials])[:, None]
        greys = (palettes @ LUMINANCE) * (1 - lifts) + lifts * INFRARED_GREY / mean_weights.sum(axis=1, keepdims=True)
        greys = np.array([each.infrared_greys or lifted for each, lifted in zip(mesh.materials, greys, strict=True)])
        palettes = np.repeat(greys[..., None], 3, axis=2)

    corners = np.column_stack([mesh.triangles, mesh.material_ids]).astype(np.int32)
    rows = np.zeros((len(palettes), MATERIAL_FLOATS), np.float32)
    rows[:, :9] = palettes.reshape(-1, 9) / 255**2
    rows[:, GLOSS:FIRST_LEVEL] = [(each.gloss, each.emission, 0, 1 / each.tile_size) for each in mesh.materials]
    rows[:, FIRST_LEVEL], rows[:, LAST_LEVEL] = first_levels, np.log2(sizes)
    areas = np.full((len(rows), 2), 1e-12)
    _sum_areas(mesh.vertices, corners, areas)
    rows[:, LOG_TEXELS_PER_METRE] = np.log2(sizes * rows[:, REPEATS_PER_UV] * np.sqrt(areas[:, 1] / areas[:, 0]))
    mean_colours = np.einsum("mk,mkc->mc", mean_weights, palettes).astype(np.float32)
    rows[:, LIGHTNESS] = mean_colours @ LUMINANCE
    return Surfaces(corners, rows, mean_colours, atlas.texels, atlas.levels)


@kernel
def _sum_areas(vertices: Floats, corners: Ints, areas: Floats) -> None:
    """Twice each material's area in the world and in UV."""
    for triangle in range(len(corners)):
        a, b, c, material = gather(corners, triangle * 4, 4)
        origin = row(vertices, a, 0)
        areas[material, 0] += length(
            cross(subtract(row(vertices, b, 0), origin), subtract(row(vertices, c, 0), origin))
        )
        origin = row(vertices, a, 5)
        areas[material, 1] += abs(
            cross(subtract(row(vertices, b, 5), origin), subtract(row(vertices, c, 5), origin))[0]
        )


@helper
def surface_at(
    surfaces: Surfaces, vertices: Floats, planes: Floats, triangle: Lanes, ray: Vector
) -> tuple[Vector, Vector, Vector, Lanes]:
    """The position, the unit normal, (_, u, v) and the material's offset. `triangle` is lanes, or one for all."""
    weights = corner_weights(planes, triangle, ray)
    corners = gather(surfaces.corners, triangle * 4, 4)
    a = gather(vertices, corners[0] * 8, 8)
    b = gather(vertices, corners[1] * 8, 8)
    c = gather(vertices, corners[2] * 8, 8)
    return (
        mix(a[:3], b[:3], c[:3], weights),
        normalise(mix(a[3:6], b[3:6], c[3:6], weights)),
        mix(a[5:], b[5:], c[5:], weights),
        corners[3] * MATERIAL_FLOATS,
    )


@helper
def texels_at(
    surfaces: Surfaces, material: Lanes, uv: Vector, footprint_squared: Lanes, dither: Lanes
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """In the mipmap that fits the pixel's footprint in metres. Dithering the choice costs less than blending two."""
    repeats, first_level, last_level, log_texels_per_metre = gather(surfaces.materials, material + REPEATS_PER_UV, 4)
    log_footprint = float_bits(footprint_squared) * (0.5 / (1 << 23)) - 63.5
    # Added as integers: a float sum would round by where the atlas holds the texture, and so by earlier scenes.
    level = truncate(clamp(log_footprint + log_texels_per_metre + dither, 0.0, last_level)) + truncate(first_level)
    return locate_texels(surfaces.levels, level, uv[1] * repeats, uv[2] * repeats)
