"""Doors. Each is built in the frame of its threshold, facing into the room."""

from collections.abc import Callable
from dataclasses import dataclass

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box

HEIGHTS = (2.0, 2.12)
CASING = 0.07
LEAF_THICKNESS = 0.04
WALL_THICKNESS = 0.14


@dataclass(frozen=True)
class DoorStyle:
    """What the doors of a room share."""

    build: Callable[["DoorStyle", float], list[Mesh]]
    height: float
    leaf: Material
    casing: Material
    metal: Material
    glass: Material


def _inlay(material: Material, across: tuple[float, float], heights: tuple[float, float], proud: float) -> Mesh:
    """A plate that shows on both faces of a leaf."""
    size = (across[1] - across[0], LEAF_THICKNESS + 2 * proud, heights[1] - heights[0])
    return box(size, material, (sum(across) / 2, 0, heights[0]))


def _flush(style: DoorStyle, width: float) -> list[Mesh]:
    return []


def _panelled(style: DoorStyle, width: float) -> list[Mesh]:
    columns = ((0.1, width / 2 - 0.04), (width / 2 + 0.04, width - 0.1))
    rows = ((0.2, 0.85), (1.12, style.height - 0.15))
    return [_inlay(style.casing, column, row, 0.008) for column in columns for row in rows]


def _vision_panel(style: DoorStyle, width: float) -> list[Mesh]:
    window = _inlay(style.glass, (width - 0.42, width - 0.2), (1.1, style.height - 0.25), 0.003)
    return [window, _inlay(style.metal, (0.03, width - 0.03), (0.03, 0.28), 0.003)]


def _glazed(style: DoorStyle, width: float) -> list[Mesh]:
    rows = ((0.22, 0.92), (1.12, style.height - 0.14))
    return [_inlay(style.glass, (0.11, width - 0.11), row, 0.003) for row in rows]


def _with_sign(style: DoorStyle, width: float) -> list[Mesh]:
    sign = _inlay(plain((0.8, 0.8, 0.78)), (width / 2 - 0.11, width / 2 + 0.11), (1.35, 1.65), 0.003)
    return [sign, _inlay(style.metal, (0.06, width - 0.2), (0.93, 0.98), 0.02)]


_HOME_BUILDS = (_flush, _panelled, _panelled, _glazed)
_PUBLIC_BUILDS = (_flush, _vision_panel, _vision_panel, _glazed, _with_sign)


def draw_door_style(rng: Rng, finishes: Finishes, home: bool) -> DoorStyle:
    leaf = finishes.draw(pick(rng, ("wood", "wood", "paint", "laminate")))
    return DoorStyle(
        pick(rng, _HOME_BUILDS if home else _PUBLIC_BUILDS),
        rng.uniform(*HEIGHTS),
        leaf,
        leaf if chance(rng, 0.4) else finishes.draw("paint"),
        finishes.shared("metal"),
        finishes.draw("glass"),
    )


def casing(style: DoorStyle, width: float) -> list[Mesh]:
    """It covers the edges of the hole in the wall."""
    posts = [
        box((CASING, 0.03, style.height - 0.01), style.casing, (x * (width + CASING - 0.02) / 2, 0.01, 0))
        for x in (-1, 1)
    ]
    return [*posts, box((width + 2 * CASING - 0.02, 0.03, CASING), style.casing, (0, 0.01, style.height - 0.01))]


def leaf(style: DoorStyle, width: float, hinge: Placement) -> Mesh:
    """It runs from the hinge along that frame's x."""
    slab = box((width, LEAF_THICKNESS, style.height - 0.02), style.leaf, (width / 2, 0, 0.008))
    handle = _inlay(style.metal, (width - 0.18, width - 0.06), (1.02, 1.045), 0.03)
    return merge([slab, handle, *style.build(style, width)]).turned(hinge.yaw).moved(*hinge.position)
