"""What a finished layout offers people and the camera: what to avoid, and where to sit, lie and stand."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.rooms.footprint import centred, region
from theodore_gen.rooms.layout import FLAT, Layout, Placed, berth_goal, leg_room, seat_goal, trunk_room
from theodore_gen.scene.anchors import Berth, Doorway, Hook, Seat, Station
from theodore_gen.scene.lighting import Lighting
from theodore_gen.scene.piece import Instance
from theodore_gen.scene.room import Lying, Obstacle, Room, Sitting

TALL = 1.6
"""What stands on furniture is an obstacle of its own only if it rises above this."""


def finished_room(kind: str, layout: Layout, lighting: Lighting, doorways: Sequence[Doorway] = ()) -> Room:
    shown = [placed for placed in layout.placed if placed.shown]
    return Room(
        kind,
        layout.plan.corners,
        layout.plan.height,
        tuple(Instance(placed.piece, placed.placement) for placed in shown),
        lighting,
        tuple(obstacles(shown)),
        tuple(sittings(layout, shown)),
        tuple(lyings(layout, shown)),
        tuple(stations(layout, shown)),
        tuple(doorways),
    )


def obstacles(shown: Sequence[Placed]) -> Iterator[Obstacle]:
    for index, placed in enumerate(shown):
        if placed.outlines is not None:
            yield from (Obstacle(*prism, index) for prism in placed.outlines)
            continue
        (x, y, z), yaw = placed.placement.position, placed.placement.yaw
        hangs_free = placed.host is not None and placed.host.piece.anchors_of(Hook)
        if z + placed.bulk.top > (FLAT if placed.host is None or hangs_free else TALL):
            turn = np.array([(math.cos(yaw), math.sin(yaw)), (-math.sin(yaw), math.cos(yaw))])
            for outline in placed.bulk.outlines:
                yield Obstacle(outline @ turn + (x, y), z + placed.bulk.bottom, z + placed.bulk.top, index)


def sittings(layout: Layout, shown: Sequence[Placed]) -> Iterator[Sitting]:
    keyboards = {placed.desk: _keys(placed) for placed in shown if placed.piece.name in ("keyboard", "laptop")}
    for index, placed in enumerate(shown):
        for seat in placed.anchors_of(Seat) if placed.usable else ():
            if (
                layout.is_empty(trunk_room(seat), (placed, placed.table))
                and layout.is_open(leg_room(seat), (placed, placed.table))
                and ((layout.packed and placed.table) or layout.walkways.leads_to(seat_goal(seat, placed.piece)))
            ):
                desk = placed.desk if placed.table and placed.table.shown else None
                yield Sitting(seat, index, desk, keyboards.get(desk) if desk else None)


def _keys(placed: Placed) -> Floats:
    """A laptop's keys lie near its front, whatever its lid adds to its bounds."""
    ahead = max(placed.bulk.front - 0.12, (placed.bulk.back + placed.bulk.front) / 2)
    return np.array(placed.placement.point(0.0, ahead, 0.02))


def lyings(layout: Layout, shown: Sequence[Placed]) -> Iterator[Lying]:
    for index, placed in enumerate(shown):
        for berth in placed.anchors_of(Berth):
            level = berth.position[2]
            body = centred(berth, min(berth.width, 0.6), berth.length - 0.1, (level + 0.01, level + 0.6))
            if layout.is_empty(body, (placed,)) and layout.walkways.leads_to(berth_goal(berth, placed.piece)):
                yield Lying(berth, index)


def stations(layout: Layout, shown: Sequence[Placed]) -> Iterator[Station]:
    for placed in shown:
        for anchor in placed.anchors_of(Station):
            # A piece on a wall or a table gives heights from its own bottom.
            x, y, level = anchor.position[0], anchor.position[1], placed.placement.position[2]
            heights = (anchor.heights[0] + level, anchor.heights[1] + level)
            station = Station((x, y, 0.0), anchor.yaw, use=anchor.use, distance=anchor.distance, heights=heights)
            body = region(station, (-0.25, 0.25), (-0.2, max(0.2, station.distance - 0.2)), (FLAT, 1.8))
            if layout.is_open(body, (placed,)) and layout.walkways.leads_to(((x, y), 0.25)):
                yield station
