"""What a model file holds, whatever its format."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.materials.bake import mean_weights
from theodore_gen.scene.material import Colour, Material
from theodore_gen.scene.mesh import NORMAL, POSITION, Mesh, merge, unit_rows

MOST_TRIANGLES = 5_000_000
Z_UP_FROM_Y_UP = np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)])
"""As Blender turns glTF and OBJ: a model's front, +z in the file, comes to face -y."""


@dataclass(frozen=True)
class Part:
    names: tuple[str, ...]
    """Of the nodes from the root to this one; a name may be empty."""
    mesh: Mesh


@dataclass
class Drawing:
    """With z up. The triangles are as the file winds them, which in real files is often inside out."""

    parts: list[Part]
    credit: str = ""
    unit: float = 1.0
    """In metres."""
    lights: list[dict[str, Any]] = field(default_factory=list)
    """Those of KHR_lights_punctual, each with its node's `names`, `position` and `direction`."""
    cameras: list[dict[str, Any]] = field(default_factory=list)
    """Likewise."""

    def mesh(self) -> Mesh:
        return merge(part.mesh for part in self.parts)


def check_triangle_count(count: int) -> None:
    if count > MOST_TRIANGLES:
        raise UnreadableError(f"it has over {MOST_TRIANGLES:,} triangles or vertices. Export a lighter version")


def check_geometry(vertices: Floats, triangles: Ints) -> None:
    if not (np.abs(vertices[:, POSITION]) < 1e12).all():
        raise UnreadableError("a vertex has a coordinate that is not a finite number")
    if triangles.size and not 0 <= triangles.min() <= triangles.max() < len(vertices):
        raise UnreadableError("a face names a vertex that the file does not have; it may be cut short")


def transformed(mesh: Mesh, matrix: Floats, shift: Floats | float = 0.0) -> Mesh:
    """By any (3, 3) matrix, also one that mirrors or flattens."""
    mirrors = np.linalg.det(matrix) < 0
    cofactors = np.cross(matrix[[1, 2, 0]], matrix[[2, 0, 1]])
    vertices = mesh.vertices.copy()
    vertices[:, POSITION] = mesh.positions @ matrix.T + shift
    vertices[:, NORMAL] = unit_rows(mesh.vertices[:, NORMAL] @ cofactors.T) * (-1 if mirrors else 1)
    return Mesh(vertices, mesh.triangles[:, ::-1] if mirrors else mesh.triangles, mesh.material_ids, mesh.materials)


def face_vectors(positions: Floats, triangles: Ints) -> Floats:
    """(m, 3): along each triangle's normal, and twice its area long."""
    first, second, third = positions[triangles.T].astype(float)
    return np.cross(second - first, third - first)


def subset(mesh: Mesh, kept: Ints | Any) -> Mesh:
    """Some of its triangles, with only the vertices and materials that they use."""
    used, triangles = np.unique(mesh.triangles[kept], return_inverse=True)
    shown, material_ids = np.unique(mesh.material_ids[kept], return_inverse=True)
    materials = tuple(mesh.materials[index] for index in shown)
    return Mesh(
        mesh.vertices[used], triangles.reshape(-1, 3).astype(np.int32), material_ids.astype(np.int32), materials
    )


def mean_colour(material: Material) -> Colour:
    red, green, blue = (mean_weights(material.texture.texels) if material.texture else np.eye(3)[0]) @ material.palette
    return float(red), float(green), float(blue)


def distinct_rows(rows: Any) -> tuple[Ints, Ints]:
    """The index of one row for each distinct value, and for every row the number of its value."""
    order = np.lexsort(rows.T)
    ordered = rows[order]
    fresh = np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)])[: len(rows)]
    numbers = np.empty(len(rows), np.int32)
    numbers[order] = np.cumsum(fresh) - 1
    return order[fresh], numbers
