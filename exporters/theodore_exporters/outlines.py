"""Shapes round the pixels of a mask."""

import cv2
import numpy as np

from theodore_gen.arrays import Array, Bytes, Floats, Ints
from theodore_gen.labels.records import RotatedBox

_INSET = 0.02
"""Pixels. Keeps a point within its pixel after it has been rounded to six decimals of the image's size."""
_BRIDGE_ENDS = 32
"""About how many points of an outline are tried as the end of a bridge."""


def single_ring(mask: Bytes) -> Floats:
    """(n, 2) points, at least three, of one ring round all parts and holes of a mask that is cropped to its box.

    Parts and holes are joined by bridges of no width. Each point lies within a pixel of the mask's border, so a
    rasteriser that truncates points and fills inclusively, as Ultralytics' does, gives the mask back. Those on the
    box's sides lie at their pixel's outer edge, so the ring's box is the mask's.
    """
    height, width = mask.shape
    outlines, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    pixels = _bridged([outline[:, 0] for outline in outlines])
    # A line of pixels is walked twice, so that each of its two edges gets points.
    ring = np.concatenate([pixels, pixels[::-1]]) if len(pixels) < 3 or 1 in mask.shape else pixels
    points = ring + 0.5
    for axis, length in enumerate((width, height)):
        points[ring[:, axis] == length - 1, axis] = length - _INSET
        points[: len(pixels), axis][pixels[:, axis] == 0] = _INSET
    return points if len(points) > 2 else np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (1 - 2 * _INSET) + _INSET


def _bridged(outlines: list[Array]) -> Ints:
    """Joins each outline, from the longest on, to the nearest point of those before it."""
    ring, *others = sorted(outlines, key=len, reverse=True)
    for outline in others:
        step = 1 + len(outline) // _BRIDGE_ENDS
        distances, nearest = cv2.batchDistance(
            outline[::step].astype(np.float32), ring.astype(np.float32), cv2.CV_32F, normType=cv2.NORM_L2SQR, K=1
        )
        best = int(distances.argmin())
        there, here = best * step, int(nearest[best, 0])
        ring = np.concatenate([ring[: here + 1], outline[there:], outline[: there + 1], ring[here:]])
    return ring


def smallest_rectangle(mask: Bytes, origin: tuple[int, int]) -> RotatedBox:
    """Round the whole squares of the pixels of a mask whose first pixel's corner lies at `origin`."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    corners = cv2.convexHull(np.concatenate(outlines)) + np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.int32)
    (x, y), (width, height), degrees = cv2.minAreaRect(corners.reshape(-1, 2))
    return [x + origin[0], y + origin[1], width, height, degrees]
