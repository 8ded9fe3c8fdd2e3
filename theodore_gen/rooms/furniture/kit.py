"""What a furniture builder works with: its random choices, its materials, and the parts and anchors so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Option, Rng, chance, pick, pick_weighted
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge

BLACK = plain((0.018, 0.018, 0.02), gloss=0.3)
RUBBER = plain((0.025, 0.025, 0.025))
DARK_GREY = plain((0.07, 0.072, 0.078), gloss=0.25)
GREY = plain((0.33, 0.34, 0.35), gloss=0.3)
CHROME = plain((0.55, 0.56, 0.58), gloss=0.9)
WHITE = plain((0.8, 0.8, 0.78), gloss=0.35)
BLACK_GLASS = plain((0.008, 0.009, 0.011), gloss=0.95)

SMALLEST_SHARE = 0.6
"""Of a build's smallest usual size: below this its parts no longer fit, so a smaller wish is not met."""


@dataclass
class Kit:
    """A piece in the making. It faces +y, and lengths are metres."""

    rng: Rng
    finishes: Finishes
    wished_width: float | None = None
    wished_depth: float | None = None
    parts: list[Mesh] = field(default_factory=list)
    anchors: list[Placement] = field(default_factory=list)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def chance(self, probability: float) -> bool:
        return chance(self.rng, probability)

    def pick(self, *options: Option) -> Option:
        return pick(self.rng, options)

    def width(self, low: float, high: float) -> float:
        """The overall width that was asked for, or else a usual one."""
        return self._size(self.wished_width, low, high)

    def depth(self, low: float, high: float) -> float:
        return self._size(self.wished_depth, low, high)

    def _size(self, wish: float | None, low: float, high: float) -> float:
        usual = self.between(low, high)
        return usual if wish is None else max(wish, SMALLEST_SHARE * low)

    def matching(self, **weights: float) -> Material:
        """One of the room's own materials, from a category drawn by weight."""
        return self.finishes.shared(pick_weighted(self.rng, weights))

    def fresh(self, **weights: float) -> Material:
        """A material that this piece has to itself."""
        return self.finishes.draw(pick_weighted(self.rng, weights))

    def wood(self) -> Material:
        return self.matching(wood=6, paint=1)

    def board(self) -> Material:
        """What cabinets and table tops are made of."""
        return WHITE if self.chance(0.15) else self.matching(wood=5, laminate=4, paint=1)

    def metal(self) -> Material:
        return self.pick(CHROME, BLACK, GREY) if self.chance(0.6) else self.matching(metal=1)

    def upholstery(self, leather: float = 0.25) -> Material:
        source = self.matching if self.chance(0.6) else self.fresh
        return source(fabric=1 - leather, leather=leather)

    def dark_cloth(self) -> Material:
        """Black or nearly so, as on most office chairs, rollators and pushchairs."""
        level = self.between(0.012, 0.06)
        return plain((level, level, level * self.between(1.0, 1.4)), gloss=self.between(0, 0.2), infrared_lift=0.5)

    def add(self, *parts: Mesh) -> None:
        self.parts += parts

    def pair(self, *parts: Mesh) -> None:
        """Adds parts of the right side, and their mirror images on the left."""
        self.add(both_sides(*parts))

    def mark(self, *anchors: Placement) -> None:
        self.anchors += anchors

    @contextmanager
    def at(self, x: float = 0.0, y: float = 0.0, z: float = 0.0, yaw: float = 0.0) -> Iterator[None]:
        """Turns, then moves, the parts and anchors that are added inside the block."""
        first_part, first_anchor = len(self.parts), len(self.anchors)
        yield
        if len(self.parts) > first_part:
            self.parts[first_part:] = [merge(self.parts[first_part:]).turned(yaw).moved(x, y, z)]
        frame = Placement((x, y, z), yaw)
        self.anchors[first_anchor:] = [anchor.within(frame) for anchor in self.anchors[first_anchor:]]


Builder = Callable[[Kit], None]


def both_sides(*parts: Mesh) -> Mesh:
    right = merge(parts)
    return merge([right, right.mirrored()])
