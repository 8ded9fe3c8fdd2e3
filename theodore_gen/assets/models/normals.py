"""Shading normals for meshes that come without them, or whose triangles have changed."""

import math

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.assets.models.drawing import distinct_rows, face_vectors
from theodore_gen.kernels.jit import kernel
from theodore_gen.scene.mesh import NORMAL, Mesh, unit_rows

_CREASE = math.cos(math.radians(50))
_MOST_NEIGHBOURS = 64


def creased(mesh: Mesh) -> Mesh:
    """Smooth across gentle edges and sharp across the others."""
    _, places = distinct_rows(mesh.positions)
    corners = places[mesh.triangles].ravel()
    order = np.argsort(corners, kind="stable")
    vectors = face_vectors(mesh.positions, mesh.triangles)
    sums = np.zeros((len(corners), 3))
    _sum_neighbours(corners, order, vectors, unit_rows(vectors), sums)
    vertices = mesh.vertices[mesh.triangles.ravel()]
    vertices[:, NORMAL] = unit_rows(sums).round(3)
    first, numbers = distinct_rows(vertices)
    return Mesh(vertices[first], numbers.reshape(-1, 3), mesh.material_ids, mesh.materials)


@kernel
def _sum_neighbours(places: Ints, order: Ints, vectors: Floats, units: Floats, sums: Floats) -> None:
    """For each corner, the vectors of the faces at its place that lie nearly as its own does."""
    start = 0
    while start < len(order):
        end = start
        while end < min(len(order), start + _MOST_NEIGHBOURS) and places[order[end]] == places[order[start]]:
            end += 1
        for corner in order[start:end]:
            for other in order[start:end]:
                own, face = units[corner // 3], other // 3
                if own[0] * units[face, 0] + own[1] * units[face, 1] + own[2] * units[face, 2] > _CREASE:
                    for axis in range(3):
                        sums[corner, axis] += vectors[face, axis]
        start = end
