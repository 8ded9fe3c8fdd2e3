"""Where one can sit and lie on a mesh that stands on z = 0 and faces +y."""

import itertools
import math

import numpy as np
from scipy.ndimage import grey_closing

from theodore_gen.arrays import Floats
from theodore_gen.assets.models.relief import CELL, Patch, Relief, commonest_height, largest_patch, runs
from theodore_gen.scene.anchors import Berth, Placement, Seat

SEAT_HEIGHTS = (0.29, 0.88)
_SEAT_PITCH, _DEEPEST = 0.56, 0.62
_HEAD_ROOM, _ABOVE_A_SLEEPER = 1.6, 1.25


def closed_top(relief: Relief, below: float = _HEAD_ROOM) -> Floats:
    """Without the gaps between slats and cushions."""
    return grey_closing(relief.top(below), size=3, mode="nearest")


def seat_level(top: Floats) -> float | None:
    """A sofa's broad arms and back may cover more than its seat does, so a fair area in the middle goes first."""
    level = commonest_height(top, *SEAT_HEIGHTS)
    x, y = (size // 4 for size in top.shape)
    inner = top[x : len(top) - x, y : top.shape[1] - y]
    middle = commonest_height(inner, *SEAT_HEIGHTS)
    return middle if middle and (np.abs(inner - middle) < 0.05).mean() > 0.3 else level


def find_seats(relief: Relief, with_berth: bool = False) -> list[Placement]:
    top = closed_top(relief)
    if (level := seat_level(top)) is None:
        return []
    sitting = np.abs(top - level) < 0.075
    stretches = runs(sitting.sum(axis=1) * CELL >= 0.16)
    anchors: list[Placement] = []
    for left, right in sorted(stretch for stretch in stretches if (stretch[1] - stretch[0]) * CELL >= 0.22):
        count = max(1, int((right - left) * CELL / _SEAT_PITCH))
        cuts = np.linspace(left, right, count + 1).round().astype(int).tolist()
        found = (_seat(relief, top, level, start, end, count == 1) for start, end in itertools.pairwise(cuts))
        anchors += [seat for seat in found if seat]
    patch = largest_patch((top > level - 0.08) & (top < level + 0.1))
    if with_berth and patch.width >= 1.45 and patch.depth >= 0.42:
        position = (*relief.middle(patch), float(np.median(top[patch.cells])))
        anchors.append(Berth(position, -math.pi / 2, width=patch.depth, length=patch.width))
    return anchors


def _seat(relief: Relief, top: Floats, level: float, left: int, right: int, alone: bool) -> Seat | None:
    middle, half = (left + right) // 2, min(5, (right - left) // 4)
    strip = top[middle - half : middle + half + 1]
    profile = np.median(strip, axis=0)
    for back, front in runs(np.abs(profile - level) < 0.075)[:1]:
        depth = (front - back) * CELL
        # Knees must be able to bend over the front edge.
        if depth < 0.2 or (profile[front:] > level + 0.1).any() or (profile[front + 6 :] > 0.25).any():
            return None
        patch = Patch(left, right, max(back, front - round(_DEEPEST / CELL)), front)
        x, y = relief.middle(patch)
        z = float(np.median(profile[patch.back : front]))
        rise = float(strip[:, : back + 1].max()) - z
        back_height = rise if rise > 0.12 and depth < _DEEPEST + 0.12 else 0.0
        if depth > 0.95 and rise > 0.12:
            return None
        beside = slice((patch.back + front) // 2 - 2, (patch.back + front) // 2 + 3)
        arms = min(
            side[:, beside].max(initial=0) for side in (top[max(0, left - 9) : left + 2], top[right - 2 : right + 9])
        )
        return Seat(
            (x, y, z),
            width=min(patch.width, 0.7),
            depth=patch.depth,
            back_height=back_height,
            recline=_recline(relief, x, y, z, back_height),
            arm_height=float(arms - z) if alone and 0.1 < arms - z < 0.4 else 0.0,
        )
    return None


def _recline(relief: Relief, x: float, y: float, z: float, back_height: float) -> float:
    """From the backrest's face at the small of the back and at the shoulders."""
    xs, ys, zs = relief.points
    heights = 0.3 * min(back_height, 0.55), 0.85 * min(back_height, 0.55)
    behind = (np.abs(xs - x) < 0.12) & (ys < y)
    lower, upper = (ys[behind & (np.abs(zs - z - height) < 0.03)] for height in heights)
    if not (back_height and len(lower) and len(upper)):
        return 0.1 if back_height else 0.0
    return min(0.55, max(0.0, math.atan2(lower.max() - upper.max(), heights[1] - heights[0])))


def find_berths(relief: Relief) -> list[Placement]:
    """With a seat on each long side that has no rail. A lifting pole may hang over it, but not another bunk."""
    top = closed_top(relief, _ABOVE_A_SLEEPER)
    if (level := commonest_height(top, 0.1, 1.05, spread=0.05)) is None:
        return []
    patch = largest_patch((top > level - 0.14) & (top < level + 0.27))
    if patch.width < 0.6 or patch.depth < 1.6 or (relief.top(_HEAD_ROOM)[patch.cells] > _ABOVE_A_SLEEPER).mean() > 0.15:
        return []
    (x, y), z, count = relief.middle(patch), float(np.median(top[patch.cells])), 1 + (patch.width >= 1.35)
    width = patch.width / count
    anchors: list[Placement] = [
        Berth((x + (place - (count - 1) / 2) * width, y, z), width=width, length=min(patch.depth, 2.1))
        for place in range(count)
    ]
    middle = (patch.back + patch.front) // 2 + 7
    across = top[:, middle - 15 : middle + 15].max(axis=1)
    for side, edge in ((1, across[patch.right - 20 :]), (-1, across[: patch.left + 20])):
        if 0.35 < z < 0.72 and edge.max() < z + 0.08 and (edge > 0.2).sum() <= 28:
            anchors.append(
                Seat((x + side * (patch.width / 2 - 0.2), y + 0.15, z), -side * math.pi / 2, width=0.6, depth=0.4)
            )
    return anchors
