"""A layout as pictures: PanoRoom's edge and corner maps, and what each column of a panorama sees."""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.labels.layout import Layout, column_longitudes, project

# Standard deviations as shares of the width: 6 and 10 pixels of 1024, as in the maps of the paper's authors.
EDGE_BLUR = 6 / 1024
CORNER_BLUR = 10 / 1024
_REACH = 3.5


def draw_maps(layout: Layout, size: tuple[int, int]) -> Floats:
    """(2, height, width): the edge map and the corner map. Each is 1 on its structure, also where a wall hides that."""
    width, height = size
    maps = np.zeros((2, height, width), np.float32)
    along_edges = np.concatenate([arc(start, end, np.pi / width) for start, end in layout.edges])
    _splat(maps[0], project(along_edges, size), EDGE_BLUR)
    _splat(maps[1], project(layout.corners.reshape(-1, 3), size), CORNER_BLUR)
    return maps


def arc(start: Floats, end: Floats, step: float) -> Floats:
    """(n, 3) directions from one point to another, at most `step` radians apart."""
    start, end = start / np.linalg.norm(start), end / np.linalg.norm(end)
    angle = max(float(np.arccos(np.clip(start @ end, -1, 1))), 1e-6)
    along = np.linspace(0, angle, int(angle / step) + 2)[:, None]
    return (np.sin(angle - along) * start + np.sin(along) * end) / np.sin(angle)


@kernel
def _splat(image: Floats, points: Floats, blur: float) -> None:
    """Raises each pixel to the Gaussian of its distance from the nearest point, across the seam too."""
    height, width = image.shape
    sigma = blur * width
    reach = int(_REACH * sigma) + 1
    across = np.empty(2 * reach + 1)
    for x, y in points:
        left = int(x) - reach
        for step in range(len(across)):
            across[step] = np.exp(-0.5 * ((left + step + 0.5 - x) / sigma) ** 2)
        for row in range(max(int(y) - reach, 0), min(int(y) + reach + 1, height)):
            down = np.exp(-0.5 * ((row + 0.5 - y) / sigma) ** 2)
            for step in range(len(across)):
                column = (left + step) % width
                image[row, column] = max(image[row, column], down * across[step])


class Outline(NamedTuple):
    """The nearest wall in each column."""

    wall: Ints
    """(width,): the wall from this corner to the next."""
    dips: Floats
    """(2, width): the angles below the horizon at which it meets the ceiling and the floor."""


def visible_outline(layout: Layout, width: int) -> Outline:
    longitudes = column_longitudes(width)[:, None]
    sine, cosine = np.sin(longitudes), np.cos(longitudes)
    (x, z), (run_x, run_z) = layout.floor.T, (np.roll(layout.floor, -1, axis=0) - layout.floor).T
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = sine * run_z - cosine * run_x
        distance, share = (x * run_z - z * run_x) / slant, (x * cosine - z * sine) / slant
    distance = np.where((distance > 0) & (np.abs(share - 0.5) <= 0.5 + 1e-9), distance, np.inf)
    wall, columns = distance.argmin(axis=1), np.arange(width)
    share = np.nan_to_num(share[columns, wall]).clip(0, 1)
    ceiling = layout.ceiling[wall] * (1 - share) + np.roll(layout.ceiling, -1)[wall] * share
    return Outline(wall, np.arctan2([-ceiling, np.ones(width)], distance[columns, wall]))
