"""The tightest rectangles round a person's pixels, along the body and along the lens's radius.

An angle is clockwise on screen from straight up, so a box's height runs along (sin a, -cos a) and its width along
(cos a, sin a). Silhouettes come as the `row_ends` of `MaskMeasures`, which hold their convex hull.
"""

import math

import numpy as np

from theodore_gen.arrays import Floats, Ints, Point2
from theodore_gen.kernels.jit import helper, kernel

_HALVINGS = 13
# The shoulders decide the angle once the body's length in the image is less than this many times their width.
_SHOULDER_WEIGHT = 1.3


def body_angles(lengthwise: Floats, crosswise: Floats) -> Floats:
    """Radians for image vectors (n, 2) from foot to head and from shoulder to shoulder.

    Under the camera the first shrinks to nothing and spins, and the second takes over. A rectangle is the same after a
    quarter turn, so the two are averaged as fourth powers of complex numbers, in which the longer one dominates.
    """
    length, across = (vector[:, 0] * 1j - vector[:, 1] for vector in (lengthwise, crosswise))
    angles = np.angle(length**4 + (_SHOULDER_WEIGHT * across) ** 4) / 4
    towards_head = np.angle(np.where(np.abs(length) > 0.25 * np.abs(across), length, across * -1j))
    return angles + np.pi / 2 * np.round((towards_head - angles) / (np.pi / 2))


def rotated_boxes(row_ends: Ints, angles: Floats, lens_centre: Point2 | None) -> Floats:
    """(n, 2, 5): for each silhouette, the box at its angle and the box whose axis runs through `lens_centre`.

    Without a centre, as in a panorama, the second is upright.
    """
    boxes = np.empty((len(row_ends), 2, 5))
    centre_x, centre_y = lens_centre or (math.nan, math.nan)
    _fit_boxes(row_ends, angles, float(centre_x), float(centre_y), boxes)
    boxes[..., 4] = (np.degrees(boxes[..., 4]) + 180) % 360 - 180
    return boxes


@kernel
def add_points(row_ends: Ints, places: Floats, limits: Ints) -> None:
    """Widens one silhouette (height, 2) by the pixels of those image points that lie within a pixel of a box."""
    left, top, right, bottom = limits[0], limits[1], limits[2], limits[3]
    for index in range(len(places)):
        x, y = places[index, 0], places[index, 1]
        if left - 1 <= x < right + 1 and top - 1 <= y < bottom + 1:
            column, row = min(max(int(x), left), right - 1), min(max(int(y), top), bottom - 1)
            row_ends[row, 0], row_ends[row, 1] = min(row_ends[row, 0], column), max(row_ends[row, 1], column + 1)


@kernel
def _fit_boxes(row_ends: Ints, angles: Floats, centre_x: float, centre_y: float, boxes: Floats) -> None:
    for index in range(len(row_ends)):
        rows = row_ends[index]
        top, bottom = 0, len(rows)
        while rows[top, 1] == 0:
            top += 1
        while rows[bottom - 1, 1] == 0:
            bottom -= 1
        for kind in range(2):
            angle = angles[index]
            if kind:
                x, y = boxes[index, 0, 0] - centre_x, boxes[index, 0, 1] - centre_y
                angle = (
                    0.0 if math.isnan(x) else _radial_angle(rows, top, bottom, centre_x, centre_y, math.atan2(x, -y))
                )
            cosine, sine = math.cos(angle), math.sin(angle)
            across, width = _span(rows, top, bottom, cosine, sine)
            along, height = _span(rows, top, bottom, sine, -cosine)
            box = boxes[index, kind]
            box[0], box[1] = across * cosine + along * sine, across * sine - along * cosine
            box[2], box[3], box[4] = width, height, angle


@helper
def _span(rows: Ints, top: int, bottom: int, x: float, y: float) -> tuple[float, float]:
    """The middle and the length of the pixels' shadow on the unit vector (x, y)."""
    low, high = math.inf, -math.inf
    for row in range(top, bottom):
        if rows[row, 1]:
            first, last = rows[row, 0] * x + (row + 0.5) * y, rows[row, 1] * x + (row + 0.5) * y
            low, high = min(low, min(first, last)), max(high, max(first, last))
    return (low + high) / 2, high - low + abs(y)


@helper
def _radial_angle(rows: Ints, top: int, bottom: int, centre_x: float, centre_y: float, guess: float) -> float:
    """By halving: the box's sideways offset from the centre changes sign over any half turn."""
    angle, step = guess, math.pi / 4
    for _ in range(_HALVINGS):
        cosine, sine = math.cos(angle), math.sin(angle)
        offset = _span(rows, top, bottom, cosine, sine)[0] - centre_x * cosine - centre_y * sine
        angle += step if offset > 0 else -step
        step /= 2
    return angle
