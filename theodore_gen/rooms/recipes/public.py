"""Rooms that people pass through. A recipe furnishes the room and returns what lies about in it."""

import math

from theodore_gen.randomness import pick
from theodore_gen.rooms.dressing import Mess
from theodore_gen.rooms.footprint import offset
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import Placed
from theodore_gen.rooms.recipes import groups, seating
from theodore_gen.rooms.recipes.mess import BOUTIQUE, CANTEEN, GROCERY, LOBBY
from theodore_gen.rooms.tables import workstation
from theodore_gen.scene.anchors import Desk, Surface


def shop(room: Furnisher) -> Mess:
    for _ in room.times(max(1.0, room.area / 90)):
        till = _counter(room, room.one_of("checkout", "checkout", "reception_counter"))
        room.on_top(till, "cash_register")
    return _boutique(room) if room.chance(0.4) else _grocery(room)


def _grocery(room: Furnisher) -> Mess:
    shelves = [room.stock.piece("shop_shelf", variant, width) for variant, width in ((0, 2.0), (1, 2.0), (0, 1.0))]
    room.line_walls({shelves[0]: 3, shelves[1]: 2, shelves[2]: 2, room.piece("display_fridge"): 1.5}, 0.92, front=0.8)
    width = room.between(1.2, 2.0)
    depth = room.layout.bulk(room.piece("shop_gondola", width)).depth
    for bay in room.bays(narrowest=3.6, lengthwise=room.chance(0.65)):
        count = max(1, min(pick(room.rng, (2, 3, 4)), int((bay.width - 3.0) / width)))
        aisle = room.between(1.0, 1.5)
        for run in room.rows(bay, (count * width + 1.3, depth + aisle), (0.7, 1.05 - aisle / 2 + 0.4)):
            for index in range(count):
                gondola = room.piece("shop_gondola", width, variants=2)
                room.put(gondola, offset(run, (index - (count - 1) / 2) * (width + 0.05)), front=0.7)
    for _ in room.times(room.area / 12):
        room.in_open(room.piece("shop_gondola", width, variants=2), (0.1, 0.85))
    for _ in room.times(room.area / 15):
        room.in_open(room.one_of("display_table", "display_table", "box_stack"), (0.1, 0.8), askew=0.1)
    groups.park(room, "trolley", room.area / 55)
    groups.park(room, "pushchair", 0.3)
    groups.park(room, "wheeled_walker", 0.2)
    return GROCERY


def _boutique(room: Furnisher) -> Mess:
    room.line_walls({"clothes_rack": 3, "shop_shelf": 2, "display_table": 0.5, "mannequin": 1.5}, 0.85, front=0.7)
    askew = pick(room.rng, (0.02, 0.02, 0.5))
    for bay in room.bays(narrowest=3.4):
        for at in room.rows(bay, (room.between(1.9, 2.4), room.between(1.6, 2.0)), (0.6, 0.7)):
            kind = room.one_of("clothes_rack", "clothes_rack", "display_table")
            room.put(room.piece(kind, variants=3), at, askew=askew)
    for _ in room.times(room.area / 12):
        room.in_open(room.piece("clothes_rack", variants=3), (0.2, 0.8), askew)
    for _ in room.times(1 + room.area / 35):
        room.in_open(room.piece("mannequin", variants=3), (0.25, 0.25), askew=0.8)
    room.in_open(room.one_of("pouf", "bench", "armchair"), (0.4, 0.6))
    groups.park(room, "pushchair", 0.5)
    groups.plants(room, 1.0)
    return BOUTIQUE


