"""The radiance of every pixel: its surface's colour times the lattice's light.

A vector holds a patch of 4 x 2 pixels, which lies between the same four nodes. A batch of patches goes through three
short loops in turn: the processor overlaps their rounds, and the texels arrive while the light is computed.
"""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather, load, load_patch, prefetch, store, store_patch
from theodore_gen.kernels.lanes import LANES, Lanes, lane, mask_bits, select, spread
from theodore_gen.kernels.vectors import Vector, dot, mix, subtract
from theodore_gen.render.builtin.atlas import blend_texels
from theodore_gen.render.builtin.edges import smooth_step
from theodore_gen.render.builtin.lattice import SPACING, View, light_at
from theodore_gen.render.builtin.surfaces import EMISSION, GLOSS, Surfaces, surface_at, texels_at
from theodore_gen.visibility.interpolation import any_drawn
from theodore_gen.visibility.lens_tables import TILE

# Added to the mipmap level before it is rounded down, in a pattern of 2 x 2 pixels.
_LEVEL_DITHER = np.tile(np.array([[0.0, 0.5], [0.75, 0.25]], np.float32) - np.float32(0.2), 2)
_BATCH_WIDTH = 2 * TILE
_PATCHES = _BATCH_WIDTH * SPACING // LANES

_POSITION, _NORMAL, _SLACK, _SHARE_X, _SHARE_Y, _LIGHT, _SHEEN, _REALS = (
    LANES * at for at in (0, 3, 6, 7, 8, 9, 12, 13)
)
_UPPER, _LOWER, _MATERIAL, _TRIANGLE, _Y, _INTEGERS = (LANES * at for at in range(6))
_X = _Y + 1


class _Batch(NamedTuple):
    """What one loop leaves for the next: flat, a patch after another."""

    reals: Floats
    integers: Ints


@helper
def _keep(kept: Array, at: int, value: Vector) -> None:
    for axis in range(3):
        store(kept, at + axis * LANES, value[axis])


@helper
def _kept(kept: Array, at: int) -> Vector:
    return load(kept, at), load(kept, at + LANES), load(kept, at + 2 * LANES)


@helper
def _find_surface(surfaces: Surfaces, view: View, triangle: Lanes, y: int, x: int, batch: _Batch, patch: int) -> None:
    ray = load_patch(view.rays, (0, y, x)), load_patch(view.rays, (1, y, x)), load_patch(view.rays, (2, y, x))
    position, normal, uv, material = surface_at(surfaces, view.vertices, view.raster.planes, triangle, ray)
    offset = subtract(view.eye, position)
    pixel_squared = dot(offset, offset) * (view.pixel_angle * view.pixel_angle)
    # On a slanted surface the footprint is long one way; this takes the square of the same area.
    slant = max(abs(dot(offset, normal)) / math.sqrt(dot(offset, offset)), 0.08)
    upper, lower, across, down = texels_at(surfaces, material, uv, pixel_squared / slant, load(_LEVEL_DITHER, 0))
    real, integer = patch * _REALS, patch * _INTEGERS
    _keep(batch.reals, real + _POSITION, position)
    _keep(batch.reals, real + _NORMAL, normal)
    _keep(batch.reals, real + _SLACK, (2.0 * pixel_squared + 1e-9, across, down))
    _keep(batch.integers, integer + _UPPER, (upper, lower, spread(material)))


@helper
def _find_surfaces(surfaces: Surfaces, view: View, top: int, left: int, batch: _Batch, radiance: Floats) -> int:
    """Returns how many patches show something, and blackens the others."""
    count = 0
    for x in range(left, min(left + _BATCH_WIDTH, radiance.shape[2] - LANES), SPACING):
        for y in range(top, top + SPACING, 2):
            triangle = load_patch(view.raster.triangle, (y, x))
            if not mask_bits(triangle >= 0):
                for colour in range(3):
                    store_patch(radiance, (colour, y, x), 0.0)
                continue
            _prefetch_band(view, radiance, y, x)
            if mask_bits(triangle != lane(triangle, 0)):
                mixed = any_drawn(triangle) if mask_bits(triangle < 0) else triangle
                _find_surface(surfaces, view, mixed, y, x, batch, count)
            else:
                _find_surface(surfaces, view, lane(triangle, 0), y, x, batch, count)
            at = np.uint32(count * _INTEGERS)
            store(batch.integers, at + _TRIANGLE, triangle)
            batch.integers[at + _Y], batch.integers[at + _X] = y, x
            count += 1
    return count


