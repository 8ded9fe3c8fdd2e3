"""The radiance of every pixel: its surface's colour times the lattice's light."""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import load
from theodore_gen.kernels.lanes import LANES, Lanes, lane, mask_bits, select, spread
from theodore_gen.kernels.vectors import ZERO, Vector, dot, subtract
from theodore_gen.render.builtin.edges import smooth_step
from theodore_gen.render.builtin.lattice import View, any_drawn, light_at, load_vector, store_vector
from theodore_gen.render.builtin.surfaces import EMISSION, GLOSS, Surfaces, colour_at, surface_at

# Added to the mipmap level before it is rounded down, in a pattern of 2 x 2 pixels.
_LEVEL_DITHER = np.tile(np.array([[0.0, 0.5], [0.75, 0.25]], np.float32) - np.float32(0.2), LANES // 2)


@helper
def _shade(surfaces: Surfaces, view: View, lattice: Floats, dither: Lanes, triangle: Lanes, y: int, x: int) -> Vector:
    ray = load_vector(view.rays, 0, y, x)
    position, normal, uv, material = surface_at(surfaces, view.vertices, view.raster.planes, triangle, ray)
    offset = subtract(view.eye, position)
    squared, height = dot(offset, offset), dot(offset, normal)
    pixel_squared = squared * (view.pixel_angle * view.pixel_angle)
    # On a slanted surface the footprint is long one way; this takes the square of the same area.
    slant = max(abs(height) / math.sqrt(squared), 0.08)
    colour = colour_at(surfaces, material, uv, pixel_squared / slant, dither)
    light, sheen = light_at(lattice, y, x, position, normal, 2.0 * pixel_squared + 1e-9)
    sheen *= min(3.0 * spread(material[GLOSS]), 1.0)
    return (
        (colour[0] + sheen) * light[0] + colour[0] * material[EMISSION],
        (colour[1] + sheen) * light[1] + colour[1] * material[EMISSION],
        (colour[2] + sheen) * light[2] + colour[2] * material[EMISSION],
    )


@helper
def _shade_row(surfaces: Surfaces, view: View, lattice: Floats, dither: Lanes, y: int, radiance: Floats) -> None:
    for x in range(0, radiance.shape[2], LANES):
        triangle = load(view.raster.triangle, (y, x))
        if not mask_bits(triangle >= 0):
            value = spread(ZERO), spread(ZERO), spread(ZERO)
        elif mask_bits(triangle != lane(triangle, 0)):
            seen = triangle >= 0
            mixed = any_drawn(triangle) if mask_bits(~seen) else triangle
            red, green, blue = _shade(surfaces, view, lattice, dither, mixed, y, x)
            value = select(seen, red, 0.0), select(seen, green, 0.0), select(seen, blue, 0.0)
        else:
            value = _shade(surfaces, view, lattice, dither, lane(triangle, 0), y, x)
        store_vector(radiance, 0, y, x, value)


@kernel
def _shade_rows(surfaces: Surfaces, view: View, lattice: Floats, dithers: Floats, radiance: Floats) -> None:
    for y in range(radiance.shape[1]):
        _shade_row(surfaces, view, lattice, load(dithers, (y & 1, 0)), y, radiance)
        if y:
            # The row above is still in the cache.
            for down in range(2):
                for x in range(0, radiance.shape[2] - LANES, LANES):
                    smooth_step(view, radiance, y - 1, x, down, 1 - down)


def shade(surfaces: Surfaces, view: View, lattice: Floats) -> Floats:
    radiance = np.empty_like(view.rays)
    _shade_rows(surfaces, view, lattice, _LEVEL_DITHER, radiance)
    return radiance
