"""What stands in a room so far, and the rules that every new piece must keep."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from theodore_gen.arrays import Floats
from theodore_gen.randomness import Rng
from theodore_gen.rooms.bulk import Bulk
from theodore_gen.rooms.footprint import Footprint, FootprintIndex, region
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.walkways import NARROW, WIDE, Goal, Walkways
from theodore_gen.scene.anchors import Berth, Desk, Placement, Seat
from theodore_gen.scene.piece import Instance, Piece

Anchor = TypeVar("Anchor", bound=Placement)

HEADROOM = 1.9
"""People walk under what hangs higher."""
FLAT = 0.04
"""People walk over what is lower, and past what stands out less from a wall."""
LEG_ROOM = 0.4


@dataclass(eq=False)
class Placed:
    piece: Piece
    placement: Placement
    bulk: Bulk
    host: "Placed | None" = None
    """What it stands or hangs on."""
    shown: bool = True
    """False when the config thins its class out. It still takes up its space, so the rest stays as it was."""
    outlines: Sequence[tuple[Floats, float, float]] | None = None
    """For parts of the shell: the prisms that it fills in the world, in place of its bulk."""
    table: "Placed | None" = None
    desk: Desk | None = None
    """For a chair or a keyboard: the place at `table` that it belongs to."""
    usable: bool = True
    """False for a chair that is pushed in."""

    def anchors_of(self, kind: type[Anchor]) -> list[Anchor]:
        return Instance(self.piece, self.placement).anchors_of(kind)

    def touches(self, footprint: Footprint) -> bool:
        return self.bulk.touches(self.placement, footprint)


class Layout:
    def __init__(self, plan: Plan, class_factors: Mapping[str, float], thinning: Rng, packed: bool = False) -> None:
        """A `packed` room has narrow walkways, and chairs at its tables that their neighbours hem in."""
        self.plan, self.packed = plan, packed
        self.walkways = Walkways(plan, NARROW if packed else WIDE)
        self.placed: list[Placed] = []
        self.triangles = 0
        self.triangle_limit = 0
        """Each stage of furnishing raises it by its own share."""
        self._class_factors, self._thinning = class_factors, thinning
        self._solids: FootprintIndex[Placed | None] = FootprintIndex()
        self._kept_clear: FootprintIndex[None] = FootprintIndex()
        self._bulks: dict[Piece, Bulk] = {}

    def bulk(self, piece: Piece) -> Bulk:
        if piece not in self._bulks:
            self._bulks[piece] = Bulk(piece)
        return self._bulks[piece]

    def is_empty(self, footprint: Footprint, but: Sequence[Placed | None] = ()) -> bool:
        return not self._solids.hits(footprint, [placed for placed in but if placed])

    def is_open(self, footprint: Footprint, but: Sequence[Placed | None] = ()) -> bool:
        """Within the room and empty."""
        return self.plan.holds(footprint) and self.is_empty(footprint, but)

    def is_spare(self, footprint: Footprint, but: Sequence[Placed | None] = ()) -> bool:
        """Empty, and not kept clear for anything."""
        return self.is_empty(footprint, but) and not self._kept_clear.hits(footprint)

    def keep_clear(self, footprint: Footprint) -> None:
        self._kept_clear.add(footprint, None)

    def keep_seats_reachable(self) -> None:
        """From now on nothing may hem in a chair that can still be reached."""
        chairs = (placed for placed in self.placed if placed.table and placed.usable)
        self.walkways.block([], [seat_goal(seat, chair.piece) for chair in chairs for seat in chair.anchors_of(Seat)])

    def fill(self, footprint: Footprint, owner: Placed | None = None) -> None:
        self._solids.add(footprint, owner)

    def add(self, piece: Piece, placement: Placement, host: Placed | None = None) -> Placed:
        """Without any check, and without taking up space."""
        shown = self._thinning.random() < self._class_factors.get(piece.class_name, 1.0)
        placed = Placed(piece, placement, self.bulk(piece), host, shown and (host is None or host.shown))
        self.placed.append(placed)
        self.triangles += len(piece.mesh.triangles)
        return placed

    def force(self, piece: Piece, placement: Placement, space: Sequence[Footprint] | None = None) -> Placed:
        """Places a piece of the user's, whatever it cuts off. `space` is what it fills, if not its bulk."""
        placed = self.add(piece, placement)
        placed.shown = True
        space = placed.bulk.footprints(placement) if space is None else space
        self.walkways.force([part for part in space if part.top > FLAT and part.bottom < HEADROOM])
        for part in space:
            self.fill(part, placed)
        for seat in placed.anchors_of(Seat):
            self.keep_clear(leg_room(seat))
        return placed

    def put(
        self,
        piece: Piece,
        placement: Placement,
        front: float = 0.0,
        host: Placed | None = None,
        under: Placed | None = None,
        for_sitting: bool = True,
    ) -> Placed | None:
        """Places a piece if it fits, cuts no walkway and can itself be reached.

        `front` metres before it stay clear. Its bounds may overlap those of its `host`, on which it rests, and of
        the table that it is `under`.
        """
        bulk = self.bulk(piece)
        footprints = bulk.footprints(placement)
        if self.triangles + len(piece.mesh.triangles) > self.triangle_limit:
            return None
        if footprints[0].top > self.plan.height + 1e-3:
            return None
        on_sill = host is not None and host.piece.name == "window"
        for footprint in footprints:
            if not (self.is_spare(footprint, (host, under)) and (on_sill or self.plan.holds(footprint))):
                return None
        if host is None and not self._make_way(piece, placement, footprints, front, under, for_sitting):
            return None
        placed = self.add(piece, placement, host)
        placed.usable = for_sitting
        for footprint in footprints:
            self.fill(footprint, placed)
        return placed

    def _make_way(
        self,
        piece: Piece,
        placement: Placement,
        footprints: list[Footprint],
        front: float,
        under: Placed | None,
        for_sitting: bool,
    ) -> bool:
        bulk = self.bulk(piece)
        seats = [seat.within(placement) for seat in piece.anchors_of(Seat)] if for_sitting else []
        zones = [zone for zone in map(leg_room, seats) if self.is_open(zone, (under,))]
        if seats and not zones:
            return False
        goals = [] if under and self.packed else [seat_goal(seat, piece) for seat in seats]
        goals += [berth_goal(berth.within(placement), piece) for berth in piece.anchors_of(Berth)]
        desks = [desk.within(placement) for desk in piece.anchors_of(Desk) if desk.clearance]
        if desks and not any(self.plan.holds(zone) and self.is_spare(zone) for zone in map(_chair_room, desks)):
            return False
        if front:
            heights = (max(0.0, footprints[0].bottom - 0.1), footprints[0].top)
            zones.append(region(placement, (bulk.left, bulk.right), (bulk.front, bulk.front + front), heights))
            if not self.is_open(zones[-1]):
                return False
            if footprints[0].bottom < FLAT:
                goals = goals or [(placement.point(0, bulk.front + 0.5)[:2], 0.4)]
        if is_in_the_way(bulk, placement) and not self.walkways.block(footprints, goals):
            return False
        for zone in zones:
            self.keep_clear(zone)
        return True


