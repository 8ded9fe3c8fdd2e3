"""Ways to fill a bay with tables and chairs."""

import math
from collections.abc import Callable, Iterator

from theodore_gen.randomness import pick
from theodore_gen.rooms.footprint import offset
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import Placed
from theodore_gen.rooms.recipes import groups
from theodore_gen.rooms.tables import chairs_at, workstation
from theodore_gen.scene.anchors import Surface
from theodore_gen.scene.piece import Piece

Desks = Callable[[Furnisher, Surface, Piece], Iterator[Placed | None]]
_AISLE = 0.8


def _run_length(room: Furnisher, span: float, step: float, longest: int) -> int:
    """How many pieces to stand side by side, so that runs with aisles between them fill a span well."""

    def filled(count: int) -> float:
        return count * int(span / (count * step + _AISLE)) * room.between(0.85, 1.0)

    return max(range(1, longest + 1), key=filled)


def benches(room: Furnisher, bay: Surface, desk: Piece, longest: int = 4) -> Iterator[Placed | None]:
    """Desks back to back in blocks, at times with screens between them."""
    bulk = room.layout.bulk(desk)
    screen = room.piece("partition", bulk.width - 0.02) if longest <= 4 and room.chance(0.3) else None
    apart = (room.layout.bulk(screen).depth if screen else 0.0) / 2 + 0.004 - bulk.back
    count = _run_length(room, bay.width - 0.4, bulk.width, longest)
    pitch = (count * bulk.width + _AISLE, 2 * (apart + bulk.front) + room.between(1.75, 2.1))
    for block in room.rows(bay, pitch, (0.2, -0.1), stretch=0.4):
        for index in range(count):
            middle = offset(block, (index - (count - 1) / 2) * (bulk.width + 0.006))
            pair = [room.put(desk, offset(middle, 0, side * apart, turn=math.pi * (side < 0))) for side in (1, -1)]
            if screen and any(pair):
                room.put(screen, middle)
            yield from pair


def long_benches(room: Furnisher, bay: Surface, desk: Piece) -> Iterator[Placed | None]:
    return benches(room, bay, desk, longest=9)


def in_rows(
    room: Furnisher, bay: Surface, desk: Piece, longest: int = 3, askew: float = 0.0
) -> Iterator[Placed | None]:
    """Desks side by side in groups of up to `longest`, whose sitters all face the bay's front."""
    bulk = room.layout.bulk(desk)
    step = bulk.width + 0.006 + askew * bulk.depth * 2
    count = _run_length(room, bay.width, step, longest)
    pitch = (count * step + _AISLE, bulk.depth + room.between(0.9, 1.15) + 0.2 * (desk.name == "desk"))
    for group in room.rows(bay, pitch, stretch=0.25):
        for index in range(count):
            yield room.put(desk, offset(group, (index - (count - 1) / 2) * step, 0.35, turn=math.pi), askew=askew)


def school_rows(room: Furnisher, bay: Surface, chair: str) -> None:
    single = room.chance(0.55)
    desk = room.piece("school_desk", room.between(0.7, 0.85) if single else room.between(1.3, 1.5))
    for placed in in_rows(room, bay, desk, pick(room.rng, (1, 2, 3)) + single, askew=0.03):
        chairs_at(room, placed, chair, 0.95)


def computer_rows(room: Furnisher, bay: Surface, chair: str) -> None:
    desk = room.piece("desk", room.between(1.0, 1.25), 0.7)
    for placed in pick(room.rng, (in_rows, benches))(room, bay, desk):
        workstation(room, placed, chair, variants=1)


def boardroom(room: Furnisher, bay: Surface, chair: str) -> None:
    width = min(max(1.4, bay.width - room.between(2.4, 3.2)), 6.0)
    depth = min(max(0.8, bay.depth - 3.1), room.between(1.1, 1.7))
    for size in (1.0, 0.7):
        table = room.piece("meeting_table", max(1.4, size * width), max(0.8, size * depth))
        for _ in range(4):
            if placed := room.put(table, offset(bay, room.between(-0.4, 0.4), room.between(-0.25, 0.25))):
                chairs_at(room, placed, chair, 0.9)
                return
    groups.dining_set(room, chair)


def joined(room: Furnisher, bay: Surface, chair: str) -> None:
    """Tables pushed end to end, in one run or several."""
    table = room.piece("dining_table", room.between(1.4, 1.9), room.between(0.75, 0.95))
    bulk = room.layout.bulk(table)
    count = _run_length(room, bay.width - 0.9, bulk.width, 4)
    for run in room.rows(bay, (count * bulk.width + _AISLE, bulk.depth + 1.6), (0.45, 0.0), stretch=0.5):
        run = offset(run, turn=room.between(-0.05, 0.05))
        spots = [offset(run, (index - (count - 1) / 2) * (bulk.width + 0.04)) for index in range(count)]
        for placed in [room.put(table, spot, askew=0.03) for spot in spots]:
            chairs_at(room, placed, chair, 0.9)


def scattered(room: Furnisher, bay: Surface, chair: str) -> None:
    """Tables for small groups, none quite straight."""
    table = room.piece(room.one_of("dining_table", "dining_table", "round_table"))
    bulk, askew = room.layout.bulk(table), room.between(0.02, 0.35)
    for at in room.rows(bay, (bulk.width + room.between(1.1, 1.4), bulk.depth + 1.5), (-0.1, -0.1), 0.4):
        shifted = offset(at, room.between(-0.15, 0.15), room.between(-0.15, 0.15))
        chairs_at(room, room.put(table, shifted, askew=askew), chair, 0.92)


def horseshoe(room: Furnisher, bay: Surface, chair: str) -> None:
    """Desks in a U that opens to the bay's front, with their sitters outside."""
    desk = room.piece("school_desk", room.between(1.3, 1.5), room.between(0.6, 0.7))
    bulk = room.layout.bulk(desk)
    step = bulk.width + 0.03
    across = max(2, min(5, int((bay.width - 2.7) / step)))
    deep = max(1, min(4, int((bay.depth - 2.0 - bulk.depth) / step)))
    base = offset(bay, 0, -deep * step / 2 + 0.3)
    spots = [offset(base, (index - (across - 1) / 2) * step, turn=math.pi) for index in range(across)]
    for side in (-1, 1):
        x = side * (across * step - bulk.depth) / 2
        spots += [
            offset(base, x, bulk.depth / 2 + (row + 0.52) * step, turn=-side * math.pi / 2) for row in range(deep)
        ]
    for table in [room.put(desk, spot, askew=0.015) for spot in spots]:
        chairs_at(room, table, chair, 0.92)


def theatre(room: Furnisher, bay: Surface, chair: str) -> None:
    """Rows of chairs that face the screen at the bay's end."""
    hall = Surface(bay.point(0.8, 0), bay.yaw + math.pi / 2, width=bay.depth, depth=bay.width - 1.6)
    chairs_at(room, room.put("desk", offset(hall, 1.2, hall.depth / 2 + 0.1)), chair)
    width = room.layout.bulk(room.piece(chair)).width
    for at in room.rows(hall, (width + room.between(0.1, 0.25), 1.25), (0.8, 0.2)):
        if room.chance(0.9):
            room.put(chair, offset(at, 0, room.between(-0.05, 0.05)), askew=0.1)
