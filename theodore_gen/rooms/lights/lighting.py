"""Switches lamps on, and turns them, the windows and the sun into the lights of a scene."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from theodore_gen.arrays import Floats, Point3
from theodore_gen.randomness import Rng, pick
from theodore_gen.rooms.footprint import Footprint
from theodore_gen.rooms.furniture.lamps import switched_on
from theodore_gen.rooms.layout import Layout, Placed
from theodore_gen.rooms.lights.mood import Mood, colour_of
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.corridor import Corridor
from theodore_gen.rooms.shell.windows import Pane
from theodore_gen.scene.anchors import Bulb, Placement
from theodore_gen.scene.lighting import Light, Lighting, Sun
from theodore_gen.scene.material import Colour
from theodore_gen.scene.piece import Piece

MOST_CEILING_LIGHTS, MOST_SMALL_LIGHTS, MOST_WINDOW_LIGHTS = 12, 4, 6
_DOWN = (0.0, 0.0, -1.0)
_FLUSH = 0.3
"""A bulb this near to the ceiling shines down only: all round, it would burn a halo brighter than its shade."""


def light_room(
    rng: Rng,
    layout: Layout,
    mood: Mood,
    point_lights: bool,
    panes: Sequence[Pane],
    corridors: Sequence[Corridor] = (),
    given: Sequence[Light] = (),
) -> Lighting:
    """Also makes the shades of the lamps that are on glow. `given` lights shine in place of the lamps' own."""
    lights = _lamp_lights(rng, layout, mood, point_lights, given)
    if mood.sky:
        lights += _merged([_window_light(pane, mood) for pane in panes], MOST_WINDOW_LIGHTS, layout.plan)
    for corridor in corridors:
        strength = 3.0 * mood.lamp_level * rng.uniform(0.5, 1.3)
        lights.append(Light(corridor.lamp, _times(colour_of(rng.uniform(3200, 5500)), strength), 0.3))
    sun = _sun(rng, pick(rng, panes)) if mood.sunny and panes else None
    return Lighting(tuple(lights), sun, mood.infrared)


def _lamp_lights(rng: Rng, layout: Layout, mood: Mood, point_lights: bool, given: Sequence[Light]) -> list[Light]:
    def on_ceiling(lamp: Placed) -> bool:
        return lamp.placement.position[2] > layout.plan.height - 0.01

    lamps = [placed for placed in layout.placed if placed.piece.anchors_of(Bulb)]
    lamps = [lamps[index] for index in rng.permutation(len(lamps))]
    overhead = [lamp for lamp in lamps if on_ceiling(lamp)]
    small = [lamp for lamp in lamps if lamp.shown and not on_ceiling(lamp)]
    overhead_on = overhead[: math.ceil(mood.lamps_on * len(overhead) - 0.3 * (len(overhead) > 1))]
    small_on = [lamp for lamp in small if rng.random() < 0.6 * mood.lamps_on][:MOST_SMALL_LIGHTS]
    if point_lights and 0 < len(lamps) == len(overhead_on) + len(small_on):
        (small_on or overhead_on).pop()
    if not overhead_on and not small_on:
        overhead_on, small_on = ([], small[:1]) if small else (lamps[:1], [])

    colour, warm = colour_of(mood.lamp_kelvin), colour_of(min(mood.lamp_kelvin, rng.uniform(2900, 3800)))
    glowing: dict[Piece, Piece] = {}
    groups: list[list[Light]] = [[], []]
    for lights, group, tint, power in zip(groups, (overhead_on, small_on), (colour, warm), (1.0, 0.15), strict=True):
        for lamp in group:
            bulb = lamp.anchors_of(Bulb)[0]
            flush = bulb.position[2] > layout.plan.height - _FLUSH
            direction = _DOWN if (bulb.downwards or flush) and not point_lights else None
            radius = max(bulb.radius, 0.12)
            lights.append(Light(bulb.position, _times(tint, power), radius, direction))
            if lamp.piece not in glowing:
                glowing[lamp.piece] = switched_on(lamp.piece, tint)
            lamp.piece = glowing[lamp.piece]
    if given:
        strongest = max(light.intensity[1] for light in given)
        chosen = [given[index] for index in rng.permutation(len(given))[: max(1, round(mood.lamps_on * len(given)))]]
        groups = [[replace(light, intensity=_times(light.intensity, 1 / strongest)) for light in chosen], []]
    lights = _merged(groups[0], MOST_CEILING_LIGHTS, layout.plan) + groups[1]
    # A few lamps cannot light a large room without glaring, so their power is capped.
    gain = min(mood.lamp_level / max(floor_irradiance(lights, layout.plan), 1e-9), 3.0 * layout.plan.height**2)
    return [replace(light, intensity=_times(light.intensity, gain)) for light in lights]


