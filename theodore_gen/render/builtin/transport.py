"""Carries light through the voxels. Irradiance is an array (6 faces, 3 colours, z, y, x) of what arrives at each cell.

Both kinds of light are found by sweeps, whose cost is linear in the number of cells:
- From a lamp, a cell's transmittance is a weighted mean of its three neighbours' on the lamp's side. That blurs a
  shadow more the farther it falls, as a lamp of some size does.
- Reflected light travels layer by layer along nine directions upwards and nine downwards.
"""

import itertools

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather, load, store
from theodore_gen.kernels.lanes import LANES, Lanes, lane_numbers, spread
from theodore_gen.kernels.vectors import ONE, ZERO, Vector, clamp, f32
from theodore_gen.render.builtin.lights import INTENSITY, LIGHT_FLOATS, incident
from theodore_gen.render.builtin.shadows import Shadows, lit_share
from theodore_gen.render.builtin.voxels import Grid, Voxels

_STEPS = np.array(list(itertools.product((-1, 0, 1), (-1, 0, 1), (-1, 1))))


def _face_weights() -> Floats:
    """(directions, 3 axes): cosines times solid angles, such that an even radiance of 1 gives each face 1."""
    slant = np.linalg.norm(_STEPS, axis=1, keepdims=True)
    cosines = np.abs(_STEPS) / slant
    return (2 * cosines / cosines.sum(axis=0)).astype(np.float32)


@helper
def _cell_centres(grid: Grid, x: int, y: int, z: int) -> Vector:
    along = (lane_numbers() + x) * grid.cell + grid.origin[0]
    return along, spread(y * grid.cell + grid.origin[1]), spread(z * grid.cell + grid.origin[2])


@helper
def _outwards(step: int, source: int, size: int) -> tuple[int, int]:
    """The index at one step of a walk from the source to the far end and then down to 0, and the way it goes."""
    return (source + step, 1) if source + step < size else (size - 1 - step, -1)


@helper
def _sweep_from(cover: Floats, source: tuple[int, int, int], passed: Floats) -> None:
    depth, rows, columns = passed.shape
    for step_z in range(depth):
        z, way_z = _outwards(step_z, source[2], depth)
        for step_y in range(rows):
            y, way_y = _outwards(step_y, source[1], rows)
            gap_y, gap_z = f32(abs(y - source[1])), f32(abs(z - source[2]))
            before_y, before_z = y - way_y * (gap_y > 0), z - way_z * (gap_z > 0)
            face_y, face_z = 2 + (way_y > 0), 4 + (way_z > 0)
            for step_x in range(columns):
                x, way_x = _outwards(step_x, source[0], columns)
                gap_x = f32(abs(x - source[0]))
                # The lamp's own fixture fills the cells around it.
                if max(gap_x, gap_y, gap_z) <= 2:
                    passed[z, y, x] = ONE
                    continue
                before_x = x - way_x * (gap_x > 0)
                passed[z, y, x] = (
                    gap_x * (ONE - cover[0 + (way_x > 0), z, y, before_x]) * passed[z, y, before_x]
                    + gap_y * (ONE - cover[face_y, z, before_y, x]) * passed[z, before_y, x]
                    + gap_z * (ONE - cover[face_z, before_z, y, x]) * passed[before_z, y, x]
                ) * (ONE / (gap_x + gap_y + gap_z))


@helper
def _nearest_cell(grid: Grid, lights: Floats, light: int, axis: int, size: int) -> int:
    return clamp(int((lights[light, axis] - grid.origin[axis]) / grid.cell + 0.5), 0, size - 1)


@helper
def _add(array: Floats, index: tuple[int, ...], amount: Lanes) -> None:
    store(array, index, load(array, index) + amount)


@kernel
def add_direct(voxels: Voxels, lights: Floats, shadows: Shadows, mapped: int, passed: Floats, out: Floats) -> None:
    """Adds the lights' irradiance to `out`. The first `mapped` have shadow maps. `passed` (z, y, x) is scratch."""
    grid, (depth, rows, columns) = voxels.grid, passed.shape
    for index in range(len(lights)):
        light = gather(lights, index * LIGHT_FLOATS, 12)
        if index >= mapped:
            source = (
                _nearest_cell(grid, lights, index, 0, columns),
                _nearest_cell(grid, lights, index, 1, rows),
                _nearest_cell(grid, lights, index, 2, depth),
            )
            _sweep_from(voxels.cover, source, passed)
        for z in range(depth):
            for y in range(rows):
                for x in range(0, columns, LANES):
                    centres = _cell_centres(grid, x, y, z)
                    towards, share = incident(light, centres)
                    share *= lit_share(shadows, index, centres) if index < mapped else load(passed, (z, y, x))
                    for axis in range(3):
                        ahead, behind = share * max(towards[axis], 0.0), share * max(-towards[axis], 0.0)
                        for colour in range(3):
                            _add(out, (2 * axis, colour, z, y, x), ahead * light[INTENSITY + colour])
                            _add(out, (2 * axis + 1, colour, z, y, x), behind * light[INTENSITY + colour])


def bounce(voxels: Voxels, irradiance: Floats) -> Floats:
    """The irradiance from the given one after one reflection."""
    _, rows, columns = voxels.cover.shape[1:]
    arriving = np.zeros_like(irradiance)
    beams = np.zeros((len(_STEPS), 2, 3, rows + 2, columns + 2), np.float32)
    _sweep_layers(voxels.cover, voxels.reflectance * irradiance, _STEPS, _face_weights(), beams, arriving)
    return arriving


@kernel
def _sweep_layers(cover: Floats, leaving: Floats, steps: Ints, weights: Floats, beams: Floats, out: Floats) -> None:
    depth, rows, columns = cover.shape[1:]
    for layer in range(depth):
        for way in range(len(steps)):
            step_x, step_y, step_z = steps[way, 0], steps[way, 1], steps[way, 2]
            z = layer if step_z > 0 else depth - 1 - layer
            # A beam leaves the faces that look its way, and meets their opposites.
            left = 0 + (step_x < 0), 2 + (step_y < 0), 4 + (step_z < 0)
            crosses = f32(step_x != 0), f32(step_y != 0), ONE
            for y in range(rows):
                for x in range(0, columns, LANES):
                    blocked = shown = spread(ZERO)
                    for axis in range(3):
                        blocked += crosses[axis] * load(cover, (left[axis] ^ 1, z, y, x))
                        shown += crosses[axis] * load(cover, (left[axis], z, y, x))
                    through, overlap = max(1.0 - max(blocked, shown), 0.0), 1.0 / max(shown, 1.0)
                    for colour in range(3):
                        beam = load(beams, (way, layer & 1, colour, y + 1 - step_y, x + 1 - step_x))
                        fresh = spread(ZERO)
                        for axis in range(3):
                            _add(out, (left[axis] ^ 1, colour, z, y, x), beam * weights[way, axis])
                            fresh += crosses[axis] * load(leaving, (left[axis], colour, z, y, x))
                        store(beams, (way, ~layer & 1, colour, y + 1, x + 1), beam * through + fresh * overlap)
