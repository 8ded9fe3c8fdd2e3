"""The places that a room's furniture and doors offer."""

import math
from collections.abc import Iterator
from dataclasses import replace

from theodore_gen.arrays import Point2
from theodore_gen.people.navigation.floor_map import FloorMap
from theodore_gen.people.navigation.solids import Solids
from theodore_gen.people.places.place import Bed, Chair, Outside, disc_at, facing, local, moved
from theodore_gen.people.postures.lying import Ground
from theodore_gen.people.postures.seated import Seating
from theodore_gen.scene.anchors import Berth, Doorway, Placement, Seat
from theodore_gen.scene.room import Lying, Room, Sitting

_MOST_ASKEW = 0.7
"""Radians. A chair that is turned further from its desk is not at it."""
_FURTHEST_DESK = 0.62
_HIGHEST_FOOTREST = 0.22


def chair_of(room: Room, floor: FloorMap, solids: Solids, sitting: Sitting) -> Chair:
    seat, desk = sitting.seat, sitting.desk
    solid = room.instances[sitting.instance].piece.class_name != "chair"
    seating = Seating(seat, moved(seat), solid=solid)
    if desk and abs(math.remainder(desk.yaw - seat.yaw, math.tau)) < _MOST_ASKEW:
        frame = moved(seat, turn=desk.yaw - seat.yaw)
        edge = local(frame, desk.position)[1]
        keys = (
            None if sitting.keyboard is None else (*local(frame, tuple(sitting.keyboard)), float(sitting.keyboard[2]))
        )
        if edge < _FURTHEST_DESK:
            within_reach = keys and abs(keys[0]) < 0.25 and keys[1] < 0.8
            seating = Seating(seat, frame, (edge, desk.position[2]), keys if within_reach else None, solid)
    step = min(solids.height_at(seat.point(x, seat.depth / 2 + 0.14)[:2], _HIGHEST_FOOTREST) for x in (-0.1, 0.1))
    seating = replace(seating, footrest=step)
    kinds = ("seat", "desk" if seating.desk else "lap", *(["keyboard"] if seating.keys else []))
    chair = _chair(floor, seating, kinds, sideways=bool(desk) or not solid)
    if desk:
        chair.legroom = desk.depth > 0.55 and desk.clearance > 0
    return chair


def _chair(floor: FloorMap, seating: Seating, kinds: tuple[str, ...], sideways: bool) -> Chair:
    seat, frame = seating.seat, seating.frame
    front, beside = seat.depth / 2, seat.width / 2
    ways: list[Point2] = [(0.0, front + gap) for gap in (0.2, 0.26, 0.32)]
    if sideways:
        ways += [(side * (beside + gap), y) for gap in (0.26, 0.34, 0.42) for y in (0.05, -0.15) for side in (1, -1)]
    entries = (moved(frame, *way) for way in ways)
    return Chair(
        kinds=kinds,
        frame=frame,
        entry=next((entry for entry in entries if floor.region(*entry.position[:2]) == floor.main_region()), None),
        discs=[disc_at(frame, 0.0, 0.235), disc_at(frame, front + 0.1, 0.19)],
        seating=seating,
        legroom=all(floor.clearance(*frame.point(0.0, front + gap)[:2]) > 0.12 for gap in (0.3, 0.55)),
    )


def bedsides_of(floor: FloorMap, berth: Berth) -> Iterator[Chair]:
    """Seats on those long edges of a berth that can be reached."""
    for side in (1, -1):
        for step in range(7):
            edge = berth.width / 2 + 0.05 * (step - 1)
            if floor.clearance(*berth.point(side * (edge + 0.05), 0.0)[:2]) > 0:
                seat = Seat(berth.point(side * (edge - 0.2), 0.0), berth.yaw - side * math.pi / 2, width=0.6, depth=0.4)
                chair = _chair(floor, Seating(seat, moved(seat), solid=True), ("bedside",), sideways=False)
                if chair.entry:
                    yield chair
                break


def bed_of(room: Room, floor: FloorMap, lying: Lying) -> Bed:
    berth, is_sofa = lying.berth, room.instances[lying.instance].piece.class_name != "bed"
    edge = next(bedsides_of(floor, berth), None)
    radius = min(berth.width / 2 - 0.01, 0.36)
    return Bed(
        kinds=("berth",),
        frame=moved(berth),
        entry=edge.entry if edge else None,
        discs=[disc_at(berth, share * (berth.length / 2 - radius), radius) for share in (-1, -0.5, 0, 0.5, 1)],
        ground=Ground(moved(berth), berth.position[2], half_width=min(berth.width / 2, 0.5), pillow=0.4),
        berth=berth,
        edge=edge,
        is_sofa=is_sofa,
    )


def outside_of(floor: FloorMap, doorway: Doorway) -> Outside | None:
    inside = [doorway.point(0.0, ahead)[:2] for ahead in (0.7, 0.5)]
    reachable = [point for point in inside if floor.region(*point) == floor.main_region()]
    if not doorway.way_out or not reachable:
        return None
    way = [reachable[0], doorway.position[:2], *(doorway.point(*point)[:2] for point in doorway.way_out)]
    *via, end = way
    entry = Placement((*end, 0.0), facing(via[-1], end).yaw)
    return Outside(kinds=(), frame=entry, entry=entry, discs=[], via=tuple(via))
