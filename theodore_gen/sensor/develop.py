"""A frame's radiance as the camera would store it."""

import functools

import numpy as np

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.randomness import Rng
from theodore_gen.sensor.field import field_of
from theodore_gen.sensor.motion_blur import blur_motion
from theodore_gen.sensor.readout import Grain, read_out
from theodore_gen.sensor.response import meter
from theodore_gen.sensor.traits import SensorTraits
from theodore_gen.visibility.sight import Sight

_GRAIN_STARTS = 1 << 15


@functools.lru_cache(maxsize=1)
def _normal_numbers(row_length: int) -> Floats:
    """Every row of every frame takes its noise from its own places in these, which costs less than drawing it."""
    return np.random.default_rng(0).standard_normal(_GRAIN_STARTS + row_length, np.float32)


def develop(radiance: Floats, sight: Sight, traits: SensorTraits, rng: Rng) -> Bytes:
    """(height, width, 3) RGB. It uses `radiance` up, and reads no other frame."""
    field = field_of(sight.lens)
    exposure = meter(radiance, field, traits)
    blur_motion(radiance, sight, traits.shutter * (1 + exposure.darkness))
    grain = Grain(_normal_numbers(radiance.shape[2]), rng.integers(_GRAIN_STARTS, size=(sight.lens.height, 4)))
    # In a dark room all is shadow, and crushing it would hide people who are labelled.
    black_level = max(traits.black_level, traits.black_level * (1 - exposure.darkness))
    noisy = traits._replace(noise=traits.noise * (1 + 2 * exposure.darkness), black_level=black_level)
    return read_out(radiance, sight.lens.width, field, noisy, exposure, grain)
