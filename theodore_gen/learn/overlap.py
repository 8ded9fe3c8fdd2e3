"""Intersection over union of boxes [cx, cy, width, height, degrees clockwise]."""

import numpy as np
import shapely

from theodore_gen.arrays import Bools, Floats
from theodore_gen.real.boxes import corners, upright


def overlaps(found: Floats, truth: Floats, crowds: Bools | None = None) -> Floats:
    """(n, m) for (n, 5) and (m, 5). Against one of `crowds`, it is the share of the found box that lies inside."""
    first, second = upright(found)[:, None], upright(truth)[None]
    sides = np.minimum(first[..., 2:], second[..., 2:]) - np.maximum(first[..., :2], second[..., :2])
    common = sides.clip(0).prod(axis=-1)
    found_areas, true_areas = found[:, 2:3] * found[:, 3:4], truth[:, 2] * truth[:, 3]
    common[(found_areas == 0) | (true_areas == 0)] = 0
    rows, columns = np.nonzero((common > 0) & ((found[:, 4:] != 0) | (truth[:, 4] != 0)))
    if len(rows):
        shapes = (np.asarray(shapely.polygons(corners(boxes))) for boxes in (found, truth))
        # Without a grid, GEOS at times finds nothing in common between two boxes that differ only by rounding.
        shared = shapely.intersection(next(shapes)[rows], next(shapes)[columns], grid_size=1e-7)
        common[rows, columns] = shapely.area(shared)
    unions = found_areas + true_areas - common
    return common / np.maximum(unions if crowds is None else np.where(crowds, found_areas, unions), 1e-12)
