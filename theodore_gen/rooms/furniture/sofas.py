"""Sofas, straight and round a corner."""

import math
from dataclasses import replace

from theodore_gen.rooms.furniture.kit import Kit
from theodore_gen.rooms.furniture.members import around, beam, block, middles, upright_puff
from theodore_gen.rooms.furniture.upholstery import (
    CUSHION,
    Suite,
    backrest,
    draw_suite,
    feet,
    seat_cushion,
    stuffed_arm,
    stuffed_body,
)
from theodore_gen.scene.anchors import Berth, Seat

PILLOW_ROOM = 0.13
"""What a pillow against an arm takes from the seat's width."""
SHORTEST_BERTH = 1.45


def _place_count(kit: Kit, width: float) -> int:
    return max(1, int(width / kit.between(0.54, 0.7)))


def _mark_places(kit: Kit, suite: Suite, places: int, taken: float = 0.0, skip: int | None = None) -> None:
    """A seat on each cushion but `skip`, and a berth along all; `taken` is lost to pillows at either end."""
    seat = suite.seat
    place = replace(seat, width=min(seat.width / places - 2 * taken, 0.75))
    kit.mark(*(place.anchor(x=x) for index, x in enumerate(middles(seat.width, places)) if index != skip))
    if (length := seat.width - 2 * taken) >= SHORTEST_BERTH:
        kit.mark(Berth((0, 0, seat.height), kit.pick(1, -1) * math.pi / 2, width=seat.depth, length=length))


def _pillows(kit: Kit, suite: Suite, places: int) -> float:
    """Stands pillows against the arms where that leaves room to sit. Returns the width that each takes."""
    seat = suite.seat
    if seat.width / places - 2 * PILLOW_ROOM < 0.4 or kit.chance(0.25):
        return 0.0
    cloth = kit.fresh(fabric=2, print=1)
    for side in kit.pick((1, -1), (1, -1), (1,), (-1,)):
        size = kit.between(0.34, 0.42)
        pillow = upright_puff(size, 0.12, (0, size), cloth).pitched(kit.between(0.1, 0.22)).turned(side * math.pi / 2)
        kit.add(pillow.moved(side * (seat.side - PILLOW_ROOM + 0.01), seat.rear + size / 2, seat.height))
    return PILLOW_ROOM


def _straight_sofa(kit: Kit, suite: Suite, style: str, arm_width: float, rolls: int = 1) -> None:
    overall = suite.seat.width
    suite = suite.with_width(overall - 2 * arm_width)
    places = _place_count(kit, suite.seat.width)
    stuffed_body(kit, suite, places, rolls)
    kit.pair(stuffed_arm(suite, style, arm_width, kit.between(0.13, 0.24)))
    feet(kit, overall - 0.04, (suite.rear, suite.seat.front), suite.leg_height)
    _mark_places(kit, suite, places, _pillows(kit, suite, places))


def box_sofa(kit: Kit) -> None:
    suite = draw_suite(kit, kit.width(1.6, 2.4), kit.depth(0.84, 0.98), (0.36, 0.48), (0.03, 0.16))
    _straight_sofa(kit, suite, "boxed", kit.between(0.09, 0.25))


def roll_arm_sofa(kit: Kit) -> None:
    suite = draw_suite(kit, kit.width(1.7, 2.3), kit.depth(0.86, 0.98), (0.4, 0.52), (0.03, 0.1), leather=0.35)
    _straight_sofa(kit, suite, "rolled", kit.between(0.17, 0.23))


def high_back_sofa(kit: Kit) -> None:
    suite = draw_suite(kit, kit.width(1.6, 2.25), kit.depth(0.9, 1.0), (0.52, 0.62), (0.02, 0.05), leather=0.5)
    _straight_sofa(kit, replace(suite, puffed=False), "pillowed", kit.between(0.18, 0.24), rolls=2)


def wood_frame_sofa(kit: Kit) -> None:
    suite = draw_suite(kit, kit.width(1.4, 2.05) - 0.12, kit.depth(0.78, 0.86), (0.4, 0.48), (0.2, 0.24))
    seat, wood, places = suite.seat, kit.wood(), _place_count(kit, suite.seat.width)
    stuffed_body(kit, suite, places)
    x, top = seat.side + 0.03, seat.height + kit.between(0.15, 0.2)
    posts = middles((suite.rear - 0.02, seat.front + 0.02), kit.pick(2, 5))[1:-1]
    kit.pair(
        block(around(x, 0.06), (suite.rear, seat.front), (top - 0.03, top), wood),
        *(beam((x, y, 0), (x, y, top - 0.02), 0.04, 0.045, wood) for y in (suite.rear + 0.05, seat.front - 0.05)),
        *(beam((x, y, suite.leg_height), (x, y, top - 0.02), 0.035, 0.04, wood) for y in posts),
    )
    _mark_places(kit, suite, places, _pillows(kit, suite, places))


