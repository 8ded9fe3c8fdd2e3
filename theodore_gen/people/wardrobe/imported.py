"""Wearing the user's MakeHuman clothes and hair: meshes of their own, which take the default body's shapes."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from theodore_gen.arrays import Bools, Bytes, Floats, Ints
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.hair import under_a_wig
from theodore_gen.people.wardrobe.infrared import set_apart
from theodore_gen.people.wardrobe.parts import Part, repainted
from theodore_gen.people.wardrobe.pattern import CALF, HIP
from theodore_gen.scene.material import PHOTO_PALETTE, Colour, Material, Texture, plain
from theodore_gen.scene.mesh import Mesh, make_mesh, smooth_normals

Use = Literal["outfit", "top", "bottom", "outerwear", "footwear", "headwear", "hair"]
_SOCKS = 0.15
"""The level above which a shoe is taken for its sock."""


class Cut(NamedTuple):
    """A garment has k points, and p vertices among which a point on a seam occurs once for each side."""

    targets: Floats
    """(t, k, 3), for `Body.morph`."""
    bones: Ints
    weights: Floats
    """(k, 4), as in `Figure`."""
    sources: Ints
    """(p,): the point of each vertex."""
    uvs: Floats
    triangles: Ints
    """(m, 3) vertices."""
    lower: Bools
    """(m,): the trousers or the skirt of an outfit."""
    covered: Bools
    """(n,), over the body's vertices, as are the next two. They are as in `Fitting.underlie`."""
    gaps: Floats
    hidden: Bools


@dataclass(frozen=True, eq=False)
class Garment:
    use: Use
    women: float
    """The share of its wearers who are female."""
    skirted: bool
    colour: Colour | None
    """Its own main colour. Without any, it is made of our cloth or hair."""
    metres_a_uv: float
    load: Callable[[], tuple[Cut, Texture | None]]

    @functools.cached_property
    def loaded(self) -> tuple[Cut, Texture | None]:
        return self.load()


def wear(fit: Fitting, garment: Garment) -> None:
    cut, texture = garment.loaded
    material = under = _ours(fit, garment)
    if garment.colour:
        under = replace(material, palette=plain(garment.colour).palette, texture=None)
        material = replace(material, palette=PHOTO_PALETTE, texture=texture, tile_size=1.0) if texture else under
        if garment.use != "hair":
            material, under = (set_apart(each, fit.skin_in_infrared) for each in (material, under))
    mesh, level = _fitted(fit, garment, material), fit.pattern.level
    if garment.use == "hair":
        under_a_wig(fit, under)
    elif garment.use == "headwear":
        fit.hat_edge = {0: 75, 90: 88, 180: 100}
    elif garment.use == "footwear" and not cut.covered[level > CALF].any():
        if (fit.outer != fit.body.positions)[level < _SOCKS].any():  # Socks would poke through trousers.
            low = mesh.positions[mesh.triangles, 2].max(axis=1) < fit.height_of(_SOCKS)
            mesh = Mesh(mesh.vertices, mesh.triangles[low], mesh.material_ids[low], mesh.materials)
        fit.underlie(Depth.SHOES, under, cut.covered, cut.gaps, cut.hidden)
    else:
        fit.underlie(Depth.IMPORTED, under, cut.covered, cut.gaps, cut.hidden)
        if cut.lower.any():
            if garment.colour is None:
                mesh = repainted(mesh, under := fit.fabric(denim=1, cloth=1), cut.lower)
            elif texture:
                under = replace(under, palette=plain(colour_at(texture, cut.uvs[cut.triangles[cut.lower]])).palette)
                under = set_apart(under, fit.skin_in_infrared)
            fit.patch(under, HIP + 0.03 - level)
    part = Part(mesh, cut.bones[cut.sources], cut.weights[cut.sources])
    fit.add(part.two_sided() if garment.use == "hair" else part)
    fit.skirted |= garment.skirted


def _fitted(fit: Fitting, garment: Garment, material: Material) -> Mesh:
    assert fit.body.morph, "Only the default body can wear it."
    cut, texture = garment.loaded
    points = fit.body.morph(cut.targets)
    points[:, 2] = np.maximum(points[:, 2], 0)
    normals = smooth_normals(points, cut.sources[cut.triangles])
    normals[np.einsum("kx,kx->k", normals, normals) < 0.5] = 0, 0, 1
    uvs = cut.uvs if texture else cut.uvs * garment.metres_a_uv
    return make_mesh(points[cut.sources], normals[cut.sources], uvs, cut.triangles, material)


def texels_at(picture: Bytes, uvs: Floats) -> Bytes:
    height, width = picture.shape[:2]
    return picture[(uvs[..., 1] % 1 * height).astype(int) % height, (uvs[..., 0] % 1 * width).astype(int) % width]


def colour_at(texture: Texture, uvs: Floats) -> Colour:
    """The median over (..., 2) places in a photograph."""
    red, green, blue = np.square(np.median(texels_at(texture.texels, uvs.reshape(-1, 2)), axis=0) / 255).tolist()
    return red, green, blue


def _ours(fit: Fitting, garment: Garment) -> Material:
    if garment.use == "hair":
        return fit.hair
    if garment.use == "footwear":
        return fit.fabric(leather=1)
    return fit.fabric(denim=1, cloth=1) if garment.use == "bottom" else fit.fabric(cloth=4, knit=1)
