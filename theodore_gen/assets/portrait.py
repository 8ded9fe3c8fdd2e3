"""A small picture of a mesh, with its own one-sided triangles and textures."""

import math

import numpy as np

from theodore_gen.arrays import Bytes
from theodore_gen.assets.models.views import view
from theodore_gen.assets.pictures import srgb_bytes
from theodore_gen.scene.mesh import NORMAL, UV, Mesh, unit_rows

_GROUND = (0.32, 0.34, 0.38)
_LIGHT = unit_rows(np.array((0.25, 0.55, 0.8)))


def portrait(mesh: Mesh, size: int) -> Bytes:
    """(size, size, 3) sRGB, from above its front left."""
    shown = view(mesh, math.radians(28), math.radians(28), size, backs=False)
    rows, columns = np.nonzero(shown.ids >= 0)
    faces = shown.ids[rows, columns]
    corners = mesh.triangles[faces]
    x, y = (shown.points[corners, :2] - np.stack([columns, rows], axis=1)[:, None] - 0.5).T
    shares = np.abs(x[[1, 2, 0]] * y[[2, 0, 1]] - y[[1, 2, 0]] * x[[2, 0, 1]])
    values = np.einsum("cp,pcv->pv", shares / (shares.sum(axis=0) + 1e-30), mesh.vertices[corners])
    colours, material_ids = np.zeros((len(faces), 3)), mesh.material_ids[faces]
    for index in np.unique(material_ids):
        material, here = mesh.materials[index], material_ids == index
        weights = np.array([(1.0, 0.0, 0.0)])
        if material.texture:
            side = len(material.texture.texels)
            u, v = np.floor(values[here, UV] / material.tile_size * side).astype(np.int64).T % side
            weights = np.square(material.texture.texels[v, u] / 255)
        colours[here] = weights @ np.array(material.palette)
    picture = np.full((size, size, 3), _GROUND)
    picture[rows, columns] = colours * (0.3 + 0.8 * np.maximum(unit_rows(values[:, NORMAL]) @ _LIGHT, 0))[:, None]
    return srgb_bytes(picture)
