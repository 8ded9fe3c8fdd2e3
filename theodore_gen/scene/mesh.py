"""Triangle meshes, and the moves that assemble objects from them. Angles are radians."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.scene.material import Material

POSITION, NORMAL, UV = slice(0, 3), slice(3, 6), slice(6, 8)


@dataclass(frozen=True, eq=False, slots=True)
class Mesh:
    """One-sided triangles: a triangle is seen from the side where its corners run counter-clockwise.

    Meshes share their arrays, so never change one in place.
    """

    vertices: Floats
    """(n, 8) float32: position, unit normal, and UV in metres."""
    triangles: Ints
    """(m, 3) int32."""
    material_ids: Ints
    """(m,) int32 into `materials`."""
    materials: tuple[Material, ...]

    @property
    def positions(self) -> Floats:
        return self.vertices[:, POSITION]

    def bounds(self) -> tuple[Floats, Floats]:
        """The lowest and the highest x, y and z."""
        columns = np.ascontiguousarray(self.positions.T)
        return columns.min(axis=1), columns.max(axis=1)

    def with_vertices(self, vertices: Floats) -> "Mesh":
        return Mesh(vertices, self.triangles, self.material_ids, self.materials)

    def moved(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Mesh":
        return self.with_vertices(self.vertices + np.array((x, y, z, 0, 0, 0, 0, 0), np.float32))

    def turned(self, yaw: float) -> "Mesh":
        """About z: counter-clockwise seen from above."""
        return self._rotated(0, 1, yaw)

    def pitched(self, angle: float) -> "Mesh":
        """About x: a positive angle lifts the front (+y) and leans the top back."""
        return self._rotated(1, 2, angle)

    def rolled(self, angle: float) -> "Mesh":
        """About y: a positive angle leans the top to the right (+x)."""
        return self._rotated(2, 0, angle)

    def _rotated(self, first: int, second: int, angle: float) -> "Mesh":
        cosine, sine = math.cos(angle), math.sin(angle)
        matrix = _IDENTITY.copy()
        for a, b in ((first, second), (first + 3, second + 3)):
            matrix[a, a], matrix[a, b], matrix[b, a], matrix[b, b] = cosine, sine, -sine, cosine
        return self.with_vertices(self.vertices @ matrix)

    def scaled(self, x: float = 1.0, y: float = 1.0, z: float = 1.0) -> "Mesh":
        """Stretched about the origin; a negative factor mirrors it. The texture stretches with it."""
        vertices = self.vertices * np.array((x, y, z, 1 / x, 1 / y, 1 / z, 1, 1), np.float32)
        vertices[:, NORMAL] = unit_rows(vertices[:, NORMAL])
        triangles = self.triangles if x * y * z > 0 else self.triangles[:, ::-1]
        return Mesh(vertices, triangles, self.material_ids, self.materials)

    def mirrored(self) -> "Mesh":
        """Left and right swapped."""
        vertices = self.vertices * _MIRROR
        return Mesh(vertices, self.triangles[:, ::-1], self.material_ids, self.materials)

    def inside_out(self) -> "Mesh":
        return Mesh(self.vertices * _FLIP_NORMALS, self.triangles[:, ::-1], self.material_ids, self.materials)

    def two_sided(self) -> "Mesh":
        return merge([self, self.inside_out()])


_IDENTITY = np.eye(8, dtype=np.float32)
_MIRROR = np.array((-1, 1, 1, -1, 1, 1, 1, 1), np.float32)
_FLIP_NORMALS = np.array((1, 1, 1, -1, -1, -1, 1, 1), np.float32)


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.sqrt(np.einsum("...i,...i->...", vectors, vectors) + 1e-30)[..., None]


def make_mesh(positions: Floats, normals: Floats, uvs: Floats, triangles: Ints, material: Material) -> Mesh:
    vertices = np.empty((len(positions), 8), np.float32)
    vertices[:, POSITION], vertices[:, NORMAL], vertices[:, UV] = positions, normals, uvs
    return Mesh(vertices, np.asarray(triangles, np.int32), np.zeros(len(triangles), np.int32), (material,))


def smooth_normals(positions: Floats, triangles: Ints) -> Floats:
    """Each vertex's normal as the area-weighted mean of its triangles'."""
    first, second, third = (positions[triangles[:, corner]] for corner in range(3))
    faces = np.repeat(np.cross(second - first, third - first), 3, axis=0)
    corners = triangles.ravel()
    return unit_rows(np.stack([np.bincount(corners, faces[:, axis], len(positions)) for axis in range(3)], axis=1))


def merge(meshes: Iterable[Mesh]) -> Mesh:
    """One mesh of one or more, with vertices and triangles in the given order."""
    parts = list(meshes)
    if len(parts) == 1:
        return parts[0]
    materials: dict[Material, int] = {}
    merged_ids: list[int] = []
    offsets, counts = [], []
    vertex_count = 0
    for part in parts:
        offsets.append((vertex_count, len(merged_ids)))
        counts.append(len(part.triangles))
        vertex_count += len(part.vertices)
        merged_ids += [materials.setdefault(material, len(materials)) for material in part.materials]
    shifts = np.repeat(np.array(offsets, np.int32), counts, axis=0)
    return Mesh(
        np.concatenate([part.vertices for part in parts]),
        np.concatenate([part.triangles for part in parts]) + shifts[:, :1],
        np.array(merged_ids, np.int32)[np.concatenate([part.material_ids for part in parts]) + shifts[:, 1]],
        tuple(materials),
    )
