"""Where a lens's picture lies in the image."""

import functools
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.camera.lens import Lens, valid_pixels

_METER_STEPS = 48


class Field(NamedTuple):
    spans: Ints
    """(height, 2): each row's first pixel within the lens, and the one after its last."""
    centre: tuple[np.float32, np.float32]
    per_radius: np.float32
    """One over the distance from the centre to the farthest pixel."""
    metered: Ints
    """(2, steps, steps): the rows and columns of a grid of pixels over the whole image."""
    metered_radii: Floats
    """(steps, steps): their distances from the centre, where 1 is the rim; infinite outside the lens."""


@functools.lru_cache(maxsize=2)
def field_of(lens: Lens) -> Field:
    valid = valid_pixels(lens)
    filled = np.asarray(valid.any(axis=1))
    spans = np.column_stack([valid.argmax(axis=1), lens.width - valid[:, ::-1].argmax(axis=1)]) * filled[:, None]
    x, y = lens.principal_point
    radius = np.hypot(spans[filled] - x, np.flatnonzero(filled)[:, None] + 0.5 - y).max()
    steps = (np.arange(_METER_STEPS) + 0.5) / _METER_STEPS
    rows, columns = metered = np.array(np.meshgrid(steps * lens.height, steps * lens.width, indexing="ij"), int)
    radii = np.where(valid[rows, columns], np.hypot(columns + 0.5 - x, rows + 0.5 - y) / radius, np.inf)
    return Field(spans, (np.float32(x), np.float32(y)), np.float32(1 / radius), metered, radii.astype(np.float32))
