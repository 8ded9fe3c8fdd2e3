"""How light becomes a level, and the gains with which the camera meets a scene."""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import load
from theodore_gen.kernels.lanes import LANES, Lanes, lane, spread
from theodore_gen.kernels.vectors import LUMINANCE, ZERO, clamp
from theodore_gen.sensor.traits import SensorTraits

_FIXED_GAIN = 0.7
_HIGHEST_GAIN = 14.0
_HIGHEST_COLOUR_GAIN = 1.8


class Exposure(NamedTuple):
    gains: tuple[float, float, float]
    darkness: float
    """From 0 in good light to 1 where the gain is at its limit."""


@helper
def tone(light: Lanes, traits: SensorTraits) -> Lanes:
    """From 0 to 1: a shoulder, a gamma of about 2.2, and an S-curve."""
    light = clamp(light + traits.flare, 0.0, 1.0 + traits.highlight_compression)
    white = 1.0 + traits.highlight_compression
    bend = traits.highlight_compression * (2.0 + traits.highlight_compression) / white
    level = math.sqrt(light * white / (1.0 + bend * light))
    return level + level * (1.0 - level) * (0.16 + traits.contrast * (2.0 * level - 1.0))


def meter(samples: Floats, traits: SensorTraits) -> Exposure:
    """Auto exposure and white balance from (3, n) radiances of one frame."""
    if not traits.grey_level:
        return Exposure((_FIXED_GAIN,) * 3, 0.0)
    brightness = LUMINANCE @ samples + 1e-9
    typical = float(brightness.mean())
    # Windows and lamps would decide a plain mean.
    cast = samples @ np.minimum(1, 2 * typical / brightness) + 1e-9
    balance = np.clip((cast[1] / cast) ** traits.white_balance, 1 / _HIGHEST_COLOUR_GAIN, _HIGHEST_COLOUR_GAIN)
    balance = balance * (traits.red_cast, 1, traits.blue_cast)
    balance /= (balance * cast) @ LUMINANCE / (cast @ LUMINANCE)
    gain = _gain_for_grey_level(brightness.astype(np.float32), traits)
    red, green, blue = (gain * balance).tolist()
    return Exposure((red, green, blue), max(math.log(gain), 0) / math.log(_HIGHEST_GAIN))


@kernel
def _gain_for_grey_level(brightness: Floats, traits: SensorTraits) -> float:
    low, high = 1e-3, _HIGHEST_GAIN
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
