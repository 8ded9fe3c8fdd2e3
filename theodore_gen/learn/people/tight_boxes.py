"""The boxes that the person detector learns: those that a labeller would draw round the people in an instance mask."""

import math

import cv2
import numpy as np

from theodore_gen.arrays import Bytes, Floats, Ints
from theodore_gen.labels.records import ObjectRecord

_LEAST_PART = 0.06
"""Of the largest part of a person. Labellers overlook a toe that shows beyond a desk."""
_BRIDGE = np.ones((5, 5), np.uint8)


def tightest_boxes(instances: Ints, people: list[ObjectRecord]) -> tuple[Floats, Floats]:
    """The smallest rectangles round those who are in the mask, in radians, and the share of each person that shows.

    For someone who sits or bends, this fits better than a box along the line from foot to head.
    """
    rows = []
    for person in people:
        left, top, right, bottom = person["box"]
        mask = (instances[top:bottom, left:right] == person["id"]).view(np.uint8)
        if area := np.count_nonzero(mask):
            (x, y), (width, height), degrees = cv2.minAreaRect(cv2.findNonZero(_without_specks(mask)))
            share = person["visible_fraction"] * area / person["area"]
            rows.append((left + x + 0.5, top + y + 0.5, width + 1, height + 1, math.radians(degrees), share))
    table = np.reshape(rows, (-1, 6))
    return table[:, :5], table[:, 5]


def _without_specks(mask: Bytes) -> Bytes:
    count, parts = cv2.connectedComponents(cv2.dilate(mask, _BRIDGE))
    areas = np.bincount(parts[mask > 0], minlength=count)
    return mask * (areas >= _LEAST_PART * areas.max())[parts]
