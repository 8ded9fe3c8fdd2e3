"""The paper's measures of a layout and of its maps."""

import numpy as np
import shapely
from scipy.optimize import linear_sum_assignment

from theodore_gen.arrays import Floats, Ints
from theodore_gen.labels.layout import SIZE, Layout, project, row_dips
from theodore_gen.labels.layout_maps import visible_outline

_CEILING, _FLOOR, _FIRST_WALL = 0, 1, 2


def volume_iou(found: Layout, true: Layout) -> float:
    floors = [shapely.Polygon(layout.floor).buffer(0) for layout in (found, true)]
    shared = floors[0].intersection(floors[1]).area * min(found.height, true.height)
    return shared / (floors[0].area * found.height + floors[1].area * true.height - shared)


def corner_error(found: Layout, true: Layout) -> float:
    """The mean distance between paired corners, as a share of the picture's diagonal.

    Corners are paired one to one at least cost. One that is left over counts with its distance from the nearest.
    """
    offsets = np.abs(project(found.corners, SIZE)[:, None] - project(true.corners, SIZE))
    offsets[..., 0] = np.minimum(offsets[..., 0], SIZE[0] - offsets[..., 0])
    distances = np.linalg.norm(offsets, axis=-1).mean(axis=-1)
    distances = distances if len(found.floor) >= len(true.floor) else distances.T
    errors, (rows, columns) = distances.min(axis=1), linear_sum_assignment(distances)
    errors[rows] = distances[rows, columns]
    return float(errors.mean() / np.hypot(*SIZE))


def pixel_errors(found: Layout, true: Layout) -> tuple[float, float]:
    """The share of pixels on the wrong surface: with all walls as one, and with each wall paired with one other."""
    shape = (_FIRST_WALL + len(found.floor), _FIRST_WALL + len(true.floor))
    pairs = _surfaces(found) * shape[1] + _surfaces(true)
    shares = np.bincount(pairs.ravel(), minlength=shape[0] * shape[1]).reshape(shape) / pairs.size
    walls = shares[_FIRST_WALL:, _FIRST_WALL:]
    rest = 1 - shares[_CEILING, _CEILING] - shares[_FLOOR, _FLOOR]
    return float(rest - walls.sum()), float(rest - walls[linear_sum_assignment(walls, maximize=True)].sum())


def _surfaces(layout: Layout) -> Ints:
    wall, (ceiling, floor) = visible_outline(layout, SIZE[0])
    dips = row_dips(SIZE[1])[:, None]
    return np.where(dips < ceiling, _CEILING, np.where(dips > floor, _FLOOR, _FIRST_WALL + wall))


def map_scores(found: Floats, true: Floats) -> Floats:
    """Precision, recall, F1 and accuracy of a map, whose pixels count as structure from one half."""
    chosen, wanted = found >= 0.5, true >= 0.5
    hits, sizes = (chosen & wanted).sum(), np.array([chosen.sum(), wanted.sum(), (chosen.sum() + wanted.sum()) / 2])
    return np.append(hits / np.maximum(sizes, 1), (chosen == wanted).mean())
