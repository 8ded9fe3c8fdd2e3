"""Where things can stand on a mesh, and where one can sit at it."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.ndimage import binary_closing

from theodore_gen.arrays import Bools
from theodore_gen.assets.models.relief import CELL, Relief, commonest_height, largest_patch, runs
from theodore_gen.scene.anchors import Desk, Placement, Surface

_MOST_LEVELS, _MOST_PATCHES = 8, 4
_FLATNESS, _LEAST_HEADROOM, _LEAST_SIDE = 0.006, 0.18, 0.16
_KNEE_DEPTH, _KNEE_HEIGHT, _NARROWEST_PLACE, _PLACE_WIDTH = 0.24, 0.56, 0.44, 0.62


def _levels(relief: Relief, lowest: float) -> Iterator[float]:
    """The heights of its level faces, from the one with most area on."""
    heights = relief.points[2][relief.level]
    for _ in range(_MOST_LEVELS):
        if (level := commonest_height(heights, lowest, 2.2, _FLATNESS / 2)) is None:
            return
        yield level
        heights = heights[np.abs(heights - level) > 2 * _FLATNESS]


def _free_at(relief: Relief, level: float) -> Bools:
    bears = relief.covered(relief.level & (np.abs(relief.points[2] - level) < _FLATNESS))
    bears |= binary_closing(bears, np.ones((3, 3)))
    return bears & (relief.lowest(level + _FLATNESS) > level + _LEAST_HEADROOM)


def find_surfaces(relief: Relief) -> list[Surface]:
    surfaces = []
    for level in _levels(relief, 0.2):
        free, roof = _free_at(relief, level), relief.lowest(level + _FLATNESS)
        for _ in range(_MOST_PATCHES):
            patch = largest_patch(free)
            if min(patch.width, patch.depth) < _LEAST_SIDE:
                break
            headroom = min(float(roof[patch.cells].min()) - level - 0.01, 1.0 if level < 1.4 else 0.25)
            position = (*relief.middle(patch), level)
            surfaces.append(Surface(position, width=patch.width - CELL, depth=patch.depth - CELL, headroom=headroom))
            free[patch.cells] = False
    return surfaces


def find_desks(relief: Relief, all_round: bool) -> list[Desk]:
    """The places with room for knees: along the front, or along every side."""
    levels = [level for level in _levels(relief, 0.6) if level < 1.15]
    if not levels:
        return []
    level = max(levels, key=lambda level: _free_at(relief, level).sum())
    desks = []
    for turns in range(4 if all_round else 1):
        back = Placement(yaw=-turns * math.pi / 2)
        desks += [desk.within(back) for desk in _front_desks(relief, level, all_round)]
        relief = relief.quarter_turned()
    return desks


def _front_desks(relief: Relief, level: float, shared: bool) -> Iterator[Desk]:
    free, rows = _free_at(relief, level), np.arange(relief.shape[1])
    edges, depths = np.where(free, rows + 1, 0).max(axis=1), free.sum(axis=1) * CELL
    clearances = np.where(rows >= edges[:, None] - _KNEE_DEPTH / CELL, relief.lowest(0.12), np.inf).min(axis=1)
    # A rounded top offers only the stretch of its edge that faces this way.
    straight = (edges.max() - edges) * CELL < 0.13 if shared else True
    for left, right in runs((clearances >= _KNEE_HEIGHT) & (depths >= 0.35) & straight):
        if (length := (right - left) * CELL) >= _NARROWEST_PLACE:
            count = max(1, int(length / (_PLACE_WIDTH if shared else 2 * _PLACE_WIDTH)))
            for middle in (left + (np.arange(count) + 0.5) * (right - left) / count).tolist():
                x, y = (relief.corner + CELL * np.array((middle, edges[int(middle)]))).tolist()
                depth = float(min(depths[int(middle)] / 2, 0.5) if shared else depths[int(middle)])
                clearance = float(clearances[left:right].min())
                yield Desk((x, y, level), math.pi, width=length / count, depth=depth, clearance=clearance)
