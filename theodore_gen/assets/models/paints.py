"""A model's materials as ours: opaque, with one colour or one picture."""

import re
import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

import numpy as np

from theodore_gen.arrays import Bytes, Floats, Ints
from theodore_gen.assets.models.drawing import check_geometry, face_vectors, subset
from theodore_gen.assets.models.normals import creased
from theodore_gen.assets.pictures import as_texture, decode_picture, is_normal_map
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.scene.material import Material, Texture, plain
from theodore_gen.scene.mesh import NORMAL, POSITION, UV, Mesh, unit_rows

MOST_PICTURES = 256
_GLASS = np.array((0.3, 0.35, 0.36))
_BRIGHTEST = 0.88
"""Modellers give white 1, which no real surface reflects."""
_STAND_INS = {
    "fabric": "fabric|cloth|textile|cushion|sofa|couch|seat|linen|velvet|wool|bed|carpet",
    "leather": "leather",
    "metal": "metal|steel|chrome|iron|alu",
    "plastic": "plastic|rubber",
    "foliage": "leaf|leaves|plant",
    "stone": "stone|marble|granite",
    "plaster": "wall|plaster",
}
_CUT_TRIANGLES, _CUT_STEP = 120_000, 1 / 40
"""A cut-out's triangles are split until their edges are this share of the picture, or until there are that many."""


@dataclass(frozen=True, eq=False)
class Picture:
    texture: Texture
    alpha: Bytes | None


@dataclass(frozen=True, eq=False)
class Paint:
    material: Material
    stencil: Bytes | None = None
    """Below 128 where the surface is cut away, as round a leaf."""
    invisible: bool = False


class Pictures:
    """Decodes each picture of one model once, and names those that are missing."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._known: dict[Hashable, Picture | None] = {}

    def get(self, key: Hashable, name: str, read: Callable[[], bytes | None]) -> Picture | None:
        if key not in self._known:
            if len(self._known) == MOST_PICTURES:
                raise UnreadableError(f"it has over {MOST_PICTURES} textures")
            self._known[key] = self._decode(name, read)
        return self._known[key]

    def _decode(self, name: str, read: Callable[[], bytes | None]) -> Picture | None:
        try:
            if (data := read()) is not None:
                if is_normal_map(pixels := decode_picture(data, 512)):
                    raise UnreadableError("it is a normal map, not a colour")
                return Picture(as_texture(pixels, 512), pixels[..., 3].copy() if pixels[..., 3].min() < 128 else None)
            fault = "is missing, or lies outside the model's folder"
        except UnreadableError as error:
            fault = f"cannot be used: {error}"
        self._source.note(f"the texture {name[-120:]} {fault}. One of ours takes its place")
        return None


def make_paint(colour: Floats, gloss: float, opacity: float, texture: Texture | None, stencil: Bytes | None) -> Paint:
    """`colour` is linear, and tints the texture. What can be seen through becomes our glass, which cannot."""
    colour = np.clip(np.nan_to_num(colour), 0, 1)
    colour = colour * min(1.0, _BRIGHTEST / max(colour.max(), 1e-6))
    if glassy := opacity < 0.75:
        colour, gloss = colour * max(opacity, 0) + _GLASS * (1 - max(opacity, 0)), 0.9
    red, green, blue = colour.tolist()
    material = plain((red, green, blue), gloss=min(1.0, max(0.0, gloss)), casts_shadow=not glassy, infrared_lift=0.3)
    if texture:
        material = replace(material, palette=((red, 0, 0), (0, green, 0), (0, 0, blue)), texture=texture)
    return Paint(material, stencil, invisible=opacity < 0.02)


def stand_in(hint: str) -> Paint:
    """A texture of ours, of the category that the names in `hint` suggest."""
    category = next((name for name, words in _STAND_INS.items() if re.search(words, hint.lower())), "wood")
    finishes = Finishes(np.random.default_rng(zlib.crc32(hint.encode(errors="replace"))))
    while not (material := finishes.draw(category)).texture:
        pass
    return Paint(replace(material, tile_size=1.0))


def painted(vertices: Floats, triangles: Ints, paint: Paint, colours: Floats | None = None) -> Mesh | None:
    """`vertices` are a mesh's, with zero for unknown normals; `colours` are theirs. None if nothing shows."""
    check_geometry(vertices, triangles)
    vertices = np.nan_to_num(vertices.astype(np.float32), posinf=0, neginf=0)
    vertices[:, UV] = vertices[:, UV].clip(-1e4, 1e4)
    triangles = triangles[face_vectors(vertices[:, POSITION], triangles).any(axis=1)]
    if paint.stencil is not None and len(triangles):
        (vertices, triangles), colours = _cut_out(vertices, triangles, paint.stencil), None
    if paint.invisible or not len(triangles):
        return None
    mesh = Mesh(vertices, triangles.astype(np.int32), np.zeros(len(triangles), np.int32), (paint.material,))
    if colours is not None and not paint.material.texture:
        mesh = _with_vertex_colours(mesh, colours)
    mesh = subset(mesh, slice(None))
    if not mesh.vertices[:, NORMAL].any(axis=1).all():
        return creased(mesh)
    mesh.vertices[:, NORMAL] = unit_rows(mesh.vertices[:, NORMAL].astype(float))
    return mesh


def _with_vertex_colours(mesh: Mesh, colours: Floats) -> Mesh:
    """Triangles of nearly one colour share a material."""
    faces = np.nan_to_num(colours).clip(0, 1)[mesh.triangles].mean(axis=1)
    _, groups = np.unique(np.rint(np.sqrt(faces) * 5) @ (36, 6, 1), return_inverse=True)
    means = np.stack([np.bincount(groups, channel) for channel in faces.T], axis=1) / np.bincount(groups)[:, None]
    base = mesh.materials[0]
    tints = (means * base.palette[0]).tolist()
    materials = tuple(replace(base, palette=(tuple(tint), *base.palette[1:])) for tint in tints)
    return Mesh(mesh.vertices, mesh.triangles, groups.astype(np.int32), materials)


def _cut_out(vertices: Floats, triangles: Ints, stencil: Bytes) -> tuple[Floats, Ints]:
    corners = vertices[triangles]
    while 4 * len(corners) <= _CUT_TRIANGLES and np.quantile(np.ptp(corners[..., UV], axis=1), 0.9) > _CUT_STEP:
        points = np.concatenate([corners, (corners + corners[:, (1, 2, 0)]) / 2], axis=1)
        corners = points[:, [(0, 3, 5), (3, 1, 4), (5, 4, 2), (3, 4, 5)]].reshape(-1, 3, 8)
    column, row = (corners[..., UV].mean(axis=1).astype(float) % 1 * stencil.shape[::-1]).astype(int).T
    corners = corners[stencil[row % stencil.shape[0], column % stencil.shape[1]] >= 128]
    return corners.reshape(-1, 8), np.arange(3 * len(corners)).reshape(-1, 3)
