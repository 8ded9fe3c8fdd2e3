"""Fewer triangles with the same look."""

import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.assets.models.collapses import Surface, add_planes, cheapest_moves, collapse
from theodore_gen.assets.models.drawing import distinct_rows, face_vectors, mean_colour, subset
from theodore_gen.assets.models.islands import islands, welded
from theodore_gen.assets.models.normals import creased
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import POSITION, UV, Mesh, unit_rows

_ROUNDS = 150
_BORDER_WEIGHT, _SEAM_WEIGHT = 1.0, 0.25
_LEAVES, _MOST_GROWTH = 24, 2.5
"""A material with that many parts is foliage or the like."""


def thin(mesh: Mesh, triangles: int, most: int = 0, tolerance: float = np.inf) -> Mesh:
    """Down to about `triangles`. From `most` on, it stops where the surface would move by over `tolerance`."""
    if len(mesh.triangles) <= triangles:
        return mesh
    first, places = welded(mesh)
    corners = places[mesh.triangles]
    faces = np.flatnonzero((corners != corners[:, (1, 2, 0)]).all(axis=1))
    # Faces that lie back to back count as one; `right_side_out` doubles it again.
    faces = np.sort(faces[distinct_rows(np.sort(corners[faces], axis=1))[0]])
    if not len(faces):
        return mesh
    textured = np.array([material.texture is not None for material in mesh.materials])[mesh.material_ids]
    uvs = (mesh.vertices[:, UV][mesh.triangles] * textured[:, None, None])[faces].reshape(-1, 2)
    keys = np.column_stack([uvs, corners[faces].ravel(), np.repeat(mesh.material_ids[faces], 3)])
    wedge_corners, wedges = distinct_rows(keys)
    points = mesh.positions[first].astype(float)
    middle = points.mean(axis=0)
    surface = _surface(points - middle, corners[faces], wedges.reshape(-1, 3))
    surface, left = _collapse_rounds(surface, triangles, max(most, triangles), tolerance)
    if not len(left):
        return mesh
    vertices = np.zeros((3 * len(left), 8), np.float32)
    vertices[:, POSITION], vertices[:, UV] = points[surface.places.ravel()], uvs[wedge_corners[surface.wedges.ravel()]]
    numbers = np.arange(len(vertices), dtype=np.int32).reshape(-1, 3)
    thinned = _with_fuller_leaves(Mesh(vertices, numbers, mesh.material_ids[faces[left]], mesh.materials), mesh, faces)
    return creased(subset(thinned, slice(None)))


