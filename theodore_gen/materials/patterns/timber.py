"""Wood. The grain runs along u."""

from functools import partial

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.materials.patterns.fields import (
    LARGE,
    SIZE,
    clouds,
    coordinates,
    noise,
    per_piece,
    seams,
    shuffled,
    step,
    toned,
)
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.randomness import Rng


def _grain(rng: Rng, size: int, figure: float, knots: float, length: int = 2) -> Floats:
    """Streaks, the arches of sawn growth rings, and knots; about as strong as `noise`."""
    streaks = clouds(rng, length, 10 * length + 6, size, roughness=0.8)
    rings = (coordinates(size)[1] * 9 * length + 0.9 * noise(rng, length, 3 * length + 1, size)) % 1
    knotted = step(noise(rng, 9 * length, 16 * length, size), 3.0, 0.8)
    return (1 - figure / 2) * streaks + figure * 2.4 * (0.33 - rings**2) - 6 * knots * knotted


def veneer(rng: Rng, strength: float, figure: float = 0.0, knots: float = 0.0) -> Floats:
    return toned(strength * _grain(rng, SIZE, figure, knots))


def _laid(
    rng: Rng, board: Ints, variation: float, gap: float, figure: float, knots: float = 0.0, turned: Bools | None = None
) -> Floats:
    size = len(board)
    grain = shuffled(rng, _grain(rng, size, figure, knots, length=size // 85), board, turned)
    return toned(variation * per_piece(rng, board) + (0.08 + 0.25 * variation) * grain - gap * seams(board))


def planks(
    rng: Rng,
    rows: int,
    lengths: int,
    variation: float,
    gap: float,
    figure: float = 0.4,
    knots: float = 0.0,
    size: int = LARGE,
) -> Floats:
    """`rows` rows of `lengths` boards, whose ends fall anywhere."""
    u, v = coordinates(size)
    row = (v * rows).astype(np.int32)
    along = ((u + rng.random(rows)[row]) % 1 * lengths).astype(np.int32)
    return _laid(rng, row * lengths + along, variation, gap, figure, knots)


def _herringbone(rng: Rng, ratio: int, cells: int, diagonal: bool) -> Floats:
    """Boards are one cell wide and `ratio` long; `cells` is a multiple of twice that."""
    u, v = coordinates(LARGE)
    x, y = (u + v + 0.25 / LARGE, v - u + 0.25 / LARGE) if diagonal else (u, v)
    column, row = np.floor(x * cells).astype(np.int32), np.floor(y * cells).astype(np.int32)
    phase = (column - row) % (2 * ratio)
    turned = phase >= ratio
    first_column, first_row = (
        np.where(turned, column, column - phase),
        np.where(turned, row + phase + 1 - 2 * ratio, row),
    )
    board = first_row % cells * cells + first_column % cells
    # The two directions catch the light differently.
    sheen = np.where(turned, 0.05, -0.05)
    grain = shuffled(rng, clouds(rng, 24, 24 if diagonal else 90, LARGE), board, turned)
    return toned(0.16 * per_piece(rng, board) + 0.06 * grain + sheen - 0.22 * seams(board))


def _block_parquet(rng: Rng, blocks: int, fingers: int) -> Floats:
    u, v = (blocks * coordinate for coordinate in coordinates(LARGE))
    column, row = u.astype(np.int32), v.astype(np.int32)
    turned = (column + row) % 2 == 1
    finger = (np.where(turned, u, v) % 1 * fingers).astype(np.int32)
    return _laid(rng, (row * blocks + column) * fingers + finger, 0.15, 0.14, 0.2, turned=turned)


_wood = partial(Pattern, "wood", inks="grain")
_floor = partial(Pattern, "wood_floor", inks="grain")

PATTERNS = (
    _wood("birch", partial(veneer, strength=0.07, figure=0.4), 1.2, weight=2),
    _wood("beech", partial(veneer, strength=0.1), 0.9, weight=2),
    _wood("oak", partial(veneer, strength=0.12, figure=0.8), 1.1, weight=2),
    _wood("ash", partial(veneer, strength=0.13, figure=1.3), 1.4),
    _wood("pine", partial(veneer, strength=0.13, figure=1.0, knots=1.0), 1.2),
    _wood("walnut", partial(veneer, strength=0.2, figure=0.5), 1.3),
    _wood("butcher block", partial(planks, rows=28, lengths=3, variation=0.14, gap=0.03, size=SIZE), 1.2, weight=0.6),
    _wood("bamboo", partial(planks, rows=64, lengths=2, variation=0.1, gap=0.0, figure=0, size=SIZE), 1.0, weight=0.4),
    _wood("boards", partial(planks, rows=10, lengths=1, variation=0.1, gap=0.3, knots=0.7, size=SIZE), 1.4, weight=0.6),
    _floor("strips", partial(planks, rows=51, lengths=4, variation=0.18, gap=0.22), 4.0),
    _floor("planks", partial(planks, rows=32, lengths=3, variation=0.14, gap=0.4), 4.6, weight=2),
    _floor("wide planks", partial(planks, rows=24, lengths=3, variation=0.12, gap=0.5, figure=0.9), 5.0, weight=1.5),
    _floor("rustic", partial(planks, rows=28, lengths=2, variation=0.17, gap=0.5, figure=0.8, knots=0.8), 4.8),
    _floor("three-strip", partial(planks, rows=64, lengths=9, variation=0.27, gap=0.04), 4.2, weight=1.5),
    _floor("even laminate", partial(planks, rows=26, lengths=4, variation=0.05, gap=0.14, figure=0.7), 5.0, weight=1.5),
    _floor("herringbone", partial(_herringbone, ratio=5, cells=40, diagonal=False), 3.4, weight=0.4),
    _floor("diagonal herringbone", partial(_herringbone, ratio=5, cells=30, diagonal=True), 3.8, weight=0.7),
    _floor("basket parquet", partial(_block_parquet, blocks=12, fingers=4), 3.8, weight=0.4),
    _floor("mosaic parquet", partial(_block_parquet, blocks=18, fingers=5), 2.9, weight=0.4),
    Pattern("vinyl", "planks", partial(planks, rows=26, lengths=4, variation=0.09, gap=0.15), 4.8),
    Pattern("laminate", "faint grain", partial(veneer, strength=0.04, figure=0.5), 1.2),
    Pattern(
        "ceiling", "boards", partial(planks, rows=16, lengths=1, variation=0.03, gap=0.5, size=SIZE), 2.0, weight=0.3
    ),
)
