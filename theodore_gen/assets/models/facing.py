"""Which way a model faces. Files are meant to agree on that, and many do not."""

import math
from collections.abc import Callable

import numpy as np
import shapely

from theodore_gen.assets.models.anchors import SEATING
from theodore_gen.assets.models.relief import Relief
from theodore_gen.assets.models.seats import closed_top, seat_level
from theodore_gen.assets.models.tops import find_desks
from theodore_gen.assets.models.views import view
from theodore_gen.scene.mesh import Mesh

_BENEFIT_OF_DOUBT = 0.25
"""What the way that it already faces scores in addition. A clear sign of a front scores about 1."""


def find_yaw(mesh: Mesh, use: str) -> float:
    """The turn that makes a mesh on z = 0 face +y. `use` is as for `find_anchors`."""
    if use not in _SIGNS:
        return 0.0
    squaring = _squaring_turn(mesh)
    mesh = mesh.turned(squaring)
    relief, scores = Relief.of(mesh), []
    for turns in range(4):
        scores.append(_SIGNS[use](mesh.turned(turns * math.pi / 2), relief) + _BENEFIT_OF_DOUBT * (turns == 0))
        relief = relief.quarter_turned()
    return squaring + int(np.argmax(scores)) * math.pi / 2


def _squaring_turn(mesh: Mesh) -> float:
    """Of a model that was saved at an angle."""
    outline = shapely.LineString(mesh.positions[:, :2]).convex_hull
    tightest = shapely.oriented_envelope(outline)
    if not 0 < tightest.area < 0.86 * outline.envelope.area:
        return 0.0
    x, y = np.diff(shapely.get_coordinates(tightest)[:2], axis=0)[0]
    return -((math.atan2(y, x) + math.pi / 4) % (math.pi / 2) - math.pi / 4)


def _breadth(relief: Relief) -> float:
    """From -1 for a piece that is twice as deep as wide to 1 for the reverse."""
    return float(np.clip(math.log2(relief.shape[0] / relief.shape[1]), -1, 1))


def _backrest(mesh: Mesh, relief: Relief) -> float:
    """What rises above the seat lies behind it."""
    top = closed_top(relief)
    level = seat_level(top) or 0.0
    rise, seat = np.maximum(top - level - 0.1, 0), np.abs(top - level) < 0.075
    long = max(relief.shape) > 60
    if rise.sum() < 0.5 or not seat.any():
        return _breadth(relief) * long
    rows = np.arange(top.shape[1])
    lead = np.average(rows, weights=seat.sum(axis=0)) - np.average(rows, weights=rise.sum(axis=0))
    return 3 * float(lead) / top.shape[1] + 0.3 * _breadth(relief) * long


def _headboard(mesh: Mesh, relief: Relief) -> float:
    """A bed is long, and higher at its head."""
    profile = np.quantile(relief.top(), 0.7, axis=0)
    end = max(1, len(profile) // 4)
    head, foot = profile[:end], profile[-end:]
    return -8 * _breadth(relief) + float(np.clip(4 * (head.max() - foot.max() + head.mean() - foot.mean()), -1, 1))


def _knee_room(mesh: Mesh, relief: Relief) -> float:
    return 2 * _breadth(relief) + bool(find_desks(relief, all_round=False)) + 0.5 * _detail(mesh, relief)


def _detail(mesh: Mesh, relief: Relief) -> float:
    """A front has handles, gaps and shelves, where a back is plain."""

    def edges(azimuth: float) -> float:
        shown = view(mesh, azimuth, 0.0, 128)
        inside = shown.ids >= 0
        depth, paint = np.where(inside, shown.nearness, 0), mesh.material_ids[shown.ids]
        steps = sum(
            (((np.abs(np.diff(z, axis=0)) > 0.3) | (m[1:] != m[:-1])) & seen[1:] & seen[:-1]).sum()
            for z, m, seen in ((depth, paint, inside), (depth.T, paint.T, inside.T))
        )
        return steps / max(1, inside.sum()) + 0.004

    front, back = edges(0.0), edges(math.pi)
    return (front - back) / (front + back) + 0.5 * _breadth(relief)


def _screen(mesh: Mesh, relief: Relief) -> float:
    """A screen is broad, and it is the flat side; but backs are often modelled flat too, so that counts for little."""

    def flatness(azimuth: float) -> float:
        shown = view(mesh, azimuth, 0.0, 128)
        depths = shown.nearness[shown.ids >= 0]
        return float((np.abs(depths - np.median(depths)) < 0.3).mean()) if len(depths) else 0.0

    return 2 * _breadth(relief) + 0.3 * (flatness(0.0) - flatness(math.pi))


_SIGNS: dict[str, Callable[[Mesh, Relief], float]] = {
    **dict.fromkeys(SEATING, _backrest),
    "bed": _headboard,
    "table": lambda mesh, relief: 4 * _breadth(relief),
    "desk": _knee_room,
    "furniture": _detail,
    "fridge": lambda mesh, relief: 0.2 * _detail(mesh, relief),  # Its back may have coils.
    "tv": _screen,
}
