"""Walls, floor and ceiling. Every face runs a little past its neighbours, so no ray slips out between them."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from theodore_gen.arrays import Point2
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick, pick_weighted
from theodore_gen.rooms.plan import Plan, Wall
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, make_mesh, merge
from theodore_gen.scene.shapes import box, flat_polygon, grid_triangles, quad

OVERLAP = 0.01
LIP = 0.001
"""The overlap at an edge that points into the room, where it shows."""
_ABOVE_DOORS = 2.22


@dataclass(frozen=True)
class Opening:
    """A hole in a wall, in the wall's frame, lined to a depth."""

    along: Point2
    heights: Point2
    depth: float


@dataclass(frozen=True)
class WallFinish:
    material: Material
    skirting: Material
    skirting_height: float
    dado: Material | None = None
    """Covers the lower part of the wall, under a rail."""
    dado_height: float = 0.0
    rails: tuple[float, ...] = ()
    """The heights of level strips."""
    panel_width: float = 0.0
    """Between upright joints; 0 for none."""


def draw_wall_finish(rng: Rng, finishes: Finishes, home: bool, height: float) -> WallFinish:
    covering = {"plaster": 6, "wallpaper": 3, "brick": 0.3} if home else {"plaster": 10, "brick": 0.5, "tile": 0.3}
    material = finishes.draw(pick_weighted(rng, covering))
    trim = finishes.draw(pick(rng, ("paint", "wood", "plastic") if home else ("wood", "metal")))
    if not home and chance(rng, 0.3):
        trim = finishes.draw("plastic", (level := rng.uniform(0.03, 0.3), level, level))
    dado = finishes.draw(pick(rng, ("paint", "wood", "tile", "laminate"))) if chance(rng, 0.28) else None
    dado_height = rng.uniform(0.85, 1.3)
    rails = [dado_height] if dado or chance(rng, 0.05 if home else 0.3) else []
    if chance(rng, 0.15 if home else 0.5):
        rails += np.arange(rng.uniform(2.25, 2.5), height - 0.15, rng.uniform(0.6, 1.2)).tolist()
    panel_width = rng.uniform(0.6, 1.25) if chance(rng, 0.04 if home else 0.4) else 0.0
    return WallFinish(material, trim, rng.uniform(0.06, 0.14), dado, dado_height, tuple(rails), panel_width)


def wall_mesh(
    wall: Wall, height: float, finish: WallFinish, openings: Sequence[Opening] = (), doors: Sequence[Point2] = ()
) -> Mesh:
    """In the wall's frame. Skirting and rails stop at `doors`, which are ranges along it."""
    start, end = (LIP if jutting else OVERLAP for jutting in wall.jutting)
    parts = [_face((-start, wall.length + end), height, finish, openings)]
    parts += [_lining(opening, finish.material) for opening in openings if opening.depth]
    parts += _mouldings(wall, doors, (0.015, finish.skirting_height), 0.0, finish.skirting)
    for level in finish.rails:
        holes = [hole.along for hole in openings if 0 < hole.heights[0] < level + 0.05 < hole.heights[1] + 0.05]
        gaps = [*holes, *doors] if level < _ABOVE_DOORS else holes
        parts += _mouldings(wall, gaps, (0.003, 0.05), level - 0.025, finish.skirting) if level < height else []
    for x in np.arange(finish.panel_width, wall.length - 0.2, finish.panel_width) if finish.panel_width else ():
        if not any(left - 0.02 < x < right + 0.02 for left, right in (*doors, *(hole.along for hole in openings))):
            parts.append(box((0.025, 0.002, height), finish.skirting, (x, 0.001, 0)))
    return merge(parts)


def _face(along: Point2, height: float, finish: WallFinish, openings: Sequence[Opening]) -> Mesh:
    """A grid with a line at every edge of an opening, so that no vertex lies on another triangle's side."""
    xs = sorted({*along, *(x for opening in openings for x in opening.along)}, reverse=True)
    levels = {-OVERLAP, height + OVERLAP, *(z for opening in openings for z in opening.heights if z > 0)}
    zs = sorted(levels | {finish.dado_height} if finish.dado else levels)
    positions = np.array([(x, 0.0, z) for z in zs for x in xs])
    middles = [((a + b) / 2, (c + d) / 2) for c, d in itertools.pairwise(zs) for a, b in itertools.pairwise(xs)]
    solid = [
        not any(hole.along[0] < x < hole.along[1] and hole.heights[0] < z < hole.heights[1] for hole in openings)
        for x, z in middles
    ]
    triangles = grid_triangles(len(zs), len(xs))[np.repeat(solid, 2)]
    normals = np.broadcast_to((0.0, 1.0, 0.0), positions.shape)
    mesh = make_mesh(positions, normals, -positions[:, ::2], triangles, finish.material)
    if finish.dado is None:
        return mesh
    low = positions[triangles, 2].max(axis=1) <= finish.dado_height
    return Mesh(mesh.vertices, mesh.triangles, low.astype(np.int32), (finish.material, finish.dado))


def _lining(opening: Opening, material: Material) -> Mesh:
    """The four faces of a reveal, which cut through the wall just outside the hole.

    A door's lowest lies under the floor and is left out.
    """
    (left, right), (low, high) = np.add((opening.along, opening.heights), (-LIP, LIP)).tolist()
    near, far = LIP, -opening.depth - LIP
    x0, x1, z0, z1 = left - OVERLAP, right + OVERLAP, low - OVERLAP, high + OVERLAP
    faces = [
        [(left, far, z0), (left, near, z0), (left, near, z1), (left, far, z1)],
        [(right, near, z0), (right, far, z0), (right, far, z1), (right, near, z1)],
        [(x0, near, high), (x1, near, high), (x1, far, high), (x0, far, high)],
        [(x0, far, low), (x1, far, low), (x1, near, low), (x0, near, low)],
    ]
    return merge(quad(face, material) for face in faces[: 4 if opening.heights[0] > 0 else 3])


def _mouldings(wall: Wall, gaps: Sequence[Point2], section: Point2, level: float, material: Material) -> list[Mesh]:
    """Strips along a wall. Each runs into or round the corner at its end, and starts clear of the one before."""
    thickness, height = section
    first, last = 0.0 if wall.jutting[0] else thickness, wall.length + thickness * wall.jutting[1]
    stops = [first, *itertools.chain.from_iterable(sorted(gaps)), last]
    return [
        box((end - start, thickness, height), material, ((start + end) / 2, thickness / 2, level))
        for start, end in zip(stops[::2], stops[1::2], strict=True)
        if end - start > 0.02
    ]


def floor_mesh(plans: Sequence[Plan], material: Material) -> Mesh:
    """One rectangle under all the plans, so that its texture runs on through the doors."""
    corners = np.concatenate([plan.corners for plan in plans])
    (left, low), (right, high) = corners.min(axis=0) - OVERLAP, corners.max(axis=0) + OVERLAP
    return quad([(left, low, 0), (right, low, 0), (right, high, 0), (left, high, 0)], material)


def ceiling_mesh(plan: Plan, material: Material) -> Mesh:
    outline = shapely.get_coordinates(shapely.get_exterior_ring(plan.polygon.buffer(OVERLAP, join_style="mitre")))[
        :0:-1
    ]
    return flat_polygon(outline, material, plan.height).inside_out()
