"""Tables to eat, meet and put things at."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import DARK_GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import GAP, around, block, divide, drape, middles, top_face
from theodore_gen.rooms.furniture.table_parts import (
    Legroom,
    Top,
    ellipse,
    folding_legs,
    loop_legs,
    mark_places,
    mark_ring_of_places,
    panel_legs,
    pedestal,
    slanted_legs,
    square_legs,
    tee_legs,
    trestles,
    tube_legs,
    turned_legs,
)
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import cylinder, lathe

Base = Callable[[Kit, Top, Material], Legroom]
CLOTH_DROP: Point2 = (0.08, 0.12)


def _rectangle(kit: Kit, widths: Point2, depths: Point2, heights: Point2 = (0.73, 0.77), rounded: float = 0.25) -> Top:
    width, depth = kit.width(*widths), kit.depth(*depths)
    corner = kit.between(0.05, 0.14) * min(width, depth, 1.0) if kit.chance(rounded) else 0.0
    return Top(width, depth, kit.between(*heights), kit.between(0.02, 0.045), (corner, corner))


def _dining_top(kit: Kit, rounded: float = 0.25) -> Top:
    return _rectangle(kit, (1.15, 2.0), (0.78, 0.98), rounded=rounded)


def _round_top(kit: Kit, diameters: Point2 = (0.85, 1.3), heights: Point2 = (0.73, 0.76)) -> Top:
    diameter = kit.width(*diameters)
    return ellipse(diameter, diameter, kit.between(*heights), kit.between(0.02, 0.035))


def _table(kit: Kit, top: Top, surface: Material, base: Base, frame: Material) -> Legroom:
    kit.add(top.slab(surface))
    kit.mark(top.surface())
    return base(kit, top, frame)


def _laid_table(kit: Kit, top: Top, surface: Material, base: Base, frame: Material) -> None:
    """With places all round, and sometimes a runner down the middle."""
    mark_places(kit, top, _table(kit, top, surface, base, frame))
    if kit.chance(0.2):
        length = 2 * top.reach[0] * kit.between(0.6, 0.98)
        kit.add(top_face(length, 0.38 * top.depth, top.height + 0.002, kit.fresh(fabric=1, curtain=1)))


def _frame(kit: Kit, wood: Material) -> Material:
    return kit.pick(wood, wood, kit.wood(), kit.metal())


def wooden_table(kit: Kit) -> None:
    wood = kit.wood()
    _laid_table(kit, _dining_top(kit), wood, kit.pick(square_legs, square_legs, slanted_legs), wood)


def farmhouse_table(kit: Kit) -> None:
    """Planks on turned legs."""
    top, wood = _dining_top(kit, rounded=0), kit.matching(wood=1)
    planks = divide(top.depth, kit.pick(3, 4, 5))
    kit.add(*(block(top.width, span, (top.under, top.height), wood, 0.004) for span in planks))
    kit.mark(top.surface())
    mark_places(kit, top, turned_legs(kit, top, kit.pick(wood, kit.matching(paint=1))))


def trestle_table(kit: Kit) -> None:
    wood = kit.matching(wood=1)
    _laid_table(kit, _dining_top(kit), wood, kit.pick(trestles, trestles, loop_legs, panel_legs), _frame(kit, wood))


def canteen_table(kit: Kit) -> None:
    _laid_table(kit, _dining_top(kit, 0.4), kit.board(), kit.pick(tube_legs, square_legs, slanted_legs), kit.metal())


def glass_table(kit: Kit) -> None:
    top = replace(_dining_top(kit, 0.4), thickness=0.012)
    _laid_table(kit, top, kit.fresh(glass=3, stone=1), kit.pick(tube_legs, loop_legs, trestles), kit.metal())


def oval_table(kit: Kit) -> None:
    top, wood = ellipse(kit.width(1.45, 2.0), kit.depth(0.9, 1.1), kit.between(0.73, 0.76), 0.03), kit.board()
    _laid_table(kit, top, wood, kit.pick(pedestal, pedestal, turned_legs, slanted_legs), _frame(kit, wood))


def _cloth(kit: Kit) -> Material:
    return kit.finishes.draw("bedding", (0.78, 0.77, 0.73)) if kit.chance(0.35) else kit.fresh(print=2, curtain=1)


def clothed_table(kit: Kit) -> None:
    top, drop = _dining_top(kit, rounded=0), kit.between(*CLOTH_DROP)
    kit.add(drape(top.width, top.depth, top.height, drop, _cloth(kit), np.zeros((2, 2))))
    room = square_legs(kit, replace(top, thickness=0.005), kit.wood())
    kit.mark(top.surface())
    mark_places(kit, top, room._replace(clearance=top.height - drop))


def round_pedestal_table(kit: Kit) -> None:
    wood = kit.pick(kit.board(), kit.board(), kit.fresh(stone=1, glass=1))
    top = _round_top(kit)
    mark_ring_of_places(kit, top, _table(kit, top, wood, pedestal, kit.pick(kit.wood(), kit.metal())).clearance)


def round_legged_table(kit: Kit) -> None:
    top, wood = _round_top(kit, (1.0, 1.3)), kit.board()
    if top.width < 1.0:  # Four legs would leave no room for a chair between them.
        round_pedestal_table(kit)
    else:
        _laid_table(kit, top, wood, kit.pick(slanted_legs, tube_legs, turned_legs), _frame(kit, wood))


def round_clothed_table(kit: Kit) -> None:
    top, drop = _round_top(kit), kit.between(*CLOTH_DROP)
    rim = top.width / 2, top.height
    kit.add(lathe([(rim[0] + 0.012, top.height - drop), rim, rim, (0, top.height)], _cloth(kit), sides=24))
    pedestal(kit, replace(top, thickness=0.004), kit.wood())
    kit.mark(top.surface())
    mark_ring_of_places(kit, top, top.height - drop)


def boardroom_table(kit: Kit) -> None:
    """Round or boat-shaped ends, and a cable lid in the middle."""
    width, depth = kit.width(2.2, 3.6), kit.depth(1.05, 1.35)
    corner = min(kit.between(0.4, 1.0), 0.45 * width), depth * kit.pick(0.12, 0.49)
    top = Top(width, depth, 0.74, 0.035, corner)
    mark_places(kit, top, _table(kit, top, kit.board(), kit.pick(pedestal, pedestal, tee_legs), kit.metal()))
    kit.add(top_face(0.3, 0.12, top.height + GAP, DARK_GREY))


def conference_table(kit: Kit) -> None:
    top = _rectangle(kit, (1.8, 3.2), (0.95, 1.3))
    base = kit.pick(square_legs, loop_legs, tee_legs, panel_legs)
    mark_places(kit, top, _table(kit, top, kit.board(), base, kit.metal()))


def joined_tables(kit: Kit) -> None:
    """Plain tables pushed end to end."""
    width, board, metal = kit.width(2.4, 3.4), kit.board(), kit.metal()
    count = max(1, int(width / 1.35))
    top = Top(width / count - 0.004, kit.depth(0.8, 1.2), 0.74, 0.025)
    for x in middles(width, count):
        with kit.at(x):
            room = _table(kit, top, board, tube_legs, metal)
            mark_places(kit, top, room if count == 1 else room._replace(at_ends=0.0))


def _low_top(kit: Kit, rounded: float = 0.25) -> Top:
    return _rectangle(kit, (0.8, 1.25), (0.5, 0.72), (0.38, 0.5), rounded)


def _lower_shelf(kit: Kit, top: Top, material: Material) -> None:
    kit.add(block(2 * top.reach[0] - 0.07, 2 * top.reach[1] - 0.07, around(0.3 * top.height, 0.018), material))


def shelf_coffee_table(kit: Kit) -> None:
    top, wood = _low_top(kit), kit.board()
    _table(kit, top, wood, kit.pick(square_legs, panel_legs, turned_legs), wood)
    _lower_shelf(kit, top, wood)


def light_coffee_table(kit: Kit) -> None:
    surface = kit.pick(kit.board(), kit.fresh(glass=2, stone=1, tile=1))
    _table(
        kit,
        _low_top(kit, 0.5),
        surface,
        kit.pick(loop_legs, slanted_legs, tube_legs, trestles),
        _frame(kit, kit.wood()),
    )


def oval_coffee_table(kit: Kit) -> None:
    width = kit.width(0.7, 1.2)
    top = ellipse(width, kit.depth(0.55, 0.75), kit.between(0.38, 0.5), 0.025)
    wood = kit.board()
    _table(kit, top, wood, kit.pick(slanted_legs, pedestal, turned_legs), _frame(kit, wood))


def block_coffee_table(kit: Kit) -> None:
    top, board = replace(_low_top(kit, 0), thickness=kit.between(0.05, 0.26)), kit.board()
    kit.add(top.slab(board), block(top.width - 0.14, top.depth - 0.14, (0, top.under), kit.pick(board, DARK_GREY)))
    kit.mark(top.surface())


def square_side_table(kit: Kit) -> None:
    top, wood = _rectangle(kit, (0.4, 0.55), (0.38, 0.5), (0.45, 0.62)), kit.board()
    _table(kit, top, wood, kit.pick(square_legs, turned_legs, loop_legs), _frame(kit, wood))
    if kit.chance(0.4):
        _lower_shelf(kit, top, wood)


def round_side_table(kit: Kit) -> None:
    surface = kit.pick(kit.board(), kit.fresh(glass=1, stone=1, metal=1))
    _table(
        kit,
        _round_top(kit, (0.38, 0.56), (0.45, 0.65)),
        surface,
        kit.pick(pedestal, slanted_legs),
        _frame(kit, kit.wood()),
    )


def drum_side_table(kit: Kit) -> None:
    top = _round_top(kit, (0.36, 0.5), (0.4, 0.55))
    body = cylinder(top.width * kit.between(0.28, 0.46), top.under, kit.matching(wood=1, wicker=1, metal=1), sides=12)
    kit.add(top.slab(kit.board()), body)
    kit.mark(top.surface())


def folding_table(kit: Kit) -> None:
    top = _rectangle(kit, (1.2, 1.85), (0.7, 0.8), rounded=0.8)
    _laid_table(kit, top, kit.pick(WHITE, kit.board()), folding_legs, kit.metal())


def extending_table(kit: Kit) -> None:
    """Half-round ends, with a leaf between them whose joints show."""
    top, wood = _dining_top(kit), kit.matching(wood=1)
    radius = 0.49 * min(top.width, top.depth)
    top = replace(top, corner=(radius, radius))
    mark_places(kit, top, _table(kit, top, wood, kit.pick(turned_legs, slanted_legs, pedestal), wood))
    kit.pair(
        top_face(around(min(0.22, top.width / 2 - radius), 0.005), top.depth - 0.01, top.height + 0.002, DARK_GREY)
    )


def tiled_coffee_table(kit: Kit) -> None:
    """A wooden frame round a field of tiles, stone or glass."""
    top, wood = _low_top(kit, 0), kit.matching(wood=1)
    _table(kit, top, wood, kit.pick(turned_legs, square_legs, trestles), wood)
    kit.add(top_face(top.width - 0.14, top.depth - 0.14, top.height + 0.002, kit.fresh(tile=1, stone=1, glass=1)))


def cantilever_side_table(kit: Kit) -> None:
    """Carried from one side, so that it slides over a bed or a sofa's arm."""
    top, metal = _rectangle(kit, (0.45, 0.7), (0.34, 0.42), (0.6, 0.78), rounded=0.7), kit.metal()
    x, y = top.reach[0] - 0.03, top.reach[1] - 0.02
    kit.add(
        top.slab(kit.board()),
        block(around(x, 0.04), 0.06, (0.02, top.under), metal),
        block(2 * x, 0.05, (0.004, 0.026), metal),
    )
    kit.pair(block(around(x, 0.05), 2 * y, (0, 0.03), metal))
    kit.mark(top.surface())
