"""Fridges, copiers and vending machines."""

from dataclasses import replace

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.casework import FRONTS, mark_stations, mark_top, open_case
from theodore_gen.rooms.furniture.contents import Shelf, fill_with_goods
from theodore_gen.rooms.furniture.kit import BLACK, BLACK_GLASS, CHROME, DARK_GREY, GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import GAP, around, block, divide, ends, front_face, top_face
from theodore_gen.scene.material import Material

DOOR = 0.06


def _fridge_body(
    kit: Kit, widths: Point2, heights: Point2, shell: Material, radius: float = 0.008
) -> tuple[Point2, float, float]:
    """Returns the x span, the y at which the doors start, and the height."""
    width, (rear, fore), height = kit.width(*widths), ends(kit.depth(0.62, 0.7)), kit.between(*heights)
    face = fore - DOOR - 0.035
    kit.add(block(width, (rear, face - 0.012), (0, height), shell, radius))
    kit.add(block(width - 0.03, (face - 0.02, face + 0.01), (0.01, height - 0.015), DARK_GREY))
    mark_top(
        kit, width - 2 * radius, (rear + radius, face - 0.012 - radius), height, headroom=0.3 if height > 1.5 else 1.0
    )
    mark_stations(kit, 0.5, face + DOOR, (0.5, height), distance=0.45)
    return ends(width), face, height


def _fridge_door(
    kit: Kit, x: Point2, y: float, z: Point2, shell: Material, handle_x: float, radius: float = 0.012
) -> None:
    kit.add(block(x, (y, y + DOOR), z, shell, radius))
    length = min(0.45, 0.5 * (z[1] - z[0]))
    level = min(max(1.05, z[0] + 0.06 + length / 2), z[1] - 0.06 - length / 2)
    kit.add(block(around(handle_x, 0.022), (y + DOOR, y + DOOR + 0.035), around(level, length), GREY))


def _shell(kit: Kit) -> Material:
    return kit.pick(WHITE, WHITE, WHITE, CHROME, GREY, DARK_GREY)


def fridge_freezer(kit: Kit) -> None:
    shell = _shell(kit)
    x, face, height = _fridge_body(kit, (0.55, 0.7), (1.45, 2.0), shell)
    split, handle = height * kit.pick(0.38, 0.72), kit.pick(x[0] + 0.05, x[1] - 0.05)
    for z in ((0.05, split - 0.007), (split + 0.007, height)):
        _fridge_door(kit, x, face, z, shell, handle)
    for across in divide((x[0] + 0.1, x[1] - 0.1), 3, 0.02):
        if kit.chance(0.3):
            note = around(kit.between(split + 0.12, height - 0.12), 0.15)
            kit.add(front_face(across, face + DOOR + GAP, note, kit.fresh(page=1, picture=1), fit_texture=True))


def side_by_side_fridge(kit: Kit) -> None:
    shell = _shell(kit)
    x, face, height = _fridge_body(kit, (0.82, 0.92), (1.72, 1.82), shell)
    split = 0.12 * x[1]
    _fridge_door(kit, (x[0], split - 0.005), face, (0.05, height), shell, split - 0.04)
    _fridge_door(kit, (split + 0.005, x[1]), face, (0.05, height), shell, split + 0.04)
    kit.add(front_face((split + 0.09, x[1] - 0.05), face + DOOR + GAP, (0.95, 1.3), BLACK))


def retro_fridge(kit: Kit) -> None:
    shell = kit.fresh(plastic=1)
    x, face, height = _fridge_body(kit, (0.56, 0.62), (1.25, 1.55), shell, radius=0.04)
    _fridge_door(kit, x, face, (0.06, height), shell, x[0] + 0.07, radius=0.029)


def table_fridge(kit: Kit) -> None:
    shell = _shell(kit)
    x, face, height = _fridge_body(kit, (0.5, 0.6), (0.82, 0.88), shell)
    _fridge_door(kit, x, face, (0.05, height), shell, x[1] - 0.05)


def _lit_shelves(kit: Kit, x: Point2, y: Point2, z: Point2, shell: Material) -> None:
    cells = open_case(kit, x, y, z, shell, round((z[1] - z[0]) / 0.3))
    fill_with_goods(kit, [Shelf(bay, (max(y[0], y[1] - 0.4), y[1]), tier) for bay, tier in cells])


def _header(kit: Kit, x: Point2, y: Point2, z: Point2, shell: Material) -> None:
    sign = replace(kit.fresh(label=1), emission=0.5)
    kit.add(
        block(x, y, z, shell),
        front_face((x[0] + 0.03, x[1] - 0.03), y[1] + GAP, (z[0] + 0.025, z[1] - 0.025), sign, True),
    )


def drinks_cooler(kit: Kit) -> None:
    """Upright, behind framed doors whose panes are too clear to draw."""
    width, (rear, fore), height = kit.width(0.65, 1.4), ends(kit.depth(0.62, 0.74)), kit.between(1.85, 2.02)
    shell, face, z = kit.pick(WHITE, BLACK, kit.fresh(plastic=1)), fore - FRONTS, (0.26, height - 0.22)
    kit.add(block(width, (rear, fore - 0.01), (0, z[0]), shell))
    _header(kit, ends(width), (rear, fore - 0.01), (z[1], height), shell)
    _lit_shelves(kit, ends(width), (rear, face), z, shell)
    for left, right in divide(width - 0.006, max(1, round(width / 0.65))):
        kit.add(
            *(block(edge, (face, face + 0.025), z, DARK_GREY) for edge in ((left, left + 0.04), (right - 0.04, right)))
        )
        kit.add(block(around(right - 0.02, 0.018), (face + 0.025, fore), (0.9, 1.3), CHROME))
    mark_stations(kit, width, fore, (0.4, z[1]), distance=0.45)


