"""The members that furniture is joined from: boards, rods, bent pipes, curved panels and cloths.

A span is a pair (from, to) along one axis, or one number: a length that is centred on 0.
"""

import functools
import itertools
import math
from collections.abc import Sequence

import numpy as np

from theodore_gen.arrays import Floats, Ints, Point2, Point3
from theodore_gen.scene.material import BLACK, Material, plain
from theodore_gen.scene.mesh import NORMAL, POSITION, Mesh, make_mesh, merge, unit_rows
from theodore_gen.scene.shapes import box, cushion, cylinder, grid_triangles, quad, rounded_box, sheet, tube

Span = float | Point2
GAP = 0.003
"""Between a face and what is laid over it, so that the two never share a plane."""


def ends(span: Span) -> Point2:
    return span if isinstance(span, tuple) else (-span / 2, span / 2)


def divide(span: Span, count: int, gap: float = 0.0) -> list[Point2]:
    """Equal parts of a span, each shortened by `gap`."""
    start, end = ends(span)
    step = (end - start) / max(count, 1)
    return [(start + index * step + gap / 2, start + (index + 1) * step - gap / 2) for index in range(count)]


def middles(span: Span, count: int) -> list[float]:
    return [(start + end) / 2 for start, end in divide(span, count)]


def around(middle: float, length: float) -> Point2:
    return middle - length / 2, middle + length / 2


def _size_and_base(x: Span, y: Span, z: Point2) -> tuple[Point3, Point3]:
    (left, right), (rear, fore) = ends(x), ends(y)
    return (right - left, fore - rear, z[1] - z[0]), ((left + right) / 2, (rear + fore) / 2, z[0])


def block(x: Span, y: Span, z: Point2, material: Material, radius: float = 0.0) -> Mesh:
    size, base = _size_and_base(x, y, z)
    return rounded_box(size, radius, material, base) if radius else box(size, material, base)


def puff(x: Span, y: Span, z: Point2, material: Material) -> Mesh:
    """A cushion that lies flat."""
    size, base = _size_and_base(x, y, z)
    return cushion(size, material, base)


def upright_puff(x: Span, thickness: float, z: Point2, material: Material) -> Mesh:
    """A cushion on its edge, with its face at y = 0."""
    return puff(x, z, (0, thickness), material).pitched(math.pi / 2)


def front_face(x: Span, y: float, z: Point2, material: Material, fit_texture: bool = False) -> Mesh:
    """A face that looks along +y."""
    left, right = ends(x)
    return quad([(right, y, z[0]), (left, y, z[0]), (left, y, z[1]), (right, y, z[1])], material, fit_texture)


def top_face(x: Span, y: Span, z: float, material: Material, fit_texture: bool = False) -> Mesh:
    """A face that looks up; a picture on it is upright for someone in front."""
    (left, right), (rear, fore) = ends(x), ends(y)
    return quad([(right, fore, z), (left, fore, z), (left, rear, z), (right, rear, z)], material, fit_texture)


def _laid_along(upright: Mesh, start: Point3, end: Point3, girth: float = 1.0, stretch: float = 1.0) -> Mesh:
    """Takes a part's z axis to the line from `start` to `end`, keeping its x axis as near to x as it can."""
    length = math.dist(start, end)
    x, y, z = ((to - origin) / length for origin, to in zip(start, end, strict=True))
    off_x = math.hypot(y, z)
    cosine, sine = (z / off_x, y / off_x) if off_x > 1e-6 else (1.0, 0.0)
    axes = np.array([(off_x, -x * sine, -x * cosine), (0, cosine, -sine), (x, y, z)], np.float32)
    matrix = np.zeros((8, 8), np.float32)
    matrix[POSITION, POSITION], matrix[NORMAL, NORMAL] = axes * ((girth,), (girth,), (stretch,)), axes
    matrix[6, 6], matrix[7, 7] = stretch, girth
    return upright.with_vertices(upright.vertices @ matrix).moved(*start)


def beam(start: Point3, end: Point3, width: float, thickness: float, material: Material, radius: float = 0.0) -> Mesh:
    """A rectangular bar. Unless it runs along x, `width` is its size in that direction."""
    return _laid_along(block(width, thickness, (0, math.dist(start, end)), material, radius), start, end)


