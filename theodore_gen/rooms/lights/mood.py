"""The time of day, and how brightly a room is lit."""

from dataclasses import dataclass

import numpy as np

from theodore_gen.randomness import Rng, chance
from theodore_gen.rooms.config import RoomsConfig
from theodore_gen.scene.material import Colour

WELL_LIT = 0.6
"""The mean direct irradiance on the floor of a well-lit room."""


@dataclass(frozen=True)
class Mood:
    lamp_level: float
    """The mean direct irradiance that the lamps give the floor."""
    lamps_on: float
    """The share of the lamps that are switched on; one always is."""
    lamp_kelvin: float
    sky: float
    """The brightness of a window, where 1 is white paper in a well-lit room; 0 at night."""
    sky_kelvin: float
    sunny: bool
    infrared: bool = False

    @property
    def view_glow(self) -> float:
        return 1.0 + 0.35 * self.sky if self.sky > 2 else max(0.35 * self.sky, 0.009)


def draw_mood(rng: Rng, config: RoomsConfig, home: bool) -> Mood:
    kelvin = rng.uniform(2800, 4500) if home and not config.point_lights else rng.uniform(3500, 6000)
    night_mode, day, dim = chance(rng, config.infrared), chance(rng, config.daylight), chance(rng, config.dim)
    if night_mode:
        return Mood(rng.uniform(0.002, 0.01), 0.0, kelvin, 0.0, 6500, sunny=False, infrared=True)
    if chance(rng, config.dark):
        level = rng.uniform(0.005, 0.012)
        # With a single lamp, people at the far end of a large room would be labelled but not seen.
        return Mood(level, 0.4, kelvin, level * rng.uniform(2, 6) * day, 11000, sunny=False)
    if dim:
        dusk = rng.uniform(0.15, 0.8) * day
        return Mood(rng.uniform(0.04, 0.2), max(0.0, rng.uniform(-0.3, 0.4)), kelvin, dusk, 9000, sunny=False)
    level, share = WELL_LIT * rng.uniform(0.7, 1.15), rng.uniform(0.65, 1.0)
    if not day:
        return Mood(level, share, kelvin, 0.0, 6500, sunny=False)
    if chance(rng, 0.25):
        level, share = 0.45 * level, 0.5 * share
    return Mood(level, share, kelvin, rng.uniform(2.5, 8.0), rng.uniform(5500, 8000), sunny=chance(rng, 0.4))


def colour_of(kelvin: float) -> Colour:
    """A black body by Wien's law at three wavelengths, of unit luminance, and white at 5,200 K."""
    nanometres, second_radiation_constant = np.array((600.0, 545.0, 465.0)), 1.4388e7
    levels = np.exp(second_radiation_constant / nanometres * (1 / 5200 - 1 / kelvin))
    red, green, blue = (levels / (levels @ (0.2126, 0.7152, 0.0722))).tolist()
    return red, green, blue
