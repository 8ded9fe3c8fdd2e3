"""The lights as rows of numbers, and the choice of those that get shadow maps."""

from dataclasses import replace

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper
from theodore_gen.kernels.lanes import Lanes
from theodore_gen.kernels.vectors import LUMINANCE, Vector, dot, normalise, subtract
from theodore_gen.scene.lighting import Light, Sun

LIGHT_FLOATS = 12
"""A light's row: position, intensity, direction, radius squared, and the share that it sheds all round."""
INTENSITY, DIRECTION, RADIUS_SQUARED, ALL_ROUND = 3, 6, 9, 10

KEY_LAMPS = 3
_FAINTEST_KEY = 0.06
"""Of all the light that reaches the middle of the view. A fainter one throws no shadow worth drawing."""


def split_keys(lights: tuple[Light, ...], viewpoint: Floats) -> tuple[list[Light], list[Light]]:
    """The few lights that matter most under the camera, and the rest."""
    below = np.array([viewpoint[0], viewpoint[1], 1.0])
    strengths = [np.dot(each.intensity, LUMINANCE) / (np.square(below - each.position).sum() + 4) for each in lights]
    strongest = np.argsort(strengths, kind="stable")[::-1][:KEY_LAMPS]
    keys = [int(index) for index in strongest if strengths[index] > _FAINTEST_KEY * sum(strengths)]
    return [lights[index] for index in keys], [each for index, each in enumerate(lights) if index not in keys]


def distant_light(sun: Sun, target: Floats, distance: float) -> Light:
    """The sun as a point so far away that its rays are as good as parallel."""
    x, y, z = (target - distance * np.array(sun.direction)).tolist()
    red, green, blue = (level * distance**2 for level in sun.irradiance)
    return Light((x, y, z), (red, green, blue), radius=0.01 * distance, direction=sun.direction)


def infrared_lamp(position: Floats, axis: Floats) -> Light:
    """The ring of diodes round the lens. The camera sees none of its shadows."""
    return Light(tuple(position.tolist()), (4.0, 4.0, 4.0), radius=0.9, direction=tuple(axis.tolist()))


def as_grey(light: Light) -> Light:
    grey = float(np.dot(light.intensity, LUMINANCE))
    return replace(light, intensity=(grey, grey, grey))


def light_rows(lights: list[Light]) -> Floats:
    rows = [
        (*each.position, *each.intensity, *(each.direction or (0, 0, 0)), each.radius**2, each.direction is None, 0)
        for each in lights
    ]
    return np.array(rows, np.float32).reshape(-1, LIGHT_FLOATS)


@helper
def incident(light: tuple[Lanes, ...], position: Vector) -> tuple[Vector, Lanes]:
    """The unit vector towards a light, and the share of its intensity that falls on a surface which faces it."""
    offset = subtract(light[:3], position)
    towards = normalise(offset)
    emitted = max(light[ALL_ROUND] - dot(light[DIRECTION:RADIUS_SQUARED], towards), 0.0)
    return towards, emitted / (dot(offset, offset) + light[RADIUS_SQUARED])
