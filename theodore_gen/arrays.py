"""Names for array types. Docstrings give shapes and units."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Point2 = tuple[float, float]
Point3 = tuple[float, float, float]
