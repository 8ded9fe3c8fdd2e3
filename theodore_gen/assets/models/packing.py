"""Meshes with their materials as a few arrays, for the cache."""

from collections.abc import Mapping, Sequence

import numpy as np

from theodore_gen.arrays import Array
from theodore_gen.assets.models.drawing import face_vectors
from theodore_gen.assets.pictures import named_by_content, power_of_two, shrunk
from theodore_gen.scene.material import Material, Texture
from theodore_gen.scene.mesh import Mesh, merge

TEXELS_PER_METRE = 250
"""A frame of 1024 pixels over 180 degrees resolves that many at 1.3 m."""


def pack_meshes(meshes: Sequence[Mesh]) -> dict[str, Array]:
    """The meshes are in metres: each texture keeps only the detail that a camera can see on them."""
    whole = merge(meshes)
    sizes = _needed_sizes(whole)
    numbers = {texture: number for number, texture in enumerate(sizes)}
    rows = [
        (
            *np.ravel(each.palette),
            *(each.tile_size, each.gloss, each.emission, each.casts_shadow, each.infrared_lift),
            numbers[each.texture] if each.texture else -1,
        )
        for each in whole.materials
    ]
    return {
        "vertices": whole.vertices.astype(np.float32),
        "triangles": np.concatenate([mesh.triangles for mesh in meshes], dtype=np.int32),
        "material_ids": whole.material_ids.astype(np.int32),
        "counts": np.array([(len(mesh.vertices), len(mesh.triangles)) for mesh in meshes], np.int64),
        "materials": np.array(rows, float),
        **{f"texture_{numbers[texture]}": shrunk(texture, size).texels for texture, size in sizes.items()},
    }


def _needed_sizes(mesh: Mesh) -> dict[Texture, int]:
    def areas(points: Array) -> Array:
        lengths = np.linalg.norm(face_vectors(points, mesh.triangles), axis=1)
        return np.bincount(mesh.material_ids, lengths, len(mesh.materials))

    metres_per_uv = np.sqrt(areas(mesh.positions) / (areas(mesh.vertices[:, 5:] * (0, 1, 1)) + 1e-9))
    sizes: dict[Texture, int] = {}
    for material, metres in zip(mesh.materials, metres_per_uv.tolist(), strict=True):
        if material.texture:
            size = power_of_two(max(32.0, metres * material.tile_size * TEXELS_PER_METRE))
            sizes[material.texture] = max(size, sizes.get(material.texture, 0))
    return sizes


def unpack_meshes(arrays: Mapping[str, Array]) -> list[Mesh]:
    textures = {int(key[8:]): named_by_content(arrays[key]) for key in arrays if key.startswith("texture_")}
    materials = [
        Material(
            (tuple(row[:3]), tuple(row[3:6]), tuple(row[6:9])),
            textures.get(int(row[14])),
            tile_size=row[9],
            gloss=row[10],
            emission=row[11],
            casts_shadow=bool(row[12]),
            infrared_lift=row[13],
        )
        for row in arrays["materials"].tolist()
    ]
    vertex_ends, triangle_ends = arrays["counts"].cumsum(axis=0)[:-1].T
    meshes = []
    for vertices, triangles, ids in zip(
        np.split(arrays["vertices"], vertex_ends),
        np.split(arrays["triangles"], triangle_ends),
        np.split(arrays["material_ids"], triangle_ends),
        strict=True,
    ):
        used, own_ids = np.unique(ids, return_inverse=True)
        own_materials = tuple(materials[index] for index in used)
        # Copies, since kernels are compiled anew for arrays that are read-only.
        meshes.append(Mesh(vertices.copy(), triangles.copy(), own_ids.astype(np.int32), own_materials))
    return meshes