def _surface(points: Floats, places: Ints, wedges: Ints) -> Surface:
    quadrics, vectors = np.zeros((len(points), 4, 4)), face_vectors(points, places)

    def add(at: Ints, normals: Floats, weights: Floats) -> None:
        planes = np.column_stack([normals, -(normals * points[at[:, 0]]).sum(axis=1)])
        add_planes(quadrics, np.ascontiguousarray(at, np.int32), planes, weights)

    add(places, unit_rows(vectors), np.linalg.norm(vectors, axis=1) / 6)
    # An edge with one face is a border; one whose faces differ in their wedges is a seam. Both should stay in line.
    ends = np.stack([places.ravel(), places[:, (1, 2, 0)].ravel()], axis=1)
    alone = _is_alone(ends)
    held = np.flatnonzero(_is_alone(np.stack([wedges.ravel(), wedges[:, (1, 2, 0)].ravel()], axis=1)))
    along = points[ends[held, 1]] - points[ends[held, 0]]
    weights = (along * along).sum(axis=1) * np.where(alone[held], _BORDER_WEIGHT, _SEAM_WEIGHT)
    weights = np.minimum(weights, 2 * np.linalg.norm(vectors[held // 3], axis=1))
    add(ends[held], unit_rows(np.cross(unit_rows(along), unit_rows(vectors[held // 3]))), weights)
    return Surface(points, quadrics, places, wedges, np.ones(len(places), bool))


def _is_alone(ends: Ints) -> Ints:
    keys = np.minimum(*ends.T).astype(np.int64) << 32 | np.maximum(*ends.T)
    _, numbers, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[numbers] == 1


def _collapse_rounds(surface: Surface, least: int, most: int, tolerance: float) -> tuple[Surface, Ints]:
    """With the first numbers of the triangles that are left."""
    left, count = np.arange(len(surface.places)), len(surface.points)
    barred = np.full((count, 3), -1, np.int32)
    for _ in range(_ROUNDS):
        targets, costs = np.zeros(count, np.int32), np.full(count, np.inf)
        cheapest_moves(surface, barred, targets, costs)
        movers = np.flatnonzero(np.isfinite(costs))
        movers = movers[np.argsort(costs[movers].astype(np.float32), kind="stable")]
        goal = most if len(left) > most else least
        # Only the cheapest go in one round, so that a dear move never goes before a cheap one that was locked.
        movers = movers[: max(8, min(len(movers) // 3, len(left) - goal))]
        if len(left) <= most:
            weights = np.einsum("nii->n", surface.quadrics[:, :3, :3])
            movers = movers[costs[movers] <= tolerance**2 * (weights[movers] + weights[targets[movers]] + 1e-30)]
        if len(left) <= least or not len(movers):
            break
        corners = surface.places.ravel()
        starts = np.concatenate([[0], np.bincount(corners, minlength=count).cumsum()])
        collapse(surface, movers, targets, np.argsort(corners, kind="stable"), starts, barred, len(left) - goal)
        alive = np.flatnonzero(surface.alive)
        # A tube that has become a strip has two faces in one place.
        alive = (
            np.sort(alive[distinct_rows(np.sort(surface.places[alive], axis=1))[0]]) if len(left) < 20 * most else alive
        )
        left = left[alive]
        surface = surface._replace(
            places=surface.places[alive], wedges=surface.wedges[alive], alive=surface.alive[alive]
        )
    return surface, left


def _with_fuller_leaves(thinned: Mesh, original: Mesh, faces: Ints) -> Mesh:
    """Thinning plucks whole leaves. Those that remain grow, so that a plant stays as dense as it was."""
    low, high = original.bounds()
    small = 0.004 * float(((high - low) ** 2).sum())

    def leaf_areas(mesh: Mesh) -> tuple[Ints, Floats, Array]:
        groups, areas = islands(mesh), np.linalg.norm(face_vectors(mesh.positions, mesh.triangles), axis=1) / 2
        areas *= np.bincount(groups, areas)[groups] < small
        return groups, areas, np.bincount(mesh.material_ids, areas, len(mesh.materials))

    original = Mesh(original.vertices, original.triangles[faces], original.material_ids[faces], original.materials)
    (old_groups, _, before), (groups, areas, after) = leaf_areas(original), leaf_areas(thinned)
    parts = np.bincount(original.material_ids[np.unique(old_groups, return_index=True)[1]], minlength=len(before))
    green = np.array([_is_green(material) for material in original.materials])
    growth = np.where((parts >= _LEAVES) & green, np.sqrt(before / (after + 1e-30)).clip(1, _MOST_GROWTH), 1.0)
    part_growth = np.ones(groups.max() + 1)
    np.maximum.at(part_growth, groups, np.where(areas > 0, growth[thinned.material_ids], 1.0))
    corner_groups, vertices = np.repeat(groups, 3), thinned.vertices.copy()
    sums = np.stack([np.bincount(corner_groups, axis) for axis in thinned.positions.T], axis=1)
    middles = (sums / np.bincount(corner_groups)[:, None])[corner_groups]
    grown = thinned.positions + (thinned.positions - middles) * (part_growth[corner_groups, None] - 1)
    vertices[:, POSITION] = grown.clip(low, high)
    return thinned.with_vertices(vertices)


def _is_green(material: Material) -> bool:
    red, green, blue = mean_colour(material)
    return bool(green > 0.95 * red and green > 1.3 * blue)