def _with_closed_ends(mesh: Mesh, ring: int) -> Mesh:
    """Caps a sweep whose vertices come in rings of `ring`, the last of each repeating its first."""
    triangles = np.concatenate([mesh.triangles, _caps(ring, len(mesh.vertices))])
    return Mesh(mesh.vertices, triangles, np.zeros(len(triangles), np.int32), mesh.materials)


@functools.cache
def _caps(ring: int, vertex_count: int) -> Ints:
    fan = np.array([(0, corner, corner + 1) for corner in range(1, ring - 2)], np.int32)
    return np.concatenate([fan[:, ::-1], fan + vertex_count - ring])


@functools.cache
def _unit_rod(sides: int, taper: float) -> Mesh:
    return _with_closed_ends(tube([(0, 0, 0), (0, 0, 1)], np.array((1, taper)), plain(BLACK), sides), sides + 1)


def rod(start: Point3, end: Point3, radius: float, material: Material, taper: float = 1.0, sides: int = 5) -> Mesh:
    """A straight, round bar whose radius at `end` is `taper` times that at `start`."""
    shape = _laid_along(_unit_rod(sides, round(taper, 1)), start, end, radius, math.dist(start, end))
    return Mesh(shape.vertices, shape.triangles, shape.material_ids, (material,))


def pipe(path: Sequence[Point3], radius: float, material: Material, bend: float = 0.0, sides: int = 4) -> Mesh:
    """A bent tube with closed ends. Each corner is cut off at `bend` from its point."""
    points = list(path)
    if bend:
        cut = [
            _towards(corner, neighbour, bend)
            for before, corner, after in zip(path, path[1:], path[2:], strict=False)
            for neighbour in (before, after)
        ]
        points = [path[0], *cut, path[-1]]
    # A polygon is thinner than its circle; this gives it the same mean width.
    girth = radius * math.pi / (sides * math.sin(math.pi / sides))
    return _with_closed_ends(tube(points, girth, material, sides), sides + 1)


def _towards(start: Point3, end: Point3, distance: float) -> Point3:
    return part_way(start, end, min(0.45, distance / math.dist(start, end)))


def part_way(start: Point3, end: Point3, share: float) -> Point3:
    x, y, z = (origin + share * (to - origin) for origin, to in zip(start, end, strict=True))
    return x, y, z


def opposite(point: Point3) -> Point3:
    return -point[0], point[1], point[2]


def across(*right_half: Point3) -> list[Point3]:
    """A path that goes on through its own mirror image."""
    return [*right_half, *(opposite(point) for point in reversed(right_half) if point[0] != 0)]


def crossbar(right_end: Point3, radius: float, material: Material) -> Mesh:
    return rod(right_end, opposite(right_end), radius, material, sides=4)


def hoop(radius: float, z: float, gauge: float, material: Material, sides: int = 10) -> Mesh:
    """A level ring of wire round the z axis."""
    angles = [2 * math.pi * index / sides for index in range(sides + 1)]
    return pipe([(radius * math.cos(angle), radius * math.sin(angle), z) for angle in angles], gauge, material)


def radially(part: Mesh, count: int, first: float = 0.0) -> Mesh:
    return merge(part.turned(first + 2 * math.pi * index / count) for index in range(count))


def axle_disc(radius: float, thickness: float, material: Material, centre: Point3, sides: int = 10) -> Mesh:
    """A disc on an axle along x. With 6, 10, 14, ... sides, a corner is lowest and a flat faces the front."""
    flat = cylinder(radius, thickness, material, (0, 0, -thickness / 2), sides)
    return flat.turned(math.pi / sides).rolled(math.pi / 2).moved(*centre)