def canteen(room: Furnisher) -> Mess:
    if room.area > 90:
        room.on_top(_counter(room, room.one_of("checkout", "reception_counter")), "cash_register")
    servery = room.against_wall(room.piece("kitchen_counter", room.between(2.0, 3.6)), front=0.9, corner=True)
    room.beside(servery, "display_fridge", front=0.8)
    chair = room.one_of("dining_chair", "dining_chair", "plastic_chair", "school_chair", "folding_chair")
    for bay in room.bays(narrowest=2.4, lengthwise=room.chance(0.5)):
        pick(room.rng, (seating.joined, seating.scattered))(room, bay, chair)
    for _ in room.times(1.2):
        room.against_wall(room.one_of("vending_machine", "display_fridge"), front=0.8)
    for _ in room.times(0.8):
        room.hang("wall_tv", 1.5)
    groups.fill_gaps(room, groups.table_at(room, chair), gap=2.3)
    groups.plants(room, 1 + room.area / 45)
    room.line_walls({"sideboard": 2, "bookcase": 1, "bench": 1, chair: 2}, 0.75)
    for kind, mean in (("pushchair", 0.3), ("wheelchair", 0.15), ("wheeled_walker", 0.6)):
        groups.park(room, kind, mean)
    return CANTEEN


def lobby(room: Furnisher) -> Mess:
    bay = room.bays()[0]
    if bay.depth > 4.0:
        if room.chance(0.7):
            _counter(room, "reception_counter")
        arrangement = pick(room.rng, (_waiting_rows, _lounges, _cafe))
        for part in room.bays(narrowest=3.6):
            arrangement(room, part)
    for _ in room.times(0.7):
        room.against_wall("vending_machine", front=0.8)
    for _ in room.times(0.7):
        room.hang("wall_tv", 1.5)
    groups.plants(room, 1 + room.area / 35)
    seats = {room.one_of("waiting_seats", "bench", "sofa"): 4, room.one_of("plastic_chair", "armchair"): 3}
    room.line_walls({**seats, "side_table": 1, "lockers": 0.7, "sideboard": 0.7, "bookcase": 1.2}, 0.8)
    for kind, mean in (("wheelchair", 0.3), ("pushchair", 0.4), ("trolley", 0.25), ("wheeled_walker", 0.6)):
        groups.park(room, kind, mean)
    groups.fill_gaps(room, groups.armchairs_at(room), groups.table_at(room, "plastic_chair"), gap=2.9)
    groups.scatter_rugs(room, 0.5 + room.area / 60)
    return LOBBY


def _counter(room: Furnisher, kind: str) -> Placed | None:
    """Facing the room, with space for staff behind it."""
    piece = room.piece(kind)
    bulk = room.layout.bulk(piece)
    for wall, along in room.wall_spots(bulk.width + 1.0, 16):
        if counter := room.put(piece, offset(wall, along, room.between(1.3, 1.6) - bulk.back), front=0.9):
            workstation(room, counter)
            if not counter.anchors_of(Desk):
                room.put("office_chair", offset(counter.placement, 0.2, bulk.back - 0.75), askew=0.4)
            return counter
    return None


def _waiting_rows(room: Furnisher, bay: Surface) -> None:
    """Seats back to back."""
    seats = room.piece("waiting_seats")
    bulk = room.layout.bulk(seats)
    for at in room.rows(bay, (bulk.width + room.between(0.9, 1.5), 2 * bulk.depth + 1.7), (0.9, 0.6)):
        for turn in (0.0, math.pi):
            room.put(seats, offset(offset(at, turn=turn), 0, 0.02 - bulk.back))


def _lounges(room: Furnisher, bay: Surface) -> None:
    """Armchairs around low tables."""
    groups.lounge(room, television=0.2)
    for at in room.rows(bay, (3.9, 3.6), (0.1, 0.0), stretch=0.5):
        if room.put("coffee_table", at):
            groups.lay_rug(room, at if room.chance(0.5) else None, 2.8, 2.4)
            for quarter in range(4):
                room.put(
                    "armchair",
                    offset(offset(at, turn=quarter * math.pi / 2), 0, -1.3 - 0.25 * (quarter % 2)),
                    askew=0.2,
                )


def _cafe(room: Furnisher, bay: Surface) -> None:
    chair = room.one_of("dining_chair", "plastic_chair", "folding_chair")
    for _ in room.times(bay.width * bay.depth / 8):
        groups.dining_set(room, chair)
