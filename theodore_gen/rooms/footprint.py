"""Rectangles on the floor, and quick tests between them."""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.piece import Piece


class Footprint(NamedTuple):
    """A turned rectangle, raised into a prism from `bottom` to `top`."""

    x: float
    y: float
    half_width: float
    half_depth: float
    cosine: float = 1.0
    sine: float = 0.0
    bottom: float = 0.0
    top: float = 2.0

    @property
    def extent(self) -> tuple[float, float]:
        """Half its size along the world's x and y."""
        cosine, sine = abs(self.cosine), abs(self.sine)
        return cosine * self.half_width + sine * self.half_depth, sine * self.half_width + cosine * self.half_depth

    def corners(self) -> Floats:
        """(4, 2), counter-clockwise."""
        x, y, half_width, half_depth, cosine, sine = self[:6]
        signed = ((-half_width, -half_depth), (half_width, -half_depth), (half_width, half_depth))
        signed += ((-half_width, half_depth),)  # type: ignore[assignment]
        return np.array([(x + cosine * u - sine * v, y + sine * u + cosine * v) for u, v in signed])

    def overlaps(self, other: "Footprint") -> bool:
        """By separating axes. Prisms that only touch do not overlap."""
        x, y, width, depth, cosine, sine, bottom, top = self
        other_x, other_y, other_width, other_depth, other_cosine, other_sine, other_bottom, other_top = other
        dx, dy = other_x - x, other_y - y
        reach = width + depth + other_width + other_depth
        if not (-reach < dx < reach and -reach < dy < reach and bottom < other_top and other_bottom < top):
            return False
        along = abs(cosine * other_cosine + sine * other_sine)
        across = abs(cosine * other_sine - sine * other_cosine)
        return (
            abs(dx * cosine + dy * sine) + _TOUCH < width + along * other_width + across * other_depth
            and abs(dy * cosine - dx * sine) + _TOUCH < depth + across * other_width + along * other_depth
            and abs(dx * other_cosine + dy * other_sine) + _TOUCH < other_width + along * width + across * depth
            and abs(dy * other_cosine - dx * other_sine) + _TOUCH < other_depth + across * width + along * depth
        )


_TOUCH = 1e-4


def region(
    frame: Placement, across: tuple[float, float], ahead: tuple[float, float], heights: tuple[float, float] = (0, 2)
) -> Footprint:
    """The prism between two values of each of a frame's x and y, and two heights above the floor."""
    x, y, _ = frame.point((across[0] + across[1]) / 2, (ahead[0] + ahead[1]) / 2)
    half_width, half_depth = abs(across[1] - across[0]) / 2, abs(ahead[1] - ahead[0]) / 2
    return Footprint(x, y, half_width, half_depth, math.cos(frame.yaw), math.sin(frame.yaw), *heights)


def footprint_of(piece: Piece, placement: Placement) -> Footprint:
    (left, back, bottom), (right, front, top) = piece.bounds[0].tolist(), piece.bounds[1].tolist()
    level = placement.position[2]
    return region(placement, (left, right), (back, front), (level + bottom, level + top))


def offset(frame: Placement, x: float = 0.0, y: float = 0.0, z: float = 0.0, turn: float = 0.0) -> Placement:
    """The frame that lies x to the right, y ahead and z above, turned by `turn`."""
    return Placement(frame.point(x, y, z), frame.yaw + turn)
