"""Turns triangles into planes through the eye, and finds the tiles that each may touch.

With the eye at the origin, a ray is inside a triangle when its dot products with the three edge planes are all at least
zero. These products are in proportion to the barycentric coordinates, and its dot product with the depth plane is one
over the ray's length. That is exact for any central lens.

Two triangles compute exact negatives for an edge that they share, so no ray passes between them.
"""

import math

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import exact_helper, exact_kernel
from theodore_gen.kernels.lane_memory import gather, load, store_rows
from theodore_gen.kernels.lanes import (
    LANES,
    Lanes,
    floor,
    lane_numbers,
    lowest_bit,
    mask_bits,
    select,
    truncate,
)
from theodore_gen.kernels.vectors import (
    Vector,
    add,
    clamp,
    cross,
    dot,
    length,
    lerp,
    normalise,
    rotate,
    row,
    rows,
    scale,
    subtract,
)
from theodore_gen.visibility.lens_tables import CHART_SIZE, TILE, LensTables

PLANE_FLOATS = 12
"""A triangle's row: the planes of the edges opposite its three corners, then the depth plane."""


@exact_helper
def _chart_value(top: tuple[Lanes, ...], bottom: tuple[Lanes, ...], column: int, x: Lanes, y: Lanes) -> Lanes:
    return lerp(lerp(top[column], top[column + 4], x), lerp(bottom[column], bottom[column + 4], x), y)


@exact_kernel
def project_vertices(lens: LensTables, vertices: Floats, eye: Floats, camera_from_world: Floats, out: Floats) -> None:
    """Fills rows of: the camera-frame position, one over its length, image x and y, and the chart's bend and reach."""
    rotation, origin = rows(camera_from_world), (eye[0], eye[1], eye[2])
    for first in range(0, len(vertices), LANES):
        world = gather(vertices, min(lane_numbers() + first, len(vertices) - 1) * 8, 4)
        point = rotate(rotation, subtract(world[:3], origin))
        distance = length(point) + 1e-12
        stretch = lens.chart_scale / (distance + point[2] + 1e-12)
        s = clamp(point[0] * stretch + (CHART_SIZE - 1) / 2, 0.0, CHART_SIZE - 1.001)
        t = clamp(point[1] * stretch + (CHART_SIZE - 1) / 2, 0.0, CHART_SIZE - 1.001)
        cell = (truncate(t) * CHART_SIZE + truncate(s)) * 4
        top, bottom = gather(lens.chart, cell, 8), gather(lens.chart, cell + 4 * CHART_SIZE, 8)
        x, y = s - floor(s), t - floor(t)
        image_x, image_y = _chart_value(top, bottom, 0, x, y), _chart_value(top, bottom, 1, x, y)
        reach = select(point[2] > -0.99 * distance, top[3], 0.0)
        store_rows(out, (first, 0), (point[0], point[1], point[2], 1.0 / distance, image_x, image_y, top[2], reach))


@exact_helper
def _edge_plane(start: Vector, end: Vector, side: Lanes) -> Vector:
    # This is 2 start x end, in a form that keeps its precision for a short edge far away.
    return scale(cross(add(start, end), subtract(end, start)), side)


@exact_helper
def _squared_gap(a: Vector, b: Vector) -> Lanes:
    return dot(subtract(a, b), subtract(a, b))


@exact_helper
def _pixel_span(a: Lanes, b: Lanes, c: Lanes, margin: Lanes, bounded: Lanes, size: int) -> tuple[Lanes, Lanes]:
    """The first and last pixel whose centres may be covered, along one axis of the image."""
    first = clamp(-floor(0.5 + margin - min(a, min(b, c))), 0.0, size)
    last = clamp(floor(max(a, max(b, c)) + margin - 0.5), -1.0, size - 1)
    return truncate(select(bounded, first, 0.0)), truncate(select(bounded, last, size - 1))