def band(
    plan: Sequence[Point2] | Floats,
    bottom: float | Floats,
    top: float | Floats,
    thickness: float,
    material: Material,
    flare: float = 0.0,
) -> Mesh:
    """An upright wall with a rounded top, along a line that runs counter-clockwise round what it encloses.

    `bottom` and `top` may differ from point to point. The wall moves outwards by `flare` for each metre of height.
    """
    points = np.array(plan, dtype=float)
    steps = points[1:] - points[:-1]
    along = unit_rows(np.concatenate([steps[:1], steps[1:] + steps[:-1], steps[-1:]]))
    outwards = along[:, None, ::-1] * (1, -1)
    side, is_top, drop, normal_out, normal_up = _THICK_SECTION if thickness > 0.045 else _THIN_SECTION
    low, high = np.reshape(bottom, (-1, 1)), np.reshape(top, (-1, 1))
    heights = np.broadcast_to(low + (high - low) * is_top - thickness * drop, (len(points), len(side)))
    offsets = thickness * side + flare * (heights - low)
    vertices = np.zeros((*heights.shape, 8))
    vertices[..., :2], vertices[..., 2] = points[:, None] + offsets[..., None] * outwards, heights
    vertices[..., 3:5], vertices[..., 5] = normal_out[:, None] * outwards, normal_up
    vertices[1:, :, 6], vertices[..., 7] = np.hypot(*steps.T).cumsum()[:, None], heights + offsets
    rows = vertices.reshape(-1, 8)
    wall = make_mesh(rows[:, POSITION], rows[:, NORMAL], rows[:, 6:], grid_triangles(*heights.shape), material)
    return _with_closed_ends(wall, len(side))


# Round a band's section: offset outwards, whether at the top, drop below it, and the normal's two parts.
_THIN_SECTION = np.array(
    [(-0.5, 0, 0, -1, 0), (-0.5, 1, 0, -0.8, 0.6), (0.5, 1, 0, 0.8, 0.6), (0.5, 0, 0, 1, 0), (-0.5, 0, 0, -1, 0)]
).T
_THICK_SECTION = np.array(
    [
        (-0.5, 0, 0, -1, 0),
        (-0.5, 1, 0.3, -0.96, 0.28),
        (-0.22, 1, 0, -0.28, 0.96),
        (0.22, 1, 0, 0.28, 0.96),
        (0.5, 1, 0.3, 0.96, 0.28),
        (0.5, 0, 0, 1, 0),
        (-0.5, 0, 0, -1, 0),
    ]
).T


def bowed_panel(width: float, z: Point2, thickness: float, bow: float, material: Material, arch: float = 0.0) -> Mesh:
    """A backrest whose face is at y = 0 in the middle. Its ends come forward by `bow` and are lower by `arch`."""
    spread = np.array((-1, -0.8, -0.35, 0.35, 0.8, 1) if arch else (-1, -0.4, 0.4, 1))
    plan = np.stack([spread * width / 2, bow * spread**2 - thickness / 2], axis=1)
    return band(plan, z[0] + arch * spread**6 / 3, z[1] - arch * spread**4, thickness, material)


def horseshoe(width: float, rear: float, front: float, steps: int = 6) -> Floats:
    """(n, 2): a plan from the left front round the back to the right front."""
    angles = np.linspace(math.pi, 2 * math.pi, steps + 1)
    reach = min(width / 2, 0.48 * (front - rear))
    arc = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    arc = np.sign(arc) * np.abs(arc) ** 0.65 * (width / 2, reach) + (0, rear + reach)
    return np.concatenate([[(-width / 2, front)], arc, [(width / 2, front)]])


def moulding(rows: Sequence[tuple[float, float, float, float, float]], material: Material) -> Mesh:
    """A thin shell seen from both sides. Each row is (width, y, z) and how far in y and z its two edges curl."""
    width, y, z, curl_y, curl_z = np.array(rows).T[..., None]
    spread = np.array((1, 0.7, 0, -0.7, -1))
    curl = spread**4
    return sheet(np.stack([spread * width / 2, y + curl * curl_y, z + curl * curl_z], axis=2), material).two_sided()


def drape(x: Span, y: Span, top: float, drop: float, material: Material, creases: Floats) -> Mesh:
    """A cloth that hangs over all four edges. `creases` is (rows, columns): heights added across its top."""
    rows, columns = creases.shape
    points = np.empty((rows + 4, columns + 4, 3))
    points[..., 0], points[..., 1] = _drape_line(x, columns), _drape_line(y, rows)[:, None]
    points[..., 2] = top - drop
    points[1:-1, 1:-1, 2] = top
    points[2:-2, 2:-2, 2] += creases
    points[:: rows + 3, :: columns + 3, 2] -= 0.4 * drop
    return sheet(points, material)


def _drape_line(span: Span, count: int) -> Floats:
    start, end = ends(span)
    return np.array([start - 0.012, start, *np.linspace(start + 0.04, end - 0.04, count), end, end + 0.012])


def corners(x: float, y: float) -> list[Point2]:
    return list(itertools.product((-x, x), (-y, y)))
