"""The shapes that clutter needs beyond the common vocabulary: printed cards, soft bodies and open containers."""

import functools
import itertools
import math
from collections.abc import Sequence

import numpy as np

from theodore_gen.arrays import Floats, Ints, Point3
from theodore_gen.randomness import Rng
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import NORMAL, POSITION, Mesh, make_mesh, merge, unit_rows
from theodore_gen.scene.shapes import ORIGIN, box, grid_triangles, tube

Parts = Sequence[Mesh | Placement]
"""What a builder returns: meshes and anchors, in any order."""

Section = tuple[float, float, float, float]
"""A level cut through a body: its width, its depth, its height, and how far forward its middle lies."""

GAP = 0.0025
"""Between two faces that lie on each other."""
DARK = plain((0.018, 0.018, 0.02), gloss=0.3)
DARK_GLASS = plain((0.01, 0.011, 0.013), gloss=0.9)

_CARD_TRIANGLES = np.array([(0, 1, 2), (0, 2, 3)], np.int32)


def card(width: float, depth: float, material: Material, at: Point3 = ORIGIN) -> Mesh:
    """A face that looks up and shows one repeat of its texture, whose top is towards +y."""
    x, y, z = at
    left, right, near, far, tile = x - width / 2, x + width / 2, y - depth / 2, y + depth / 2, material.tile_size
    corners = ((left, near, 0, tile), (right, near, tile, tile), (right, far, tile, 0), (left, far, 0, 0))
    vertices = np.array([(x, y, z, 0, 0, 1, u, v) for x, y, u, v in corners], np.float32)
    return Mesh(vertices, _CARD_TRIANGLES, np.zeros(2, np.int32), (material,))


def upright_card(width: float, height: float, material: Material, at: Point3 = ORIGIN) -> Mesh:
    """A card that stands on `at` and faces +y."""
    x, y, z = at
    return card(width, height, material, (-x, z + height / 2, y)).pitched(math.pi / 2).turned(math.pi)


def strewn(rng: Rng, mesh: Mesh, reach: float, turn: float = math.pi, z: float = 0.0) -> Mesh:
    """Turned by up to `turn` and shifted by up to `reach`, as if dropped."""
    yaw, x, y = (2 * rng.random(3) - 1).tolist()
    return mesh.turned(turn * yaw).moved(reach * x, reach * y, z)


@functools.cache
def _ring(sides: int, squareness: float) -> Floats:
    """(sides + 1, 2) points that span -0.5 to 0.5; the last is exactly the first."""
    angles = 2 * np.pi * (np.arange(sides + 1) % sides + 0.5) / sides
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1).round(9)
    ring = np.sign(circle) * np.abs(circle) ** (1 - squareness)
    return ring / (2 * ring.max(axis=0))


@functools.cache
def _loft_topology(closed: tuple[bool, ...], sides: int) -> tuple[Ints, Ints]:
    """The triangles, and each vertex's neighbours: next and previous in its ring, above and below."""
    rows = len(closed)
    bands = grid_triangles(rows, sides + 1).reshape(rows - 1, sides, 2, 3)
    kept = [bands[band, :, half] for band in range(rows - 1) for half in (0, 1) if not closed[band + half]]
    row, column = np.divmod(np.arange(rows * (sides + 1)), sides + 1)
    ringed = np.where(np.array(closed)[row], np.where(row == 0, 1, row - 1), row)
    neighbours = [
        ringed * (sides + 1) + (column + 1) % sides,
        ringed * (sides + 1) + (column - 1) % sides,
        np.minimum(row + 1, rows - 1) * (sides + 1) + column,
        np.maximum(row - 1, 0) * (sides + 1) + column,
    ]
    return np.concatenate(kept), np.array(neighbours)


