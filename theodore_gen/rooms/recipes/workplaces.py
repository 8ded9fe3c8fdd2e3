"""Rooms that people work and learn in. A recipe furnishes the room and returns what lies about in it."""

import math
from collections.abc import Iterator

from theodore_gen.randomness import pick
from theodore_gen.rooms.dressing import Mess
from theodore_gen.rooms.footprint import offset
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import Placed
from theodore_gen.rooms.recipes import groups
from theodore_gen.rooms.recipes.mess import CLASSROOM, MEETING_ROOM, OFFICE
from theodore_gen.rooms.tables import chairs_at, workstation
from theodore_gen.scene.anchors import Surface
from theodore_gen.scene.piece import Piece

_STORAGE = {"filing_cabinet": 2, "bookcase": 2.5, "sideboard": 2, "lockers": 0.6, "wardrobe": 0.6, "copier": 0.3}
_LIGHT_CHAIRS = ("school_chair", "plastic_chair", "folding_chair", "dining_chair")


def office(room: Furnisher) -> Mess:
    desk = room.piece("desk", room.between(1.2, 1.7), room.between(0.68, 0.82))
    chair = "office_chair" if room.chance(0.85) else room.one_of(*_LIGHT_CHAIRS)
    arrangement = pick(room.rng, (_benches, _benches, _in_rows, None, None))
    if arrangement:
        for bay in room.bays(narrowest=2.8, lengthwise=room.chance(0.6)):
            for placed in arrangement(room, bay, desk):
                workstation(room, placed, chair, variants=3)
    for placed in room.along_walls({desk: 1}, 0.45 if arrangement else 0.85, front=0.0):
        workstation(room, placed, chair, variants=3)
    for _ in room.times(room.area / (70 if arrangement else 25)):
        table = room.in_open(room.one_of("meeting_table", "dining_table", "round_table"), (0.7, 1.0), askew=0.04)
        chairs_at(room, table, room.one_of(chair, *_LIGHT_CHAIRS), 0.7)
    if room.chance(room.area / 250):
        groups.lounge(room, television=0.1)
    _boards(room, 0.8 + room.area / 70)
    room.line_walls(_STORAGE, 0.7)
    if room.chance(0.15):
        room.against_wall("fridge")
    groups.fill_gaps(
        room, groups.table_at(room, chair), lambda at: workstation(room, room.put(desk, at), chair), gap=2.6
    )
    groups.stray_chairs(room, chair, room.area / 30)
    groups.plants(room, room.area / 45)
    return OFFICE


def meeting_room(room: Furnisher) -> Mess:
    bay = room.bays()[0]
    chair = room.one_of("office_chair", "office_chair", "office_chair", *_LIGHT_CHAIRS)
    head = offset(bay, turn=math.pi / 2)
    if not room.opposite(head, room.piece("wall_tv", room.between(1.3, 1.9)), 0.5, 1.0):
        room.hang("wall_tv", 1.1)
    large = bay.depth > 5.2
    arrangement = pick(
        room.rng, (_boardroom, _boardroom, _joined, _scattered, _horseshoe, _theatre)[: 6 if large else 4]
    )
    arrangement(room, bay, chair)
    for _ in room.times((room.area - bay.width * bay.depth) / 12 + 0.4):
        groups.dining_set(room, chair)
    _boards(room, 1.6)
    room.line_walls({chair: 4, "sideboard": 1.5, "bookcase": 0.6, "desk": 0.6, "lectern": 0.3}, 0.4)
    groups.fill_gaps(room, groups.table_at(room, chair))
    groups.stray_chairs(room, chair, room.area / 20)
    groups.plants(room, 0.7)
    return MEETING_ROOM


def classroom(room: Furnisher) -> Mess:
    bay = room.bays(lengthwise=room.chance(0.4))[0]
    chair = room.one_of("school_chair", "school_chair", "office_chair", *_LIGHT_CHAIRS)
    room.opposite(bay, room.piece("whiteboard", room.between(2.0, 3.2)), 0.8, 0.9)
    teacher = offset(bay, room.side() * room.between(0.15, 0.3) * bay.width, bay.depth / 2 - 1.45)
    workstation(room, room.put("desk", teacher))
    if room.chance(0.4):
        room.put("lectern", offset(bay, room.between(-1, 1), bay.depth / 2 - 1.3), askew=0.3)
    pupils = Surface(bay.point(0, -0.9), bay.yaw, width=bay.width, depth=bay.depth - 1.8)
    arrangement = pick(room.rng, (_school_rows, _school_rows, _scattered, _joined, _horseshoe, _computer_lab))
    arrangement(room, pupils, chair)
    for _ in room.times((room.area - bay.width * bay.depth) / 10):
        groups.dining_set(room, chair)
    _boards(room, 1.2)
    room.line_walls({**_STORAGE, "lockers": 2, chair: 3}, 0.5)
    groups.fill_gaps(room, groups.table_at(room, chair), gap=3.3)
    groups.stray_chairs(room, chair, room.area / 35)
    groups.plants(room, 0.5)
    return CLASSROOM


def _boards(room: Furnisher, mean: float) -> None:
    for _ in room.times(mean):
        room.hang(room.piece("whiteboard", variants=2), room.between(0.9, 1.05), front=0.5)


