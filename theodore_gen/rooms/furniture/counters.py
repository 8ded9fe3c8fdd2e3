"""Counters, screens and stands of offices, shops and halls. Visitors stand at +y, staff at -y."""

import math

from theodore_gen.rooms.furniture.casework import mark_stations, mark_top
from theodore_gen.rooms.furniture.contents import Shelf, fill_with_goods
from theodore_gen.rooms.furniture.kit import BLACK, CHROME, DARK_GREY, GREY, RUBBER, Kit
from theodore_gen.rooms.furniture.members import GAP, around, block, divide, ends, middles, rod
from theodore_gen.rooms.furniture.seat_parts import trumpet_base
from theodore_gen.scene.anchors import Desk
from theodore_gen.scene.material import Material


def _serve_across(kit: Kit, width: float, depth: float, visitors_level: float, staff_level: float) -> None:
    mark_stations(kit, width, depth / 2, (visitors_level, visitors_level + 0.15), "work", distance=0.28)
    with kit.at(yaw=math.pi):
        mark_stations(kit, min(width, 1.0), depth / 2, (staff_level, staff_level + 0.15), "work", distance=0.28)


def reception_desk(kit: Kit) -> None:
    """A desk behind a high front with a ledge."""
    width, depth, ledge = kit.width(1.6, 2.8), kit.depth(0.78, 0.92), kit.between(1.05, 1.15)
    (rear, fore), front, board = ends(depth), kit.pick(kit.board(), kit.matching(paint=1, stone=1)), kit.board()
    kit.add(block(width - 0.02, (fore - 0.12, fore - 0.04), (0, ledge - 0.035), front))
    kit.pair(
        block((width / 2 - 0.05, width / 2 - 0.01), (rear, fore - 0.12), (0, kit.pick(0.76, ledge - 0.035)), front)
    )
    kit.add(block(width, (fore - 0.28, fore), (ledge - 0.035, ledge), board))
    kit.add(block(width - 0.1, (rear + 0.004, fore - 0.12), (0.71, 0.74), board))
    mark_top(kit, width, (fore - 0.28, fore), ledge)
    mark_top(kit, width - 0.1, (rear, fore - 0.28), 0.74)
    mark_stations(kit, width, fore, (ledge, ledge + 0.15), "work", distance=0.28)
    count = max(1, int(width / 1.1))
    for x in middles(width - 0.1, count):
        kit.mark(Desk((x, rear, 0.74), width=(width - 0.1) / count, depth=depth - 0.28, clearance=0.71))


def _solid_counter(kit: Kit, width: float, depth: float, height: float, top: Material, recess: float = 0.02) -> None:
    body = -depth / 2 + 0.02, depth / 2 - recess
    kit.add(block(width - 0.1, (body[0] + 0.03, body[1] - 0.03), (0, 0.08), DARK_GREY))
    kit.add(block(width - 0.03, body, (0.08, height - 0.04), kit.pick(kit.board(), kit.matching(paint=1, plastic=1))))
    kit.add(block(width, depth, (height - 0.04, height), top))
    _serve_across(kit, width, depth, height, height)


def standing_counter(kit: Kit) -> None:
    width, depth, height = kit.width(1.5, 2.6), kit.depth(0.6, 0.8), kit.between(0.98, 1.08)
    _solid_counter(kit, width, depth, height, kit.matching(stone=1, wood=1, laminate=1))
    mark_top(kit, width, depth, height)


