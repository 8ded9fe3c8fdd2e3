"""The vocabulary of arrangements that recipes are written in.

Each method places what fits and returns it; where nothing fits it returns None, and whatever would have been placed
relative to that is skipped. A piece is given as such, or as the name of a kind in either catalogue.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from theodore_gen.arrays import Point2
from theodore_gen.randomness import Rng, pick, pick_weighted
from theodore_gen.rooms.footprint import centred, offset, region, seen_from
from theodore_gen.rooms.layout import Layout, Placed
from theodore_gen.rooms.plan import Wall
from theodore_gen.rooms.stock import Stock
from theodore_gen.scene.anchors import Placement, Surface
from theodore_gen.scene.piece import Piece

Item = Piece | str
AnyItem = TypeVar("AnyItem", bound=Item)
SKIRTING_GAP, CURTAIN_GAP = 0.025, 0.19
"""How far furniture stands from a wall."""


class Furnisher:
    def __init__(self, layout: Layout, stock: Stock, rng: Rng) -> None:
        self.layout, self.stock, self.rng = layout, stock, rng
        self.plan = layout.plan
        self.area = layout.plan.area
        self._turns: Counter[str] = Counter()
        self._wall_weights = {wall: wall.length for wall in self.plan.walls}

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def one_of(self, *kinds: str) -> str:
        return pick(self.rng, kinds)

    def turn(self, purpose: str) -> int:
        """Counts up, for each purpose apart."""
        self._turns[purpose] += 1
        return self._turns[purpose]

    def side(self) -> int:
        return 1 if self.chance(0.5) else -1

    def times(self, mean: float) -> range:
        """A loop that runs `mean` times on average."""
        return range(int(mean + self.rng.random()))

    def piece(self, item: Item, width: float | None = None, depth: float | None = None, variants: int = 1) -> Piece:
        if isinstance(item, Piece):
            return item
        return self.stock.piece(item, int(self.rng.random() * variants), width, depth)

    def bays(self, narrowest: float = 0.0, lengthwise: bool = True) -> list[Surface]:
        """The floor's rectangles, largest first, with x along the longer side or else across it."""
        bays = []
        for bay in self.plan.bays:
            turned = (bay.half_depth > bay.half_width) == lengthwise
            width, depth = (2 * bay.half_width, 2 * bay.half_depth)[:: -1 if turned else 1]
            yaw = self.plan.yaw + turned * math.pi / 2 + pick(self.rng, (0, math.pi))
            bays.append(Surface((bay.x, bay.y, 0.0), yaw, width=width, depth=depth))
        return bays[:1] + [bay for bay in bays[1:] if min(bay.width, bay.depth) >= narrowest]

    def rows(
        self, bay: Surface, pitch: Point2, margin: Point2 = (0.0, 0.0), stretch: float = 0.0
    ) -> Iterator[Placement]:
        """The middles of as many cells of size `pitch` as fit between margins, and at least one.

        Cells grow by up to `stretch` metres to fill the bay.
        """
        spans = bay.width - 2 * margin[0], bay.depth - 2 * margin[1]
        columns, rows = (max(1, int(span / step)) for span, step in zip(spans, pitch, strict=True))
        pitch = min(pitch[0] + stretch, spans[0] / columns), min(pitch[1] + stretch, spans[1] / rows)
        for row, column in itertools.product(range(rows), range(columns)):
            yield offset(bay, (column - (columns - 1) / 2) * pitch[0], ((rows - 1) / 2 - row) * pitch[1])

    def put(self, item: Item, at: Placement, front: float = 0.0, askew: float = 0.0) -> Placed | None:
        """`askew` is the largest random turn, in radians."""
        return self.layout.put(self.piece(item), offset(at, turn=self.between(-askew, askew)), front)

    def at_wall(self, piece: Piece, wall: Wall, along: float, front: float = 0.0, askew: float = 0.0) -> Placed | None:
        bulk = self.layout.bulk(piece)
        if not -bulk.left <= along <= wall.length - bulk.right:
            return None
        for gap in (SKIRTING_GAP, CURTAIN_GAP):
            ahead = gap - bulk.back + min(askew, 0.4) * bulk.width / 2
            if placed := self.put(piece, offset(wall, along, ahead), front, askew):
                return placed
        return None

    def wall_spots(self, width: float, tries: int, corner: bool = False) -> Iterator[tuple[Wall, float]]:
        """Random walls, each with the distance along it to the middle of something of that width."""
        for _ in range(tries):
            wall = pick_weighted(self.rng, self._wall_weights)
            slack = wall.length - width - 2 * SKIRTING_GAP - 0.01
            if slack >= 0:
                share = self.chance(0.5) if corner else self.rng.random()
                yield wall, (wall.length - slack) / 2 + slack * share

    def against_wall(
        self, item: Item, front: float = 0.6, sides: float = 0.0, corner: bool = False, askew: float = 0.0
    ) -> Placed | None:
        """With its back to a wall, and at least `sides` from the wall's ends."""
        piece = self.piece(item)
        width = self.layout.bulk(piece).width + 2 * sides
        for wall, along in itertools.chain(self.wall_spots(width, 8 * corner, True), self.wall_spots(width, 14)):
            if placed := self.at_wall(piece, wall, along, front, askew):
                return placed
        return None

    def in_corner(self, item: Item, diagonal: bool = False) -> Placed | None:
        piece = self.piece(item)
        if diagonal:
            bulk = self.layout.bulk(piece)
            inset = (bulk.width + bulk.depth) * 0.36 + 0.06
            for wall, _ in self.wall_spots(2 * inset, 6):
                if not wall.jutting[0] and (placed := self.put(piece, offset(wall, inset, inset, turn=-math.pi / 4))):
                    return placed
        return self.against_wall(piece, front=0.0, corner=True)

    def along_walls(self, kinds: Mapping[AnyItem, float], share: float, front: float = 0.6) -> Iterator[Placed]:
        """Runs of pieces side by side, over about `share` of the walls that are still free."""
        for wall in self.plan.walls:
            along, piece = SKIRTING_GAP + 0.002, None
            while along < wall.length - 0.4:
                if piece is None or self.chance(0.5):
                    piece = self.piece(pick_weighted(self.rng, kinds))
                bulk = self.layout.bulk(piece)
                if not self.chance(share):
                    along += bulk.width
                elif placed := self.at_wall(piece, wall, along - bulk.left, front):
                    along += bulk.width + pick(self.rng, (0.005, 0.005, 0.03, 0.15))
                    yield placed
                else:
                    along += 0.35

    def line_walls(self, kinds: Mapping[AnyItem, float], share: float, front: float = 0.6) -> list[Placed]:
        return list(self.along_walls(kinds, share, front))

    def open_spot(self, width: float, depth: float, tries: int = 25) -> Placement | None:
        """The middle of an empty rectangle of floor, square to the walls."""
        low_x, low_y, high_x, high_y = self.plan.bounds
        yaw = self.plan.yaw
        for _ in range(tries):
            turns = pick(self.rng, range(4))
            half_x, half_y = (depth / 2, width / 2) if turns % 2 else (width / 2, depth / 2)
            half_x, half_y = (min(half_x, half_y),) * 2 if yaw else (half_x, half_y)
            x, y = self.between(low_x + half_x, high_x - half_x), self.between(low_y + half_y, high_y - half_y)
            spot = Placement((x, y, 0.0), yaw + turns * math.pi / 2)
            if self.layout.is_open(centred(spot, width, depth, (0.0, 1.5))):
                return spot
        return None

    def in_open(self, item: Item, around: Point2 = (0.5, 0.5), askew: float = 0.0) -> Placed | None:
        """Free-standing, with empty floor to its sides, and before and behind it."""
        piece = self.piece(item)
        bulk = self.layout.bulk(piece)
        for _ in range(12):
            spot = self.open_spot(bulk.width + 2 * around[0], bulk.depth + 2 * around[1], 5)
            if spot and (placed := self.put(piece, spot, askew=askew)):
                return placed
        return None

    def beside(self, other: Placed | None, item: Item, sides: Sequence[int] = (), front: float = 0.0) -> Placed | None:
        """With their backs in line, on the first side that has room: 1 is right and -1 left."""
        if other is None:
            return None
        piece = self.piece(item)
        bulk, gap = self.layout.bulk(piece), self.between(0.02, 0.1)
        for side in sides or pick(self.rng, ((1, -1), (-1, 1))):
            x = other.bulk.right + gap - bulk.left if side > 0 else other.bulk.left - gap - bulk.right
            for forward in (0.0, CURTAIN_GAP):
                if placed := self.put(piece, offset(other.placement, x, other.bulk.back - bulk.back + forward), front):
                    return placed
        return None

    def facing(self, other: Placed | None, item: Item, gap: float, askew: float = 0.0) -> Placed | None:
        """Front to front. Before an L, it stands in the crook."""
        if other is None:
            return None
        piece, blocks = self.piece(item), other.bulk.blocks
        bulk = self.layout.bulk(piece)
        x = 0.0
        if len(blocks) > 1:
            end, crook = blocks[1][0]
            x = crook + math.copysign(bulk.width / 2 + 0.5, crook - end)
        at = offset(other.placement, x, blocks[0][1][1] + gap + bulk.front, turn=math.pi)
        return self.put(piece, at, askew=askew)

    def wall_ahead(self, frame: Placement) -> tuple[Wall, float, float]:
        """The wall that a frame looks at: how far along it, and how far away."""
        ahead = []
        for wall in self.plan.walls:
            if (facing := -math.cos(frame.yaw - wall.yaw)) > 1e-6:
                along, away = seen_from(wall, frame.position)
                ahead.append((wall, along - math.sin(frame.yaw - wall.yaw) * away / facing, away / facing))
        return min(ahead, key=lambda hit: hit[2] if 0 <= hit[1] <= hit[0].length and hit[2] >= 0 else math.inf)

    def opposite(self, frame: Placement, item: Item, front: float = 0.5, height: float = 0.0) -> Placed | None:
        """At the wall that a frame looks at; hung on it if a height is given."""
        piece = self.piece(item)
        wall, along, _ = self.wall_ahead(frame)
        for shift in (0.0, 0.3, -0.3, 0.7, -0.7, 1.2, -1.2):
            if height:
                placed = self.hang_at(piece, wall, along + shift, height, front)
            else:
                placed = self.at_wall(piece, wall, along + shift, front)
            if placed:
                return placed
        return None

    def is_bare(self, wall: Wall, along: float, height: float) -> bool:
        """Whether a hand's breadth of wall, from a point on, is free to hang something on."""
        return self.layout.is_spare(region(wall, (along, along + 0.2), (0.0, 0.2), (height, height + 0.1)))

    def hang_at(self, piece: Piece, wall: Wall, along: float, height: float, front: float = 0.0) -> Placed | None:
        """With its bottom at a height, and not behind any furniture."""
        bulk = self.layout.bulk(piece)
        if not -bulk.left <= along <= wall.length - bulk.right:
            return None
        at = offset(wall, along, 0.005, height - bulk.bottom)
        in_front = region(at, (bulk.left, bulk.right), (0.0, 0.25), (height, height + bulk.height))
        return self.layout.put(piece, at, front) if self.layout.is_open(in_front) else None

    def hang(self, item: Item, height: float, front: float = 0.0) -> Placed | None:
        piece = self.piece(item)
        for wall, along in self.wall_spots(self.layout.bulk(piece).width + 0.2, 8):
            if placed := self.hang_at(piece, wall, along, height, front):
                return placed
        return None

    def above(self, other: Placed | None, item: Item, height: float) -> Placed | None:
        """On the wall behind another piece."""
        return other and self.opposite(offset(other.placement, turn=math.pi), item, 0.0, height)

    def on_top(self, host: Placed | None, item: Item, askew: float = 0.0) -> Placed | None:
        """In the middle of the highest surface that has room, facing as the host does."""
        if host is None:
            return None
        piece = self.piece(item)
        for surface in sorted(host.anchors_of(Surface), key=lambda surface: -surface.position[2]):
            at = Placement(surface.position, host.placement.yaw + self.between(-askew, askew))
            if placed := self.on_surface(host, surface, piece, at, overhang=0.12):
                return placed
        return None

    def on_surface(
        self, host: Placed, surface: Surface, piece: Piece, at: Placement, overhang: float = 0.0
    ) -> Placed | None:
        bulk = self.layout.bulk(piece)
        x, y = seen_from(surface, at.point((bulk.left + bulk.right) / 2, (bulk.back + bulk.front) / 2))
        cosine, sine = abs(math.cos(at.yaw - surface.yaw)), abs(math.sin(at.yaw - surface.yaw))
        if (
            bulk.top > surface.headroom
            or 2 * (abs(x) - overhang) + cosine * bulk.width + sine * bulk.depth > surface.width
            or 2 * (abs(y) - overhang) + sine * bulk.width + cosine * bulk.depth > surface.depth
        ):
            return None
        return self.layout.put(piece, at, host=host)
