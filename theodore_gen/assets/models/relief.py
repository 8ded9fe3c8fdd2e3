"""A mesh as points all over its surface, filed by the cell of the floor that they lie over."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.assets.models.drawing import face_vectors
from theodore_gen.scene.mesh import Mesh, unit_rows

CELL = 0.02
_MOST_POINTS = 600_000


class Patch(NamedTuple):
    """A rectangle of cells; the far ends are exclusive."""

    left: int
    right: int
    back: int
    front: int

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(self.left, self.right), slice(self.back, self.front)

    @property
    def width(self) -> float:
        return (self.right - self.left) * CELL

    @property
    def depth(self) -> float:
        return (self.front - self.back) * CELL


@dataclass(frozen=True, eq=False)
class Relief:
    """Maps are indexed [x, y]."""

    points: Floats
    """(3, n)."""
    level: Bools
    """(n,): whether the surface is level there, and looks up."""
    cells: Ints
    shape: tuple[int, int]
    corner: Floats

    @classmethod
    def of(cls, mesh: Mesh) -> "Relief":
        points, faces = _scattered(mesh)
        return cls._filed(points, (unit_rows(face_vectors(mesh.positions, mesh.triangles))[:, 2] > 0.985)[faces])

    @classmethod
    def _filed(cls, points: Floats, level: Bools) -> "Relief":
        low, high = points[:2].min(axis=1), points[:2].max(axis=1)
        shape = np.maximum(1, np.rint((high - low) / CELL)).astype(int)
        corner = (low + high - shape * CELL) / 2
        x, y = ((points[:2] - corner[:, None]) // CELL).astype(int).clip(0, shape[:, None] - 1)
        return cls(points, level, x * shape[1] + y, (int(shape[0]), int(shape[1])), corner)

    def quarter_turned(self) -> "Relief":
        """Counter-clockwise."""
        x, y, z = self.points
        return self._filed(np.array([-y, x, z]), self.level)

    def top(self, below: float = np.inf) -> Floats:
        """The highest point in each cell; 0 where there is none."""
        heights, chosen = np.zeros(self.shape), self.points[2] < below
        np.maximum.at(heights.ravel(), self.cells[chosen], self.points[2][chosen])
        return heights

    def lowest(self, above: float) -> Floats:
        """The lowest point in each cell that lies over a height; infinite where there is none."""
        heights, chosen = np.full(self.shape, np.inf), self.points[2] > above
        np.minimum.at(heights.ravel(), self.cells[chosen], self.points[2][chosen])
        return heights

    def covered(self, chosen: Bools) -> Bools:
        return np.bincount(self.cells[chosen], minlength=self.shape[0] * self.shape[1]).reshape(self.shape) > 0

    def middle(self, patch: Patch) -> tuple[float, float]:
        x, y = self.corner + CELL / 2 * np.array((patch.left + patch.right, patch.back + patch.front))
        return float(x), float(y)


def _scattered(mesh: Mesh) -> tuple[Floats, Ints]:
    """Rows of points parallel to each triangle's shortest edge, close enough to miss no cell; and their triangles."""
    corners = mesh.positions[mesh.triangles].astype(float)
    edges = np.linalg.norm(corners[:, (1, 2, 0)] - corners[:, (2, 0, 1)], axis=2)
    order = (edges.argmin(axis=1)[:, None] + np.arange(3)) % 3
    apex, left, right = np.take_along_axis(corners, order[..., None], axis=1).transpose(1, 0, 2)
    longest, shortest = edges.max(axis=1), edges.min(axis=1)
    step = max(0.65 * CELL, float(np.sqrt((longest * shortest).sum() / 2 / _MOST_POINTS)))
    faces, down = _steps(longest / step)
    rows, across = _steps(shortest[faces] * down / step)
    starts = apex[faces] + down[:, None] * (left - apex)[faces]
    spans = down[:, None] * (right - left)[faces]
    return np.ascontiguousarray((starts[rows] + across[:, None] * spans[rows]).T), faces[rows]


def _steps(lengths: Floats) -> tuple[Ints, Floats]:
    """For each length, fractions from 0 to 1 that are at most one unit apart; with the length that each belongs to."""
    counts = np.ceil(lengths).astype(int) + 1
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, (np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]) / np.maximum(counts - 1, 1)[owners]


def runs(flags: Bools) -> list[tuple[int, int]]:
    """The starts and ends of the stretches that are true, longest first."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return sorted(((start, end) for start, end in edges.tolist()), key=lambda run: run[0] - run[1])


def largest_patch(free: Bools) -> Patch:
    best, area, band = Patch(0, 0, 0, 0), 0, free
    numbers = np.arange(1, free.shape[1] + 1)
    for width in range(1, len(free) + 1):
        depths = numbers - np.maximum.accumulate(np.where(band, 0, numbers), axis=1)
        x, y = divmod(int(depths.argmax()), free.shape[1])
        if not (depth := int(depths[x, y])):
            break
        if width * depth > area:
            best, area = Patch(x, x + width, y + 1 - depth, y + 1), width * depth
        band = band[:-1] & band[1:]
    return best


def commonest_height(top: Floats, low: float, high: float, spread: float = 0.035) -> float | None:
    """The height between two limits that most cells lie near."""
    heights = np.sort(top[(top > low) & (top < high)])
    if not len(heights):
        return None
    ends = np.searchsorted(heights, heights + 2 * spread)
    start = int((ends - np.arange(len(heights))).argmax())
    return float(np.median(heights[start : ends[start]]))
