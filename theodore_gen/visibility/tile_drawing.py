"""Draws the triangles of each tile into buffers that stay in the processor's first cache."""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bytes, Floats, Ints
from theodore_gen.kernels.jit import exact_helper, exact_kernel
from theodore_gen.kernels.lane_memory import gather, load, prefetch, store, store_blended
from theodore_gen.kernels.lanes import (
    LANES,
    Lanes,
    count_bits,
    highest_bit,
    lane,
    lowest_bit,
    mask_bits,
    multiply_add,
    select,
)
from theodore_gen.kernels.vectors import Vector
from theodore_gen.visibility.lens_tables import BLOCK_HEIGHT, BLOCKS, BLOCKS_ACROSS, TILE, LensTables
from theodore_gen.visibility.triangle_setup import PLANE_FLOATS, may_touch, unit_edges

_BLOCK_FLOATS = BLOCK_HEIGHT * 3 * LANES
_FIRST_BLOCK_OF_EACH_ROW = sum(1 << block for block in range(0, BLOCKS, BLOCKS_ACROSS))


class Raster(NamedTuple):
    """Images have the shape of `LensTables.rays`' planes."""

    triangle: Ints
    nearness: Floats
    owner: Ints
    planes: Floats
    """(triangles, PLANE_FLOATS); valid for those that are seen."""
    silhouettes: Ints
    """(owners, 5): the area and the box x0, y0, x1, y1 that each would cover if nothing hid it."""


class _Tile(NamedTuple):
    triangle: Ints
    nearness: Floats
    covered: Bytes
    """A bit for each pixel that the present owner covers."""
    covered_rows: Ints
    """The same memory, a row to an integer."""


@exact_helper
def _side(plane: Vector, ray: Vector) -> Lanes:
    return multiply_add(ray[0], plane[0], multiply_add(ray[1], plane[1], ray[2] * plane[2]))


@exact_helper
def _blocks_to_test(lens: LensTables, planes: Floats, boxes: Ints, triangle: int, tile_x: int, tile_y: int) -> int:
    left = max(boxes[triangle, 0] - tile_x * TILE, 0) // LANES
    right = min(boxes[triangle, 2] - tile_x * TILE, TILE - 1) // LANES
    top = max(boxes[triangle, 1] - tile_y * TILE, 0) // BLOCK_HEIGHT
    bottom = min(boxes[triangle, 3] - tile_y * TILE, TILE - 1) // BLOCK_HEIGHT
    columns = ((2 << right) - (1 << left)) * _FIRST_BLOCK_OF_EACH_ROW
    blocks = columns & ((1 << (bottom + 1) * BLOCKS_ACROSS) - (1 << top * BLOCKS_ACROSS))
    if count_bits(blocks) <= 4:
        return blocks
    edges, cones, touched = unit_edges(planes, triangle), lens.block_cones, 0
    for first in range(0, BLOCKS, LANES):
        at = (tile_y * cones.shape[1] + tile_x) * 4 * BLOCKS + first
        axis = load(cones, at), load(cones, at + BLOCKS), load(cones, at + 2 * BLOCKS)
        touched |= mask_bits(may_touch(edges, axis, load(cones, at + 3 * BLOCKS))) << first
    return blocks & touched


