"""A person's head as a globe to build on. Angles are degrees, as in `Pattern.azimuth` and `Pattern.polar`."""

from collections.abc import Mapping

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people.body.model import Body
from theodore_gen.people.wardrobe.pattern import HEAD_COLUMNS, HEAD_ROWS, HEAD_STEP, Pattern, head_centre
from theodore_gen.people.wardrobe.rays import blend
from theodore_gen.scene.mesh import unit_rows

Outline = Mapping[int, float]
"""A line round the head, the same left and right: polar angles by azimuth."""
AROUND = np.array(
    [-180, -160, -140, -120, -104, -86, -70, -54, -38, -19, 0, 19, 38, 54, 70, 86, 104, 120, 140, 160, 180.0]
)
"""The azimuths of the columns of hair and hats."""
_CROWN_ABOVE_EYES = 0.106


class Head:
    def __init__(self, body: Body, pattern: Pattern) -> None:
        self.centre = head_centre(body)
        self.scale = float(body.landmarks["crown"][2] - body.landmarks["left_eye"][2]) / _CROWN_ABOVE_EYES
        self._surface = blend(body.positions, pattern.head_vertices, pattern.head_shares)

    def at(self, azimuth: Floats | float, polar: Floats | float, lift: Floats | float = 0.0) -> Floats:
        """Points (..., 3) `lift` metres above the skin."""
        column, across = np.divmod((np.asarray(azimuth) + 180) % 360 / HEAD_STEP, 1)
        row, down = np.divmod(np.minimum(np.asarray(polar) / HEAD_STEP, HEAD_ROWS - 1.001), 1)
        first = (row * HEAD_COLUMNS + column).astype(int)
        a, b, c, d = (self._surface[first + step] for step in (0, 1, HEAD_COLUMNS, HEAD_COLUMNS + 1))
        upper, lower = a + (b - a) * across[..., None], c + (d - c) * across[..., None]
        points = upper + (lower - upper) * down[..., None]
        return points + unit_rows(points - self.centre) * np.asarray(lift)[..., None]


def along(outline: Outline, azimuth: Floats) -> Floats:
    """An outline's values at these azimuths."""
    return np.interp(np.abs((azimuth + 180) % 360 - 180), list(outline), list(outline.values()))
