"""Chairs around tables, and what lies at each place."""

import math
from collections.abc import Sequence

from theodore_gen.rooms.footprint import offset, region
from theodore_gen.rooms.furnisher import Furnisher, Item
from theodore_gen.rooms.layout import Placed
from theodore_gen.scene.anchors import Desk, Placement, Seat, Surface
from theodore_gen.scene.piece import Piece

HAND_ROOM = 0.18
"""How much of a table's top, from the edge on, stays free before a sitter."""


def chairs_at(
    room: Furnisher, table: Placed | None, chair: Item, share: float = 0.9, variants: int = 1
) -> list[Placed]:
    """Chairs at a share of a table's places: most at sitting distance, some pushed in, some left turned away."""
    if table is None:
        return []
    chairs = []
    for desk in table.anchors_of(Desk):
        if desk.clearance == 0 or not room.chance(share):
            continue
        piece, roll = room.piece(chair, variants=variants), room.rng.random()
        manners = (_turned_away,) * (roll < 0.12) + (_ready,) * (roll < 0.88) + (_pushed_in,)
        for manner in manners:
            if placed := manner(room, table, desk, piece):
                chairs.append(placed)
                break
    return chairs


def _ready(room: Furnisher, table: Placed, desk: Desk, chair: Piece) -> Placed | None:
    seat = chair.anchors_of(Seat)[0]
    seat_front = seat.position[1] + seat.depth / 2
    hands = region(desk, (-0.27, 0.27), (0.0, HAND_ROOM), (desk.position[2] + 0.002, desk.position[2] + 0.3))
    if not room.layout.is_empty(hands, (table,)):
        return None
    for gap in (room.between(0.02, 0.14), 0.16):
        at = offset(desk, room.between(-0.04, 0.04), -gap - seat_front, -desk.position[2], room.between(-0.14, 0.14))
        if placed := _put_chair(room, table, desk, chair, at):
            placed.desk = desk
            room.layout.keep_clear(hands)
            return placed
    return None


def _turned_away(room: Furnisher, table: Placed, desk: Desk, chair: Piece) -> Placed | None:
    turn = room.side() * room.between(0.7, 2.4)
    at = offset(desk, room.between(-0.2, 0.2), -room.between(0.55, 0.85), -desk.position[2], turn)
    return room.put(chair, at)


def _pushed_in(room: Furnisher, table: Placed, desk: Desk, chair: Piece) -> Placed | None:
    bulk = room.layout.bulk(chair)
    deepest = bulk.front - bulk.front_at(desk.clearance - 0.02) - 0.04
    for depth in (min(deepest, room.between(0.15, 0.32)), -0.02):
        at = offset(desk, 0.0, depth - bulk.front, -desk.position[2], room.between(-0.05, 0.05))
        if placed := _put_chair(room, table, desk, chair, at, for_sitting=False):
            return placed
    return None


def _put_chair(
    room: Furnisher, table: Placed, desk: Desk, chair: Piece, at: Placement, for_sitting: bool = True
) -> Placed | None:
    bulk, knees = room.layout.bulk(chair), desk.clearance - 0.02
    low_part = region(at, (bulk.left, bulk.right), (bulk.back, bulk.front), (0.0, min(knees, bulk.top)))
    if not room.layout.is_open(low_part, (table,)):
        return None
    high_part = region(at, (bulk.left, bulk.right), (bulk.back, bulk.front_at(knees)), (0.0, bulk.top))
    bounds = table.bulk.footprints(table.placement)
    if any(any(map(part.overlaps, bounds)) and table.touches(part) for part in (low_part, high_part)):
        return None
    placed = room.layout.put(chair, at, under=table, for_sitting=for_sitting)
    if placed:
        placed.table = table
    return placed


def at_place(
    room: Furnisher, table: Placed, desk: Desk, item: Item, x: float, y: float | None = None, turn: float = 0.0
) -> Placed | None:
    """On a table, facing the sitter: x to their right, and with its front y from the edge, or else at the back."""
    piece = room.piece(item)
    bulk = room.layout.bulk(piece)
    swing = abs(math.sin(turn)) * bulk.width / 2 + 0.005
    ahead = min(desk.depth, 0.8) + bulk.back - swing if y is None else y + bulk.front + swing
    width = desk.width if len(table.piece.anchors_of(Desk)) > 1 else max(desk.width, 0.95 * table.bulk.width)
    place = Surface(desk.point(0, desk.depth / 2), desk.yaw, width=width, depth=desk.depth)
    placed = room.on_surface(table, place, piece, offset(desk, x, ahead, turn=math.pi + turn))
    if placed:
        placed.desk = desk
    return placed


def computers_at(room: Furnisher, table: Placed | None, share: float = 0.85) -> None:
    """One or two monitors with keyboard and mouse, or else a laptop, at each place."""
    if table is None:
        return
    for desk in table.anchors_of(Desk):
        screens: Sequence[Placed | None] = ()
        if room.chance(share):
            monitor = room.piece("monitor", variants=3)
            if room.chance(0.35):
                apart = room.layout.bulk(monitor).width / 2 + 0.035
                screens = [at_place(room, table, desk, monitor, side * apart, turn=-side * 0.2) for side in (-1, 1)]
            if not any(screens):
                aside = room.between(-0.08, 0.08)
                screens = [at_place(room, table, desk, monitor, aside, turn=-2 * aside)]
        if any(screens):
            keyboard = room.piece("keyboard", variants=2)
            at_place(room, table, desk, keyboard, -0.03, HAND_ROOM, room.between(-0.04, 0.04))
            at_place(room, table, desk, "mouse", room.layout.bulk(keyboard).right + 0.1, 0.1, room.between(-0.2, 0.2))
        elif room.chance(0.6):
            at_place(room, table, desk, room.piece("laptop", variants=2), 0.0, HAND_ROOM, room.between(-0.1, 0.1))


def workstation(room: Furnisher, desk: Placed | None, chair: Item = "office_chair", variants: int = 2) -> None:
    chairs_at(room, desk, chair, 0.95, variants)
    computers_at(room, desk)
    if desk and room.chance(0.2):
        for place in desk.anchors_of(Desk)[:1]:
            at_place(room, desk, place, "desk_lamp", room.side() * (0.4 * desk.bulk.width - 0.14))
