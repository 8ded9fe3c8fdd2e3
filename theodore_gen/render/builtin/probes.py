"""The soft light of a scene, baked once on a grid: all that has bounced, and the lights without shadow maps.

It lives in the world's space and not on meshes, so people get it too.
"""

import itertools
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Array, Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather, load, store_rows
from theodore_gen.kernels.lanes import LANES, Lanes, floor, select, spread, truncate
from theodore_gen.kernels.vectors import ZERO, Vector, add_scaled, clamp, luminance
from theodore_gen.render.builtin.shadows import Shadows
from theodore_gen.render.builtin.transport import add_direct, bounce
from theodore_gen.render.builtin.voxels import Grid, Voxels

_BOUNCES = 3
_LATER_BOUNCES = 1.3
"""The last bounce counts this many times, for itself and those that follow."""
_STRAY_LIGHT = 0.05
"""The share of the mean reflected light that reaches everywhere, through gaps that the grid is too coarse for."""
_SEALED = 0.1
"""A cell with less than this share of the mean light lies outside the walls or within furniture."""
_BLUR = np.array([1, 2, 2, 2, 1], np.float32) / 8
_PROBE_FLOATS = 24


class Probes(NamedTuple):
    grid: Grid
    faces: Floats
    """(z, y, x, 24). For each of six faces: its irradiance, and the slope of the luminance along its axis."""


def bake_probes(voxels: Voxels, keys: Floats, shadows: Shadows, sun_count: int, others: Floats) -> Probes:
    """`keys` light each frame directly and only bounce here; the first `sun_count` of them shine from outside."""
    passed = np.zeros(voxels.cover.shape[1:], np.float32)
    soft = np.zeros(voxels.reflectance.shape, np.float32)
    add_direct(voxels, others, shadows, 0, passed, soft)
    latest = soft.copy()
    add_direct(voxels, keys, shadows, sun_count, passed, latest)
    stray = _STRAY_LIGHT * np.einsum("fczyx,fczyx->c", latest[4:5], voxels.reflectance[4:5]) / voxels.cover[4].sum()
    # The few directions of a bounce would throw copies of each bright spot onto the walls.
    latest = _smoothed(latest, np.ones_like(passed))
    bounced = np.zeros_like(soft)
    for number in range(1, _BOUNCES + 1):
        latest = bounce(voxels, latest)
        bounced += latest * np.float32(_LATER_BOUNCES) if number == _BOUNCES else latest
    brightness = bounced[:, 1].sum(axis=0)
    soft += _smoothed(bounced, (brightness > _SEALED * brightness.mean()).astype(np.float32))
    faces = np.empty((*passed.shape, _PROBE_FLOATS), np.float32)
    _interleave(soft.reshape(6, 3, -1), stray, faces.reshape(-1, _PROBE_FLOATS))
    return Probes(voxels.grid, faces)


def _smoothed(irradiance: Floats, open_cells: Floats) -> Floats:
    """Each face's light blurred within its own plane, among the open cells only, so that no darkness seeps in."""
    out = np.empty_like(irradiance)
    for axis in range(3):
        per_weight = 1 / (_blurred_across(open_cells, axis) + np.float32(1e-6))
        for face, colour in itertools.product((2 * axis, 2 * axis + 1), range(3)):
            np.multiply(_blurred_across(irradiance[face, colour] * open_cells, axis), per_weight, out=out[face, colour])
    return out


def _blurred_across(cells: Array, axis: int) -> Array:
    """(z, y, x) blurred along the two axes other than `axis`, where 0 is x."""
    depth, rows, columns = cells.shape
    along_x, along_y = (_BLUR if axis != other else _BLUR[:1] / _BLUR[0] for other in (0, 1))
    # Rows run on into the next layer, but those at a layer's ends lie outside the walls.
    cells = cv2.sepFilter2D(cells.reshape(-1, columns), -1, along_x, along_y)
    if axis != 2:
        cells = cv2.filter2D(cells.reshape(depth, -1), -1, _BLUR)
    return cells.reshape(depth, rows, columns)


@helper
def _face(planes: Floats, stray: Floats, face: int, cell: int) -> Vector:
    red, green, blue = load(planes, (face, 0, cell)), load(planes, (face, 1, cell)), load(planes, (face, 2, cell))
    return red + stray[0], green + stray[1], blue + stray[2]


@helper
def _axis(planes: Floats, stray: Floats, axis: int, cell: int) -> tuple[Lanes, ...]:
    ahead, behind = _face(planes, stray, 2 * axis, cell), _face(planes, stray, 2 * axis + 1, cell)
    slope = 0.5 * (luminance(ahead) - luminance(behind))
    return ahead[0], ahead[1], ahead[2], slope, behind[0], behind[1], behind[2], slope


@kernel
def _interleave(planes: Floats, stray: Floats, rows: Floats) -> None:
    for cell in range(0, len(rows), LANES):
        columns = _axis(planes, stray, 0, cell) + _axis(planes, stray, 1, cell) + _axis(planes, stray, 2, cell)
        store_rows(rows, (cell, 0), columns)


@helper
def _grid_coordinate(probes: Probes, position: Vector, axis: int) -> Lanes:
    last = probes.faces.shape[2 - axis] - 1.001
    return clamp((position[axis] - probes.grid.origin[axis]) / probes.grid.cell, 0.0, last)


@helper
def soft_light(probes: Probes, position: Vector, normal: Vector) -> tuple[Vector, Vector]:
    """The irradiance on a surface, and the gradient of its luminance with respect to the normal."""
    # Half a cell out, no probe behind the surface has any weight.
    outside = add_scaled(position, normal, 0.55 * probes.grid.cell)
    x, y, z = (
        _grid_coordinate(probes, outside, 0),
        _grid_coordinate(probes, outside, 1),
        _grid_coordinate(probes, outside, 2),
    )
    _, rows, columns, _ = probes.faces.shape
    first = truncate((floor(z) * rows + floor(y)) * columns + floor(x))
    x, y, z = x - floor(x), y - floor(y), z - floor(z)
    face_x, face_y, face_z = select(normal[0] < 0, 4, 0), select(normal[1] < 0, 12, 8), select(normal[2] < 0, 20, 16)
    light = slope = (spread(ZERO), spread(ZERO), spread(ZERO))
    for corner in range(8):
        right, far, up = corner & 1, corner >> 1 & 1, corner >> 2
        weight = (x if right else 1.0 - x) * (y if far else 1.0 - y) * (z if up else 1.0 - z)
        at = (first + ((up * rows + far) * columns + right)) * _PROBE_FLOATS
        along_x = gather(probes.faces, at + face_x, 4)
        along_y = gather(probes.faces, at + face_y, 4)
        along_z = gather(probes.faces, at + face_z, 4)
        light = add_scaled(light, along_x[:3], weight * normal[0] * normal[0])
        light = add_scaled(light, along_y[:3], weight * normal[1] * normal[1])
        light = add_scaled(light, along_z[:3], weight * normal[2] * normal[2])
        slope = add_scaled(slope, (along_x[3], along_y[3], along_z[3]), weight)
    return light, slope
