"""The space that a piece takes up, measured once however often it is placed."""

import math
from functools import cached_property

import numpy as np

from theodore_gen.arrays import Floats, Point2
from theodore_gen.rooms.footprint import Footprint, region, seen_from
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.piece import Piece

_DIAGONALS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
_THINNEST = 0.001
"""Without a thickness two sheets would not collide, and would flicker through each other."""


class Bulk:
    """In the piece's own frame."""

    def __init__(self, piece: Piece) -> None:
        self._mesh = piece.mesh
        self.left, self.back, self.bottom = piece.bounds[0].tolist()
        self.right, self.front, self.top = piece.bounds[1].tolist()
        self.width, self.depth, self.height = self.right - self.left, self.front - self.back, self.top - self.bottom

    @cached_property
    def blocks(self) -> list[tuple[Point2, Point2]]:
        """Its ranges of x and y: one block, or two for an L such as a corner sofa."""
        across, ahead = (self.left, self.right), (self.back, self.front)
        if min(self.width, self.depth) > 1.25:
            for side, end in ((1, self.right), (-1, self.left)):
                x, y = self._empty_front_corner(side)
                if abs(end - x) * (self.front - y) > 0.2 * self.width * self.depth:
                    return [(across, (self.back, y)), ((self.left + self.right - end, x), (y, self.front))]
        return [(across, ahead)]

    def _empty_front_corner(self, side: int) -> Point2:
        """The inner corner of the largest empty rectangle at the front, on the right (1) or the left (-1)."""
        reach = (self._mesh.positions[:, :2] * (side, 1))[self._mesh.triangles.T].max(axis=0)
        xs, ys = reach[np.argsort(-reach[:, 0], kind="stable")].T
        ys = np.maximum.accumulate(ys)[:-1]
        best = ((xs[0] - xs[1:]) * (self.front - ys)).argmax()
        return side * float(xs[best + 1]), float(ys[best])

    def footprints(self, placement: Placement) -> list[Footprint]:
        level, top = placement.position[2], max(self.top, self.bottom + _THINNEST)
        return [region(placement, *block, (level + self.bottom, level + top)) for block in self.blocks]

    @cached_property
    def outlines(self) -> list[Floats]:
        """Convex (k, 2) outlines that cover it: its blocks, without the corners that a round piece leaves empty."""
        rectangles = [footprint.corners() for footprint in self.footprints(Placement())]
        if len(rectangles) > 1 or min(self.width, self.depth) < 0.45:
            return rectangles
        cuts = (rectangles[0] * _DIAGONALS).sum(axis=1) - (_DIAGONALS @ self._mesh.positions[:, :2].T).max(axis=1)
        cuts = np.minimum(cuts, 0.45 * min(self.width, self.depth))
        points = []
        for (x, y), (u, v), cut in zip(rectangles[0].tolist(), _DIAGONALS.tolist(), cuts.tolist(), strict=True):
            points += [(x, y - v * cut), (x - u * cut, y)][:: int(u * v)] if cut > 0.1 else [(x, y)]
        return [np.array(points)]

    def touches(self, placement: Placement, other: Footprint) -> bool:
        """Whether a triangle's bounds reach into a prism. Unlike the blocks, this sees the space under a table."""
        turn = placement.yaw - math.atan2(other.sine, other.cosine)
        cosine, sine = math.cos(turn), math.sin(turn)
        middle = (*seen_from(placement, other[:2]), (other.bottom + other.top) / 2 - placement.position[2])
        points = np.array([(cosine, -sine, 0), (sine, cosine, 0), (0, 0, 1)]) @ (self._mesh.positions - middle).T
        half = np.array([other.half_width, other.half_depth, (other.top - other.bottom) / 2])[:, None]
        beyond = _SIDE_BITS @ np.concatenate([points > half, points < -half])
        first, second, third = beyond[self._mesh.triangles.T]
        return not (first & second & third).all()

    def front_at(self, height: float) -> float:
        """How far forward its parts above a height reach."""
        _, ahead, up = self._triangle_tops
        return float(ahead.max(where=up > height, initial=self.back))

    @cached_property
    def _triangle_tops(self) -> Floats:
        return self._mesh.positions[self._mesh.triangles.T].max(axis=0).T


_SIDE_BITS = 1 << np.arange(6, dtype=np.uint8)
