"""Finds a fisheye's image circle in a picture.

The outline of what is brighter than the surround follows the circle, except where the border clips it, a caption
touches it or something dark lies on the rim. A consensus of random triples of its points ignores those stretches.
Glare and vignetting move the outline with the threshold, so several are tried, and the sharpest circle wins.
"""

from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Bytes, Floats

_ABOVE_BLACK = (5, 10, 20, 40, 80)
_BRIGHTEST_SURROUND = 70
_SMALLEST_SIDE = 64
_TRIPLES = 400
_MOST_POINTS = 600
# Of the picture's longer side.
_TOLERANCE = 0.004
_RIM_WIDTH = 0.012
# Of the circle's rim within the picture, the share that must show as an edge.
_LEAST_SUPPORT = 0.4
_LEAST_SURROUND = 0.01
_RIM_ANGLES = np.linspace(0, 2 * np.pi, 360, endpoint=False)


class Circle(NamedTuple):
    """In edge coordinates."""

    x: float
    y: float
    radius: float


def find_circle(brightness: Bytes) -> Circle | None:
    if min(brightness.shape) < _SMALLEST_SIDE:
        return None
    smooth = np.asarray(cv2.medianBlur(brightness, 5), np.uint8)
    black = _surround_level(smooth)
    if black > _BRIGHTEST_SURROUND:
        return None
    best, best_contrast = None, 0.0
    for step in _ABOVE_BLACK:
        lit = (smooth > black + step).astype(np.uint8)
        circle = _fit_outline(_outline(lit), lit.shape)
        if circle and _has_dark_surround(lit, circle) and (contrast := _contrast(smooth, circle)) > best_contrast:
            best, best_contrast = circle, contrast
    return best


def _surround_level(smooth: Bytes) -> float:
    """The second darkest corner's: captions may cover two, and a circle off the centre a third."""
    side = max(2, min(smooth.shape) // 40)
    ends = slice(side), slice(-side, None)
    return sorted(float(np.median(smooth[rows, columns])) for rows in ends for columns in ends)[1]


def _outline(lit: Bytes) -> Floats:
    """(n, 2): where each row and column first and last meets more than text or specks, unless that is the border."""
    side = max(lit.shape) // 250 * 2 + 3
    solid = cv2.morphologyEx(lit, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
    points = []
    for lines, order in ((solid, 1), (solid.T, -1)):
        met, length = np.flatnonzero(lines.any(axis=1)), lines.shape[1]
        for ends in (lines[met].argmax(axis=1), length - lines[met, ::-1].argmax(axis=1)):
            points.append(np.column_stack([ends, met + 0.5])[(ends > 1) & (ends < length - 1), ::order])
    return np.concatenate(points)


def _through(points: Floats) -> Floats:
    """(..., 3): x, y and the radius of the least-squares circle through each set of points (..., n, 2)."""
    terms = np.concatenate([2 * points, np.ones_like(points[..., :1])], axis=-1)
    x, y, rest = np.moveaxis((np.linalg.pinv(terms) @ (points * points).sum(axis=-1, keepdims=True))[..., 0], -1, 0)
    return np.stack([x, y, np.sqrt(np.abs(rest + x * x + y * y))], axis=-1)


def _misses(circles: Floats, points: Floats) -> Floats:
    return np.abs(np.linalg.norm(points - circles[..., None, :2], axis=-1) - circles[..., 2:])


def _fit_outline(points: Floats, shape: tuple[int, ...]) -> Circle | None:
    size, tolerance = np.array(shape[::-1]), max(1.0, _TOLERANCE * max(shape))
    if len(points) < 20:
        return None
    few = points[:: len(points) // _MOST_POINTS + 1]
    circles = _through(few[np.random.default_rng(0).integers(len(few), size=(_TRIPLES, 3))])
    centred = (np.abs(circles[:, :2] / size - 0.5) < 0.3).all(axis=1)
    circles = circles[centred & (circles[:, 2] > 0.2 * size.min()) & (circles[:, 2] < 0.6 * np.hypot(*size))]
    if not len(circles):
        return None
    fitted = circles[np.minimum(_misses(circles, few), tolerance).sum(axis=1).argmin()]
    for _ in range(3):
        near = points[_misses(fitted, points) < tolerance]
        if len(near) < 20:
            return None
        fitted = _through(near)
    circle = Circle(*fitted.tolist())
    rim = _rim(circle, circle.radius)
    rim = rim[((rim > 2) & (rim < size - 2)).all(axis=1)]
    shown = rim[np.linalg.norm(rim[:, None] - near, axis=-1).min(axis=1, initial=np.inf) < 1.5 * tolerance]
    # An arc in one or two corners says little about the centre.
    quadrants = {(bool(right), bool(below)) for right, below in shown > fitted[:2]}
    return circle if len(quadrants) >= 3 and len(shown) >= max(_LEAST_SUPPORT * len(rim), 25) else None


def _rim(circle: Circle, radius: float) -> Floats:
    return np.column_stack([circle.x + radius * np.cos(_RIM_ANGLES), circle.y + radius * np.sin(_RIM_ANGLES)])


def _has_dark_surround(lit: Bytes, circle: Circle) -> bool:
    rows, columns = np.ogrid[: lit.shape[0], : lit.shape[1]]
    outside = (columns + 0.5 - circle.x) ** 2 + (rows + 0.5 - circle.y) ** 2 > circle.radius**2
    return bool(outside.mean() >= _LEAST_SURROUND and lit[outside].mean() < 0.25)


def _contrast(smooth: Bytes, circle: Circle) -> float:
    """The mean step in brightness from just outside the rim to just inside it."""
    reach = _RIM_WIDTH * max(smooth.shape)
    pairs = np.floor([_rim(circle, circle.radius - reach), _rim(circle, circle.radius + reach)]).astype(int)
    pairs = pairs[:, ((pairs >= 0) & (pairs < smooth.shape[::-1])).all(axis=(0, 2))]
    inside, outside = np.sqrt(smooth[pairs[..., 1], pairs[..., 0]].astype(float))
    return float((inside - outside).mean()) if len(inside) else 0.0