def loft(
    sections: Sequence[Section],
    material: Material,
    sides: int = 8,
    squareness: float = 0.0,
    folds: Floats | None = None,
) -> Mesh:
    """A smooth body through sections that run up the outside, then inwards or down the inside.

    A width of 0 closes the first or the last. Sections are ellipses at `squareness` 0 and rectangles towards 1.
    `folds` is (sections, sides): by what fraction each point moves outwards.
    """
    cuts = np.array(sections, np.float32)
    flat = cuts[:, None, :2] * _ring(sides, squareness)
    if folds is not None:
        flat *= 1 + np.concatenate([folds, folds[:, :1]], axis=1)[..., None]
    grid = np.empty((len(cuts), sides + 1, 8), np.float32)
    grid[..., 0], grid[..., 1], grid[..., 2] = flat[..., 0], flat[..., 1] + cuts[:, 3:], cuts[:, 2:3]
    girth = 1.6 * max(width + depth for width, depth, _, _ in sections)
    steps = (math.hypot((a[0] - b[0]) / 2, a[2] - b[2]) for a, b in itertools.pairwise(sections))
    grid[..., 6], grid[..., 7] = np.arange(sides + 1) * (girth / sides), np.cumsum([0.0, *steps])[:, None]
    triangles, neighbours = _loft_topology(tuple(section[0] == 0 for section in sections), sides)
    vertices = grid.reshape(-1, 8)
    following, previous, above, below = vertices[:, POSITION][neighbours]
    (a, b, c), (d, e, f) = (following - previous).T, (above - below).T
    vertices[:, NORMAL] = unit_rows(np.array([b * f - c * e, c * d - a * f, a * e - b * d]).T)
    return Mesh(vertices, triangles, np.zeros(len(triangles), np.int32), (material,))


def draped(
    rng: Rng, sections: Sequence[Section], material: Material, slack: float, sides: int = 12, squareness: float = 0.2
) -> Mesh:
    """A `loft` of cloth: folds run down it and deepen towards its hem, to a fraction `slack` of its size."""
    pleats = rng.uniform(0.3, 1, sides) * (-1) ** np.arange(sides)
    depth = np.linspace(slack, 0.2 * slack, len(sections))[:, None]
    folds = depth * (pleats + rng.uniform(-0.5, 0.5, (len(sections), sides)))
    return loft(sections, material, sides, squareness, folds)


@functools.cache
def _unit_ball(sides: int) -> Mesh:
    angles = np.linspace(0, np.pi, sides // 2 + 1)
    widths, heights = np.sin(angles).round(6).tolist(), (-np.cos(angles) / 2).tolist()
    return loft([(width, width, z, 0.0) for width, z in zip(widths, heights, strict=True)], DARK, sides)


def egg(size: Point3, material: Material, centre: Point3 = ORIGIN, sides: int = 8) -> Mesh:
    """An ellipsoid about its centre. 48 triangles with 8 sides, 24 with 6."""
    ball = _unit_ball(sides).scaled(*size).moved(*centre)
    vertices = ball.vertices * np.array((1, 1, 1, 1, 1, 1, size[0], size[2]), np.float32)
    return Mesh(vertices, ball.triangles, ball.material_ids, (material,))


def crumpled(rng: Rng, size: Point3, material: Material, sides: int = 10) -> Mesh:
    """Something soft that was dropped: a lumpy mound on the origin."""
    width, depth, height = size
    levels = ((1.0, 0.0), (0.95, 0.4), (0.68, 0.8), (0.35, 0.92), (0.0, 1.0))
    folds = rng.uniform(-0.25, 0.15, sides) + rng.uniform(-0.13, 0.13, (len(levels), sides))
    points = loft([(width * share, depth * share, height * z, 0.0) for share, z in levels], DARK, sides, 0.0, folds)
    x, y, z = points.positions.T
    along, across, phase = rng.uniform((6, 6, 0), (13, 13, 6)).tolist()
    ridges = 0.8 + 0.2 * np.sin(along / width * x + phase) * np.cos(across / depth * y)
    positions = np.stack([x, y, z * ridges], axis=1)
    uvs = np.stack([x + phase, y + 0.5 * z], axis=1)
    return make_mesh(positions, points.vertices[:, NORMAL], uvs, points.triangles, material)


def open_box(size: Point3, wall: float, material: Material, filled: float = 0.05) -> Mesh:
    """Four walls, and a floor at the fraction `filled` of their height."""
    width, depth, height = size
    side = box((wall, depth, height), material, ((width - wall) / 2, 0, 0))
    end = box((width - 2 * wall, wall, height), material, (0, (depth - wall) / 2, 0))
    floor = card(width - 2 * wall, depth - 2 * wall, material, (0, 0, max(filled * height, GAP)))
    return merge([side, side.moved(x=wall - width), end, end.moved(y=wall - depth), floor])


def handle(span: float, rise: float, material: Material, at: Point3 = ORIGIN, radius: float = 0.007) -> Mesh:
    """An arch that stands on `at` and spans along y."""
    x, y, z = at
    path = [
        (x, y + span * along, z + rise * up) for along, up in ((-0.5, 0), (-0.33, 0.8), (0, 1), (0.33, 0.8), (0.5, 0))
    ]
    return tube(path, radius, material, sides=3)


def grounded(mesh: Mesh) -> Mesh:
    """Moved so that the middle of its base is the origin."""
    low, high = mesh.bounds()
    return mesh.moved(-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -low[2])
