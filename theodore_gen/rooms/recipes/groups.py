"""Groups of furniture that several kinds of room share."""

import math
from collections.abc import Callable

from theodore_gen.randomness import pick
from theodore_gen.rooms.clutter.textiles import rug
from theodore_gen.rooms.footprint import centred, offset, region
from theodore_gen.rooms.furnisher import Furnisher, Item
from theodore_gen.rooms.layout import Placed
from theodore_gen.rooms.lights.fixtures import hang_from_ceiling
from theodore_gen.rooms.tables import chairs_at, workstation
from theodore_gen.scene.anchors import Placement


def lay_rug(room: Furnisher, at: Placement | None, width: float, depth: float) -> None:
    """Furniture may stand on it. It claims the space under the floor, where it meets only other rugs."""
    for scale in (1.0, 0.75) if at else ():
        assert at is not None
        claim = centred(at, scale * width + 0.2, scale * depth + 0.2, (-2.0, -1.0))
        if room.layout.is_open(claim):
            piece = rug(room.rng, room.stock.finishes, scale * width, scale * depth)
            placed = room.layout.add(piece, at)
            placed.outlines = ()
            room.layout.fill(claim, placed)
            return


def lounge(room: Furnisher, television: float, variant: int = 0) -> Placed | None:
    """A sofa with a coffee table and armchairs, and with the chance `television` a TV that it faces."""
    kind = "corner_sofa" if room.area > 22 and room.chance(0.25) else "sofa"
    for piece in (room.stock.piece(kind, variant), room.piece("sofa", width=1.6)):
        if sofa := _sofa(room, piece):
            break
    else:
        return None
    if watched := room.chance(television):
        tv_opposite(room, sofa.placement)
    reach = sofa.bulk.blocks[0][1][1]
    if room.chance(0.8):
        lay_rug(
            room, offset(sofa.placement, 0, reach + 0.7), sofa.bulk.width + room.between(0, 0.6), room.between(1.5, 2.2)
        )
    if room.chance(0.92):
        _ = room.facing(sofa, "coffee_table", room.between(0.5, 0.75), askew=0.06) or room.facing(
            sofa, room.piece("coffee_table", 0.75, 0.5), 0.5
        )
    for side in (-1, 1):
        if room.chance(0.7):
            armchair = room.piece("armchair" if room.chance(0.9) else "pouf", variants=2)
            for spread, ahead in ((0.55, 0.95), (0.2, 1.1), (0.9, 0.6), (0.4, 1.6)):
                at = offset(sofa.placement, side * (sofa.bulk.width / 2 + spread), reach + ahead, turn=side * 1.4)
                if room.put(armchair, at, askew=0.45):
                    break
    if room.chance(0.6):
        table = room.beside(sofa, "side_table")
        if room.chance(0.6):
            room.on_top(table, "table_lamp")
    if room.chance(0.6):
        room.beside(sofa, "floor_lamp")
    if watched:
        distance = min(5.5, room.wall_ahead(sofa.placement)[2])
        room.layout.keep_clear(region(sofa.placement, (-0.4, 0.4), (reach, distance - 0.7), (0.72, 1.5)))
    return sofa


def _sofa(room: Furnisher, item: Item) -> Placed | None:
    """Its back is to a wall, unless the wall opposite is too far to watch."""
    piece = room.piece(item)
    bulk = room.layout.bulk(piece)
    for wall, along in room.wall_spots(bulk.width + 0.4, 30):
        across = room.wall_ahead(offset(wall, along, 0.1))[2]
        if across > 5.2 and (across > 6.5 or room.chance(0.75)):
            placed = room.put(piece, offset(wall, along, room.between(3.0, 3.8), turn=math.pi))
        else:
            placed = room.at_wall(piece, wall, along, front=0.35) if across > 2.2 else None
        if placed:
            return placed
    return None


def tv_opposite(room: Furnisher, viewer: Placement) -> None:
    stand = room.opposite(viewer, "tv_stand", front=0.3)
    if not (room.chance(0.7) and room.on_top(stand, "tv")) and not room.above(stand, "wall_tv", room.between(0.9, 1.2)):
        _ = room.on_top(stand, "tv") or room.opposite(viewer, "wall_tv", 0.0, room.between(1.0, 1.3))


