"""Rotated boxes as the numbers that a cell predicts, in that cell's own upright frame and in cell sizes.

A rectangle is the same after half a turn, and after a quarter turn that swaps its sides. The code has no jump at
either, so codes can be averaged. With angle a, and e = log(height / width) / 2:

    right, down, log sqrt(width height), e cos 2a, e sin 2a, cos 4a, sin 4a

The last two orient squares, for which e is 0. A network that is unsure of the angle predicts e near 0, a square, which
is the best bet. Boxes here are (..., 5): cx, cy, width, height, radians.
"""

import numpy as np

from theodore_gen.arrays import Floats

CODE_LENGTH = 7
_SQUARE_WEIGHT = 0.03


def encode(boxes: Floats, points: Floats, up: Floats, cell_size: float) -> Floats:
    """`points` (..., 2) and `up` (...) are those of each box's cell."""
    x, y, width, height, angle = np.moveaxis(boxes, -1, 0)
    offset = (x - points[..., 0] + 1j * (y - points[..., 1])) * np.exp(-1j * up) / cell_size
    twice = np.exp(2j * (angle - up))
    shape, square = np.log(height / width) / 2 * twice, twice**2
    size = np.log(width * height / cell_size**2) / 2
    return np.stack([offset.real, offset.imag, size, shape.real, shape.imag, square.real, square.imag], axis=-1)


def decode(codes: Floats, points: Floats, up: Floats, cell_size: float) -> Floats:
    offset, shape, square = (codes[..., first] + 1j * codes[..., first + 1] for first in (0, 3, 5))
    offset = offset * np.exp(1j * up) * cell_size
    angle = np.angle(shape**2 + _SQUARE_WEIGHT * square) / 4
    stretch = (shape * np.exp(-2j * angle)).real
    width, height = (cell_size * np.exp((codes[..., 2] + sign * stretch).clip(-3, 10)) for sign in (-1, 1))
    return np.stack([points[..., 0] + offset.real, points[..., 1] + offset.imag, width, height, angle + up], axis=-1)
