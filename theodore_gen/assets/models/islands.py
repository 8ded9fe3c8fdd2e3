"""The connected parts of a mesh."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from theodore_gen.arrays import Ints
from theodore_gen.assets.models.drawing import distinct_rows
from theodore_gen.scene.mesh import Mesh


def welded(mesh: Mesh) -> tuple[Ints, Ints]:
    """One vertex for each place, and each vertex's place. Those within a millionth of the mesh's size share one."""
    low, high = mesh.bounds()
    cells = np.rint((mesh.positions - low) * (1e6 / max(float((high - low).max()), 1e-12))).astype(np.int64)
    return distinct_rows(cells @ np.array([[1], [1 << 20], [1 << 40]]))


def islands(mesh: Mesh) -> Ints:
    """(m,): the number of each triangle's part."""
    first, places = welded(mesh)
    corners = places[mesh.triangles]
    links = np.ones(2 * len(corners), bool), (corners[:, :2].ravel(), corners[:, 1:].ravel())
    return connected_components(coo_array(links, shape=(len(first),) * 2), directed=False)[1][corners[:, 0]]
