"""Labels as lines between points: the limbs of a skeleton, and the corners of a rotated box."""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.labels.records import RotatedBox

LIMBS = (
    (15, 13), (13, 11), (16, 14), (14, 12), (11, 12), (5, 11), (6, 12), (5, 6), (5, 7), (6, 8), (7, 9), (8, 10),
    (1, 2), (0, 1), (0, 2), (1, 3), (2, 4), (3, 5), (4, 6),
)  # fmt: skip
"""COCO's skeleton, as pairs of places in `KEYPOINT_NAMES`."""


def rotated_corners(box: RotatedBox) -> Floats:
    """(4, 2) image points, clockwise on screen. The first two are at the head's end."""
    x, y, width, height, degrees = box
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    half_axes = np.array([[width * cosine, width * sine], [height * sine, -height * cosine]]) / 2
    return np.array([[-1, 1], [1, 1], [1, -1], [-1, -1]]) @ half_axes + (x, y)
