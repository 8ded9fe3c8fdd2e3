"""The light at each node of the lattice: soft light, contact shadows, key lights and highlights."""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather, load, store_rows
from theodore_gen.kernels.lanes import LANES, Lanes, mask_bits, select, spread
from theodore_gen.kernels.vectors import (
    ZERO,
    Vector,
    add,
    add_scaled,
    dot,
    load_vector,
    luminance,
    normalise,
    scale,
    subtract,
)
from theodore_gen.render.builtin.lattice import DARKNESS, MARGIN, NODE_GLOSS, NORMAL, NOWHERE, POSITION
from theodore_gen.render.builtin.lights import DIRECTION, INTENSITY, LIGHT_FLOATS, incident
from theodore_gen.render.builtin.probes import Probes, soft_light
from theodore_gen.render.builtin.shadows import Shadows, lit_share

_CONTACT_REACH = 0.7
"""Metres within which a neighbour blocks soft light. The probes account for what is farther and stands still."""
_CONTACT_STRENGTH = 6.0
_SPIRAL = np.arange(32)
_CONTACT_TAPS = np.rint(
    (1 + (MARGIN - 1) * (_SPIRAL / _SPIRAL[-1]) ** 1.3) * np.array([np.sin(2.4 * _SPIRAL), np.cos(2.4 * _SPIRAL)])
).T.astype(np.int64)
_FACING_REFLECTANCE = 0.045


class Illumination(NamedTuple):
    lights: Floats
    """Those with shadow maps, then the camera's own lamp if it is on, then those that are in the probes."""
    direct_count: int
    """How many are not in the probes."""
    shadows: Shadows
    probes: Probes


@helper
def _openness(lattice: Floats, y: int, x: int, position: Vector, normal: Vector) -> Lanes:
    """From 1 in the open towards 0 where neighbouring nodes rise above this one's plane."""
    blocked = spread(ZERO)
    for tap in range(len(_CONTACT_TAPS)):
        row, column = y + _CONTACT_TAPS[tap, 0], x + _CONTACT_TAPS[tap, 1]
        offset = subtract(load_vector(lattice, POSITION, row, column), position)
        squared = dot(offset, offset) + 1e-4
        elevation = dot(offset, normal) / math.sqrt(squared)
        closeness = max(1.0 - squared * _CONTACT_REACH**-2, 0.0)
        # A light neighbour gives back much of the light that it takes.
        blocked += max(elevation - 0.2, 0.0) * closeness * load(lattice, (DARKNESS, row, column))
    return 1.0 / (1.0 + blocked * (_CONTACT_STRENGTH / len(_CONTACT_TAPS)))


@helper
def _highlight(towards: Vector, to_eye: Vector, normal: Vector, roughness_squared: Lanes) -> Lanes:
    """The GGX lobe, over the irradiance."""
    halfway = add(towards, to_eye)
    aligned = dot(halfway, normal) * dot(halfway, normal) / (dot(halfway, halfway) + 1e-6)
    spread_out = aligned * (roughness_squared - 1.0) + 1.0
    return roughness_squared / (spread_out * spread_out) * (_FACING_REFLECTANCE / 4)


@helper
def _light_nodes(light: Illumination, eye: Vector, lattice: Floats, y: int, x: int) -> tuple[Lanes, ...]:
    position, normal = load_vector(lattice, POSITION, y, x), load_vector(lattice, NORMAL, y, x)
    to_eye = normalise(subtract(eye, position))
    roughness = 0.6 - 0.45 * load(lattice, (NODE_GLOSS, y, x))
    openness = _openness(lattice, y, x, position, normal)
    soft, slope = soft_light(light.probes, position, normal)
    total, slope = scale(soft, openness), scale(slope, openness)
    lifted = add_scaled(position, normal, 0.03)

    shine = baked_shine = baked_unshadowed = spread(ZERO)
    for index in range(len(light.lights)):
        lamp = gather(light.lights, index * LIGHT_FLOATS, 12)
        towards, share = incident(lamp, position)
        facing = max(dot(towards, normal), 0.0)
        if index < len(light.shadows.views):
            share *= lit_share(light.shadows, index, lifted) * (0.5 + 0.5 * openness)
        strength = share * luminance(lamp[INTENSITY:DIRECTION])
        glint = strength * facing * _highlight(towards, to_eye, normal, roughness * roughness)
        if index < light.direct_count:
            total = add_scaled(total, lamp[INTENSITY:DIRECTION], share * facing)
            slope = add_scaled(slope, towards, select(facing > 0, strength, 0.0))
            shine += glint
        else:
            baked_shine += glint
            baked_unshadowed += strength * facing
    # Where the probes hold less than the baked lights would give, something shades those lights.
    reached = min(luminance(soft) * openness / (baked_unshadowed * 1.3 + 1e-9), 1.0)
    head_on = max(dot(to_eye, normal), 0.0)
    grazing = (1.0 - head_on) * (1.0 - head_on)
    mirrored = luminance(soft) * openness * (0.015 + 0.25 * grazing * grazing)
    shine = (shine + baked_shine * reached * reached) / max(head_on, 0.3) + mirrored

    per_luminance = 1.0 / (luminance(total) + 1e-9)
    total = scale(total, select(position[0] < NOWHERE, 1.0, 0.0))
    rest = 1.0 - dot(slope, normal) * per_luminance, shine * per_luminance, spread(ZERO), spread(ZERO)
    return position + normal + total + scale(slope, per_luminance) + rest


@kernel
def light_lattice(light: Illumination, eye: Vector, lattice: Floats, nodes: Floats) -> None:
    far, none = (spread(NOWHERE), spread(NOWHERE)), (spread(ZERO), spread(ZERO))
    unlit = far + far + none + none + none + none + none + none
    for y in range(nodes.shape[0]):
        for x in range(0, nodes.shape[1], LANES):
            if mask_bits(load(lattice, (POSITION, y + MARGIN, x + MARGIN)) < NOWHERE):
                store_rows(nodes, (y, x, 0), _light_nodes(light, eye, lattice, y + MARGIN, x + MARGIN))
            else:
                store_rows(nodes, (y, x, 0), unlit)
