"""Rooms in camera heights, and plain panoramas of them."""

import numpy as np

from theodore_gen.labels.layout import SIZE, Layout, row_dips, turn
from theodore_gen.labels.layout_maps import visible_outline

PLANS = {
    "box": [(-1.2, 2), (1.8, 2), (1.8, -1.1), (-1.2, -1.1)],
    "hidden arm": [(-1.2, 1), (1, 1), (1, 2.6), (2.4, 2.6), (2.4, -1.1), (-1.2, -1.1)],
    "chimney": [(-1.5, 2), (-0.5, 2), (-0.5, 1.5), (0.6, 1.5), (0.6, 2), (1.8, 2), (1.8, -1.3), (-1.5, -1.3)],
    "cross": [
        (-0.7, 2.2), (0.9, 2.2), (0.9, 0.8), (2.3, 0.8), (2.3, -0.9), (0.9, -0.9),
        (0.9, -2), (-0.7, -2), (-0.7, -0.9), (-1.9, -0.9), (-1.9, 0.8), (-0.7, 0.8),
    ],
}  # fmt: skip


def room(name, yaw=0.0, ceiling=0.8):
    return Layout.flat(np.array(PLANS[name], float), ceiling).mapped(turn(yaw))


def painted(layout):
    """Each surface in a grey of its own."""
    wall, (ceiling, floor) = visible_outline(layout, SIZE[0])
    dips = row_dips(SIZE[1])[:, None]
    grey = np.where(dips < ceiling, 240, np.where(dips > floor, 30, 100 + 70 * (wall % 2)))
    return np.repeat(grey[..., None], 3, axis=2).astype(np.uint8)