def is_in_the_way(bulk: Bulk, placement: Placement) -> bool:
    level = placement.position[2]
    flush_with_wall = level > 0 and bulk.depth < FLAT
    return level + bulk.top > FLAT and level + bulk.bottom < HEADROOM and not flush_with_wall


def leg_room(seat: Seat) -> Footprint:
    return region(seat, (-0.2, 0.2), (seat.depth / 2, seat.depth / 2 + LEG_ROOM), (FLAT, seat.position[2] + 0.1))


def trunk_room(seat: Seat) -> Footprint:
    level = seat.position[2]
    return region(seat, (-0.2, 0.2), (0.06 - seat.depth / 2, seat.depth / 2), (level + 0.01, level + 0.95))


def _chair_room(desk: Desk) -> Footprint:
    return region(desk, (-0.33, 0.33), (-0.8, -0.1), (FLAT, 1.0))


def seat_goal(seat: Seat, piece: Piece) -> Goal:
    """People reach a sofa's middle by the narrower gap behind the coffee table."""
    if piece.class_name == "sofa":
        return seat.point(0, 0.55)[:2], 1.2
    return seat.position[:2], 0.95


def berth_goal(berth: Berth, piece: Piece) -> Goal:
    return berth.position[:2], berth.length / 2 + 0.7 if piece.class_name == "sofa" else berth.width / 2 + 0.6
