"""What the rasteriser needs to know about a lens, measured from `project` and `unproject` alone.

The image is cut into tiles, and a tile into blocks; each has a cone that holds all its rays. A chart maps directions to
the image, and tells how far the image of a straight edge can bend there.
"""

import functools
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.camera.lens import Lens, pixel_rays
from theodore_gen.kernels.jit import kernel
from theodore_gen.kernels.lanes import LANES
from theodore_gen.kernels.vectors import ZERO, add, dot, normalise, subtract
from theodore_gen.scene.mesh import unit_rows

TILE = 32
BLOCK_HEIGHT = 4
"""A block is `LANES` pixels wide."""
BLOCKS_ACROSS = TILE // LANES
BLOCKS = BLOCKS_ACROSS * TILE // BLOCK_HEIGHT

CHART_SIZE = 128
_CHART_ERRORS = (0.15, 2.0)
_CHART_REACH = 16
"""The longest edge that the chart answers for, in its cells."""
_WIDEST_CHART = np.radians(135)


class LensTables(NamedTuple):
    rays: Floats
    """(3, height, width) in whole tiles, with one spare row and a spare vector in each; zero outside the lens."""
    tile_rays: Floats
    """(tiles down, tiles across, BLOCKS, BLOCK_HEIGHT, 3, LANES): the same rays in the order of drawing."""
    tile_cones: Floats
    """(4, tiles down, tiles across + LANES): the unit axis and the chord to the farthest ray; -1e9 if empty."""
    block_cones: Floats
    """(tiles down, tiles across, 4, BLOCKS)."""
    chart: Floats
    """(CHART_SIZE, CHART_SIZE, 4) over the stereographic plane: image x, image y, bend and reach.

    An edge whose ends are a chord c < reach apart strays at most bend * c² pixels from the line between their images.
    """
    chart_error: np.float32
    """Pixels by which interpolating in the chart may miss."""
    chart_scale: np.float32
    """Cells for each unit of the stereographic plane."""
    field_chord: np.float32
    """From the optical axis to the farthest ray."""
    pixel_angle: np.float32
    """The typical angle between neighbouring pixels."""


@functools.lru_cache(maxsize=8)
def lens_tables(lens: Lens) -> LensTables:
    down, across = -(-lens.height // TILE), -(-lens.width // TILE)
    rays = np.zeros((3, down * TILE + 1, across * TILE + LANES), np.float32)
    rays[:, : lens.height, : lens.width] = pixel_rays(lens)
    split = rays[:, :-1, :-LANES].reshape(3, down, -1, BLOCK_HEIGHT, across, BLOCKS_ACROSS, LANES)
    tile_rays = split.transpose(1, 4, 2, 5, 3, 0, 6).reshape(down, across, BLOCKS, BLOCK_HEIGHT, 3, LANES)
    tile_rays = np.ascontiguousarray(tile_rays)

    tile_cones = np.full((4, down, across + LANES), -1e9, np.float32)
    tile_cones[:3] = 0
    tile_cones[..., :across] = _cones(tile_rays.reshape(down * across, -1, 3, LANES)).T.reshape(4, down, across)
    block_cones = _cones(tile_rays.reshape(-1, BLOCK_HEIGHT, 3, LANES)).reshape(down, across, BLOCKS, 4)
    block_chords = block_cones[..., 3]

    field_angle = float(np.arccos(np.clip(rays[2].min(where=rays.any(axis=0), initial=1), -1, 1))) + 1e-3
    half_width = np.tan(min(field_angle, _WIDEST_CHART) / 2)
    return LensTables(
        rays,
        tile_rays,
        tile_cones,
        np.ascontiguousarray(block_cones.swapaxes(2, 3)),
        *_chart(lens, half_width),
        np.float32((CHART_SIZE - 1) / (2 * half_width)),
        np.float32(2 * np.sin(min(field_angle, np.pi) / 2)),
        np.median(block_chords[block_chords > 0]) / np.float32(np.hypot(LANES - 1, BLOCK_HEIGHT - 1) / 2),
    )


@kernel
def _cones(groups: Floats) -> Floats:
    """(groups, 4) from (groups, rows, 3, LANES) rays."""
    cones = np.empty((len(groups), 4), np.float32)
    for index in range(len(groups)):
        rays = groups[index]
        total = (ZERO, ZERO, ZERO)
        for line in range(len(rays)):
            for column in range(LANES):
                total = add(total, (rays[line, 0, column], rays[line, 1, column], rays[line, 2, column]))
        axis, farthest = normalise(total), -1.0
        for line in range(len(rays)):
            for column in range(LANES):
                ray = (rays[line, 0, column], rays[line, 1, column], rays[line, 2, column])
                if dot(ray, ray) > 0:
                    farthest = max(farthest, dot(subtract(ray, axis), subtract(ray, axis)))
        cones[index, 0], cones[index, 1], cones[index, 2] = axis
        cones[index, 3] = np.sqrt(farthest) + 1e-5 if farthest >= 0 else -1e9
    return cones


def _directions(steps: Floats) -> Floats:
    s, t = np.meshgrid(steps, steps)
    return unit_rows(np.stack([2 * s, 2 * t, 1 - s * s - t * t], axis=-1))


def _chart(lens: Lens, half_width: float) -> tuple[Floats, np.float32]:
    steps = np.linspace(-half_width, half_width, CHART_SIZE)
    cell = steps[1] - steps[0]
    directions = _directions(steps)
    points = lens.project(directions)

    # Second differences along four great circles through each node. Their step spans a cell, so no seam slips through.
    east = unit_rows(np.gradient(directions, axis=1))
    north = np.cross(directions, east)
    step = cell * (1 + directions[..., 2:])
    curvature = np.zeros((CHART_SIZE, CHART_SIZE))
    for heading in np.radians([0, 45, 90, 135]):
        offset = step * (np.cos(heading) * east + np.sin(heading) * north)
        second = (lens.project(directions + offset) + lens.project(directions - offset) - 2 * points) / step**2
        curvature = np.maximum(curvature, np.abs(second).max(axis=-1))

    interpolated = (points[:-1, :-1] + points[:-1, 1:] + points[1:, :-1] + points[1:, 1:]) / 4
    error = np.abs(lens.project(_directions(steps[:-1] + cell / 2)) - interpolated).max(axis=-1)
    smooth = np.isfinite(curvature)
    allowed = np.clip(2.5 * np.quantile(np.append(error[np.isfinite(error)], 0), 0.9), *_CHART_ERRORS)
    smooth[:-1, :-1] &= error < allowed / 2
    smooth[[0, -1]] = smooth[:, [0, -1]] = False

    cells = np.clip(cv2.distanceTransform(smooth.astype(np.uint8), cv2.DIST_L2, 5) - 2.5, 0, _CHART_REACH)
    outermost = np.hypot(*np.meshgrid(steps, steps)) + cells * cell
    reach = 0.95 * cells * 2 * cell / (1 + outermost**2)
    window = np.ones((2 * _CHART_REACH + 3,) * 2, np.uint8)
    # An arc of angle c strays c² / 8 times the second derivative; half as much again covers what sampling missed.
    bend = 1.5 / 8 * cv2.dilate(np.where(smooth, curvature, 0), window)
    return np.dstack([np.where(smooth[..., None], points, 0), bend, reach]).astype(np.float32), np.float32(allowed)
