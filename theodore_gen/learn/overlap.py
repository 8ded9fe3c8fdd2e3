"""Intersection over union of boxes [cx, cy, width, height, degrees clockwise]."""

import math

import numpy as np

from theodore_gen.arrays import Bools, Floats
from theodore_gen.kernels.jit import helper, kernel

_MOST_CORNERS = 32
"""Two rectangles share at most 8, but rounding may add some where their sides coincide."""


def overlaps(found: Floats, truth: Floats, crowds: Bools | None = None) -> Floats:
    """(n, m) for (n, 5) and (m, 5). Against one of `crowds`, it is the share of the found box that lies inside."""
    common = np.zeros((len(found), len(truth)))
    _common_areas(np.array(found, np.float64, order="C"), np.array(truth, np.float64, order="C"), common)
    found_areas, true_areas = found[:, 2:3] * found[:, 3:4], truth[:, 2] * truth[:, 3]
    common[(found_areas == 0) | (true_areas == 0)] = 0
    unions = found_areas + true_areas - common
    return common / np.maximum(unions if crowds is None else np.where(crowds, found_areas, unions), 1e-12)


@kernel
def _common_areas(found: Floats, truth: Floats, common: Floats) -> None:
    """Each found box is cut by the four sides of each true one, in whose frame those sides are upright."""
    outlines = np.empty((2, _MOST_CORNERS, 2))
    for row in range(len(found)):
        for column in range(len(truth)):
            box, frame = found[row], truth[column]
            if 2 * max(abs(box[0] - frame[0]), abs(box[1] - frame[1])) < box[2] + box[3] + frame[2] + frame[3]:
                _place_corners(box, frame, outlines[0])
                count = 4
                for side in range(4):
                    count = _cut_and_turn(outlines[side % 2], count, frame[2 + side % 2] / 2, outlines[1 - side % 2])
                common[row, column] = _area(outlines[0], count)


@helper
def _place_corners(box: Floats, frame: Floats, outline: Floats) -> None:
    cosine, sine = math.cos(math.radians(frame[4])), math.sin(math.radians(frame[4]))
    right, down, turn = box[0] - frame[0], box[1] - frame[1], math.radians(box[4] - frame[4])
    x, y = right * cosine + down * sine, down * cosine - right * sine
    cosine, sine = math.cos(turn), math.sin(turn)
    for corner in range(4):
        across, along = box[2] * (0.5 if 0 < corner < 3 else -0.5), box[3] * (0.5 if corner > 1 else -0.5)
        outline[corner, 0], outline[corner, 1] = x + across * cosine - along * sine, y + across * sine + along * cosine


@helper
def _cut_and_turn(outline: Floats, count: int, limit: float, result: Floats) -> int:
    """Keeps the part with x up to `limit`, turned by a quarter for the next side. Returns its number of corners."""
    kept = 0
    for corner in range(count):
        before = (corner + count - 1) % count
        x0, y0, x1, y1 = outline[before, 0], outline[before, 1], outline[corner, 0], outline[corner, 1]
        if (x0 <= limit) != (x1 <= limit):
            result[kept, 0], result[kept, 1] = y0 + (y1 - y0) * (limit - x0) / (x1 - x0), -limit
            kept += 1
        if x1 <= limit:
            result[kept, 0], result[kept, 1] = y1, -x1
            kept += 1
    return kept


@helper
def _area(outline: Floats, count: int) -> float:
    twice = 0.0
    for corner in range(count):
        following = (corner + 1) % count
        twice += outline[corner, 0] * outline[following, 1] - outline[following, 0] * outline[corner, 1]
    return abs(twice) / 2
