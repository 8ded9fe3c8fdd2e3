"""Lamps on ceilings."""

from theodore_gen.rooms.footprint import offset
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import HEADROOM, Placed
from theodore_gen.scene.anchors import Bulb, Placement

_PITCHES = {
    "ceiling_panel": (2.0, 2.9),
    "spot_lamp": (1.7, 2.4),
    "ceiling_lamp": (2.6, 3.8),
    "pendant_lamp": (2.8, 4.0),
}


def hang_from_ceiling(room: Furnisher, kind: str, over: Placement, lowest: float = HEADROOM + 0.05) -> Placed | None:
    piece, level = room.piece(kind), room.plan.height - 0.002
    if level + room.layout.bulk(piece).bottom < lowest:
        return None
    return room.layout.put(piece, offset(over, z=level - over.position[2]))


def light_ceiling(room: Furnisher, home: bool, point_lights: bool) -> None:
    """A grid of lamps over each part of the floor."""
    if point_lights:
        kind = room.one_of("ceiling_lamp", "pendant_lamp")
    elif home:
        kind = room.one_of("ceiling_lamp", "ceiling_lamp", "pendant_lamp", "spot_lamp")
    else:
        kind = room.one_of(*["ceiling_panel"] * 6, "spot_lamp", "ceiling_lamp", "pendant_lamp")
    pitch = max(room.between(*_PITCHES[kind]), (room.area / 30) ** 0.5)
    for bay in room.bays(narrowest=1.2):
        steps = tuple(size / max(1, round(size / pitch)) - 1e-6 for size in (bay.width, bay.depth))
        for at in room.rows(bay, (steps[0], steps[1])):
            if not hang_from_ceiling(room, kind, at):
                hang_from_ceiling(room, "ceiling_lamp", at)
    if not any(placed.piece.anchors_of(Bulb) for placed in room.layout.placed):
        room.layout.add(room.piece("ceiling_lamp"), offset(room.bays()[0], z=room.plan.height - 0.002))
