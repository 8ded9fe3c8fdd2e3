"""One camera's way of seeing, drawn for each scene."""

import math
from typing import NamedTuple

from theodore_gen.randomness import Rng
from theodore_gen.sensor.config import SensorConfig

_PERFECT_JPEG_QUALITY = 95


class SensorTraits(NamedTuple):
    """The fields mean what they do in the config. The defaults are a perfect sensor."""

    grey_level: float = 0.0
    """0 for a fixed exposure."""
    local_tone_mapping: float = 0.0
    white_balance: float = 0.0
    highlight_compression: float = 0.0
    contrast: float = 0.0
    black_level: float = 0.0
    saturation: float = 1.0
    vignetting: float = 0.0
    fringes: float = 0.0
    blur: float = 0.0
    rim_blur: float = 0.0
    shutter: float = 0.0
    noise: float = 0.0
    sharpening: float = 0.0
    jpeg_quality: int = _PERFECT_JPEG_QUALITY
    red_cast: float = 1.0
    blue_cast: float = 1.0


def draw_traits(config: SensorConfig, rng: Rng, infrared: bool, panorama: bool) -> SensorTraits:
    traits = SensorTraits()
    if config.effects:
        ranges = config.model_dump(exclude={"effects", "jpeg_quality"})
        traits = traits._replace(
            **{name: rng.uniform(*values) for name, values in ranges.items()},
            jpeg_quality=int(rng.integers(*config.jpeg_quality, endpoint=True)),
            red_cast=math.exp(rng.normal(0, 0.04)),
            blue_cast=math.exp(rng.normal(0, 0.05)),
        )
    if infrared:
        traits = traits._replace(saturation=0.0, fringes=0.0, grey_level=0.85 * traits.grey_level)
    if panorama:
        # Stitching leaves it no middle and no rim.
        traits = traits._replace(vignetting=0.0, fringes=0.0, rim_blur=0.0, local_tone_mapping=0.0)
    return traits
