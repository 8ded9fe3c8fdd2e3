"""Spreads clutter over a furnished room: on tables and shelves, over chairs, along walls, under desks and overhead."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from theodore_gen.randomness import pick, pick_weighted
from theodore_gen.rooms.clutter.textiles import coat_over_back, throw_over
from theodore_gen.rooms.footprint import centred, offset, region
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import Placed
from theodore_gen.rooms.overhead import hang_overhead
from theodore_gen.rooms.tables import HAND_ROOM, at_place
from theodore_gen.rooms.wall_decor import decorate_walls
from theodore_gen.scene.anchors import Berth, Desk, Hook, Placement, Seat, Surface
from theodore_gen.scene.piece import Piece

Weights = Mapping[str, float]
Job = Callable[[], object]

_VARIANTS = {"papers": 6, "book": 5, "box": 5, "hanging_coat": 4, "backpack": 5, "bin": 2}
_ON_SEATS = {"dropped_coat": 3.0, "backpack": 2.0, "handbag": 1.0, "folded_clothes": 0.5, "papers": 0.5, "cushion": 0.5}
_UPRIGHT = ("microwave", "printer", "cash_register", "photo_frame", "toaster", "desk_phone", "table_lamp")
"""These face the front of what they stand on; the rest lie at any angle."""


@dataclass(frozen=True)
class Mess:
    """What lies about in a kind of room, as weights of kinds from the catalogues."""

    places: Weights
    """Before a seat at a table."""
    surfaces: Weights
    floor: Weights
    walls: Weights
    """Also the groups of `wall_decor.DISPLAYS`."""
    bags: Weights
    """Beside seats, under desks and in the open."""
    overhead: Weights
    """Kinds of `overhead.OVERHEAD`."""
    coats: float = 0.1
    """The share of chairs with a coat over the back."""
    heaps: tuple[Weights, ...] = ()
    """What covers one table in five, twice as thickly."""
    amount: float = 1.0
    """How untidy such a room is."""
    hosts: Mapping[str, Weights] | None = None
    """What stands on the furniture whose name holds one of these words, in place of `surfaces`."""


def dress(room: Furnisher, mess: Mess, amount: float) -> None:
    """The jobs run in random order, so that a spent triangle budget leaves no part of the room bare."""
    room.layout.keep_seats_reachable()
    _keep_open_floor(room)
    dresser = _Dresser(room, mess, amount * mess.amount * room.between(0.8, 1.4))
    decorate_walls(room, mess.walls, min(1.0, 0.9 * dresser.amount))
    jobs = list(dresser.jobs())
    for index in room.rng.permutation(len(jobs)):
        jobs[index]()


def _keep_open_floor(room: Furnisher) -> None:
    """Leaves people somewhere to gather, crouch or fall."""
    for _ in range(1 + int(room.area / 40)):
        for width, depth in ((2.6, 1.8), (2.3, 1.4), (2.0, 1.0)):
            if spot := room.open_spot(width, depth):
                room.layout.keep_clear(centred(spot, width, depth, (0.0, 0.3)))
                break


class _Dresser:
    def __init__(self, room: Furnisher, mess: Mess, amount: float) -> None:
        self.room, self.layout, self.mess, self.amount = room, room.layout, mess, amount
        self._belongings = 0.4 + 2.4 * room.rng.random() ** 2
        """A factor on the coats and bags on chairs: some rooms have one on every other chair."""
        self._hanging = max(0.0, room.between(-1.0, 2.0))
        """A factor on what hangs from the ceiling: a third of all rooms have nothing there."""
        self._drawn: Counter[str] = Counter()
        self._draped: dict[tuple[Piece, int], Piece] = {}

    def jobs(self) -> Iterator[Job]:
        room, amount = self.room, self.amount
        for placed in list(self.layout.placed):
            yield from self._jobs_on(placed)
        yield from (self._by_wall for _ in room.times(amount * room.plan.perimeter / 1.2))
        yield from (self._in_open for _ in room.times(amount * room.area / 9))
        for _ in room.times(self._hanging * amount * room.area / 25):
            yield partial(hang_overhead, room, pick_weighted(room.rng, self.mess.overhead))

    def _jobs_on(self, placed: Placed) -> Iterator[Job]:
        room, amount = self.room, self.amount
        hosts = self.mess.hosts or {}
        kinds = next((hosts[word] for word in hosts if word in placed.piece.name), self.mess.surfaces)
        untidiness = amount * room.between(0.6, 1.7)
        if self.mess.heaps and placed.piece.class_name == "table" and room.chance(0.2):
            kinds, untidiness = pick(room.rng, self.mess.heaps), 2 * untidiness
        for surface in placed.anchors_of(Surface):
            density = 8.0 if surface.position[2] > 1.6 else 19.0 if placed.piece.class_name == "table" else 14.0
            for _ in room.times(untidiness * density * (surface.width * surface.depth) ** 0.8):
                yield partial(self._on_surface, placed, surface, kinds)
        for desk in placed.anchors_of(Desk):
            yield from (partial(self._at_place, placed, desk) for _ in room.times(min(1.0, 0.9 * untidiness)))
            yield from (partial(self._under, placed, desk) for _ in room.times(0.3 * untidiness * (desk.width > 0.9)))
        for hook in placed.anchors_of(Hook):
            yield from (partial(self._on_hook, placed, hook) for _ in room.times(min(1.0, 0.6 * amount)))
        # Most beds keep a berth free to lie on.
        for berth in placed.anchors_of(Berth)[room.chance(0.9) :] if placed.piece.class_name == "bed" else ():
            yield from (partial(self._on_bed, placed, berth) for _ in room.times(0.8 * untidiness))
        seats = placed.anchors_of(Seat)
        for seat in seats:
            yield from (partial(self._by_seat, seat) for _ in room.times(0.35 * amount))
            yield from (partial(self._on_seat, placed, seat) for _ in room.times(0.08 * amount * self._belongings))
        if placed.piece.class_name == "chair" and len(seats) == 1 and seats[0].back_height > 0.25:
            if room.chance(amount * self.mess.coats * self._belongings):
                yield partial(self._drape, placed, coat_over_back)
        elif placed.piece.class_name in ("sofa", "armchair", "bed") and room.chance(0.25 * amount):
            yield partial(self._drape, placed, throw_over)

    def _draw(self, kinds: Weights) -> tuple[str, Piece]:
        """A kind grows less likely each time that it is drawn, so that no room gets ten bins and nothing else."""
        fading = {kind: weight / (1 + self._drawn[kind] * 30 / self.room.area) for kind, weight in kinds.items()}
        kind = pick_weighted(self.room.rng, fading)
        self._drawn[kind] += kind != "papers"
        return kind, self.room.piece(kind, variants=_VARIANTS.get(kind, 3))

    def _on_surface(self, host: Placed, surface: Surface, kinds: Weights) -> None:
        room, (kind, piece) = self.room, self._draw(kinds)
        bulk = self.layout.bulk(piece)
        spare_x, spare_y = max(0.0, surface.width - bulk.width) / 2, max(0.0, surface.depth - bulk.depth) / 2
        for attempt in range(4):
            position = surface.point(room.between(-spare_x, spare_x), room.between(-spare_y, spare_y))
            turn = room.between(-0.15, 0.15) if kind in _UPRIGHT or attempt > 1 else room.between(-math.pi, math.pi)
            if room.on_surface(host, surface, piece, Placement(position, host.placement.yaw + turn)):
                return

    def _at_place(self, table: Placed, desk: Desk) -> None:
        room, (_, piece) = self.room, self._draw(self.mess.places)
        at_place(room, table, desk, piece, room.between(-0.04, 0.04), HAND_ROOM, room.between(-0.15, 0.15))

    def _under(self, table: Placed, desk: Desk) -> None:
        room, (_, piece) = self.room, self._draw({**self.mess.bags, "bin": 1.0, "box": 1.0})
        bulk = self.layout.bulk(piece)
        x = room.side() * (0.26 + bulk.width / 2)
        at = offset(desk, x, room.between(0.0, 0.3), -desk.position[2], math.pi + room.between(-0.1, 0.1))
        if not table.touches(bulk.footprints(at)[0]):
            self.layout.put(piece, at, under=table)

    def _on_hook(self, rail: Placed, hook: Hook) -> None:
        _, piece = self._draw({"hanging_coat": 3.0, "hanging_bag": 1.0})
        at = Placement(hook.position, hook.yaw)
        bounds = self.layout.bulk(piece).footprints(at)
        if bounds[0].bottom > 0.05 and self.room.plan.holds(bounds[0]) and self.layout.walkways.block(bounds):
            self.layout.put(piece, at, host=rail)

    def _on_seat(self, host: Placed, seat: Seat) -> None:
        if host.usable and seat.depth > 0.36:
            _, piece = self._draw(_ON_SEATS)
            top = Surface(seat.position, seat.yaw, width=seat.width, depth=seat.depth)
            self.room.on_surface(host, top, piece, offset(seat, turn=self.room.between(-0.2, 0.2)), overhang=0.02)

    def _on_bed(self, bed: Placed, berth: Berth) -> None:
        room = self.room
        _, piece = self._draw({"folded_clothes": 2.0, "laundry_heap": 1.5, "soft_toy": 1.0, "book": 1.0, "laptop": 0.5})
        top = Surface(berth.position, berth.yaw, width=berth.width, depth=berth.length)
        at = offset(berth, room.between(-0.1, 0.1), room.between(-0.2, 0.7), turn=room.between(-math.pi, math.pi))
        room.on_surface(bed, top, piece, at)

    def _by_seat(self, seat: Seat) -> None:
        room, (_, piece) = self.room, self._draw(self.mess.bags)
        x, y = room.side() * (seat.width / 2 + room.between(0.22, 0.35)), room.between(-0.35, 0.0)
        room.put(piece, offset(seat, x, y, -seat.position[2], math.pi / 2), askew=0.5)

    def _drape(self, host: Placed, build: Callable[..., Piece]) -> None:
        """Cloth in the host's own frame. It lies close, so only what it adds behind the back takes up space."""
        room = self.room
        key = (host.piece, pick(room.rng, range(3)))
        if key not in self._draped:
            self._draped[key] = build(room.rng, room.stock.finishes, host.piece)
        cloth = self._draped[key]
        bounds = self.layout.bulk(cloth).footprints(host.placement)
        affordable = self.layout.triangles + len(cloth.mesh.triangles) <= self.layout.triangle_limit
        if affordable and all(self.layout.is_open(part, (host,)) for part in bounds):
            placed = self.layout.add(cloth, host.placement, host)
            back = host.bulk.back
            self.layout.fill(
                region(host.placement, (placed.bulk.left, placed.bulk.right), (placed.bulk.back, back)), host
            )

    def _by_wall(self) -> None:
        room, (_, piece) = self.room, self._draw(self.mess.floor)
        for wall, along in room.wall_spots(self.layout.bulk(piece).width, 4):
            if placed := room.at_wall(piece, wall, along, askew=0.3):
                if room.chance(0.35):
                    room.beside(placed, self._draw(self.mess.floor)[1])
                return

    def _in_open(self) -> None:
        self.room.in_open(self._draw({**self.mess.bags, **self.mess.floor})[1], (0.05, 0.05), askew=math.pi)