@exact_helper
def _set_up_eight(
    lens: LensTables, projected: Floats, faces: Ints, first: int, two_sided: bool, planes: Floats, boxes: Ints
) -> tuple[int, int]:
    """Stores planes and boxes. Returns the bits of the triangles to draw, and of those that the chart bounds."""
    corners = gather(faces, (lane_numbers() + first) * 4, 4)
    a = gather(projected, corners[0] * 8, 8)
    b = gather(projected, corners[1] * 8, 8)
    c = gather(projected, corners[2] * 8, 8)
    normal = cross(subtract(b[:3], a[:3]), subtract(c[:3], a[:3]))
    volume = dot(normal, a[:3])
    drawn = (abs(volume) if two_sided else -volume) > 1e-14
    if not mask_bits(drawn):
        return 0, 0

    ray_a, ray_b, ray_c = scale(a[:3], a[3]), scale(b[:3], b[3]), scale(c[:3], c[3])
    extent_squared = max(_squared_gap(ray_a, ray_b), max(_squared_gap(ray_b, ray_c), _squared_gap(ray_c, ray_a)))
    extent = math.sqrt(extent_squared)
    bounded = extent < min(a[7], min(b[7], c[7]))
    margin = a[6] * extent_squared + lens.chart_error
    left, right = _pixel_span(a[4], b[4], c[4], margin, bounded, lens.tile_rays.shape[1] * TILE)
    top, bottom = _pixel_span(a[5], b[5], c[5], margin, bounded, lens.tile_rays.shape[0] * TILE)
    off_axis = math.sqrt(_squared_gap(ray_a, (0.0, 0.0, 1.0)))
    beyond_field = (off_axis > lens.field_chord + extent) & (extent < 1.4)
    drawn = drawn & (left <= right) & (top <= bottom) & ~beyond_field

    side = select(volume < 0, -1.0, 1.0)
    edges = _edge_plane(b[:3], c[:3], side) + _edge_plane(c[:3], a[:3], side) + _edge_plane(a[:3], b[:3], side)
    store_rows(planes, (first, 0), edges + scale(normal, 1.0 / volume))
    store_rows(boxes, (first, 0), (left, top, right, bottom))
    return mask_bits(drawn), mask_bits(bounded)


@exact_helper
def unit_edges(planes: Floats, triangle: int) -> tuple[Vector, Vector, Vector]:
    return normalise(row(planes, triangle, 0)), normalise(row(planes, triangle, 3)), normalise(row(planes, triangle, 6))


@exact_helper
def may_touch(edges: tuple[Vector, Vector, Vector], axis: Vector, chord: Lanes) -> Lanes:
    """False for the cones that lie wholly outside one of the edges."""
    return min(dot(edges[0], axis), min(dot(edges[1], axis), dot(edges[2], axis))) + chord >= 0


@exact_helper
def _bounding_cone(projected: Floats, faces: Ints, triangle: int) -> tuple[Vector, Lanes]:
    a = normalise(row(projected, faces[triangle, 0], 0))
    b = normalise(row(projected, faces[triangle, 1], 0))
    c = normalise(row(projected, faces[triangle, 2], 0))
    axis = normalise(add(a, add(b, c)))
    chord = math.sqrt(max(_squared_gap(a, axis), max(_squared_gap(b, axis), _squared_gap(c, axis))))
    # A cone wider than a half-space is not convex, and need not hold what lies between the corners.
    return axis, chord if chord < 1.4 else 2.0


@exact_helper
def _append(entries: Ints, count: int, tile: int, triangle: int) -> int:
    slot = min(count, len(entries) - 1)
    entries[slot, 0], entries[slot, 1] = tile, triangle
    return count + 1


@exact_kernel
def bin_triangles(
    lens: LensTables, projected: Floats, faces: Ints, two_sided: bool, planes: Floats, boxes: Ints, entries: Ints
) -> int:
    """Lists (tile, triangle) in the triangles' order, and returns how many there are: more than fit, if need be."""
    tiles_across, count = lens.tile_rays.shape[1], 0
    for first in range(0, len(faces), LANES):
        waiting, bounded = _set_up_eight(lens, projected, faces, first, two_sided, planes, boxes)
        while waiting:
            number = lowest_bit(waiting)
            waiting &= waiting - 1
            triangle = first + number
            left, top = boxes[triangle, 0] // TILE, boxes[triangle, 1] // TILE
            right, bottom = boxes[triangle, 2] // TILE, boxes[triangle, 3] // TILE
            if right - left + bottom - top <= 1:
                count = _append(entries, count, top * tiles_across + left, triangle)
                if right - left + bottom - top:
                    count = _append(entries, count, bottom * tiles_across + right, triangle)
                continue
            edges = unit_edges(planes, triangle)
            centre, spread = edges[0], 2.0
            if not bounded >> number & 1:
                centre, spread = _bounding_cone(projected, faces, triangle)
            for y in range(top, bottom + 1):
                for x in range(left, right + 1, LANES):
                    cones = lens.tile_cones
                    axis = load(cones, (0, y, x)), load(cones, (1, y, x)), load(cones, (2, y, x))
                    chord = load(cones, (3, y, x))
                    near = _squared_gap(axis, centre) <= (chord + spread) * (chord + spread)
                    touched = mask_bits(may_touch(edges, axis, chord) & near & (lane_numbers() <= right - x))
                    while touched:
                        count = _append(entries, count, y * tiles_across + x + lowest_bit(touched), triangle)
                        touched &= touched - 1
    return count
