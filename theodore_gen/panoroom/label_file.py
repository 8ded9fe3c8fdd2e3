"""Reads `label_cor` files, as HorizonNet writes them and as PanoContext's labels come."""

from pathlib import Path

import numpy as np
import shapely

from theodore_gen.arrays import Floats
from theodore_gen.errors import TheodoreError
from theodore_gen.labels.layout import SIZE, Layout

MOST_BYTES = 1 << 15
_MOST_LEAN = 64
"""Pixels between the x of a corner's two points."""
_FORM = f"Give each corner two lines `x y`, for ceiling and floor, in the pixels of a {SIZE[0]} x {SIZE[1]} panorama."


def read_label(path: Path) -> Layout:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        if len(data) > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 1024} kB")
        return parse_label(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise TheodoreError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise TheodoreError(f"{path} is not a room's layout: {error}. {_FORM}") from None


def parse_label(text: str) -> Layout:
    """Ceiling and floor may come in either order, and a pair may straddle the seam. The floor's x is the corner's."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    points = np.array([_point(*line) for line in lines]).reshape(-1, 2)
    horizon = (SIZE[1] - 1) / 2
    ceiling, floor = points[points[:, 1] < horizon], points[points[:, 1] > horizon]
    if len(floor) < 3 or not len(ceiling) == len(floor) == len(points) / 2:
        raise ValueError(f"of its {len(points)} points, {len(ceiling)} lie above the horizon and {len(floor)} below")
    ceiling = min((np.roll(ceiling, shift, axis=0) for shift in (0, 1, -1)), key=lambda top: _lean(top, floor).sum())
    if (lean := _lean(ceiling, floor)).max() > _MOST_LEAN:
        raise ValueError(f"the floor's corner at x = {floor[lean.argmax(), 0]:g} has no point above it")
    layout = Layout.of_pixels(floor[:, 0], ceiling[:, 1], floor[:, 1])
    if not shapely.make_valid(shapely.Polygon(layout.floor)).contains(shapely.Point(0, 0)):
        raise ValueError("its corners do not go round the camera")
    return layout


def _point(number: int, line: str) -> tuple[float, float]:
    try:
        x, y = map(float, line.replace(",", " ").split())
    except ValueError:
        raise ValueError(f"line {number} is {line[:40]!r}") from None
    if not (-1 <= x <= SIZE[0] and -0.5 < y < SIZE[1] - 0.5):
        raise ValueError(f"the point in line {number} lies outside the picture")
    return x, y


def _lean(ceiling: Floats, floor: Floats) -> Floats:
    return np.abs((ceiling[:, 0] - floor[:, 0] + SIZE[0] / 2) % SIZE[0] - SIZE[0] / 2)
