"""What stands on shelves: rows of books and of goods, and single things between them."""

from dataclasses import dataclass

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.casework import mark_top
from theodore_gen.rooms.furniture.kit import Kit
from theodore_gen.rooms.furniture.members import around, block, divide, middles
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import UV, Mesh
from theodore_gen.scene.shapes import lathe


@dataclass(frozen=True)
class Shelf:
    """The free space on one board."""

    x: Point2
    y: Point2
    z: Point2

    @property
    def width(self) -> float:
        return self.x[1] - self.x[0]

    @property
    def headroom(self) -> float:
        return self.z[1] - self.z[0]

    def row(self, kit: Kit, x: Point2, height: float, depth: float, material: Material) -> Mesh:
        """A run of spines or packets near the front edge, which shows a random stretch of its texture."""
        fore = self.y[1] - kit.between(0.012, 0.04)
        levels = self.z[0], self.z[0] + min(height, self.headroom - 0.02)
        run = block(x, (max(self.y[0] + 0.016, fore - depth), fore), levels, material)
        vertices = run.vertices.copy()
        # A texture's rows run downwards.
        vertices[:, UV] = vertices[:, UV] * (1, -1) + material.tile_size * kit.rng.random(2)
        return run.with_vertices(vertices)


def _runs(kit: Kit, span: Point2, lengths: Point2) -> list[Point2]:
    """Cuts a span into uneven stretches."""
    count = max(1, round((span[1] - span[0]) / kit.between(*lengths)))
    cuts = [start + kit.between(-0.3, 0.3) * (end - start) for start, end in divide(span, count)[1:]]
    return [(start + 0.004, end - 0.004) for start, end in zip([span[0], *cuts], [*cuts, span[1]], strict=True)]


def fill_with_books(kit: Kit, shelves: list[Shelf], fullness: float) -> None:
    """Books, with a box or a flat pile here and there. Gaps become surfaces for other things."""
    books, boxes = (kit.fresh(books=1), kit.matching(books=1)), kit.fresh(cardboard=1, wicker=1, plastic=2)
    for shelf in shelves:
        for x in _runs(kit, shelf.x, (0.15, 0.28)):
            if kit.chance(fullness):
                kit.add(shelf.row(kit, x, kit.between(0.18, 0.3), kit.between(0.14, 0.22), kit.pick(*books)))
            elif kit.chance(0.35):
                kit.add(shelf.row(kit, x, kit.between(0.06, 0.22), 0.24, boxes))
            elif x[1] - x[0] > 0.14:
                mark_top(kit, x, (shelf.y[0] + 0.016, shelf.y[1]), shelf.z[0], shelf.headroom)


def _bottles(kit: Kit, shelf: Shelf, x: Point2) -> list[Mesh]:
    radius, height = kit.between(0.04, 0.055), min(kit.between(0.2, 0.3), shelf.headroom - 0.02)
    profile = [(radius, 0), (radius, 0.65 * height), (0.2 * radius, height), (0, height)]
    bottle = lathe(profile, kit.fresh(label=2, plastic=1), (0, shelf.y[1] - radius - 0.015, shelf.z[0]), sides=5)
    return [bottle.moved(middle) for middle in middles(x, int((x[1] - x[0]) / (2.3 * radius)))]


def fill_with_goods(kit: Kit, shelves: list[Shelf], bottled_runs: int = 3) -> None:
    """Blocks of packets with a few gaps, and up to `bottled_runs` runs with single bottles in front."""
    ranges = [kit.fresh(goods=1) for _ in range(4)]
    fullness = kit.between(0.88, 1.0)
    for shelf in shelves:
        for x in _runs(kit, shelf.x, (0.26, 0.45)):
            if not kit.chance(fullness):
                continue
            height, goods = kit.between(0.14, 0.3), kit.pick(*ranges)
            if bottled_runs and shelf.y[1] - shelf.y[0] > 0.26 and kit.chance(0.12):
                bottled_runs -= 1
                behind = Shelf(x, (shelf.y[0], shelf.y[1] - 0.12), shelf.z)
                kit.add(*_bottles(kit, shelf, x), behind.row(kit, x, height, 1.0, goods))
            else:
                kit.add(shelf.row(kit, x, height, kit.between(0.25, 0.6), goods))


def lay_out_wares(kit: Kit, x: Point2, y: Point2, z: float) -> None:
    """Covers a level top with piles of one sort: folded clothes, books or packets."""
    sort = kit.pick("cloth", "label", "goods")
    ranges = [kit.finishes.draw(sort) for _ in range(5)]
    for across in divide(x, max(1, round((x[1] - x[0]) / 0.34))):
        for along in divide(y, max(1, round((y[1] - y[0]) / 0.36))):
            if kit.chance(0.88):
                share = kit.between(0.72, 0.92)
                spans = (around(sum(span) / 2, share * (span[1] - span[0])) for span in (across, along))
                levels = z, z + kit.between(0.04, 0.2)
                kit.add(block(next(spans), next(spans), levels, kit.pick(*ranges), 0.02 * (sort == "cloth")))
