"""What each scene draws from the camera's config: a lens, a height and a path."""

import math
from collections.abc import Sequence

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.camera.config import PLAUSIBLE_PROJECTIONS, CameraConfig
from theodore_gen.camera.lens import Lens
from theodore_gen.camera.path import CameraPath, Prism, find_place, is_among_people, orientation
from theodore_gen.randomness import Rng, pick

_BELOW_CEILING = (0.12, 0.3)
_EYE_HEIGHT = 1.6
_SWING = (0.12, 0.22)
"""From the path's centre to its edge, as a share of the room's size."""
_WIDEST_SWING = 1.5
_WIDEST_SWING_AMONG_PEOPLE = 0.25
_TOP_SPEED = (0.18, 0.3)
"""Metres a second."""
_HIGHEST_RATE = 0.6
"""Radians a second, so that a small path is a drift and not a shake."""
_FREQUENCY_RATIOS = ((1, 2), (2, 1), (2, 3), (3, 2), (3, 4), (4, 3))
# A camera that is tilted further than this would often face a wall if its heading were free.
_AIMED_TILT = math.radians(25)


def draw_lens(config: CameraConfig, rng: Rng) -> Lens:
    projections = config.projection or (PLAUSIBLE_PROJECTIONS if config.lens == "fisheye" else None)
    fov, projection = (rng.uniform(*values) if values else None for values in (config.fov, projections))
    return config.build_lens(fov, projection)


def settle_height(config: CameraConfig, rng: Rng) -> CameraConfig:
    """The config with one height out of its range, so that a scene's room need be no higher than its own camera."""
    return config.model_copy(update={"height": (rng.uniform(*config.height),) * 2}) if config.height else config


def min_ceiling(config: CameraConfig) -> float:
    """The lowest ceiling under which the camera fits; 0 if any will do."""
    return config.height[1] + _BELOW_CEILING[0] if config.height else 0.0


def height_range(config: CameraConfig) -> tuple[float, float]:
    """The lowest and the highest that the camera may hang; a negative height is measured down from the ceiling."""
    usual = (_EYE_HEIGHT, _EYE_HEIGHT) if config.is_panorama else (-_BELOW_CEILING[1], -_BELOW_CEILING[0])
    return config.height or usual


def plan_path(
    config: CameraConfig, rng: Rng, floor: Floats, ceiling_height: float, obstacles: Sequence[Prism]
) -> CameraPath:
    """A path through free space, mostly over the middle of a room whose ceiling is at least `min_ceiling`."""
    usual_height = ceiling_height - rng.uniform(*_BELOW_CEILING)
    if config.is_panorama:
        usual_height = _EYE_HEIGHT
    height = rng.uniform(*config.height) if config.height else usual_height

    widest = _WIDEST_SWING_AMONG_PEOPLE if is_among_people(height) else _WIDEST_SWING
    wanted = np.minimum(rng.uniform(*_SWING, 2) * np.ptp(floor, axis=0), widest) * config.moving
    fixed = config.position and (np.array(config.position), np.zeros(2))
    centre, swing = fixed or find_place(rng, floor, obstacles, height, wanted)
    frequencies = np.array(pick(rng, _FREQUENCY_RATIOS), float)
    tempo = rng.uniform(*_TOP_SPEED) / max(math.hypot(*(swing * frequencies)), 1e-6)
    rate = frequencies * min(tempo, _HIGHEST_RATE / frequencies.max())

    heading, tilt = rng.uniform(-math.pi, math.pi), math.radians(rng.uniform(*config.tilt))
    if config.is_panorama:
        tilt = math.pi / 2
    elif tilt > _AIMED_TILT:
        x, y = floor[np.linalg.norm(floor - centre, axis=1).argmax()] - centre
        heading = math.atan2(-x, y) + heading / 6
    if config.heading:
        heading = math.radians(rng.uniform(*config.heading) - 90)
    phase = rng.uniform(0, 2 * math.pi, 2)
    return CameraPath(np.append(centre, height), swing, rate, phase, orientation(heading, tilt))
