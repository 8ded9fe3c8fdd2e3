"""The maps, resampled so that a wall can be scored without drawing it.

A wall at the distance d meets the floor at the slope 1 / d, and a ceiling at the height h at the slope h / d. Each
table therefore has a half for the ceiling and one for the floor, a row for each column of the panorama, and along that
the logarithm of the slope's inverse. A change of the ceiling's height is then a shift.
"""

from typing import NamedTuple

import cv2
import numpy as np
from scipy.interpolate import CubicSpline

from theodore_gen.arrays import Floats
from theodore_gen.labels.layout import project, row_dips
from theodore_gen.panoroom.recovery.lines import Lines

COLUMNS, ROWS = 256, 128
NEAREST, STEP, BINS = -2.6, 0.016, 400
"""From 0.07 to 44 camera heights."""
LOG_DISTANCES = NEAREST + STEP * np.arange(BINS)

_SLOPE_ANGLES = np.arctan(np.exp(-LOG_DISTANCES))
_ROW_ANGLES = row_dips(ROWS)[ROWS // 2 :]
_BINS_FROM_ROWS = CubicSpline(_ROW_ANGLES, np.eye(ROWS // 2))(_SLOPE_ANGLES).T.astype(np.float32)
_ROW_GAPS = np.abs(_ROW_ANGLES[:, None] - _ROW_ANGLES)
_NEAR, _FAR, _FAR_SHARE = 0.02, 0.06, 0.35
"""Radians over which an edge counts for a wall that misses it: mostly the first, and a little the second."""
_STRUCTURAL = 0.2
"""Of the edge map's peak."""


class Maps(NamedTuple):
    """Chances from 0 to 1 over a level panorama, (height, width) of any size."""

    edges: Floats
    corners: Floats
    outline: Floats | None = None
    """Where the nearest wall ends: each half of each column sums to 1. Without it, the edge map serves."""


class Prices(NamedTuple):
    """In the unit of `scoring`. They were chosen on a held-out part of the real training set."""

    hidden_share: float = 0.5
    """How much a hidden wall's misses count."""
    corner: float = 6.0
    corner_refund: float = 9.0
    """For a corner on a peak of the corner map."""
    askew: float = 150.0
    """For each squared radian by which a wall leaves its axis."""
    uneven: float = 150.0
    """For each squared share by which the ceiling's height at a corner leaves the mean."""


PRICES = Prices()


class Evidence(NamedTuple):
    """The tables are (2, COLUMNS, BINS)."""

    seen: Floats
    """What it costs, from 0 to about 1, if the nearest wall ends here."""
    hidden: Floats
    """The same for a wall behind it."""
    corners: Floats
    """The corner map."""
    prices: Prices


def weigh(maps: Maps) -> Evidence:
    near, far = np.exp(-0.5 * (_ROW_GAPS / _NEAR) ** 2), np.exp(-np.hypot(_ROW_GAPS, _NEAR) / _FAR)
    blur = (1 - _FAR_SHARE) * near / near.sum(axis=1).max() + _FAR_SHARE * far / far.sum(axis=1).max()
    on_edge = _normalised(_halves(maps.edges) @ blur) @ _BINS_FROM_ROWS
    seen = on_edge
    if maps.outline is not None:
        outline = _halves(maps.outline)
        seen = outline / (outline.sum(axis=2, keepdims=True) + 1e-9) @ _normalised(far) @ _BINS_FROM_ROWS
    corners = _halves(maps.corners) @ _BINS_FROM_ROWS
    costs = seen.max(axis=2, keepdims=True) - seen, (1 - on_edge).clip(0)
    return Evidence(costs[0].astype(np.float32), costs[1].astype(np.float32), corners.astype(np.float32), PRICES)


def structural(lines: Lines, edges: Floats) -> Lines:
    """The lines that lie on the edge map."""
    along = np.linspace(0, 1, 9)[:, None]
    points = lines.ends[:, :1] * (1 - along) + lines.ends[:, 1:] * along
    height, width = edges.shape
    x, y = np.moveaxis(project(points, (width, height)).astype(int), -1, 0)
    return lines.only(edges[y.clip(0, height - 1), x % width].mean(axis=1) > _STRUCTURAL * edges.max())


def _halves(image: Floats) -> Floats:
    """(2, COLUMNS, ROWS / 2), each from the horizon to its pole."""
    method = cv2.INTER_AREA if image.shape[1] >= COLUMNS else cv2.INTER_CUBIC
    columns = cv2.resize(np.asarray(image, np.float32), (COLUMNS, ROWS), interpolation=method).T
    return np.stack([columns[:, ROWS // 2 - 1 :: -1], columns[:, ROWS // 2 :]])


def _normalised(halves: Floats) -> Floats:
    return halves / max(float(halves.max()), 1e-6)
