"""The vocabulary that objects are built from.

Sizes are (width along x, depth along y, height along z) in metres. A solid stands on `at`, the middle of its base.
"""

import functools
import itertools
from collections.abc import Sequence

import numpy as np
import shapely

from theodore_gen.arrays import Floats, Ints, Point2, Point3
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import NORMAL, POSITION, UV, Mesh, make_mesh, merge, smooth_normals, unit_rows

ORIGIN = (0.0, 0.0, 0.0)
_QUAD_TRIANGLES = np.array([(0, 1, 2), (0, 2, 3)], np.int32)
_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))
# Each face of a cube as its u and v axes; their cross product points outwards.
_FACE_AXES = np.array(
    [
        ((0, 1, 0), (0, 0, 1)),
        ((0, -1, 0), (0, 0, 1)),
        ((-1, 0, 0), (0, 0, 1)),
        ((1, 0, 0), (0, 0, 1)),
        ((1, 0, 0), (0, 1, 0)),
        ((-1, 0, 0), (0, 1, 0)),
    ]
)


class _Template:
    """A shape whose vertices are linear in a few numbers, so that building one is a single product."""

    def __init__(self, per_size: Floats, per_radius: Floats, normals: Floats, uv_axes: Floats, triangles: Ints) -> None:
        count = len(normals)
        terms = np.zeros((8, count, 8), np.float32)
        for axis in range(3):
            terms[axis, :, axis] = per_size[:, axis]
            terms[4 + axis, :, axis] = 1
        terms[2, :, 2] += 0.5
        terms[3, :, POSITION] = per_radius
        terms[:, :, UV] = np.einsum("tnx,nkx->tnk", terms[:, :, POSITION], uv_axes)
        terms[7, :, NORMAL] = normals
        self._terms = terms.reshape(8, -1)
        self._triangles = np.asarray(triangles, np.int32)
        self._material_ids = np.zeros(len(triangles), np.int32)

    def build(self, size: Point3, radius: float, at: Point3, material: Material) -> Mesh:
        vertices = np.array((*size, radius, *at, 1), np.float32).dot(self._terms)
        return Mesh(vertices.reshape(-1, 8), self._triangles, self._material_ids, (material,))


@functools.cache
def _box_template(bevelled: bool) -> _Template:
    uv_axes = np.repeat(_FACE_AXES, 4, axis=0).astype(float)
    normals = np.cross(uv_axes[:, 0], uv_axes[:, 1])
    across = np.einsum("nk,nkx->nx", np.tile(_SQUARE, (6, 1)), uv_axes)
    corners = normals + across
    triangles = [4 * face + triangle for face in range(6) for triangle in _QUAD_TRIANGLES]
    if bevelled:
        triangles += _bevel_triangles(corners, corners - 0.2 * across)
    return _Template(corners / 2, -across, normals, uv_axes, np.array(triangles))


def _bevel_triangles(corners: Floats, inset: Floats) -> list[Ints]:
    """The strips along a cube's edges and the patches on its corners, between faces that were shrunk."""
    signs = [np.array(sign) for sign in itertools.product((-1, 1), repeat=3)]
    at_corner = [np.flatnonzero((corners == sign).all(axis=1)) for sign in signs]
    triangles = list(at_corner)
    for first, second in itertools.combinations(range(8), 2):
        if np.abs(signs[first] - signs[second]).sum() == 2:
            (a, b), (c, d) = (
                [vertex for vertex in at_corner[here] if vertex // 4 in at_corner[there] // 4]
                for here, there in ((first, second), (second, first))
            )
            triangles += [np.array((a, b, d)), np.array((a, d, c))]
    return [triangle if np.linalg.det(inset[triangle]) > 0 else triangle[::-1] for triangle in triangles]


def box(size: Point3, material: Material, at: Point3 = ORIGIN) -> Mesh:
    """12 triangles."""
    return _box_template(False).build(size, 0.0, at, material)


def rounded_box(size: Point3, radius: float, material: Material, at: Point3 = ORIGIN) -> Mesh:
    """A box with bevelled edges that shade as round ones. 44 triangles."""
    return _box_template(True).build(size, min(radius, 0.49 * min(size)), at, material)


@functools.cache
def _cushion_template() -> _Template:
    around, upwards = np.meshgrid(np.linspace(0, 2 * np.pi, 17), np.radians([-90, -55, -20, 20, 55, 90]))
    sphere = np.stack([np.cos(upwards) * np.cos(around), np.cos(upwards) * np.sin(around), np.sin(upwards)], axis=-1)
    sphere = sphere.reshape(-1, 3).round(6)
    puffed = np.sign(sphere) * np.abs(sphere) ** (0.35, 0.35, 0.7)
    puffed /= 2 * puffed.max(axis=0)
    normals = unit_rows(np.sign(sphere) * np.abs(sphere) ** 1.5 * (0.7, 0.7, 1.3))
    uv_axes = np.broadcast_to([(1, 0, 0.5), (0, 1, 0.5)], (len(sphere), 2, 3))
    triangles = _without_slivers(puffed, grid_triangles(6, 17))
    return _Template(puffed, np.zeros_like(puffed), normals, uv_axes, triangles)


def cushion(size: Point3, material: Material, at: Point3 = ORIGIN) -> Mesh:
    """A soft, puffed box, thinnest along z. 128 triangles."""
    return _cushion_template().build(size, 0.0, at, material)


@functools.cache
def grid_triangles(rows: int, columns: int) -> Ints:
    """The triangles of a grid of vertices; they face where (next column) x (next row) points."""
    first = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).ravel()
    quads = np.stack([first, first + 1, first + columns + 1, first + columns], axis=1)
    return quads[:, _QUAD_TRIANGLES].reshape(-1, 3).astype(np.int32)


