"""Optics, noise, tone and sharpening in one pass, a row at a time, so that nothing leaves the cache in between."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Array, Bytes, Floats, Ints
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import load, load_fourfold, prefetch, store, store_pixels
from theodore_gen.kernels.lanes import LANES, Lanes, lane_numbers, select, spread, truncate
from theodore_gen.kernels.vectors import Vector, clamp, dot, f32
from theodore_gen.sensor.field import Field
from theodore_gen.sensor.response import Exposure, tone
from theodore_gen.sensor.traits import SensorTraits

_LUMA = (0.299, 0.587, 0.114)
_COLOUR_NOISE = 0.6


class Grain(NamedTuple):
    normals: Floats
    """Standard normal numbers."""
    starts: Ints
    """(height, 4): where each row's noise begins among them, for each colour and for all three."""


class _Gains(NamedTuple):
    colours: Vector
    local: Floats
    """One for each square of 4 x 4 pixels."""


@helper
def _offset(field: Field, y: int, x: int) -> tuple[Lanes, Lanes, Lanes]:
    """From the centre, where the rim is 1; and its square."""
    across = (lane_numbers() + (x + 0.5 - field.centre[0])) * field.per_radius
    down = spread((y + 0.5 - field.centre[1]) * field.per_radius)
    return across, down, min(across * across + down * down, 1.0)


@helper
def _blur(taps: tuple[Lanes, ...], radius_squared: Lanes, shift: Lanes, traits: SensorTraits) -> Lanes:
    """Two passes of (a, 1 - 2a, a), whose variance is 4a, moved along by `shift` pixels."""
    a = min(radius_squared * radius_squared * (traits.rim_blur**2 / 4) + traits.blur**2 / 4, 1 / 3)
    near, far = taps[1] + taps[3] - 2.0 * taps[2], taps[0] + taps[4] - 2.0 * taps[2]
    return taps[2] + a * ((2.0 - 4.0 * a) * near + a * far) + (0.5 * shift) * (taps[3] - taps[1])


@helper
def _blur_columns(radiance: Floats, field: Field, traits: SensorTraits, y: int, line: Floats) -> None:
    first, end = field.spans[y, 0], field.spans[y, 1]
    last = len(field.spans) - 1
    rows = max(y - 2, 0), max(y - 1, 0), min(y + 1, last), min(y + 2, last)
    for x in range(first & -LANES, end, LANES):
        _, down, radius_squared = _offset(field, y, x)
        for colour in range(3):
            taps = (
                load(radiance, (colour, rows[0], x)),
                load(radiance, (colour, rows[1], x)),
                load(radiance, (colour, y, x)),
                load(radiance, (colour, rows[2], x)),
                load(radiance, (colour, rows[3], x)),
            )
            store(
                line, (colour, LANES + x), _blur(taps, radius_squared, down * (traits.fringes * (colour - 1)), traits)
            )
    _repeat_ends(line, first, end)


@helper
def _repeat_ends(line: Floats, first: int, end: int) -> None:
    for colour in range(len(line)):
        store(line, (colour, first), line[colour, LANES + first])
        store(line, (colour, LANES + end), line[colour, LANES + end - 1])


@helper
def _expose_row(
    radiance: Floats, line: Floats, field: Field, traits: SensorTraits, gains: _Gains, grain: Grain, y: int, out: Floats
) -> None:
    """Fills the three levels and their luma, and meanwhile fetches the radiance that the next row needs."""
    first, end = field.spans[y, 0], field.spans[y, 1]
    for x in range(first & -LANES, end, LANES):
        across, _, radius_squared = _offset(field, y, x)
        passed = load_fourfold(gains.local, (y // 4, x // 4))
        common = load(grain.normals, grain.starts[y, 3] + x)
        at = LANES + x
        for colour in range(3):
            taps = (
                load(line, (colour, at - 2)),
                load(line, (colour, at - 1)),
                load(line, (colour, at)),
                load(line, (colour, at + 1)),
                load(line, (colour, at + 2)),
            )
            prefetch(radiance, (colour, y + 3, x))
            light = _blur(taps, radius_squared, across * (traits.fringes * (colour - 1)), traits)
            level = tone(light * (passed * gains.colours[colour]), traits)
            # Shot noise is even over the levels after a gamma of 2; read noise adds to it in the shadows.
            noise = common + _COLOUR_NOISE * load(grain.normals, grain.starts[y, colour] + x)
            store(out, (colour, at), 255.0 * level + noise * (1.3 - 0.8 * level) * traits.noise)
        store(out, (3, at), dot((load(out, (0, at)), load(out, (1, at)), load(out, (2, at))), _LUMA))
    _repeat_ends(out, first, end)


@helper
def _finish_row(levels: Floats, field: Field, traits: SensorTraits, y: int, image: Bytes) -> None:
    first, end = field.spans[y, 0], field.spans[y, 1]
    above, here, below = max(y - 1, 0) % 3, y % 3, min(y + 1, len(image) - 1) % 3
    for x in range(first & -LANES, end, LANES):
        at = LANES + x
        luma = load(levels, (here, 3, at))
        around = load(levels, (here, 3, at - 1)) + load(levels, (here, 3, at + 1))
        around += load(levels, (above, 3, at)) + load(levels, (below, 3, at))
        grey = luma * (1.0 - traits.saturation) + (luma - 0.25 * around) * traits.sharpening + 0.5
        packed = spread(np.int32(0))
        for colour in range(3):
            packed |= (
                truncate(clamp(grey + load(levels, (here, colour, at)) * traits.saturation, 0.0, 255.0)) << 8 * colour
            )
        column = lane_numbers() + x
        store_pixels(image, (y, x, 0), select((column >= first) & (column < end), packed, 0))


@kernel
def _read_rows(
    radiance: Floats, field: Field, traits: SensorTraits, gains: _Gains, grain: Grain, rows: Array, image: Bytes
) -> None:
    line, levels = rows[3, :3], rows[:3]
    for y in range(len(image) + 1):
        if y < len(image):
            _blur_columns(radiance, field, traits, y, line)
            _expose_row(radiance, line, field, traits, gains, grain, y, levels[y % 3])
        if y:
            _finish_row(levels, field, traits, y - 1, image)


def read_out(
    radiance: Floats, width: int, field: Field, traits: SensorTraits, exposure: Exposure, grain: Grain
) -> Bytes:
    """(height, width, 3) RGB, black outside the lens."""
    whole_width = math.ceil(width / LANES) * LANES
    image = np.zeros((len(field.spans), whole_width, 3), np.uint8)
    rows = np.zeros((4, 4, whole_width + 3 * LANES), np.float32)
    red, green, blue = map(f32, exposure.gains)
    local: Array = cv2.resize(exposure.local, (whole_width // 4, math.ceil(len(image) / 4)))
    _read_rows(radiance, field, traits, _Gains((red, green, blue), local), grain, rows, image)
    return np.ascontiguousarray(image[:, :width])