def belt_checkout(kit: Kit) -> None:
    """A belt, a scanner beside the till, and a tray for packing."""
    width, depth, height = kit.width(1.9, 2.6), kit.depth(0.7, 0.85), kit.between(0.85, 0.9)
    _solid_counter(kit, width, depth, height, kit.pick(CHROME, GREY))
    (left, right), (rear, fore), scanner = ends(width), ends(depth), 0.1 * width
    lane = fore - 0.6 * depth, fore - 0.05
    kit.add(block((left + 0.05, scanner - 0.16), lane, (height, height + 0.008), RUBBER))
    kit.add(block(around(scanner, 0.22), (lane[0] + 0.06, lane[1] - 0.06), (height, height + GAP), BLACK))
    kit.add(block(width - 0.02, (fore - 0.035, fore - 0.005), (height, height + 0.05), GREY))
    kit.add(rod((scanner, fore - 0.02, height), (scanner, fore - 0.02, height + 0.22), 0.014, GREY))
    kit.add(block(0.09, 0.16, (0, 0.035), BLACK).pitched(-0.5).moved(scanner, fore - 0.08, height + 0.22))
    mark_top(kit, (scanner + 0.14, right), (rear, fore - 0.04), height)
    mark_top(kit, (left + 0.05, scanner - 0.16), lane, height + 0.008)


def shop_counter(kit: Kit) -> None:
    """With sweets on narrow shelves in its front."""
    width, depth, height = kit.width(1.3, 2.2), kit.depth(0.65, 0.8), kit.between(0.9, 0.98)
    board, y = kit.board(), (depth / 2 - 0.18, depth / 2 - 0.005)
    _solid_counter(kit, width, depth, height, board, recess=0.18)
    tiers = divide((0.14, height - 0.06), 3)
    kit.add(*(block(width - 0.06, y, (low, low + 0.018), board) for low, _ in tiers))
    fill_with_goods(kit, [Shelf(ends(width - 0.08), y, (low + 0.018, high)) for low, high in tiers])
    mark_top(kit, width, depth, height)


def _screen_feet(kit: Kit, width: float, metal: Material) -> None:
    kit.pair(block(around(width / 2 - 0.12, 0.05), kit.between(0.28, 0.34), (0, 0.025), metal))


def cloth_partition(kit: Kit) -> None:
    width, height = kit.width(1.0, 1.8), kit.between(1.2, 1.7)
    kit.add(block(width, kit.between(0.04, 0.07), (0.02, height), kit.matching(fabric=1), 0.018))
    _screen_feet(kit, width, kit.metal())


def framed_partition(kit: Kit) -> None:
    width, height, metal = kit.width(1.0, 1.8), kit.between(1.3, 1.8), kit.metal()
    split = kit.between(0.6, 0.85) * height
    kit.pair(block((width / 2 - 0.03, width / 2), 0.045, (0, height), metal))
    kit.add(*(block(width - 0.06, 0.04, (level - 0.03, level), metal) for level in (0.05, split, height)))
    kit.add(block(width - 0.06, 0.03, (0.05, split - 0.03), kit.matching(fabric=2, laminate=1)))
    kit.add(block(width - 0.06, 0.01, (split, height - 0.03), kit.fresh(glass=1)))
    _screen_feet(kit, width, metal)


def _reading_slope(kit: Kit, width: float, height: float, board: Material) -> None:
    """The speaker stands at +y."""
    ledge = block(width, (0.19, 0.21), (0.022, 0.04), board)
    kit.add(*(part.pitched(-0.28).moved(z=height) for part in (block(width, 0.42, (0, 0.022), board), ledge)))
    mark_stations(kit, 0.5, 0.21, (height - 0.03, height + 0.1), "work", distance=0.25)


def box_lectern(kit: Kit) -> None:
    width, height, board = kit.between(0.55, 0.7), kit.between(1.05, 1.14), kit.board()
    kit.add(block(width - 0.02, 0.4, (0, 0.04), board), block(width - 0.1, 0.3, (0.04, height - 0.04), board))
    kit.add(block(width - 0.1, (-0.15, -0.03), (height - 0.04, height + 0.012), board))
    _reading_slope(kit, width, height, board)


def column_lectern(kit: Kit) -> None:
    height = kit.between(1.05, 1.14)
    trumpet_base(kit, 0.21, height + 0.008, kit.metal())
    _reading_slope(kit, kit.between(0.48, 0.6), height, kit.board())