def floor_irradiance(lights: Sequence[Light], plan: Plan) -> float:
    """The mean over the floor, as if nothing cast a shadow."""
    steps = np.linspace(-0.8, 0.8, 5)
    middles = [(Placement((bay.x, bay.y, 0.0), plan.yaw), bay) for bay in plan.bays]
    spots = np.array(
        [at.point(u * bay.half_width, v * bay.half_depth) for at, bay in middles for u in steps for v in steps]
    )
    total = np.zeros(len(spots))
    for light in lights:
        rays = spots - light.position
        distances = np.linalg.norm(rays, axis=1)
        spread = 1.0 if light.direction is None else np.maximum(rays @ light.direction / distances, 0)
        total += light.intensity[1] * spread * light.position[2] / distances / (distances**2 + light.radius**2)
    return float(np.average(total, weights=np.repeat([bay.half_width * bay.half_depth for bay in plan.bays], 25)))


def _window_light(pane: Pane, mood: Mood) -> Light:
    """A glowing disc of the same area, just clear of the curtains."""
    area = max(pane.open_area, 0.25)
    intensity = _times(colour_of(mood.sky_kelvin), mood.sky * area / math.pi)
    return Light(pane.point(0, 0.18), intensity, max(0.5, math.sqrt(area / math.pi)), (*pane.forward, 0.0))


def _sun(rng: Rng, pane: Pane) -> Sun:
    heading, elevation = pane.yaw + rng.uniform(-0.9, 0.9), rng.uniform(0.25, 0.95)
    level = math.cos(elevation)
    direction = (-math.sin(heading) * level, math.cos(heading) * level, -math.sin(elevation))
    return Sun(direction, _times(colour_of(3800 + 1800 * elevation), rng.uniform(1.2, 3.5)))


def _merged(lights: list[Light], most: int, plan: Plan) -> list[Light]:
    """Joins the nearest and faintest neighbours that shine the same way until `most` are left."""
    lights = list(lights)
    while len(lights) > most:
        positions = np.array([light.position for light in lights])
        powers = np.array([light.intensity[1] for light in lights])
        directions = np.array([light.direction or (0, 0, 0) for light in lights])
        distances = np.linalg.norm(positions[:, None] - positions, axis=2)
        costs = distances * (powers[:, None] + powers) + 1e6 * np.abs(directions[:, None] - directions).sum(axis=2)
        costs[np.tril_indices(len(lights))] = np.inf
        first, second = divmod(int(costs.argmin()), len(lights))
        gone, kept = lights.pop(second), lights[first]
        middle = _as_point(np.average(positions[[first, second]], axis=0, weights=powers[[first, second]]))
        lights[first] = Light(
            middle if plan.holds(Footprint(middle[0], middle[1], 0.1, 0.1)) else kept.position,
            _as_point(np.add(kept.intensity, gone.intensity)),
            max(kept.radius, gone.radius, min(0.6, float(distances[first, second]) / 4)),
            kept.direction,
        )
    return lights


def _times(colour: Colour, factor: float) -> Colour:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor


def _as_point(values: Floats) -> Point3:
    x, y, z = values.tolist()
    return x, y, z
