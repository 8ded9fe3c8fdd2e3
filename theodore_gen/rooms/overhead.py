"""What hangs from a ceiling besides lamps. A camera up there sees it large, and sees people behind it."""

import math
from collections.abc import Callable

import numpy as np

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.electronics import casing
from theodore_gen.rooms.clutter.forms import DARK, GAP, egg, upright_card
from theodore_gen.rooms.clutter.plants import small_plant
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import HEADROOM
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box, cylinder, rounded_box, tube

_LEAST_DROP, _MOST_DROP = 0.4, 1.3
_TRIES = 4


def _string(length: float, x: float = 0.0) -> Mesh:
    return cylinder(0.004, length, DARK, (x, 0, -length), sides=3)


def _sign(rng: Rng, finishes: Finishes, drop: float) -> list[Mesh]:
    width, height = rng.uniform(0.4, 1.1), min(rng.uniform(0.22, 0.6), 0.8 * drop)
    face = upright_card(width, height, finishes.draw(pick(rng, ("advert", "poster", "label"))), (0, 0.005 + GAP, -drop))
    strings = [_string(drop - height, side * 0.4 * width) for side in (-1, 1)]
    return [box((width, 0.01, height), casing(rng, finishes), (0, 0, -drop)), face, face.turned(math.pi), *strings]


def _cables(rng: Rng, finishes: Finishes, drop: float) -> list[Mesh]:
    """They sag between two points of the ceiling."""
    along, span = np.linspace(-1, 1, 8), rng.uniform(0.6, 2.4)
    cables = []
    for _ in range(rng.integers(1, 4)):
        sag = (1 - along**2) * (drop - 0.06) * rng.uniform(0.7, 1.0)
        path = np.column_stack([along * span / 2, rng.normal(0, 0.02, len(along)), -0.03 - sag])
        cables.append(tube(path, rng.uniform(0.006, 0.022), finishes.draw("plastic"), sides=4))
    return cables


def _mobile(rng: Rng, finishes: Finishes, drop: float) -> list[Mesh]:
    """Balls, leaves or rings on strings."""
    material, build, parts = finishes.draw(pick(rng, ("paper", "metal", "plastic", "print"))), rng.random(), []
    for place in range(rng.integers(4, 10)):
        size = rng.uniform(0.09, 0.22)
        if build < 0.4:
            angles = np.linspace(0, math.tau, 9)
            shape = tube(np.column_stack([np.cos(angles), 0 * angles, np.sin(angles)]) * size / 2, 0.01, material, 3)
        else:
            shape = egg((size, size if build < 0.7 else 0.01, size), material)
        length = rng.uniform(0.4, 1.0) * (drop - size - 0.01)
        hung = merge([_string(length), shape.pitched(rng.uniform(-1, 1)).moved(z=-length - size / 2)])
        parts.append(hung.turned(rng.uniform(0, math.pi)).moved(x=0.11 * math.sqrt(place)).turned(2.4 * place))
    return parts


def _plant(rng: Rng, finishes: Finishes, drop: float) -> list[Mesh]:
    plant = merge(part for part in small_plant(rng, finishes) if isinstance(part, Mesh))
    size = min(rng.uniform(1.2, 2.0), 0.9 * drop / plant.bounds()[1][2])
    return [plant.scaled(size, size, size).moved(z=-drop), _string(drop - 0.05)]


def _projector(rng: Rng, finishes: Finishes, drop: float) -> list[Mesh]:
    """Or a loudspeaker, on a pole."""
    shell = casing(rng, finishes)
    size = (rng.uniform(0.28, 0.42), 0.28, 0.11) if chance(rng, 0.6) else (0.2, 0.2, rng.uniform(0.22, 0.32))
    return [rounded_box(size, 0.025, shell, (0, 0, -drop)), cylinder(0.02, drop - 0.05, shell, (0, 0, 0.05 - drop), 6)]


OVERHEAD: dict[str, Callable[[Rng, Finishes, float], list[Mesh]]] = {
    "sign": _sign,
    "cables": _cables,
    "mobile": _mobile,
    "plant": _plant,
    "projector": _projector,
}
"""Each has its top at z = 0, and reaches down by at most the given drop."""


def hang_overhead(room: Furnisher, kind: str) -> None:
    """Anywhere above people's heads, if the ceiling is high enough."""
    level = room.plan.height - 0.002
    most = min(level - HEADROOM - 0.08, _MOST_DROP)
    if most < _LEAST_DROP:
        return
    mesh = merge(OVERHEAD[kind](room.rng, room.stock.finishes, room.between(_LEAST_DROP, most)))
    piece = Piece("plant" if kind == "plant" else "decoration", f"hanging {kind}", mesh)
    low_x, low_y, high_x, high_y = room.plan.bounds
    for _ in range(_TRIES):
        position = room.between(low_x, high_x), room.between(low_y, high_y), level
        if room.put(piece, Placement(position, room.plan.yaw + pick(room.rng, (0, math.pi / 2))), askew=0.2):
            return
