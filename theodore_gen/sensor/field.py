"""Where a lens's picture lies in the image."""

import functools
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.camera.lens import Lens, valid_pixels

_METERED_RADIUS = 0.9
_METERED_STEPS = 48


class Field(NamedTuple):
    spans: Ints
    """(height, 2): each row's first pixel within the lens, and the one after its last."""
    centre: tuple[np.float32, np.float32]
    per_radius: np.float32
    """One over the distance from the centre to the farthest pixel."""
    metered: Ints
    """(2, n): rows and columns spread over the middle."""
    metered_radii: Floats
    """(n,): their distances from the centre, where 1 is the rim."""


@functools.lru_cache(maxsize=2)
def field_of(lens: Lens) -> Field:
    valid = valid_pixels(lens)
    filled = valid.any(axis=1)
    spans = np.column_stack([valid.argmax(axis=1), lens.width - valid[:, ::-1].argmax(axis=1)]) * filled[:, None]
    x, y = lens.principal_point
    radius = np.hypot(spans[filled] - x, np.flatnonzero(filled)[:, None] + 0.5 - y).max()
    steps = (np.arange(_METERED_STEPS) + 0.5) / _METERED_STEPS
    rows, columns = (each.astype(int).ravel() for each in np.meshgrid(steps * lens.height, steps * lens.width))
    radii = np.hypot(columns + 0.5 - x, rows + 0.5 - y) / radius
    kept = valid[rows, columns] & (radii < _METERED_RADIUS)
    centre = np.float32(x), np.float32(y)
    return Field(spans, centre, np.float32(1 / radius), np.array([rows[kept], columns[kept]]), radii[kept])
