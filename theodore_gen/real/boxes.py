"""Arrays of boxes (n, 5): cx, cy, width, height and degrees clockwise, in edge coordinates."""

import numpy as np

from theodore_gen.arrays import Floats

_SIGNS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def corners(boxes: Floats) -> Floats:
    """(n, 4, 2), in order round each box."""
    x, y, width, height, degrees = boxes.T[..., None]
    points = x + 1j * y + (_SIGNS.real * width + 1j * _SIGNS.imag * height) / 2 * np.exp(1j * np.radians(degrees))
    return np.stack([points.real, points.imag], axis=-1)


def upright(boxes: Floats) -> Floats:
    """(n, 4): x0, y0, x1, y1 round each box."""
    points = corners(boxes)
    return np.hstack([points.min(axis=1), points.max(axis=1)])


def from_edges(edges: Floats) -> Floats:
    """From (n, 4) x0, y0, x1, y1."""
    near, far = np.split(np.asarray(edges, np.float64).reshape(-1, 4), 2, axis=1)
    return np.hstack([(near + far) / 2, far - near, np.zeros((len(near), 1))])


def round_body(boxes: Floats) -> Floats:
    """(n, 4): x0, y0, x1, y1 round the ellipse in each box, since a body does not reach into its box's corners."""
    angles, sides = np.radians(boxes[:, 4:]), boxes[:, 2:4]
    half = np.hypot(sides * np.cos(angles), sides[:, ::-1] * np.sin(angles)) / 2
    return np.hstack([boxes[:, :2] - half, boxes[:, :2] + half])