def _without_slivers(positions: Floats, triangles: Ints) -> Ints:
    corners = positions[triangles]
    return triangles[(corners != corners[:, (1, 2, 0)]).any(axis=2).all(axis=1)]


@functools.cache
def _circle(sides: int) -> Floats:
    """(sides + 1, 2): the last point is exactly the first, so the seam has no crack."""
    angles = 2 * np.pi * (np.arange(sides + 1) % sides + 0.5) / sides
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


@functools.lru_cache(maxsize=4096)
def _lathe_triangles(on_axis: tuple[bool, ...], repeated: tuple[bool, ...], sides: int) -> Ints:
    bands = grid_triangles(len(on_axis), sides + 1).reshape(-1, sides, 2, 3)
    kept = [
        bands[band, :, half]
        for band in range(len(bands))
        for half in (0, 1)
        if not repeated[band] and not on_axis[band + half]
    ]
    return np.concatenate(kept)


def lathe(profile: Sequence[Point2], material: Material, at: Point3 = ORIGIN, sides: int = 10) -> Mesh:
    """A profile of (radius, z) turned about z. It runs up the outside, then inwards or down the inside.

    Radius 0 closes an end. Shading is smooth; repeat a point to make a sharp edge there.
    """
    points = np.array(profile, dtype=float)
    steps = points[1:] - points[:-1]
    lengths = np.hypot(steps[:, 0], steps[:, 1])
    directions = steps / (lengths[:, None] + 1e-30)
    tangents = np.zeros_like(points)
    tangents[1:] = directions
    tangents[:-1] += directions
    tangents = unit_rows(tangents)
    circle = _circle(sides)
    vertices = np.empty((len(points), sides + 1, 8), np.float32)
    flat = points[:, None, :1] * circle
    vertices[..., 0:2], vertices[..., 2] = flat + at[:2], points[:, 1:] + at[2]
    vertices[..., 3:5], vertices[..., 5] = tangents[:, None, 1:] * circle, -tangents[:, :1]
    # Seen from above the texture lies flat, as on a table top; it slants down the sides.
    vertices[..., UV] = flat + 0.7 * points[:, None, 1:]
    triangles = _lathe_triangles(tuple((points[:, 0] == 0).tolist()), tuple((lengths == 0).tolist()), sides)
    return Mesh(vertices.reshape(-1, 8), triangles, np.zeros(len(triangles), np.int32), (material,))


def cylinder(
    radius: float, height: float, material: Material, at: Point3 = ORIGIN, sides: int = 10, taper: float = 1.0
) -> Mesh:
    """Upright and closed; the top's radius is `taper` times the base's. 4 triangles a side."""
    base, top = (radius, 0.0), (radius * taper, height)
    return lathe([(0, 0), base, base, top, top, (0, height)], material, at, sides)


def ellipsoid(size: Point3, material: Material, at: Point3 = ORIGIN, sides: int = 8) -> Mesh:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    profile = list(zip((size[0] / 2 * np.sin(angles)).round(9), size[2] / 2 * (1 - np.cos(angles)), strict=True))
    return lathe(profile, material, sides=sides).scaled(y=size[1] / size[0]).moved(*at)


def _cross(a: Floats, b: Floats) -> Floats:
    """Several times faster than `np.cross` on a handful of rows."""
    return a[..., (1, 2, 0)] * b[..., (2, 0, 1)] - a[..., (2, 0, 1)] * b[..., (1, 2, 0)]


