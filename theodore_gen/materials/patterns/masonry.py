"""Tiles, stone, concrete, brick, plaster and ceilings."""

from collections.abc import Callable
from functools import partial

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.patterns.canvas import MAIN, SECOND, THIRD, Canvas
from theodore_gen.materials.patterns.fields import (
    LARGE,
    SIZE,
    bands,
    clouds,
    coordinates,
    grid,
    inked,
    mottled,
    noise,
    per_piece,
    shuffled,
    step,
    toned,
    warped,
)
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.randomness import Rng, pick

Face = Callable[[Rng, int], Floats]
"""The tone of a surface, about as strong as `noise`, at a size in texels."""


def _cloudy(rng: Rng, size: int) -> Floats:
    return clouds(rng, size // 28, size=size, roughness=0.7)


def _banded(rng: Rng, size: int) -> Floats:
    return clouds(rng, size // 100, size // 12, size, roughness=0.8)


def _speckled(rng: Rng, size: int) -> Floats:
    return 0.8 * noise(rng, size // 3, size=size) + 0.5 * noise(rng, size // 9, size=size)


def _veined(rng: Rng, size: int) -> Floats:
    u, v = coordinates(size)
    tone = 0.4 * clouds(rng, 6, size=size) + 0.3
    for count, strength in ((2, 3.5), (5, 2.0)):
        phase = np.pi * (count * (u + v) + 0.4 * clouds(rng, 4, size=size, roughness=0.55))
        tone -= strength * np.exp(-9 * np.abs(np.sin(phase))) * step(noise(rng, 5, size=size), 0, 3)
    return tone


def _slab(rng: Rng, face: Face, strength: float) -> Floats:
    return toned(strength * face(rng, SIZE))


def _joints(u: Floats, columns: int, rows: int, width: float) -> Floats:
    size = len(u)
    return np.maximum(bands(u, columns, width * columns, size), bands(coordinates(size)[1], rows, width * rows, size))


def _tiles(
    rng: Rng,
    columns: int,
    rows: int,
    face: Face = _cloudy,
    strength: float = 0.04,
    variation: float = 0.03,
    joint: float = 0.0024,
    stagger: float = 0.0,
    size: int = LARGE,
) -> Floats:
    """For the inks of joints. `joint` is the grout's width as a fraction of the repeat."""
    tile, u = grid(columns, rows, stagger, size)
    tone = strength * shuffled(rng, face(rng, size), tile) + variation * per_piece(rng, tile)
    wear = 0.015 * noise(rng, 4, size=size)
    return inked(np.clip(1.5 * (strength + variation) - tone + wear, 0, 1), _joints(u, columns, rows, joint))


def _chequers(rng: Rng, count: int, scattered: bool) -> Floats:
    """Two colours in turn, or a few odd tiles among many."""
    tile, u = grid(count, count, size=LARGE)
    lot = rng.random(count * count)[tile]
    second, third = (lot < 0.1, lot > 0.94) if scattered else ((tile + tile // count) % 2 == 1, lot < 0)
    shade = 0.06 + 0.025 * (_speckled(rng, LARGE) + per_piece(rng, tile)) + 0.3 * _joints(u, count, count, 0.001)
    return inked(second.astype(np.float32), third.astype(np.float32), shade)


def _cabochons(rng: Rng, count: int, reach: float) -> Floats:
    """A small diamond where four tiles meet."""
    u, v = coordinates(LARGE)
    distance = np.abs((u * count + 0.5) % 1 - 0.5) + np.abs((v * count + 0.5) % 1 - 0.5)
    shade = 0.05 + 0.025 * _cloudy(rng, LARGE) + 0.4 * _joints(u, count, count, 0.0016)
    return inked(step(reach - distance, 0, count / LARGE), shade=shade)


def _terrazzo(rng: Rng, count: int, chip: float) -> Floats:
    canvas = Canvas(MAIN, wraps=True)
    for x, y, size, angle in rng.random((count, 4)):
        radius, ink = chip * (0.3 + size**3), pick(rng, ((0.3, 0.7, 0.0), SECOND, THIRD, (0.5, 0.0, 0.5)))
        canvas.oval(x, y, (radius, 0.65 * radius), ink, 7 * angle, corners=pick(rng, (3, 4, 5)))
    return canvas.weights()


def _worn_floor(rng: Rng, stains: float, flecks: float, joints: int = 0, marbling: float = 0.0) -> Floats:
    """A poured or rolled floor, with stains and the scuffs of shoes and wheels."""
    drift = [0.012 * noise(rng, 9, size=LARGE) for _ in range(2)]
    tone = stains * clouds(rng, 6, size=LARGE, roughness=0.75) + flecks * _speckled(rng, LARGE)
    tone += marbling * warped(clouds(rng, 14, 70, LARGE), *drift)
    scuffs = warped(step(noise(rng, 30, 170, LARGE), 2.9, 0.8), 2 * drift[1], 3 * drift[0])
    tone -= 0.25 * scuffs + 1.5 * stains * step(clouds(rng, 12, size=LARGE), 2.1, 0.7)
    if joints:
        tone -= 0.45 * _joints(coordinates(LARGE)[0], joints, joints, 0.0014)
    return toned(tone)


def _carpet_tiles(rng: Rng, count: int, ribs: float, variation: float, quarter_turned: bool = True) -> Floats:
    tile, _ = grid(count, count, size=LARGE)
    turned = ((tile + tile // count) % 2 == 1) & quarter_turned
    pile = shuffled(rng, 0.7 * noise(rng, 12, 200, LARGE) + 0.5 * noise(rng, 6, 60, LARGE), tile, turned)
    nap = np.where(turned, 0.045, -0.045 * quarter_turned)
    return toned(ribs * pile + nap + variation * per_piece(rng, tile) + 0.04 * _speckled(rng, LARGE))


def _ceiling_grid(rng: Rng, columns: int, rows: int, fissures: float, vents: int = 0) -> Floats:
    tile, u = grid(columns, rows)
    v = coordinates()[1]
    tone = 0.02 * per_piece(rng, tile) + fissures * _speckled(rng, SIZE)
    tone -= 0.75 * _joints(u, columns, rows, 0.013) - 0.5 * _joints(u, columns, rows, 0.005)
    vented = np.isin(tile, rng.choice(columns * rows, vents, replace=False))
    inset = np.maximum(np.abs(u * columns % 1 - 0.5), np.abs(v * rows % 1 - 0.5))
    return toned(tone - 0.8 * vented * (inset < 0.38) * bands(inset, 9, 0.45, SIZE // columns))


_tile = partial(Pattern, "tile", inks="joints")
_brick = partial(_tiles, face=_speckled, joint=0.006, stagger=0.5, size=SIZE)

PATTERNS = (
    _tile(
        "large porcelain",
        partial(_tiles, columns=8, rows=8, strength=0.025, variation=0.02, joint=0.0017),
        4.8,
        weight=3,
    ),
    _tile("square", partial(_tiles, columns=12, rows=12), 3.9, weight=2.5),
    _tile("small square", partial(_tiles, columns=20, rows=20, strength=0.015, joint=0.0025), 3.2),
    _tile(
        "running bond", partial(_tiles, columns=7, rows=14, face=_banded, strength=0.05, stagger=0.5), 4.2, weight=1.5
    ),
    _tile("speckled", partial(_tiles, columns=10, rows=10, face=_speckled, strength=0.05), 4.0, weight=1.5),
    _tile("marbled", partial(_tiles, columns=6, rows=6, face=_veined, strength=0.1, joint=0.0015), 4.2),
    _tile("slate", partial(_tiles, columns=8, rows=12, strength=0.1, variation=0.1, stagger=0.33), 4.0, weight=0.6),
    _tile("quarry", partial(_tiles, columns=16, rows=16, strength=0.06, variation=0.09, joint=0.003), 3.6, weight=0.6),
    Pattern("tile", "chequered", partial(_chequers, count=12, scattered=False), 3.8, "harmony", 0.4),
    Pattern("tile", "cabochon", partial(_cabochons, count=10, reach=0.17), 3.4, "contrast", 0.3),
    Pattern("stone", "marble", partial(_slab, face=_veined, strength=0.16), 2.0),
    Pattern("stone", "granite", partial(_slab, face=_speckled, strength=0.22), 1.0),
    Pattern("stone", "travertine", partial(_slab, face=_banded, strength=0.09), 1.6),
    Pattern("stone", "limestone", partial(_slab, face=_cloudy, strength=0.07), 2.0),
    Pattern("stone", "fine terrazzo", partial(_terrazzo, count=1500, chip=0.008), 1.2, "harmony", 0.6),
    Pattern("stone", "coarse terrazzo", partial(_terrazzo, count=500, chip=0.018), 1.4, "harmony", 0.3),
    Pattern("vinyl", "sheet", partial(_worn_floor, stains=0.025, flecks=0.015), 6.0, weight=2),
    Pattern("vinyl", "flecked", partial(_worn_floor, stains=0.02, flecks=0.06), 4.5, weight=1.5),
    Pattern("vinyl", "linoleum", partial(_worn_floor, stains=0.02, flecks=0.02, joints=2, marbling=0.05), 4.0),
    Pattern("vinyl", "worn", partial(_worn_floor, stains=0.055, flecks=0.025, joints=3), 6.0),
    Pattern("vinyl", "odd tiles", partial(_chequers, count=16, scattered=True), 4.9, "harmony", 0.5),
    Pattern("vinyl", "tiles", partial(_carpet_tiles, count=14, ribs=0.025, variation=0.03), 4.3),
    Pattern("concrete", "polished", partial(_worn_floor, stains=0.06, flecks=0.02), 6.0),
    Pattern("concrete", "jointed", partial(_worn_floor, stains=0.07, flecks=0.03, joints=2), 6.0),
    Pattern("concrete", "stained", partial(_worn_floor, stains=0.11, flecks=0.04), 5.5),
    Pattern("concrete", "trowelled", partial(_worn_floor, stains=0.05, flecks=0.02, marbling=0.06), 5.0),
    Pattern(
        "carpet", "quarter-turned tiles", partial(_carpet_tiles, count=10, ribs=0.08, variation=0.02), 5.0, weight=1.5
    ),
    Pattern("carpet", "striated tiles", partial(_carpet_tiles, count=8, ribs=0.17, variation=0.04), 4.4),
    Pattern("carpet", "mixed tiles", partial(_carpet_tiles, count=10, ribs=0.06, variation=0.14), 5.0, weight=0.6),
    Pattern("carpet", "ribbed", partial(_carpet_tiles, count=8, ribs=0.1, variation=0.015, quarter_turned=False), 4.0),
    Pattern("carpet", "loop pile", partial(_worn_floor, stains=0.035, flecks=0.07), 4.5, weight=2),
    Pattern("carpet", "velour", partial(_worn_floor, stains=0.06, flecks=0.03, marbling=0.03), 5.0, weight=1.5),
    Pattern("carpet", "heathered", partial(_worn_floor, stains=0.025, flecks=0.13), 3.5),
    Pattern("brick", "facing", partial(_brick, columns=8, rows=24, strength=0.05, variation=0.1), 1.8, "joints"),
    Pattern("brick", "reclaimed", partial(_brick, columns=8, rows=26, strength=0.11, variation=0.19), 1.9, "joints"),
    Pattern(
        "brick",
        "blocks",
        partial(_brick, columns=6, rows=12, strength=0.025, variation=0.02, joint=0.003),
        2.5,
        "joints",
    ),
    Pattern(
        "brick", "stacked", partial(_brick, columns=8, rows=16, variation=0.04, stagger=0, joint=0.003), 1.6, "joints"
    ),
    Pattern("plaster", "smooth", partial(mottled, strength=0.012, across=3), 4.0, weight=3),
    Pattern("plaster", "rolled", partial(mottled, strength=0.016, across=8, down=2), 3.0),
    Pattern("plaster", "rough", partial(mottled, strength=0.015, speckle=0.025), 1.6),
    Pattern("plaster", "limewashed", partial(mottled, strength=0.04, across=6), 3.0, weight=0.5),
    Pattern("ceiling", "painted", partial(mottled, strength=0.012), 4.0, weight=2),
    Pattern("ceiling", "square tiles", partial(_ceiling_grid, columns=4, rows=4, fissures=0.015), 2.4),
    Pattern("ceiling", "long tiles", partial(_ceiling_grid, columns=3, rows=6, fissures=0.03), 3.6, weight=0.6),
    Pattern("ceiling", "vented tiles", partial(_ceiling_grid, columns=6, rows=6, fissures=0.02, vents=2), 3.6),
)
