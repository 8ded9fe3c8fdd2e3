"""Rooms that people live in. A recipe furnishes the room and returns what lies about in it."""

import math

from theodore_gen.rooms.dressing import Mess
from theodore_gen.rooms.footprint import offset, region
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import Placed
from theodore_gen.rooms.recipes import groups
from theodore_gen.rooms.recipes.mess import BEDROOM, CARE_ROOM, KITCHEN, LIVING_ROOM
from theodore_gen.rooms.tables import chairs_at


def living_room(room: Furnisher) -> Mess:
    if room.area > 26 and room.chance(0.25):
        bed = room.against_wall(room.one_of("single_bed", "single_bed", "bed"), front=0.0, corner=True)
        room.beside(bed, "nightstand")
    groups.lounge(room, television=0.97)
    groups.park(room, "wheeled_walker", 0.5)
    if room.chance(0.3):
        _kitchen_run(room, 1.8) if room.area > 28 else room.against_wall("fridge", corner=True)
    for _ in room.times(max(0.75, room.area / 45)):
        groups.dining_set(room, "dining_chair", pendant=0.3)
    for _ in room.times((room.area - 45) / 35):
        groups.lounge(room, television=0.2, variant=1)
    if room.chance(0.3):
        groups.desk_at_wall(room)
    if room.chance(0.55):
        groups.reading_corner(room)
    groups.plants(room, 0.8 + room.area / 30)
    room.line_walls({"bookcase": 3, "sideboard": 2, "dresser": 1, "side_table": 0.5, "wardrobe": 0.2}, 0.9, front=0.5)
    groups.fill_gaps(room, groups.table_at(room, "dining_chair"), groups.armchairs_at(room), gap=2.4)
    groups.stray_chairs(room, "dining_chair", room.area / 40)
    groups.park(room, room.one_of("pushchair", "wheelchair"), 0.2)
    groups.scatter_rugs(room, 0.5 + room.area / 30)
    return LIVING_ROOM


def bedroom(room: Furnisher) -> Mess:
    bed = _bed(room, "bed" if room.area > 12 and room.chance(0.7) else "single_bed")
    for _ in room.times((room.area - 16) / 18):
        _bed(room, "single_bed")
    room.against_wall("wardrobe", corner=True)
    if bed and room.chance(0.3):
        groups.tv_opposite(room, bed.placement)
    if room.chance(0.6):
        groups.desk_at_wall(room, room.one_of("office_chair", "dining_chair"))
    if room.chance(0.5):
        groups.reading_corner(room)
    if room.chance(0.25):
        room.facing(bed, "bench", 0.05)
    groups.park(room, "wheeled_walker", 0.25)
    room.line_walls({"dresser": 1.5, "bookcase": 2.5, "wardrobe": 0.4, "clothes_rack": 0.6}, 0.85, front=0.5)
    groups.fill_gaps(room, groups.armchairs_at(room))
    groups.scatter_rugs(room, 1.3)
    groups.stray_chairs(room, "dining_chair", 0.5)
    groups.plants(room, 0.5)
    return BEDROOM


def kitchen(room: Furnisher) -> Mess:
    counter = _kitchen_run(room, min(3.6, room.between(0.5, 0.7) * math.sqrt(room.area)))
    if room.area > 20 and room.chance(0.5):
        island = room.facing(counter, "kitchen_island", room.between(1.0, 1.25))
        chairs_at(room, island, "bar_stool")
    chair = room.one_of("dining_chair", "dining_chair", "dining_chair", "plastic_chair", "folding_chair", "stool")
    for _ in room.times(max(1.0, room.area / 13)):
        groups.dining_set(room, chair, pendant=0.35)
    if room.chance(0.5):
        room.against_wall(room.piece("kitchen_counter", 1.6), front=0.8, corner=True)
    room.line_walls({"sideboard": 2, "dresser": 1, "bookcase": 1.5}, 0.85, front=0.5)
    if room.chance(0.2):
        room.hang("wall_tv", 1.4)
    groups.fill_gaps(room, groups.table_at(room, chair), gap=2.5)
    groups.stray_chairs(room, "stool", 0.5)
    groups.plants(room, 0.6)
    groups.park(room, "wheeled_walker", 0.25)
    return KITCHEN


def care_room(room: Furnisher) -> Mess:
    bed = _bed(room, "care_bed", free_standing=0.75)
    for _ in room.times((room.area - 17) / 14):
        _bed(room, "care_bed", free_standing=0.9)
    room.against_wall("wardrobe", corner=True)
    groups.reading_corner(room)
    if bed and room.chance(0.75):
        groups.tv_opposite(room, bed.placement)
    groups.park(room, "wheeled_walker", 1.4)
    if room.chance(0.8):
        groups.dining_set(room, "dining_chair")
    groups.park(room, "wheelchair", 0.5)
    room.line_walls({"dresser": 1.5, "sideboard": 1, "bookcase": 2, "armchair": 1}, 0.8, front=0.5)
    groups.fill_gaps(room, groups.table_at(room, "dining_chair"), groups.armchairs_at(room), gap=2.8)
    groups.stray_chairs(room, "dining_chair", 0.6)
    groups.plants(room, 0.6)
    groups.scatter_rugs(room, 0.5)
    return CARE_ROOM


def _bed(room: Furnisher, kind: str, free_standing: float = 0.4) -> Placed | None:
    """With its head to a wall, and nightstands."""
    bed = None
    if kind == "bed" or room.chance(free_standing):
        bed = room.against_wall(kind, front=0.0, sides=0.75)
    bed = bed or room.against_wall(kind, front=0.0, corner=True) or room.against_wall("single_bed", 0.0, corner=True)
    if bed is None:
        return None
    for side in (-1, 1):
        nightstand = room.beside(bed, "nightstand", (side,)) if room.chance(0.85) else None
        if room.chance(0.7):
            room.on_top(nightstand, "table_lamp")
    for side in (-1, 1):
        edge = side * bed.bulk.width / 2
        bedside = region(bed.placement, (edge + side * 0.01, edge + side * 0.9), (-0.5, 0.9))
        if room.layout.is_open(bedside):
            room.layout.keep_clear(bedside)
            break
    if room.chance(0.55):
        beside = offset(bed.placement, room.side() * (bed.bulk.width / 2 + 0.4), 0.3, turn=math.pi / 2)
        groups.lay_rug(room, beside, 1.4, 0.75)
    return bed


def _kitchen_run(room: Furnisher, length: float) -> Placed | None:
    """A counter under wall cabinets, with the fridge at one end."""
    for width in (length, 1.5):
        if counter := room.against_wall(room.piece("kitchen_counter", width), front=0.9, corner=True):
            if not room.above(counter, room.piece("wall_cabinets", width), 1.45):
                room.above(counter, room.piece("wall_cabinets", 0.8), 1.45)
            break
    if not room.beside(counter, "fridge", front=0.7):
        room.against_wall("fridge", front=0.7, corner=True)
    return counter
