"""The space that a sprawling shape fills, as blocks on a grid."""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from theodore_gen.arrays import Floats
from theodore_gen.rooms.footprint import Footprint, region
from theodore_gen.rooms.layout import FLAT, HEADROOM
from theodore_gen.rooms.plan import Plan
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.mesh import Mesh

_CELL, _STEP = 0.1, 0.25
"""Blocks are rounded up to these sizes, across and in height."""
_SUBPIXEL_BITS = 4


def _blank(plan: Plan) -> Floats:
    """[y, x]."""
    return np.zeros(np.ceil(np.ptp(plan.corners, axis=0) / _CELL).astype(int)[::-1] + 1, np.float32)


def blocks_of_mesh(mesh: Mesh, plan: Plan) -> Iterator[Footprint]:
    corners = mesh.positions[mesh.triangles]
    bottoms, tops = corners[..., 2].min(axis=1), corners[..., 2].max(axis=1)
    pixels = np.rint(((corners[..., :2] - plan.bounds[:2]) / _CELL - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)
    for bottom, chosen in ((0.0, (tops > FLAT) & (bottoms < HEADROOM)), (HEADROOM, bottoms >= HEADROOM)):
        heights = _blank(plan)
        for index in np.flatnonzero(chosen)[tops[chosen].argsort()]:
            cv2.fillConvexPoly(
                heights, pixels[index], float(np.ceil(tops[index] / _STEP) * _STEP), shift=_SUBPIXEL_BITS
            )
        yield from _blocks(heights, bottom, plan)


def blocks_of_area(area: BaseGeometry, plan: Plan) -> Iterator[Footprint]:
    """From the floor to the ceiling."""
    heights = _blank(plan)
    ys, xs = (
        low + (np.arange(size) + 0.5) * _CELL for low, size in zip(plan.bounds[1::-1], heights.shape, strict=True)
    )
    heights[shapely.contains_xy(area.buffer(-1e-4).buffer(0.55 * _CELL), xs, ys[:, None])] = plan.height
    return _blocks(heights, 0.0, plan)


def _blocks(heights: Floats, bottom: float, plan: Plan) -> Iterator[Footprint]:
    """Runs of one height along each row, joined with their like in the rows that follow."""
    origin = Placement((*plan.bounds[:2], 0.0))
    begun: dict[tuple[int, int, float], int] = {}
    for row, line in enumerate(np.pad(heights, ((0, 1), (1, 1)))):
        edges = np.flatnonzero(np.diff(line)).tolist()
        runs = [(start, end, float(line[end])) for start, end in itertools.pairwise(edges) if line[end]]
        for start, end, top in [run for run in begun if run not in runs]:
            first = begun.pop((start, end, top))
            yield region(origin, (start * _CELL, end * _CELL), (first * _CELL, row * _CELL), (bottom, top))
        begun |= {run: row for run in runs if run not in begun}
