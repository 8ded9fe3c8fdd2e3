"""Rooms that people work and learn in. A recipe furnishes the room and returns what lies about in it."""

import math

from theodore_gen.randomness import pick
from theodore_gen.rooms.dressing import Mess
from theodore_gen.rooms.footprint import offset
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.recipes import groups, seating
from theodore_gen.rooms.recipes.mess import CLASSROOM, LAB, MEETING_ROOM, OFFICE
from theodore_gen.rooms.tables import chairs_at, computers_at, workstation
from theodore_gen.scene.anchors import Surface

_STORAGE = {"filing_cabinet": 2, "bookcase": 3.5, "sideboard": 2, "lockers": 0.6, "wardrobe": 0.4, "copier": 0.3}
_LIGHT_CHAIRS = ("school_chair", "plastic_chair", "folding_chair", "dining_chair")


def office(room: Furnisher) -> Mess:
    desk = room.piece("desk", room.between(1.15, 1.6), room.between(0.66, 0.8))
    chair = "office_chair" if room.chance(0.85) else room.one_of(*_LIGHT_CHAIRS)
    if room.area > 90 and room.chance(0.3):
        groups.lounge(room, television=0.1)
    for _ in room.times(0.45):
        groups.reading_corner(room)
    choices: list[seating.Desks | None] = [seating.benches, seating.benches, seating.in_rows, None]
    arrangement = pick(room.rng, choices[: 3 + (room.area < 55)])
    if room.area > 55 and room.chance(0.35):
        # Shoulder to shoulder.
        arrangement, desk = seating.long_benches, room.piece("school_desk", room.between(1.5, 1.8), 0.7)
        chair = room.one_of(chair, *_LIGHT_CHAIRS[:2])
    if arrangement:
        for bay in room.bays(narrowest=2.4, lengthwise=room.chance(0.6)):
            for placed in arrangement(room, bay, desk):
                workstation(room, placed, chair, variants=3)
    for placed in room.along_walls({desk: 1}, 0.6 if arrangement else 0.9, front=0.0):
        workstation(room, placed, chair, variants=3)
    for _ in room.times(room.area / (70 if arrangement else 15)):
        table = room.in_open(room.one_of("meeting_table", "dining_table", "round_table"), (0.5, 0.75), askew=0.04)
        chairs_at(room, table, room.one_of(chair, *_LIGHT_CHAIRS), 0.9)
    _boards(room, 0.5 + room.area / 90)
    room.line_walls(_STORAGE, 0.85, front=0.5)
    if room.chance(0.15):
        room.against_wall("fridge")
    groups.fill_gaps(
        room, groups.table_at(room, chair), lambda at: workstation(room, room.put(desk, at), chair), gap=2.3
    )
    groups.stray_chairs(room, chair, room.area / 30)
    groups.plants(room, room.area / 40)
    return OFFICE


def lab(room: Furnisher) -> Mess:
    """Work benches along the walls and islands of them in the middle, crowded with equipment."""
    bench = room.piece(room.one_of("desk", "school_desk"), room.between(1.4, 1.9), room.between(0.7, 0.85))
    chair = room.one_of("office_chair", "office_chair", "office_chair", "stool", *_LIGHT_CHAIRS[:2])
    if room.chance(0.35):
        room.against_wall(room.piece("kitchen_counter", room.between(1.8, 3.0)), front=0.8, corner=True)
    for bay in room.bays(narrowest=4.2):
        middle = Surface(bay.position, bay.yaw, width=bay.width - 2.2, depth=bay.depth - 1.6)
        for placed in seating.benches(room, middle, bench):
            chairs_at(room, placed, chair, 0.85, variants=3)
            computers_at(room, placed, 0.45)
    for placed in room.along_walls({bench: 3, room.piece("bookcase"): 1, room.piece("filing_cabinet"): 0.5}, 0.9, 0.0):
        chairs_at(room, placed, chair, 0.7, variants=3)
        computers_at(room, placed, 0.6)
    _boards(room, 1.0)
    room.line_walls({**_STORAGE, "fridge": 0.4}, 0.8, front=0.5)
    groups.fill_gaps(room, lambda at: workstation(room, room.put(bench, at, askew=0.1), chair), gap=2.5)
    for kind, mean in (("trolley", 0.2), ("wheeled_walker", 0.2), ("wheelchair", 0.1), ("mannequin", 0.2)):
        groups.park(room, kind, mean)
    groups.stray_chairs(room, chair, room.area / 18)
    return LAB


def meeting_room(room: Furnisher) -> Mess:
    bay, *annexes = room.bays(narrowest=2.4)
    chair = room.one_of("office_chair", "office_chair", "office_chair", *_LIGHT_CHAIRS)
    head = offset(bay, turn=math.pi / 2)
    if not room.opposite(head, room.piece("wall_tv", room.between(1.3, 1.9)), 0.5, 1.0):
        room.hang("wall_tv", 1.1)
    small, large = (seating.boardroom, seating.joined), (seating.scattered, seating.horseshoe, seating.theatre)
    pick(room.rng, small if bay.depth < 5.4 else (*small[bay.depth > 6.6 :], *large))(room, bay, chair)
    for annex in annexes:
        seating.scattered(room, annex, chair)
    _boards(room, 1.6)
    for _ in room.times(0.4):
        groups.reading_corner(room)
    groups.park(room, room.one_of("wheeled_walker", "wheeled_walker", "wheelchair"), 0.25)
    room.line_walls({chair: 6, "sideboard": 1.5, "bookcase": 2.5, "school_desk": 1, "lectern": 0.2}, 0.75, front=0.0)
    groups.fill_gaps(room, groups.table_at(room, chair), gap=2.3)
    groups.stray_chairs(room, chair, room.area / 20)
    groups.plants(room, 0.9)
    return MEETING_ROOM


def classroom(room: Furnisher) -> Mess:
    bay, *annexes = room.bays(narrowest=2.2, lengthwise=room.chance(0.4))
    chair = room.one_of("school_chair", "school_chair", "office_chair", *_LIGHT_CHAIRS)
    room.opposite(bay, room.piece("whiteboard", room.between(2.0, 3.2)), 0.8, 0.9)
    teacher = offset(bay, room.side() * room.between(0.15, 0.3) * bay.width, bay.depth / 2 - 1.35)
    workstation(room, room.put("desk", teacher))
    if room.chance(0.4):
        room.put("lectern", offset(bay, room.between(-1, 1), bay.depth / 2 - 1.3), askew=0.3)
    pupils = Surface(bay.point(0, -0.85), bay.yaw, width=bay.width, depth=bay.depth - 1.7)
    arrangements = (seating.school_rows,) * 3 + (seating.scattered, seating.joined, seating.computer_rows)
    arrangement = pick(room.rng, arrangements + (seating.horseshoe,) * (room.area < 80))
    arrangement(room, pupils, chair)
    for annex in annexes:
        seating.scattered(room, annex, chair)
    _boards(room, 1.0)
    room.line_walls({**_STORAGE, "lockers": 1.5, chair: 3}, 0.8, front=0.45)
    groups.fill_gaps(room, groups.table_at(room, chair), gap=2.3)
    groups.stray_chairs(room, chair, room.area / 35)
    groups.plants(room, 0.7)
    return CLASSROOM


def _boards(room: Furnisher, mean: float) -> None:
    for _ in room.times(mean):
        room.hang(room.piece("whiteboard", variants=2), room.between(0.9, 1.05), front=0.5)