def tube(path: Sequence[Point3] | Floats, radius: float | Floats, material: Material, sides: int = 5) -> Mesh:
    """A pipe through the points of `path`, with one radius or one for each point. Its ends are open."""
    points = np.array(path, dtype=float)
    steps = points[1:] - points[:-1]
    lengths = np.sqrt((steps * steps).sum(axis=1))
    directions = steps / lengths[:, None]
    tangents = np.zeros_like(points)
    tangents[1:] = directions
    tangents[:-1] += directions
    tangents = unit_rows(tangents)
    least_followed = _SIDEWAYS[np.abs(tangents @ _SIDEWAYS.T).max(axis=0).argmin()]
    across = unit_rows(least_followed - tangents * (tangents @ least_followed)[:, None])
    normals = _circle(sides) @ np.stack([across, _cross(tangents, across)], axis=1)
    radii = np.reshape(radius, (-1, 1, 1))
    vertices = np.zeros((len(points), sides + 1, 8), np.float32)
    vertices[..., POSITION], vertices[..., NORMAL] = points[:, None] + radii * normals, normals
    vertices[1:, :, 6] = lengths.cumsum()[:, None]
    vertices[..., 7] = radii[..., 0] * np.arange(sides + 1) * (2 * np.pi / sides)
    triangles = grid_triangles(len(points), sides + 1)
    return Mesh(vertices.reshape(-1, 8), triangles, np.zeros(len(triangles), np.int32), (material,))


_SIDEWAYS = unit_rows(np.array([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, -1.0)]))


def quad(corners: Sequence[Point3] | Floats, material: Material, fit_texture: bool = False) -> Mesh:
    """A flat face: bottom left, bottom right, top right and top left as its viewer sees them.

    With `fit_texture`, one upright repeat of the texture fills it, as for a picture or a screen.
    """
    points = np.array(corners, dtype=float)
    right = unit_rows(points[1] - points[0])
    normal = unit_rows(_cross(right, points[3] - points[0]))
    if fit_texture:
        uvs = material.tile_size * np.array([(0.0, 1.0), (1, 1), (1, 0), (0, 0)])
    else:
        uvs = points @ np.array([right, _cross(normal, right)]).T
    return make_mesh(points, np.broadcast_to(normal, (4, 3)), uvs, _QUAD_TRIANGLES, material)


def sheet(points: Floats, material: Material) -> Mesh:
    """A smooth, one-sided surface through (rows, columns, 3) points; it faces as `grid_triangles` says."""
    rows, columns, _ = points.shape
    uvs = np.zeros((rows, columns, 2))
    uvs[:, 1:, 0] = np.linalg.norm(np.diff(points, axis=1), axis=2).cumsum(axis=1)
    uvs[1:, :, 1] = np.linalg.norm(np.diff(points, axis=0), axis=2).cumsum(axis=0)
    positions, triangles = points.reshape(-1, 3), grid_triangles(rows, columns)
    return make_mesh(positions, smooth_normals(positions, triangles), uvs.reshape(-1, 2), triangles, material)


def flat_polygon(outline: Sequence[Point2] | Floats, material: Material, z: float = 0.0) -> Mesh:
    """A level face that looks up. The outline may be concave."""
    pieces = shapely.constrained_delaunay_triangles(shapely.Polygon(outline))
    corners = shapely.get_coordinates(shapely.orient_polygons(pieces)).reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
    positions = np.column_stack([corners, np.full(len(corners), z)])
    upwards = np.broadcast_to((0.0, 0.0, 1.0), positions.shape)
    return make_mesh(positions, upwards, corners, np.arange(len(corners)).reshape(-1, 3), material)


def prism(outline: Sequence[Point2] | Floats, height: float, material: Material, at: Point3 = ORIGIN) -> Mesh:
    """A counter-clockwise outline, which may be concave, raised into a solid."""
    starts = np.array(outline, dtype=float)
    ends = np.roll(starts, -1, axis=0)
    along = unit_rows(ends - starts)
    vertices = np.zeros((len(starts), 4, 8), np.float32)
    vertices[..., :2] = np.stack([starts, ends, ends, starts], axis=1)
    vertices[:, 2:, 2] = vertices[:, 2:, 7] = height
    vertices[..., 3], vertices[..., 4] = along[:, 1:], -along[:, :1]
    vertices[..., 6] = (vertices[..., :2] * along[:, None]).sum(axis=2)
    triangles = (4 * np.arange(len(starts), dtype=np.int32)[:, None, None] + _QUAD_TRIANGLES).reshape(-1, 3)
    walls = Mesh(vertices.reshape(-1, 8), triangles, np.zeros(len(triangles), np.int32), (material,))
    base = flat_polygon(starts, material)
    return merge([walls, base.inside_out(), base.moved(z=height)]).moved(*at)
