"""Open shelves and racks with what they hold, for homes and shops."""

import math
from dataclasses import replace

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.casework import mark_stations, mark_top, open_case
from theodore_gen.rooms.furniture.contents import Shelf, fill_with_books, fill_with_goods, lay_out_wares
from theodore_gen.rooms.furniture.kit import DARK_GREY, GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import (
    across,
    around,
    block,
    corners,
    divide,
    ends,
    hoop,
    middles,
    pipe,
    radially,
    rod,
)
from theodore_gen.rooms.furniture.seat_parts import trumpet_base
from theodore_gen.rooms.furniture.table_parts import Top, square_legs
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.shapes import prism


def _cased_shelves(kit: Kit, width: float, depth: float, height: float, pitch: float, bay: float) -> list[Shelf]:
    rows, columns = max(1, round(height / pitch)), max(1, round(width / bay))
    cells = open_case(kit, width, depth, (0, height), kit.board(), rows, columns)
    mark_top(kit, width - 0.04, depth - 0.02, height - 0.003, headroom=1.0 if height < 1.5 else 0.25)
    mark_stations(kit, width, depth / 2, (0.4, height))
    return [Shelf(x, ends(depth), z) for x, z in cells]


def tall_bookcase(kit: Kit) -> None:
    shelves = _cased_shelves(kit, kit.width(0.6, 1.6), kit.depth(0.28, 0.38), kit.between(1.7, 2.1), 0.35, 0.8)
    fill_with_books(kit, shelves, kit.between(0.55, 0.92))


def cube_bookcase(kit: Kit) -> None:
    shelves = _cased_shelves(kit, kit.width(0.75, 1.5), kit.depth(0.34, 0.4), kit.pick(0.78, 1.13, 1.48), 0.37, 0.37)
    fill_with_books(kit, shelves, kit.between(0.4, 0.7))


def _post_rack(kit: Kit, width: float, depth: float, height: float, board: Material) -> list[Shelf]:
    post, frame = kit.between(0.025, 0.04), kit.pick(board, kit.metal())
    reach = (width - post) / 2, (depth - post) / 2
    kit.add(*(block(around(x, post), around(y, post), (0, height), frame) for x, y in corners(*reach)))
    tiers = divide((0.08, height + 0.25), round(height / 0.37))
    kit.add(*(block(width - 0.008, depth - 0.008, (low, low + 0.022), board) for low, _ in tiers))
    mark_stations(kit, width, depth / 2, (0.4, height))
    return [
        Shelf(ends(width - 2 * post), ends(depth - 0.008), (low + 0.022, min(high, height + 0.2)))
        for low, high in tiers
    ]


def post_bookcase(kit: Kit) -> None:
    shelves = _post_rack(kit, kit.width(0.7, 1.2), kit.depth(0.3, 0.4), kit.between(1.4, 1.85), kit.board())
    fill_with_books(kit, shelves, kit.between(0.4, 0.8))


def _shop_steel(kit: Kit) -> Material:
    return kit.pick(WHITE, WHITE, GREY, DARK_GREY, kit.matching(laminate=1, metal=1))


def _cantilevered_shelves(
    kit: Kit, width: float, y: Point2, height: float, steel: Material, price_strip: Material
) -> None:
    """One face of a shop's shelving, whose shelves get shallower towards the top."""
    shelves, taper = [], kit.between(0.15, 0.4)
    kit.add(block(width - 0.01, (y[0], y[1] - 0.03), (0, 0.1), steel))
    for low, high in divide((0.1, height + 0.06), round(height / kit.between(0.3, 0.38))):
        fore = y[1] - 0.006 - taper * (y[1] - y[0]) * (low - 0.1) / height
        kit.add(block(width - 0.006, (y[0], fore), (low, low + 0.025), steel))
        kit.add(block(width - 0.012, (fore, fore + 0.006), (low - 0.008, low + 0.03), price_strip))
        shelves.append(Shelf(ends(width - 0.02), (y[0], fore), (low + 0.025, high)))
    fill_with_goods(kit, shelves, bottled_runs=2)
    mark_stations(kit, width, y[1], (0.35, height))


def steel_shop_shelf(kit: Kit) -> None:
    width, depth, height, steel = kit.width(1.2, 2.6), kit.depth(0.42, 0.58), kit.between(1.7, 2.05), _shop_steel(kit)
    kit.add(block(width, (-depth / 2, 0.04 - depth / 2), (0, height), steel))
    _cantilevered_shelves(
        kit, width, (0.04 - depth / 2, depth / 2), height, steel, kit.pick(WHITE, kit.matching(plastic=1))
    )


def cased_shop_shelf(kit: Kit) -> None:
    fill_with_goods(
        kit, _cased_shelves(kit, kit.width(1.0, 2.4), kit.depth(0.36, 0.5), kit.between(1.7, 2.1), 0.34, 0.9)
    )


def stockroom_rack(kit: Kit) -> None:
    fill_with_goods(
        kit, _post_rack(kit, kit.width(1.0, 2.0), kit.depth(0.4, 0.55), kit.between(1.5, 1.9), _shop_steel(kit))
    )