def _benches(room: Furnisher, bay: Surface, desk: Piece) -> Iterator[Placed | None]:
    """Desks back to back in blocks, at times with screens between them."""
    bulk = room.layout.bulk(desk)
    screen = room.piece("partition", bulk.width - 0.02) if room.chance(0.3) else None
    apart = (room.layout.bulk(screen).depth if screen else 0.0) / 2 + 0.004 - bulk.back
    count = max(1, min(pick(room.rng, (2, 3, 4)), int((bay.width - 1.0) / bulk.width)))
    pitch = (count * bulk.width + room.between(0.9, 1.3), 2 * (apart + bulk.front) + room.between(2.0, 2.5))
    for block in room.rows(bay, pitch, (-0.2, -0.2)):
        for index in range(count):
            middle = offset(block, (index - (count - 1) / 2) * (bulk.width + 0.006))
            pair = [room.put(desk, offset(middle, 0, side * apart, turn=math.pi * (side < 0))) for side in (1, -1)]
            if screen and any(pair):
                room.put(screen, middle)
            yield from pair


def _in_rows(room: Furnisher, bay: Surface, desk: Piece, count: int = 2, askew: float = 0.0) -> Iterator[Placed | None]:
    """Desks side by side in groups of `count`, whose sitters all face the bay's front."""
    bulk = room.layout.bulk(desk)
    step = bulk.width + 0.006 + askew * bulk.depth * 2
    pitch = (count * step + room.between(0.85, 1.05), bulk.depth + room.between(0.95, 1.35))
    for group in room.rows(bay, pitch, (-0.3, 0.1)):
        for index in range(count):
            yield room.put(desk, offset(group, (index - (count - 1) / 2) * step, 0.35, turn=math.pi), askew=askew)


def _school_rows(room: Furnisher, bay: Surface, chair: str) -> None:
    single = room.chance(0.55)
    desk = room.piece("school_desk", room.between(0.7, 0.85) if single else room.between(1.3, 1.5))
    for placed in _in_rows(room, bay, desk, pick(room.rng, (1, 2, 2)) if single else 1, askew=0.04):
        chairs_at(room, placed, chair, 0.95)


def _computer_lab(room: Furnisher, bay: Surface, chair: str) -> None:
    desk = room.piece("desk", room.between(1.0, 1.25), 0.7)
    for placed in pick(room.rng, (_in_rows, _benches))(room, bay, desk):
        workstation(room, placed, chair, variants=1)


def _boardroom(room: Furnisher, bay: Surface, chair: str) -> None:
    width = min(max(1.4, bay.width - room.between(2.4, 3.2)), 6.0)
    depth = min(max(0.8, bay.depth - 3.1), room.between(1.1, 1.7))
    for size in (1.0, 0.7):
        table = room.piece("meeting_table", max(1.4, size * width), max(0.8, size * depth))
        for _ in range(4):
            if placed := room.put(table, offset(bay, room.between(-0.4, 0.4), room.between(-0.25, 0.25))):
                chairs_at(room, placed, chair, 0.9)
                return
    groups.dining_set(room, chair)


def _joined(room: Furnisher, bay: Surface, chair: str) -> None:
    """Tables pushed end to end, in one run or several."""
    table = room.piece("dining_table", room.between(1.4, 1.9), room.between(0.75, 0.95))
    bulk = room.layout.bulk(table)
    count = max(1, min(4, int((bay.width - 1.9) / bulk.width)))
    for run in room.rows(bay, (count * bulk.width + 1.2, bulk.depth + 2.1), (0.0, -0.1)):
        run = offset(run, turn=room.between(-0.08, 0.08))
        spots = [offset(run, (index - (count - 1) / 2) * (bulk.width + 0.04)) for index in range(count)]
        for placed in [room.put(table, spot, askew=0.03) for spot in spots]:
            chairs_at(room, placed, chair, 0.9)


def _scattered(room: Furnisher, bay: Surface, chair: str) -> None:
    """Tables for small groups, none quite straight."""
    table = room.piece(room.one_of("dining_table", "dining_table", "round_table"))
    bulk, askew = room.layout.bulk(table), room.between(0.02, 0.35)
    for at in room.rows(bay, (bulk.width + room.between(1.1, 1.5), bulk.depth + 1.7), (-0.2, -0.3)):
        shifted = offset(at, room.between(-0.15, 0.15), room.between(-0.15, 0.15))
        chairs_at(room, room.put(table, shifted, askew=askew), chair, 0.85)


def _horseshoe(room: Furnisher, bay: Surface, chair: str) -> None:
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


def _theatre(room: Furnisher, bay: Surface, chair: str) -> None:
    """Rows of chairs that face the screen at the bay's end."""
    hall = Surface(bay.point(0.8, 0), bay.yaw + math.pi / 2, width=bay.depth, depth=bay.width - 1.6)
    chairs_at(room, room.put("desk", offset(hall, 1.2, hall.depth / 2 + 0.1)), chair)
    width = room.layout.bulk(room.piece(chair)).width
    for at in room.rows(hall, (width + room.between(0.12, 0.3), 1.5), (0.8, 0.2)):
        if room.chance(0.9):
            room.put(chair, offset(at, 0, room.between(-0.05, 0.05)), askew=0.1)
