import math

import numba
import numpy as np
import pytest

from theodore_gen.kernels.lane_memory import (
    gather,
    load,
    load_fourfold,
    load_patch,
    prefetch,
    store,
    store_blended,
    store_patch,
    store_pixels,
    store_rows,
)
from theodore_gen.kernels.lanes import count_bits, floor, highest_bit, lowest_bit, mask_bits, select, truncate


@numba.njit
def arithmetic(values, out):
    a, b = load(values, (0, 0)), load(values, (1, 0))
    store(out, (0, 0), (a - 2) * b / 4.0 + math.sqrt(abs(a)))
    store(out, (1, 0), max(min(a, b), -0.5))
    store(out, (2, 0), floor(a))
    store(out, (3, 0), ((truncate(a) & 6) << 2) * 1.0)
    store_blended(out, (4, 0), select((a > b) & ~(a > 1), a, load(out, (4, 0))))
    bits = mask_bits(a > b) | 16
    return bits, count_bits(bits), lowest_bit(bits), highest_bit(bits)


@pytest.mark.parametrize("seed", range(20))
def test_arithmetic_agrees_with_numpy(seed):
    a, b = values = np.random.default_rng(seed).normal(0, 3, (2, 8)).astype(np.float32)
    out = np.full((5, 8), 9, np.float32)
    bits, count, lowest, highest = arithmetic(values, out)
    expected = [
        (a - 2) * b / 4 + np.sqrt(abs(a)),
        np.maximum(np.minimum(a, b), -0.5),
        np.floor(a),
        (a.astype(int) & 6) << 2,
        np.where((a > b) & (a <= 1), a, 9),
    ]
    np.testing.assert_allclose(out, expected, rtol=1e-5, atol=1e-6)
    lanes = np.flatnonzero((a > b) | (np.arange(8) == 4))
    assert (bits, count, lowest, highest) == ((1 << lanes).sum(), len(lanes), lanes[0], lanes[-1])


@numba.njit
def gathered(table, offsets, columns, rows):
    at = load(offsets, 0)
    store(columns, (0, 0), gather(table, at, 1)[0])
    first, second = gather(table, at, 2)
    store(columns, (1, 0), first)
    store(columns, (2, 0), second)
    store_rows(rows, (0, 0), gather(table, at, 12))
    return gather(table, offsets[3], 4)


@pytest.mark.parametrize("seed", range(10))
def test_gathering_agrees_with_indexing(seed):
    rng = np.random.default_rng(seed)
    table, offsets = rng.random(500, np.float32), rng.integers(488, size=8, dtype=np.int32)
    columns, rows = np.empty((3, 8), np.float32), np.empty((8, 12), np.float32)
    scalars = gathered(table, offsets, columns, rows)
    assert (columns == table[[offsets, offsets, offsets + 1]]).all()
    assert (rows == table[offsets[:, None] + np.arange(12)]).all()
    assert scalars == tuple(rows[3, :4])


@numba.njit
def moved(image, patches, spread_out, pixels):
    prefetch(image, 10**9)
    store_patch(patches, (2, 1), load_patch(image, (1, 3)))
    store(spread_out, 0, load_fourfold(image, (0, 5)))
    store_pixels(pixels, (1, 0), load(image, (2, 0)) * 0x010101 + 0x020100)


def test_patches_and_pixels_land_where_they_should_and_nowhere_else():
    image = np.arange(40, dtype=np.int32).reshape(4, 10)
    patches, spread_out, pixels = np.zeros((5, 6), np.int32), np.zeros(9, np.uint16), np.zeros((10, 3), np.uint8)
    moved(image, patches, spread_out, pixels)
    assert (patches == np.pad(image[1:3, 3:7], ((2, 1), (1, 1)))).all()
    assert spread_out.tolist() == [5, 5, 5, 5, 6, 6, 6, 6, 0]
    assert (pixels == np.pad(image[2, :8, None] + (0, 1, 2), ((1, 1), (0, 0)))).all()