@helper
def _find_light(surfaces: Surfaces, nodes: Floats, batch: _Batch, patch: int) -> None:
    real, integer = patch * _REALS, patch * _INTEGERS
    for texel in gather(batch.integers, integer + _UPPER, 16):
        prefetch(surfaces.texels, texel)
    y, x = gather(batch.integers, integer + _Y, 2)
    position, normal = _kept(batch.reals, real + _POSITION), _kept(batch.reals, real + _NORMAL)
    light, sheen = light_at(nodes, y, x, position, normal, load(batch.reals, real + _SLACK))
    _keep(batch.reals, real + _LIGHT, light)
    store(batch.reals, real + _SHEEN, sheen)


@helper
def _reflected(surfaces: Surfaces, material: Lanes, weights: Vector, light: Vector, sheen: Lanes) -> Vector:
    row = gather(surfaces.materials, material, 12)
    colour = mix(row[:3], row[3:6], row[6:9], weights)
    sheen *= min(3.0 * spread(row[GLOSS]), 1.0)
    return (
        (colour[0] + sheen) * light[0] + colour[0] * row[EMISSION],
        (colour[1] + sheen) * light[1] + colour[1] * row[EMISSION],
        (colour[2] + sheen) * light[2] + colour[2] * row[EMISSION],
    )


@helper
def _find_radiance(surfaces: Surfaces, batch: _Batch, patch: int, radiance: Floats) -> None:
    real, integer = patch * _REALS, patch * _INTEGERS
    upper, lower, material = _kept(batch.integers, integer + _UPPER)
    across, down = load(batch.reals, real + _SHARE_X), load(batch.reals, real + _SHARE_Y)
    weights = blend_texels(surfaces.texels, upper, lower, across, down)
    light, sheen = _kept(batch.reals, real + _LIGHT), load(batch.reals, real + _SHEEN)
    if mask_bits(material != lane(material, 0)):
        value = _reflected(surfaces, material, weights, light, sheen)
    else:
        value = _reflected(surfaces, lane(material, 0), weights, light, sheen)
    y, x = gather(batch.integers, integer + _Y, 2)
    seen = load(batch.integers, integer + _TRIANGLE) >= 0
    for colour in range(3):
        store_patch(radiance, (colour, y, x), select(seen, value[colour], 0.0))


@helper
def _prefetch_band(view: View, radiance: Floats, y: int, x: int) -> None:
    """A batch reads and writes more rows at once than a processor follows by itself.

    Each of the four patches in a cache line's width asks for one row of the next band.
    """
    at = ((y | 3) + 1 + (x >> 2 & 3)) * radiance.shape[2] + x
    plane = radiance.shape[1] * radiance.shape[2]
    if y & 2:
        for colour in range(3):
            prefetch(radiance, at + colour * plane)
    else:
        prefetch(view.raster.triangle, at)
        for axis in range(3):
            prefetch(view.rays, at + axis * plane)


@helper
def _shade_band(surfaces: Surfaces, view: View, nodes: Floats, batch: _Batch, top: int, radiance: Floats) -> None:
    width = radiance.shape[2] - LANES
    for left in range(0, width, _BATCH_WIDTH):
        count = _find_surfaces(surfaces, view, top, left, batch, radiance)
        for patch in range(count):
            _find_light(surfaces, nodes, batch, patch)
        for patch in range(count):
            _find_radiance(surfaces, batch, patch, radiance)
    # These rows are still in the cache.
    for y in range(max(top - 1, 0), top + SPACING - 1):
        for down in range(2):
            for x in range(0, width, LANES):
                smooth_step(view, radiance, y, x, down, 1 - down)


@kernel
def _shade_bands(surfaces: Surfaces, view: View, nodes: Floats, batch: _Batch, radiance: Floats) -> None:
    # A kernel's own loop counts references to every array that it passes on; a helper's does not.
    for top in range(0, radiance.shape[1] - 1, SPACING):
        _shade_band(surfaces, view, nodes, batch, top, radiance)


def shade(surfaces: Surfaces, view: View, nodes: Floats) -> Floats:
    radiance = np.empty_like(view.rays)
    radiance[:, -1] = radiance[..., -LANES:] = 0
    batch = _Batch(np.empty(_PATCHES * _REALS, np.float32), np.empty(_PATCHES * _INTEGERS, np.int32))
    _shade_bands(surfaces, view, nodes, batch, radiance)
    return radiance
