"""Gives a lamp a bulb, and a shade that lets the light out."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.models.drawing import face_vectors, mean_colour, subset
from theodore_gen.scene.anchors import Bulb
from theodore_gen.scene.material import plain
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.model import Place

_HEADS = {"floor": (0.72, 1.0), "surface": (0.55, 1.0), "wall": (0.0, 1.0), "ceiling": (0.0, 0.6)}
"""Between which shares of its height a lamp shines."""


def with_bulb(mesh: Mesh, place: Place) -> tuple[Mesh, Bulb]:
    (_, _, bottom), (_, _, top) = mesh.bounds()
    corners = mesh.positions[mesh.triangles]
    middles: Floats = corners.mean(axis=1)
    low, high = bottom + (top - bottom) * np.array(_HEADS[place])
    head = (middles[:, 2] >= low - 1e-4) & (middles[:, 2] <= high + 1e-4)
    head |= not head.any()
    areas = np.linalg.norm(face_vectors(mesh.positions, mesh.triangles), axis=1) + 1e-12
    x, y, z = np.average(middles[head], axis=0, weights=areas[head]).tolist()
    # Parts that cast no shadow glow in their one colour when the lamp is on.
    shades = tuple(plain(mean_colour(each), gloss=each.gloss, casts_shadow=False) for each in mesh.materials)
    glassy = np.array([not each.casts_shadow for each in mesh.materials])[mesh.material_ids]
    ids = mesh.material_ids + len(shades) * (head | glassy)
    lit = subset(Mesh(mesh.vertices, mesh.triangles, ids, mesh.materials + shades), slice(None))
    position = x, max(y, 0.06) if place == "wall" else y, min(z, -0.06) if place == "ceiling" else z
    return lit, Bulb(position, radius=0.08)
