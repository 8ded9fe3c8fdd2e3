"""Views of a fisheye frame in which people stand upright, as pretrained networks know them.

People stand along the radius. So the ring of the frame is unrolled into a strip with the rim at its top, and the
middle, which the strip would smear, is a square of its own. A view is a grid of cells. Lengths are in radii of the
image circle unless they are said to be pixels. Angles are radians, clockwise on screen from straight up.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.camera.image_circle import Circle, find_circle

SECTORS = 4
COARSE, MEDIUM, FINE = 24, 26, 32
"""Scales, in cells to a radius. The coarse one sees near people whole, and the fine one tells far ones apart."""
_MOST_PIXELS_A_CELL = 19
"""A view of a larger frame would alias."""
_SEARCHED_SIDE = 256


class Cells(NamedTuple):
    """Where the cells of a view lie in the frame, row by row."""

    points: Floats
    """(rows, columns, 2) in pixels."""
    up: Floats
    """(rows, columns): the direction that is up in the view."""
    reach: Floats
    """(rows, columns): the distance from the circle's centre."""


@dataclass(frozen=True)
class View:
    circle: Circle
    is_middle: bool
    turn: float = 0.0
    """The direction that is up in the view's central column."""
    cells_per_radius: int = MEDIUM

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns of cells. Four sectors go once round, in true proportion at 0.64 radii."""
        rows = round(0.8 * self.cells_per_radius)
        return rows, rows if self.is_middle else self.cells_per_radius

    @property
    def cell_size(self) -> float:
        """In pixels of the frame."""
        return self.circle.radius / self.cells_per_radius

    def cells(self, split: int = 1) -> Cells:
        """With each cell split so many times each way."""
        rows, columns = self.shape
        down = ((np.arange(rows * split, dtype=np.float32) + 0.5) / split)[:, None]
        across = ((np.arange(columns * split, dtype=np.float32) + 0.5) / split - columns / 2)[None]
        if self.is_middle:
            right, ahead = across / self.cells_per_radius, (rows / 2 - down) / self.cells_per_radius
            up: Floats = np.full((1, 1), self.turn, np.float32)
        else:
            right, ahead = np.zeros((1, 1), np.float32), 1 - down / self.cells_per_radius
            up = self.turn + across * (math.tau / SECTORS / columns)
        sine, cosine = np.sin(up) * self.circle.radius, np.cos(up) * self.circle.radius
        x, y = self.circle.x + right * cosine + ahead * sine, self.circle.y + right * sine - ahead * cosine
        return Cells(np.dstack([x, y]), np.broadcast_to(up, x.shape), np.broadcast_to(np.hypot(right, ahead), x.shape))

    def picture(self, frame: Bytes, cell_pixels: int) -> Bytes:
        places = (self.cells(cell_pixels).points - 0.5).astype(np.float32)
        return np.asarray(cv2.remap(frame, places, None, cv2.INTER_LINEAR), np.uint8)


def sectors(circle: Circle, turn: float, cells_per_radius: int) -> list[View]:
    """From left to right in the strip."""
    return [View(circle, False, turn + index * math.tau / SECTORS, cells_per_radius) for index in range(SECTORS)]


def lens_circle(frame: Bytes) -> Circle:
    """The image circle. If its rim does not show, the circle about the frame's centre that holds all that is lit."""
    height, width = frame.shape[:2]
    step = max(1, max(width, height) // _SEARCHED_SIDE)
    red, green, blue = np.moveaxis(frame[step // 2 :: step, step // 2 :: step], -1, 0)
    brightness = np.maximum(np.maximum(red, green), blue)
    if found := find_circle(brightness):
        return Circle(*(step * length for length in found))
    rows, columns = np.nonzero(brightness > 24)
    reach = np.hypot(columns * step - width / 2, rows * step - height / 2)
    # A caption in a corner is lit too, but small.
    return Circle(width / 2, height / 2, max(min(width, height) / 2, np.quantile(reach, 0.985) if len(reach) else 0))


def shrunk(frame: Bytes, circle: Circle, cells_per_radius: int) -> tuple[Bytes, Circle, float]:
    """The frame and its circle at a size that suits a view, and the factor by which they were scaled."""
    scale = _MOST_PIXELS_A_CELL * cells_per_radius / circle.radius
    if scale > 0.87 or min(frame.shape[:2]) * scale < 1:
        return frame, circle, 1.0
    smaller = np.asarray(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    return smaller, Circle(*(scale * length for length in circle)), scale


def mirrored(frame: Bytes, circle: Circle) -> tuple[Bytes, Circle]:
    return np.asarray(cv2.flip(frame, 1), np.uint8), circle._replace(x=frame.shape[1] - circle.x)


def mirrored_boxes(boxes: Floats, frame_width: int) -> Floats:
    """Columns after the five of a box stay as they are."""
    return np.column_stack([frame_width - boxes[:, 0], boxes[:, 1:4], -boxes[:, 4], boxes[:, 5:]])
