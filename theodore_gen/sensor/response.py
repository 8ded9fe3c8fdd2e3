"""How light becomes a level, and the gains with which the camera meets a scene."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Bools, Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import load
from theodore_gen.kernels.lanes import LANES, Lanes, lane, spread
from theodore_gen.kernels.vectors import LUMINANCE, ZERO, clamp
from theodore_gen.sensor.field import Field
from theodore_gen.sensor.traits import SensorTraits

_FIXED_GAIN = 0.7
_FULL_GAIN = 14.0
"""Beyond it the camera makes up only part of the missing light, so that a dark room looks dark but shows its people."""
_SHARE_BEYOND_FULL_GAIN = 0.55
_HIGHEST_COLOUR_GAIN = 1.8
_METERED_RADIUS = 0.9
_REGION_SIGMA = 3.0
"""In steps of the meter's grid."""


class Exposure(NamedTuple):
    gains: tuple[float, float, float]
    local: Floats
    """A further gain at each of the field's metered pixels, the lens's vignetting included."""
    darkness: float
    """From 0 in good light to 1 where the gain is at its limit."""


@helper
def tone(light: Lanes, traits: SensorTraits) -> Lanes:
    """From 0 to 1: a shoulder, a gamma of about 2.2, and an S-curve."""
    light = clamp(light + traits.black_level * abs(traits.black_level), 0.0, 1.0 + traits.highlight_compression)
    white = 1.0 + traits.highlight_compression
    bend = traits.highlight_compression * (2.0 + traits.highlight_compression) / white
    level = math.sqrt(light * white / (1.0 + bend * light))
    return level + level * (1.0 - level) * (0.16 + traits.contrast * (2.0 * level - 1.0))


def meter(radiance: Floats, field: Field, traits: SensorTraits) -> Exposure:
    """Auto exposure, local tone mapping and white balance, from this frame alone."""
    samples, radii = radiance[:, field.metered[0], field.metered[1]], field.metered_radii
    squared = np.minimum(radii, 1) ** 2
    local = 1 - np.float32(traits.vignetting) * squared * (0.4 + 0.6 * squared)
    middle = radii < _METERED_RADIUS
    if not traits.grey_level or not middle.any():
        return Exposure((_FIXED_GAIN,) * 3, local, 0.0)
    brightness = np.tensordot(LUMINANCE, samples, 1) + np.float32(1e-6)
    local *= _evening_out(brightness, np.isfinite(radii), traits.local_tone_mapping)
    balance = _white_balance(samples[:, middle], brightness[middle], traits)
    gain = _gain_for_grey_level((brightness * local)[middle], traits)
    gain = min(gain, _FULL_GAIN * (gain / _FULL_GAIN) ** _SHARE_BEYOND_FULL_GAIN)
    red, green, blue = (gain * balance).tolist()
    return Exposure((red, green, blue), local, min(max(math.log(gain, _FULL_GAIN), 0), 1))


def _evening_out(brightness: Floats, valid: Bools, strength: float) -> Floats:
    """Gains that lift the dark regions and hold back the bright ones, as a wide dynamic range mode does."""
    levels = np.log(brightness)
    sums = np.dstack([np.where(valid, levels - levels[valid].mean(), 0), valid]).astype(np.float32)
    blurred = cv2.GaussianBlur(sums, (0, 0), _REGION_SIGMA)
    return np.exp(np.float32(-strength) * blurred[..., 0] / (blurred[..., 1] + 1e-3))


def _white_balance(samples: Floats, brightness: Floats, traits: SensorTraits) -> Floats:
    # Windows and lamps would decide a plain mean.
    cast = samples @ np.minimum(1, 2 * brightness.mean() / brightness) + 1e-9
    balance = np.clip((cast[1] / cast) ** traits.white_balance, 1 / _HIGHEST_COLOUR_GAIN, _HIGHEST_COLOUR_GAIN)
    balance = balance * (traits.red_cast, 1, traits.blue_cast)
    return balance * (cast @ LUMINANCE) / ((balance * cast) @ LUMINANCE)


@kernel
def _gain_for_grey_level(brightness: Floats, traits: SensorTraits) -> float:
    low, high = 1e-3, 1e4
    count = len(brightness) // LANES * LANES
    for _ in range(14):
        gain, levels = math.sqrt(low * high), spread(ZERO)
        for first in range(0, count, LANES):
            levels += tone(load(brightness, first) * gain, traits)
        total = 0.0
        for number in range(LANES):
            total += lane(levels, number)
        low, high = (gain, high) if 255 * total < traits.grey_level * count else (low, gain)
    return low
