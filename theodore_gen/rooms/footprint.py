"""Rectangles on the floor, and quick tests between them."""

import itertools
import math
from collections.abc import Container, Iterator
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.scene.anchors import Placement

Owner = TypeVar("Owner")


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
        signed = [(u * half_width, v * half_depth) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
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
    (left, right), (back, front), (x, y, _) = across, ahead, frame.position
    u, v, cosine, sine = (left + right) / 2, (back + front) / 2, math.cos(frame.yaw), math.sin(frame.yaw)
    x, y = x + cosine * u - sine * v, y + sine * u + cosine * v
    return Footprint(x, y, abs(right - left) / 2, abs(front - back) / 2, cosine, sine, *heights)


def centred(frame: Placement, width: float, depth: float, heights: tuple[float, float] = (0, 2)) -> Footprint:
    return region(frame, (-width / 2, width / 2), (-depth / 2, depth / 2), heights)


def seen_from(frame: Placement, point: tuple[float, ...]) -> tuple[float, float]:
    """How far a point lies to the right of a frame, and how far ahead."""
    cosine, sine = math.cos(frame.yaw), math.sin(frame.yaw)
    dx, dy = point[0] - frame.position[0], point[1] - frame.position[1]
    return cosine * dx + sine * dy, cosine * dy - sine * dx


def offset(frame: Placement, x: float = 0.0, y: float = 0.0, z: float = 0.0, turn: float = 0.0) -> Placement:
    """The frame that lies x to the right, y ahead and z above, turned by `turn`."""
    return Placement(frame.point(x, y, z), frame.yaw + turn)


class FootprintIndex(Generic[Owner]):
    """Footprints filed by the square metres that they touch, so that a query looks only at its neighbours."""

    def __init__(self) -> None:
        self._squares: dict[tuple[int, int], list[tuple[Footprint, Owner]]] = {}

    def add(self, footprint: Footprint, owner: Owner) -> None:
        for square in _squares(footprint):
            self._squares.setdefault(square, []).append((footprint, owner))

    def hits(self, footprint: Footprint, but: Container[Owner] = ()) -> bool:
        bottom, top = footprint.bottom, footprint.top
        for square in _squares(footprint):
            for other, owner in self._squares.get(square, ()):
                if bottom < other.top and other.bottom < top and owner not in but and footprint.overlaps(other):
                    return True
        return False


def _squares(footprint: Footprint) -> Iterator[tuple[int, int]]:
    x, y = footprint.x, footprint.y
    reach_x, reach_y = footprint.extent
    return itertools.product(
        range(math.floor(x - reach_x), math.floor(x + reach_x) + 1),
        range(math.floor(y - reach_y), math.floor(y + reach_y) + 1),
    )