@exact_helper
def _draw_blocks(rays: Floats, rays_start: int, planes: Floats, triangle: int, blocks: int, tile: _Tile) -> None:
    plane = gather(planes, triangle * PLANE_FLOATS, 12)
    while blocks:
        block = lowest_bit(blocks)
        blocks &= blocks - 1
        corner = (block // BLOCKS_ACROSS) * BLOCK_HEIGHT * BLOCKS_ACROSS + block % BLOCKS_ACROSS
        for line in range(BLOCK_HEIGHT):
            at = rays_start + block * _BLOCK_FLOATS + line * 3 * LANES
            ray = load(rays, at), load(rays, at + LANES), load(rays, at + 2 * LANES)
            nearness = _side(plane[9:], ray)
            inside = min(_side(plane[:3], ray), min(_side(plane[3:6], ray), _side(plane[6:9], ray))) >= 0
            span = corner + line * BLOCKS_ACROSS
            tile.covered[span] |= mask_bits(inside & (nearness > 0))
            before = load(tile.nearness, span * LANES)
            wins = inside & (nearness > before)
            store_blended(tile.nearness, span * LANES, select(wins, nearness, before))
            store_blended(tile.triangle, span * LANES, select(wins, triangle, load(tile.triangle, span * LANES)))


@exact_helper
def _move_coverage(tile: _Tile, left: int, top: int, silhouettes: Ints, owner: int) -> None:
    area = columns = lines = np.int64(0)
    for line in range(TILE):
        bits = np.int64(tile.covered_rows[line])
        area += count_bits(bits)
        columns |= bits
        lines |= (bits != 0) << line
        tile.covered_rows[line] = 0
    if area:
        silhouettes[owner, 0] += area
        silhouettes[owner, 1] = min(silhouettes[owner, 1], left + lowest_bit(columns))
        silhouettes[owner, 2] = min(silhouettes[owner, 2], top + lowest_bit(lines))
        silhouettes[owner, 3] = max(silhouettes[owner, 3], left + highest_bit(columns) + 1)
        silhouettes[owner, 4] = max(silhouettes[owner, 4], top + highest_bit(lines) + 1)


@exact_helper
def _move_pixels(tile: _Tile, left: int, top: int, faces: Ints, rays: Floats, next_rays: int, out: Raster) -> None:
    for line in range(TILE):
        for column in range(0, TILE, LANES):
            source, target = line * TILE + column, (top + line, left + column)
            prefetch(rays, next_rays + 3 * source)
            prefetch(rays, next_rays + 3 * source + 2 * LANES)
            triangle = load(tile.triangle, source)
            store(out.triangle, target, triangle)
            store(out.nearness, target, load(tile.nearness, source))
            if mask_bits(triangle != lane(triangle, 0)):
                store(out.owner, target, select(triangle < 0, 0, gather(faces, max(triangle, 0) * 4 + 3, 1)[0]))
            else:
                store(out.owner, target, 0 if lane(triangle, 0) < 0 else faces[lane(triangle, 0), 3])
            store(tile.triangle, source, -1)
            store(tile.nearness, source, 0.0)


@exact_helper
def _sort_by_tile(entries: Ints, ends: Ints, triangles: Ints) -> None:
    """A stable counting sort, so that each owner's triangles stay together within a tile."""
    for entry in range(len(entries)):
        ends[entries[entry, 0] + 1] += 1
    for tile in range(1, len(ends)):
        ends[tile] += ends[tile - 1]
    for entry in range(len(entries)):
        triangles[ends[entries[entry, 0]]] = entries[entry, 1]
        ends[entries[entry, 0]] += 1


def blank_tile() -> _Tile:
    covered = np.zeros(TILE * BLOCKS_ACROSS, np.uint8)
    return _Tile(
        np.full(TILE * TILE, -1, np.int32), np.zeros(TILE * TILE, np.float32), covered, covered.view(np.uint32)
    )


@exact_helper
def _draw_tile(
    lens: LensTables, faces: Ints, boxes: Ints, triangles: Ints, tile_x: int, tile_y: int, tile: _Tile, out: Raster
) -> None:
    rays_start = (tile_y * lens.tile_rays.shape[1] + tile_x) * BLOCKS * _BLOCK_FLOATS
    for entry in range(len(triangles)):
        triangle, coming = triangles[entry], triangles[min(entry + 4, len(triangles) - 1)]
        prefetch(out.planes, coming * PLANE_FLOATS + 8)
        prefetch(boxes, coming * 4)
        blocks = _blocks_to_test(lens, out.planes, boxes, triangle, tile_x, tile_y)
        _draw_blocks(lens.tile_rays, rays_start, out.planes, triangle, blocks, tile)
        owner = faces[triangle, 3]
        if entry + 1 == len(triangles) or faces[triangles[entry + 1], 3] != owner:
            _move_coverage(tile, tile_x * TILE, tile_y * TILE, out.silhouettes, owner)
    _move_pixels(tile, tile_x * TILE, tile_y * TILE, faces, lens.tile_rays, rays_start + BLOCKS * _BLOCK_FLOATS, out)


@exact_kernel
def draw_tiles(
    lens: LensTables, faces: Ints, boxes: Ints, entries: Ints, ends: Ints, triangles: Ints, tile: _Tile, out: Raster
) -> None:
    """`ends` (zeros, one more than the tiles), `triangles` (as long as `entries`) and `tile` are working space."""
    _sort_by_tile(entries, ends, triangles)
    tiles_across, start = lens.tile_rays.shape[1], 0
    for index in range(len(ends) - 1):
        own = triangles[start : ends[index]]
        _draw_tile(lens, faces, boxes, own, index % tiles_across, index // tiles_across, tile, out)
        start = ends[index]