def _gondola(kit: Kit, width: float, height: float, steel: Material) -> float:
    depth, strip = kit.depth(0.75, 1.05), kit.pick(WHITE, kit.matching(plastic=1))
    kit.add(block(width, 0.05, (0, height), steel))
    for yaw in (0, math.pi):
        with kit.at(yaw=yaw):
            _cantilevered_shelves(kit, width, (0.025, depth / 2), height, steel, strip)
    return depth


def open_gondola(kit: Kit) -> None:
    _gondola(kit, kit.width(1.8, 3.0), kit.between(1.3, 1.7), _shop_steel(kit))


def low_gondola(kit: Kit) -> None:
    """Between two end boards, as in pharmacies."""
    width, height = kit.width(1.2, 2.4) - 0.06, kit.between(1.1, 1.4)
    depth = _gondola(kit, width, height, kit.board())
    kit.pair(
        block(
            (width / 2, width / 2 + 0.03),
            depth + 0.006,
            (0, height + 0.02),
            kit.pick(kit.board(), kit.fresh(plastic=1)),
        )
    )


def _browse_from_both_sides(kit: Kit, width: float, depth: float, heights: Point2) -> None:
    for yaw in (0, math.pi):
        with kit.at(yaw=yaw):
            mark_stations(kit, width, depth / 2, heights)


def _display_top(kit: Kit) -> Top:
    top = Top(kit.width(1.0, 1.7), kit.depth(0.7, 0.95), kit.between(0.72, 0.88), 0.04)
    kit.add(top.slab(kit.board()))
    _browse_from_both_sides(kit, top.width, top.depth, (top.height, top.height + 0.2))
    return top


def wares_table(kit: Kit) -> None:
    top = _display_top(kit)
    square_legs(kit, top, kit.pick(kit.wood(), kit.metal()))
    lay_out_wares(kit, ends(top.width - 0.04), ends(top.depth - 0.04), top.height)


def stepped_display(kit: Kit) -> None:
    """A plinth with a raised step in the middle."""
    top, board = _display_top(kit), kit.board()
    left, middle, right = divide(top.width - 0.04, 3)
    y, step = ends(top.depth - 0.04), top.height + kit.between(0.15, 0.25)
    kit.add(
        block(top.width - 0.06, top.depth - 0.06, (0, top.under), board), block(middle, y, (top.height, step), board)
    )
    for x, level in ((left, top.height), (middle, step), (right, top.height)):
        lay_out_wares(kit, x, y, level)


def _garments(kit: Kit, breadth: float, rail: float) -> list[Mesh]:
    """A few styles, each across y on a hanger under the rail's level."""
    half = breadth / 2
    body = [
        (half - 0.03, -1),
        (half, -0.25),
        (half - 0.02, -0.13),
        (0, -0.02),
        (0.02 - half, -0.13),
        (-half, -0.25),
        (0.03 - half, -1),
    ]
    garment = prism(body, 0.045, WHITE, (0, 0, -0.0225)).pitched(math.pi / 2).turned(math.pi / 2)
    return [
        replace(garment, materials=(kit.fresh(cloth=3, knit=1, denim=1, print=2),))
        .scaled(z=kit.between(0.65, 1.0))
        .moved(z=rail + 0.005)
        for _ in range(5)
    ]


def straight_clothes_rack(kit: Kit) -> None:
    width, depth, height, metal = (
        kit.width(1.0, 1.6),
        min(kit.depth(0.48, 0.54), 0.54),
        kit.between(1.35, 1.65),
        kit.metal(),
    )
    x = width / 2 - 0.02
    kit.add(pipe(across((x, 0, 0.02), (x, 0, height)), 0.014, metal, bend=0.04))
    kit.pair(block(around(x, 0.04), depth, (0, 0.03), metal))
    garments = _garments(kit, depth - 0.04, height)
    for offset in middles(width - 0.2, int(width / 0.08)):
        if kit.chance(0.9):
            kit.add(kit.pick(*garments).turned(kit.between(-0.12, 0.12)).moved(offset))
    _browse_from_both_sides(kit, width, depth, (0.9, height))


def round_clothes_rack(kit: Kit) -> None:
    diameter = min(kit.width(1.05, 1.25), kit.wished_depth or math.inf)
    if not 0.9 < diameter < 1.4:
        straight_clothes_rack(kit)
        return
    radius, height, metal = diameter / 2 - 0.21, kit.between(1.25, 1.45), kit.metal()
    trumpet_base(kit, 0.28, height, metal, stem=0.02)
    kit.add(hoop(radius, height, 0.013, metal, 12), radially(rod((0, 0, height), (radius, 0, height), 0.012, metal), 4))
    garments, count = _garments(kit, 0.42, height), round(radius * 60)
    kit.add(*(kit.pick(*garments).moved(y=radius).turned(2 * math.pi * index / count) for index in range(count)))
    _browse_from_both_sides(kit, 1.0, diameter, (0.9, height))
