"""Makes one-sided triangles of a model that was drawn for a viewer of both sides, by looking at it from all round."""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.models.drawing import face_vectors, subset
from theodore_gen.assets.models.islands import islands
from theodore_gen.assets.models.views import view
from theodore_gen.scene.mesh import NORMAL, Mesh, merge

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_FROM_BELOW = 0.05
"""How much a view from below counts, for a camera that hangs from the ceiling."""


def _exposure(mesh: Mesh, views: int, size: int) -> Floats:
    """(2, m): the pixels that show each triangle's front, and its back."""
    vectors = face_vectors(mesh.positions, mesh.triangles)
    seen = np.zeros((2, len(vectors)))
    for step in range(views):
        height = 1 - 1.7 * (step + 0.5) / views
        shown = view(mesh, step * _GOLDEN_ANGLE, math.asin(height), size)
        pixels = np.bincount(shown.ids.ravel() + 1, minlength=len(vectors) + 1)[1:] * (
            _FROM_BELOW if height < -0.2 else 1
        )
        front = vectors @ shown.towards_eye > 0
        seen += pixels * np.array([front, ~front])
    return seen


def without_hidden_parts(mesh: Mesh) -> Mesh:
    """Such as springs, screws and what lies in closed drawers."""
    groups = islands(mesh)
    shown = (np.bincount(groups, _exposure(mesh, 16, 192).sum(axis=0)) > 0)[groups]
    return subset(mesh, shown) if shown.any() else mesh


def right_side_out(mesh: Mesh) -> Mesh:
    """Turns triangles that show their backs, doubles those that show both sides, and drops those that are hidden."""
    size = 192
    front, back = _exposure(mesh, 40, size)
    low, high = mesh.bounds()
    pixels = np.linalg.norm(face_vectors(mesh.positions, mesh.triangles), axis=1) / 2 * (size / (high - low).max()) ** 2
    # A triangle that is too small to judge goes with the rest of its part.
    groups, small = islands(mesh), (pixels < 4) & (front + back < 4)
    front, back = (np.where(small, np.bincount(groups, side)[groups], side) for side in (front, back))
    least = np.minimum(0.12 * (front + back), np.where(small, np.inf, 4 * pixels))
    kept, turned = front > least, back > least
    if not (kept | turned).any():
        return mesh
    corner_normals = mesh.vertices[:, NORMAL][mesh.triangles].sum(axis=1)
    disagrees = (corner_normals * face_vectors(mesh.positions, mesh.triangles)).sum(axis=1) < 0
    parts = []
    for chosen, flip in ((kept, False), (turned, True)):
        for wrong in (False, True):
            if (here := chosen & (disagrees == wrong)).any():
                part = subset(mesh, here)
                part = part.with_vertices(part.inside_out().vertices) if wrong else part
                parts.append(part.inside_out() if flip else part)
    return merge(parts)
