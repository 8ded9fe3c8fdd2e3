"""A scene's triangles as the player draws them: a still and a moving mesh, each split by texture."""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.render.unity.protocol import PlayerMesh
from theodore_gen.scene.mesh import UV
from theodore_gen.scene.scene import Scene


class SplitMesh(NamedTuple):
    content: PlayerMesh
    sources: Ints
    """The scene's vertex behind each of the mesh's."""

    def posed(self, vertices: Floats) -> Floats:
        """Its positions and normals, from all the vertices of a posed scene."""
        return vertices.take(self.sources, axis=0)[:, :6]


def split_mesh(scene: Scene, moving: bool, slots: Ints, repeats_per_uv: Floats) -> SplitMesh:
    """The arrays are by material. A vertex carries its material, so one that two materials share becomes two."""
    geometry = scene.geometry
    mesh, first_moving = geometry.mesh, geometry.triangle_starts[scene.static_count]
    own = slice(first_moving, None) if moving else slice(first_moving)
    triangles, materials = mesh.triangles[own], mesh.material_ids[own]
    order = np.argsort(slots[materials], kind="stable")
    triangles, materials = triangles[order], materials[order]

    keys, corners = np.unique(triangles.astype(np.int64) * len(slots) + materials[:, None], return_inverse=True)
    sources, vertex_materials = np.divmod(keys, len(slots))
    vertices = mesh.vertices.take(sources, axis=0)
    tags = np.empty((len(sources), 4), np.float32)
    tags[:, :2] = vertices[:, UV] * repeats_per_uv[vertex_materials, None]
    tags[:, 2], tags[:, 3] = vertex_materials, np.searchsorted(geometry.vertex_starts, sources, side="right")
    parts = np.column_stack(np.unique(slots[materials], return_counts=True))
    return SplitMesh(PlayerMesh(vertices[:, :6], tags, corners.reshape(-1, 3), parts), sources)
