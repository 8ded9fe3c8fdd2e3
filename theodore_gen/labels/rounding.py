"""How finely labels are stored."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

PIXELS = 2
METRES = 3
RADIANS = 4
FRACTION = 4
# The camera's pose is finer than the points, so that it adds nothing to their error when they are projected again.
CAMERA = 7


def rounded(values: ArrayLike, decimals: int) -> Any:
    """Nested lists of floats. Adding 0 turns -0.0 into 0.0."""
    return (np.asarray(values, float).round(decimals) + 0.0).tolist()