def open_chiller(kit: Kit) -> None:
    width, (rear, fore), height = kit.width(1.2, 2.2), ends(kit.depth(0.72, 0.86)), kit.between(1.85, 2.02)
    shell, well = kit.pick(WHITE, WHITE, GREY, DARK_GREY), 0.42
    kit.add(block(width, (rear, fore), (0, well), shell))
    _header(kit, ends(width), (rear, fore - 0.12), (height - 0.16, height), shell)
    _lit_shelves(kit, ends(width), (rear, fore - 0.24), (well, height - 0.16), shell)
    fill_with_goods(kit, [Shelf(ends(width - 0.06), (fore - 0.25, fore), (well, well + 0.16))])
    mark_stations(kit, width, fore, (well, height - 0.2))


def chest_freezer(kit: Kit) -> None:
    width, depth, height = kit.width(1.2, 2.0), kit.depth(0.66, 0.85), kit.between(0.8, 0.88)
    kit.add(block(width, depth, (0, height), WHITE, 0.02))
    kit.add(block(width - 0.05, depth - 0.05, (height, height + 0.012), kit.pick(GREY, kit.matching(plastic=1))))
    for lid in divide(width - 0.1, max(2, round(width / 0.6)), 0.035):
        kit.add(top_face(lid, depth - 0.14, height + 0.012 + GAP, kit.fresh(goods=1)))
    mark_stations(kit, width, depth / 2, (height - 0.1, height + 0.1))


def _vending_cabinet(kit: Kit, widths: Point2) -> tuple[Point2, Point2, float, Material]:
    x, y = ends(kit.width(*widths)), ends(kit.depth(0.7, 0.85) - 0.01)
    mark_stations(kit, 0.5, y[1], (0.5, 1.4), distance=0.45)
    return x, y, kit.between(1.75, 1.88), kit.pick(BLACK, DARK_GREY, WHITE, kit.fresh(plastic=1))


def snack_machine(kit: Kit) -> None:
    x, y, height, shell = _vending_cabinet(kit, (0.8, 1.0))
    window = x[0] + 0.22, x[1]
    kit.add(block((x[0], window[0]), y, (0, height), shell), block(window, y, (0, 0.5), shell))
    _lit_shelves(kit, window, y, (0.5, height), shell)
    kit.add(front_face((window[0] + 0.05, window[1] - 0.05), y[1] + GAP, (0.18, 0.38), BLACK_GLASS))
    kit.add(block((x[0] + 0.04, window[0] - 0.04), (y[1], y[1] + 0.01), (0.95, 1.45), GREY))


def coffee_machine(kit: Kit) -> None:
    x, y, height, shell = _vending_cabinet(kit, (0.6, 0.75))
    kit.add(block(x, y, (0, height - 0.65), shell))
    _header(kit, x, y, (height - 0.65, height), shell)
    kit.add(block(0.22, (y[1], y[1] + 0.01), (0.72, 0.98), BLACK_GLASS))


def _copier(kit: Kit, stand: Material) -> None:
    width, depth, height = kit.between(0.56, 0.66), kit.between(0.56, 0.66), kit.between(1.05, 1.18)
    trim, fore = kit.pick(DARK_GREY, GREY), depth / 2
    kit.add(block(width - 0.02, depth - 0.02, (0, height - 0.12), trim))
    kit.add(*(block(width, depth, z, stand) for z in divide((0.05, 0.55), 3, 0.014)))
    kit.add(
        block(width, depth, (0.555, height - 0.33), WHITE), block(width, depth, (height - 0.19, height - 0.1), WHITE)
    )
    kit.add(block(width - 0.03, (0.02 - fore, fore - 0.12), (height - 0.1, height - 0.06), trim, 0.01))
    kit.add(block((0.1, width / 2 - 0.02), (0.04 - fore, fore - 0.14), (height - 0.07, height + 0.02), WHITE, 0.02))
    kit.add(block((-0.3, 0), 0.26, (0, 0.012), WHITE).rolled(0.2).moved(0.11, -0.05, height - 0.04))
    panel = block(0.28, 0.14, (0, 0.025), trim), top_face(0.18, 0.1, 0.025 + GAP, kit.fresh(screen=1), True)
    kit.add(*(part.pitched(-0.35).moved(-0.08, fore - 0.03, height - 0.09) for part in panel))
    mark_stations(kit, width, fore, (height - 0.25, height), "work")
    if kit.chance(0.6):
        kit.add(block((0, 0.24), 0.3, (0, 0.012), trim).rolled(-0.3).moved(width / 2 - 0.02, 0, height - 0.45))


def floor_copier(kit: Kit) -> None:
    _copier(kit, WHITE)


def copier_on_cupboard(kit: Kit) -> None:
    _copier(kit, kit.pick(DARK_GREY, kit.board()))