def armless_sofa(kit: Kit) -> None:
    """A sofa bed, or a lobby's bench seat."""
    suite = draw_suite(kit, kit.width(1.4, 2.05) - 0.04, kit.depth(0.76, 0.9), (0.36, 0.46), (0.1, 0.2), leather=0.4)
    places = _place_count(kit, suite.seat.width)
    stuffed_body(kit, suite, places)
    feet(kit, suite.seat.width, (suite.rear, suite.seat.front), suite.leg_height)
    _mark_places(kit, suite, places)


def chaise_sofa(kit: Kit) -> None:
    """One end seat runs forward into a couch."""
    overall, depth, arm = kit.width(2.3, 2.9), kit.depth(1.45, 1.7), kit.between(0.12, 0.22)
    suite = draw_suite(kit, overall - 2 * arm, min(kit.between(0.86, 0.96), depth), (0.38, 0.48), (0.03, 0.12))
    seat, places = suite.seat, max(2, int(suite.seat.width / 0.66))
    stuffed_body(kit, suite, places)
    kit.pair(stuffed_arm(suite, kit.pick("boxed", "boxed", "rolled"), arm, kit.between(0.14, 0.22)))
    feet(kit, overall - 0.04, (suite.rear, seat.front), suite.leg_height)
    end, breadth = kit.pick(0, places - 1), seat.width / places
    x, tip = middles(seat.width, places)[end], max(depth - suite.extent, seat.front + 0.3)
    base = suite.leg_height, seat.height - CUSHION + 0.035
    kit.add(block(around(x, breadth - 0.02), (seat.front - 0.05, tip - 0.015), base, suite.cover, 0.02))
    kit.add(seat_cushion(suite, around(x, breadth), (seat.front - 0.02, tip)))
    feet(kit, around(x, breadth), (seat.front - 0.1, tip), suite.leg_height)
    _mark_places(kit, suite, places, _pillows(kit, suite, places), skip=end)
    reach = min(0.5, tip - seat.front)
    kit.mark(Seat((x, tip - reach / 2, seat.height), width=breadth, depth=reach))


def sectional_sofa(kit: Kit) -> None:
    """Two runs that meet in a corner seat; the shorter comes forward on the left or the right."""
    overall, depth, arm = kit.width(2.3, 2.9), kit.depth(1.7, 2.2), kit.between(0.12, 0.2)
    suite = draw_suite(kit, 0.0, kit.between(0.84, 0.92), (0.36, 0.46), (0.03, 0.1))
    seat, side, arm_height = suite.seat, kit.pick(1, -1), kit.between(0.14, 0.2)
    corner = suite.extent + seat.front

    def run(length: float, arm_side: int) -> None:
        part, places = suite.with_width(length), max(1, int(length / 0.62))
        stuffed_body(kit, part, places)
        kit.add(stuffed_arm(part, "boxed", arm, arm_height).scaled(x=arm_side))
        feet(kit, length, (suite.rear, seat.front), suite.leg_height)
        _mark_places(kit, part, places)

    long, short = (max(0.5, size - corner - arm) for size in (overall, depth))
    with kit.at(x=-side * (seat.front + long / 2)):
        run(long, -side)
    with kit.at(y=seat.front + short / 2, yaw=side * math.pi / 2):
        run(short, side)
    square = suite.rear + 0.02, seat.front
    pad = seat.rear - 0.05, seat.front
    back = backrest(suite, seat.depth + suite.back_thickness, 1).moved(-suite.back_thickness / 2)
    base = block(square, square, (suite.leg_height, seat.height - CUSHION + 0.04), suite.cover, 0.02)
    left_corner = base, seat_cushion(suite, pad, pad), back, back.mirrored().turned(-math.pi / 2)
    kit.add(*(part.scaled(x=-side) for part in left_corner))
    with kit.at(yaw=(side + 1) * math.pi / 4):
        feet(kit, square, square, suite.leg_height)
