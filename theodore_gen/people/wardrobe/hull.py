"""The shape that cloth takes round a trunk: convex in every level cut, and hanging from whatever sticks out."""

import numpy as np

from theodore_gen.arrays import Floats

_SIDES = 24
_ANGLES = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
_OUTWARDS = np.array([np.sin(_ANGLES), np.cos(_ANGLES)], np.float32)
_LEVELS = 14
_SLOPE_ABOVE = 0.9


def hull_radii(support: Floats, directions: Floats, heights: Floats, taper: float) -> Floats:
    """How far from the z axis cloth hung over the points `support` (n, 3) lies.

    It is measured along level unit `directions` (k, 2) at `heights` (k,). Below a bulge the cloth draws in by `taper`
    metres a metre.
    """
    levels = np.linspace(heights.min(), heights.max() + 1e-4, _LEVELS, dtype=np.float32)
    above = support[:, 2] - levels[:, None]
    give = np.maximum(np.float32(taper) * above, np.float32(-_SLOPE_ABOVE) * above)
    extents = (np.einsum("nx,xs->sn", support[:, :2], _OUTWARDS) - give[:, None]).max(axis=2)
    place = (heights - levels[0]) / (levels[1] - levels[0])
    below = np.minimum(place.astype(int), _LEVELS - 2)
    walls = extents[below] + (place - below).astype(np.float32)[:, None] * (extents[below + 1] - extents[below])
    return (np.maximum(walls, 0) / np.maximum(np.einsum("kx,xs->ks", directions, _OUTWARDS), 1e-3)).min(axis=1)
