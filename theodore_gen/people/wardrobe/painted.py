"""SMPL people whose clothes and hair are a picture on the body, as in SURREAL."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from theodore_gen.people.body.model import Body
from theodore_gen.people.body.smpl_model import SmplModel
from theodore_gen.people.body.uv_transfer import Mapped, Unwelded, transfer_uvs
from theodore_gen.people.figure import Figure, Traits
from theodore_gen.people.wardrobe.parts import strongest
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.scene.library import Library
from theodore_gen.scene.material import PHOTO_PALETTE, Material, Texture
from theodore_gen.scene.mesh import make_mesh, smooth_normals

_MOST_PAINTED, _MOST_FOR_ONE_PICTURE = 0.5, 0.1
"""Shares of SMPL people."""


@dataclass(frozen=True, eq=False)
class UvMap:
    key: str
    mesh: Mapped
    """Over SMPL's vertices."""


@dataclass(frozen=True, eq=False)
class PaintedClothes:
    sex: str | None
    uv_map: str
    """The key of the map that it was checked against, and found to be dressed."""
    texture: Callable[[], Texture]


def painted_figure(rng: Rng, model: SmplModel, body: Body, traits: Traits, library: Library) -> Figure | None:
    """Now and then, if the library has pictures for the person's sex."""
    maps = {uv_map.key: uv_map for uv_map in library.of(UvMap)}
    suitable = [each for each in library.of(PaintedClothes) if each.sex in (None, traits.sex) and each.uv_map in maps]
    if not suitable or not chance(rng, min(_MOST_PAINTED, _MOST_FOR_ONE_PICTURE * len(suitable))):
        return None
    clothes = pick(rng, suitable)
    sources, uvs, triangles = _unwelded(model, maps[clothes.uv_map])
    material = Material(PHOTO_PALETTE, clothes.texture(), gloss=0.05, infrared_lift=rng.uniform(0, 0.4))
    normals = smooth_normals(body.positions, model.triangles)
    mesh = make_mesh(body.positions[sources], normals[sources], uvs, triangles, material)
    return Figure(traits, mesh, body.joints, *strongest(model.body_model.weights[sources]), body.landmarks)


@functools.lru_cache(maxsize=8)
def _unwelded(model: SmplModel, uv_map: UvMap) -> Unwelded:
    unwelded = transfer_uvs(uv_map.mesh, model.source_vertices[model.triangles])
    return unwelded._replace(sources=model.source_vertices.searchsorted(unwelded.sources))
