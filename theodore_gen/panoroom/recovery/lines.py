"""Straight lines of the world, found as arcs of great circles by RANSAC along chains of edge pixels."""

from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Bools, Bytes, Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.labels.layout import SIZE
from theodore_gen.panoroom.sphere import pixel_rays, resized

_CANNY = (20, 60)
_POLAR_ROWS = 40
"""At the poles, a ring of pixels is too short to tell from a straight line."""
_SHORTEST = 18
"""Pixels."""
_TRIALS = 12
_TOLERANCE = 0.005
"""Radians from the great circle: most of a pixel."""
_NEIGHBOURS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])


class Lines(NamedTuple):
    normals: Floats
    """(n, 3) of the planes through the camera."""
    ends: Floats
    """(n, 2, 3) unit vectors."""

    @property
    def lengths(self) -> Floats:
        """Radians."""
        return np.arccos((self.ends[:, 0] * self.ends[:, 1]).sum(axis=1).clip(-1, 1))

    def turned(self, new_from_old: Floats) -> "Lines":
        return Lines(self.normals @ new_from_old.T, self.ends @ new_from_old.T)

    def only(self, chosen: Bools) -> "Lines":
        return Lines(self.normals[chosen], self.ends[chosen])


NO_LINES = Lines(np.empty((0, 3)), np.empty((0, 2, 3)))


def find_lines(panorama: Bytes) -> Lines:
    grey = cv2.cvtColor(resized(panorama, SIZE), cv2.COLOR_RGB2GRAY)
    edges = np.asarray(cv2.Canny(cv2.GaussianBlur(grey, (0, 0), 1.0), *_CANNY), np.uint8)
    # The rim of a blank pole is no line of the room.
    is_blank = np.ptp(grey, axis=1) < 8
    edges[np.convolve(is_blank, np.ones(17), "same") > 0] = 0
    edges[:_POLAR_ROWS] = edges[-_POLAR_ROWS:] = 0
    pixels, starts = _chains(edges)
    rays = pixel_rays(SIZE).reshape(-1, 3)[pixels].astype(float)
    first, stop = _straight_runs(rays, starts, np.random.default_rng(0).random((1024, 2))).T
    # The means of a run's two halves fix its plane far better than its ends do.
    sums, middle = np.cumsum(np.vstack([np.zeros(3), rays]), axis=0), (first + stop) // 2
    normals = np.cross(sums[middle] - sums[first], sums[stop] - sums[middle])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    return Lines(normals, np.stack([rays[first], rays[stop - 1]], axis=1))


@kernel
def _chains(edges: Bytes) -> tuple[Ints, Ints]:
    """The flat indices of the edge pixels, chain after chain, and where each chain starts. It clears `edges`."""
    width = edges.shape[1]
    pixels = np.empty(np.count_nonzero(edges), np.int64)
    starts = [0]
    for seed in np.flatnonzero(edges):
        if edges[seed // width, seed % width]:
            edges[seed // width, seed % width] = 0
            start = starts[-1]
            pixels[start] = seed
            turning = _follow(edges, pixels, start + 1)
            pixels[start:turning] = pixels[start:turning][::-1].copy()
            starts.append(_follow(edges, pixels, turning))
    return pixels, np.array(starts)


@kernel
def _follow(edges: Bytes, pixels: Ints, count: int) -> int:
    """Walks on from the last of `count` pixels, across the seam too, and returns the new count."""
    width = edges.shape[1]
    while True:
        row, column = divmod(pixels[count - 1], width)
        for down, right in _NEIGHBOURS:
            if edges[row + down, (column + right) % width]:
                edges[row + down, (column + right) % width] = 0
                pixels[count] = (row + down) * width + (column + right) % width
                count += 1
                break
        else:
            return count


@kernel
def _straight_runs(rays: Floats, starts: Ints, draws: Floats) -> Ints:
    """(n, 2) first and stop. Each chain gives up its longest run, and then so does what is left at either side."""
    runs, count, drawn = np.empty((len(rays) // _SHORTEST + 1, 2), np.int64), 0, 0
    pending = [(starts[chain], starts[chain + 1]) for chain in range(len(starts) - 1)]
    while pending:
        first, stop = pending.pop()
        if stop - first < _SHORTEST:
            continue
        best = (first, first)
        for _ in range(_TRIALS):
            place, span = draws[drawn % len(draws)]
            drawn += 1
            gap = int(_SHORTEST / 2 * (2 * (stop - first - 1) / _SHORTEST) ** span)
            one = first + int(place * (stop - first - gap))
            run = _run_through(rays[first:stop], one - first, min(one + gap, stop - 1) - first)
            if run[1] - run[0] > best[1] - best[0]:
                best = (first + run[0], first + run[1])
        if best[1] - best[0] >= _SHORTEST:
            runs[count, 0], runs[count, 1] = best
            count += 1
            pending.append((first, best[0]))
            pending.append((best[1], stop))
    return runs[:count]


@kernel
def _run_through(rays: Floats, one: int, other: int) -> tuple[int, int]:
    """The unbroken run round `one` that lies on the great circle through both."""
    (ax, ay, az), (bx, by, bz) = rays[one], rays[other]
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    limit = _TOLERANCE * np.sqrt(x * x + y * y + z * z)
    first, stop = one, one
    while first > 0 and abs(rays[first - 1, 0] * x + rays[first - 1, 1] * y + rays[first - 1, 2] * z) < limit:
        first -= 1
    while stop < len(rays) and abs(rays[stop, 0] * x + rays[stop, 1] * y + rays[stop, 2] * z) < limit:
        stop += 1
    return first, stop
