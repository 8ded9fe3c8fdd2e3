"""Carrying a mesh's UVs over to a thinned copy of it, whose triangles may straddle the seams."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from theodore_gen.arrays import Floats, Ints
from theodore_gen.scene.mesh import unit_rows

_METRES_A_TURN = 0.02
"""How much nearer a triangle that faces another way must be, to count as the nearest."""


class Mapped(NamedTuple):
    """A mesh with UVs at its corners."""

    positions: Floats
    triangles: Ints
    corner_uvs: Floats
    """(m, 3, 2), with v downwards."""


class Unwelded(NamedTuple):
    """A mesh in which a vertex on a seam has a copy for each side."""

    sources: Ints
    """(p,): the vertex that each is a copy of."""
    uvs: Floats
    triangles: Ints


def transfer_uvs(fine: Mapped, triangles: Ints) -> Unwelded:
    """Each of `triangles` lies in the chart of the fine triangle at its middle, continued past the seams if need be."""
    corners, fine_corners = fine.positions[triangles], fine.positions[fine.triangles]
    _, nearest = KDTree(_place(fine_corners)).query(_place(corners))
    origin, uv_origin = fine_corners[nearest, :1], fine.corner_uvs[nearest, :1]
    to_uv = np.linalg.pinv(fine_corners[nearest, 1:] - origin, 1e-3) @ (fine.corner_uvs[nearest, 1:] - uv_origin)
    uvs = uv_origin + (corners - origin) @ to_uv
    # A corner takes the nearest of its vertex's own UVs, unless that lies in another chart.
    reach = 0.8 * np.linalg.norm(uvs - np.roll(uvs, 1, axis=1), axis=2).max(axis=1)
    apart = 2 * (np.abs(uvs).max() + np.abs(fine.corner_uvs).max() + 1)
    own = np.column_stack([apart * fine.triangles.ravel(), fine.corner_uvs.reshape(-1, 2)])
    distances, found = KDTree(own).query(np.column_stack([apart * triangles.ravel(), uvs.reshape(-1, 2)]))
    uvs = np.where((distances <= reach.repeat(3))[:, None], own[found, 1:], uvs.reshape(-1, 2))
    copies, numbers = np.unique(np.column_stack([triangles.ravel(), uvs]), axis=0, return_inverse=True)
    sources, uvs = copies[:, 0].astype(np.int32), copies[:, 1:].astype(np.float32)
    return Unwelded(sources, uvs, numbers.reshape(-1, 3).astype(np.int32))


def _place(corners: Floats) -> Floats:
    normals = unit_rows(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    return np.hstack([corners.mean(axis=1), _METRES_A_TURN * normals])
