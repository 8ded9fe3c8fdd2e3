"""Desks for one or two, used from the front."""

import math

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.casework import FRONTS, carcass, draw_fronts, drawers, mark_top, open_case
from theodore_gen.rooms.furniture.kit import Kit
from theodore_gen.rooms.furniture.members import around, block, divide, ends
from theodore_gen.rooms.furniture.table_parts import (
    Legroom,
    Top,
    loop_legs,
    panel_legs,
    slanted_legs,
    square_legs,
    tee_legs,
    trestles,
    tube_legs,
    turned_legs,
)
from theodore_gen.scene.anchors import Desk
from theodore_gen.scene.material import Material

DRAWER_UNIT = 0.4


def _desk_top(kit: Kit, board: Material, widths: Point2 = (1.2, 1.75), depths: Point2 = (0.62, 0.8)) -> Top:
    corner = kit.pick(0.0, 0.0, 0.04)
    top = Top(
        kit.width(*widths), kit.depth(*depths), kit.between(0.72, 0.76), kit.between(0.02, 0.035), (corner, corner)
    )
    kit.add(top.slab(board))
    kit.mark(top.surface())
    return top


def _mark_place(kit: Kit, top: Top, free: Point2, clearance: float, taken: float = 0.0) -> None:
    """`taken` is the depth that something on the rear edge fills."""
    position = sum(free) / 2, top.depth / 2, top.height
    kit.mark(Desk(position, math.pi, width=min(free[1] - free[0], 1.2), depth=top.depth - taken, clearance=clearance))


def _drawer_units(
    kit: Kit, top: Top, room: Legroom, board: Material, sides: tuple[int, ...], z: Point2, taken: float = 0.0
) -> None:
    """Drawers on those of the given sides for which there is room, and the place between them."""
    (left, right), fronts, count = ends(room.along), draw_fronts(kit, board), kit.pick(3, 3, 4)
    y = max(0.03 - top.depth / 2, top.depth / 2 - 0.62), top.depth / 2 - FRONTS - 0.005
    for side in sides:
        if right - left < DRAWER_UNIT + 0.6:
            break
        x = (right - DRAWER_UNIT, right) if side > 0 else (left, left + DRAWER_UNIT)
        left, right = (left, x[0]) if side > 0 else (x[1], right)
        carcass(kit, x, y, z, board)
        drawers(kit, fronts, x, y[1], (z[0] + 0.04, z[1]), count)
    _mark_place(kit, top, (left, right), room.clearance, taken)


def office_desk(kit: Kit) -> None:
    """A steel frame, often with a box of drawers rolled under it."""
    board = kit.board()
    top = _desk_top(kit, board)
    room = kit.pick(tee_legs, tee_legs, loop_legs, tube_legs, square_legs)(kit, top, kit.metal())
    _drawer_units(kit, top, room, board, kit.pick((), (1,), (-1,)), (0, 0.58))


def pedestal_desk(kit: Kit) -> None:
    board = kit.board()
    top = _desk_top(kit, board)
    room = panel_legs(kit, top, board)
    kit.add(block(room.along, around(0.06 - top.depth / 2, 0.018), (0.3, top.under), board))
    _drawer_units(kit, top, room, board, kit.pick((1,), (-1,), (1, -1)), (0, top.under))


def writing_table(kit: Kit) -> None:
    wood = kit.wood()
    top = _desk_top(kit, kit.pick(wood, kit.board()), (1.0, 1.5), (0.55, 0.72))
    room = kit.pick(turned_legs, slanted_legs, square_legs, trestles)(kit, top, wood)
    _mark_place(kit, top, ends(room.along), room.clearance)


def screened_desk(kit: Kit) -> None:
    """With a low cloth screen along its rear edge."""
    board = kit.board()
    top = _desk_top(kit, board)
    room = kit.pick(tee_legs, loop_legs)(kit, top, kit.metal())
    screen = top.under - 0.02, top.height + kit.between(0.25, 0.42)
    kit.add(block(top.width - 0.1, around(-top.depth / 2, 0.024), screen, kit.matching(fabric=1), 0.008))
    _drawer_units(kit, top, room, board, kit.pick((), (1,), (-1,)), (0, 0.58))


def _mark_pupils(kit: Kit, top: Top, room: Legroom) -> None:
    for free in divide(room.along, max(1, int(room.along / 0.52))):
        _mark_place(kit, top, free, room.clearance)


def four_leg_school_desk(kit: Kit) -> None:
    top = _desk_top(kit, kit.board(), kit.pick((0.68, 0.78), (1.25, 1.35)), (0.48, 0.56))
    _mark_pupils(kit, top, tube_legs(kit, top, kit.metal()))


def skid_school_desk(kit: Kit) -> None:
    """On two runners, with a tray for books under the top."""
    top, frame = (
        _desk_top(kit, kit.board(), kit.pick((0.72, 0.8), (1.3, 1.4)), (0.48, 0.56)),
        kit.matching(metal=1, plastic=1),
    )
    room, tray = tee_legs(kit, top, frame), top.under - 0.07
    kit.add(block(room.along + 0.02, (0.03 - top.depth / 2, 0.1), (tray, tray + 0.012), frame))
    _mark_pupils(kit, top, room._replace(clearance=tray))


def hutch_desk(kit: Kit) -> None:
    """A home desk with a shelf on stilts along its rear edge."""
    board = kit.board()
    top = Top(kit.width(1.0, 1.4), kit.depth(0.62, 0.72), kit.between(0.73, 0.76), 0.022)
    rear, fore = ends(top.depth)
    y, z = (rear + 0.004, rear + 0.2), (top.height, top.height + kit.between(0.14, 0.2))
    kit.add(top.slab(board))
    open_case(kit, top.width - 0.01, y, z, board, rows=1, columns=3)
    mark_top(kit, top.width - 0.04, y, z[1] - 0.003)
    mark_top(kit, top.width, (y[1], fore), top.height)
    room = panel_legs(kit, top, board)
    _drawer_units(kit, top, room, board, kit.pick((), (1,), (-1,)), (0, top.under), taken=0.2)