def dining_set(room: Furnisher, chair: str, pendant: float = 0.0, variants: int = 1) -> Placed | None:
    """The largest table that has room for chairs around it, or else a small one against a wall."""
    table = None
    if room.chance(0.7):
        table = room.in_open(room.piece("dining_table", variants=variants), (0.45, 0.85), askew=0.03)
    table = table or room.in_open(room.piece("round_table", variants=variants), (0.65, 0.65), askew=0.6)
    if table is None:
        table = room.against_wall(room.piece("dining_table", 1.1, 0.75), front=0.0, sides=0.5)
    chairs_at(room, table, chair, 0.92, variants)
    if table and room.chance(pendant):
        hang_from_ceiling(room, "pendant_lamp", table.placement, lowest=1.65)
    return table


def desk_at_wall(room: Furnisher, chair: str = "office_chair") -> Placed | None:
    piece = room.piece("desk")
    bulk = room.layout.bulk(piece)
    for wall, along in room.wall_spots(bulk.width, 14, corner=room.chance(0.4)):
        spare = room.layout.is_open(centred(offset(wall, along, bulk.depth + 0.7), 0.9, 1.0))
        if spare and (desk := room.at_wall(piece, wall, along)):
            workstation(room, desk, chair)
            return desk
    return None


def fill_gaps(room: Furnisher, *fillers: Callable[[Placement], object], gap: float = 3.0) -> None:
    """Runs one of the fillers in the middle of each square of side `gap` that is still empty."""
    for _ in room.times(room.area / 8):
        if spot := room.open_spot(gap, gap):
            pick(room.rng, fillers)(spot)


def table_at(room: Furnisher, chair: str) -> Callable[[Placement], object]:
    """A filler: a table with chairs."""
    kinds = ("dining_table", "dining_table", "round_table")
    return lambda at: chairs_at(room, room.put(room.one_of(*kinds), at, askew=0.15), chair, 0.85)


def armchairs_at(room: Furnisher) -> Callable[[Placement], object]:
    """A filler: two armchairs at a small table."""

    def place(at: Placement) -> None:
        room.put(room.one_of("side_table", "side_table", "pouf"), at)
        for side in (-1, 1):
            room.put(room.piece("armchair", variants=3), offset(at, side * 0.9, -0.1, turn=side * 0.45), askew=0.25)
        lay_rug(room, offset(at, 0, 0.3) if room.chance(0.5) else None, 2.3, 1.6)

    return place


def reading_corner(room: Furnisher) -> None:
    armchair = room.in_corner(room.piece("armchair", variants=2), diagonal=True)
    room.beside(armchair, room.one_of("floor_lamp", "side_table", "side_table"))


def park(room: Furnisher, kind: str, mean: float) -> None:
    """Things on wheels, left by a wall or anywhere."""
    for _ in room.times(mean):
        piece = room.piece(kind, variants=2)
        if not (room.chance(0.6) and room.in_open(piece, (0.1, 0.1), askew=0.8)):
            _ = room.against_wall(piece, front=0.0, askew=0.35) or room.in_open(piece, (0.02, 0.02), askew=0.3)


def scatter_rugs(room: Furnisher, mean: float) -> None:
    for _ in room.times(mean):
        width, depth = room.between(1.4, 2.4), room.between(0.9, 1.5)
        lay_rug(room, room.open_spot(0.8 * width, 0.8 * depth), width, depth)


def stray_chairs(room: Furnisher, kind: str, mean: float) -> None:
    for _ in room.times(mean):
        if room.chance(0.5):
            room.against_wall(kind, front=0.0, askew=0.25)
        else:
            room.in_open(room.piece(kind, variants=2), (0.2, 0.4), askew=0.8)


def plants(room: Furnisher, mean: float) -> None:
    for _ in room.times(mean):
        room.in_corner(room.piece("floor_plant", variants=2))
