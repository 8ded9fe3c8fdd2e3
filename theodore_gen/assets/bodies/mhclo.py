"""MakeHuman's clothes and hair as assets."""

import functools
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from theodore_gen.arrays import Bytes
from theodore_gen.assets.asset import Asset
from theodore_gen.assets.bodies.display import dressed_mesh
from theodore_gen.assets.bodies.mhclo_file import Mhclo, read_keys, read_mhclo
from theodore_gen.assets.bodies.numbered_obj import read_numbered_obj
from theodore_gen.assets.bodies.tailoring import tailor, triangle_areas
from theodore_gen.assets.bodies.texels import padded
from theodore_gen.assets.kind import Baked, Kind
from theodore_gen.assets.pictures import read_picture
from theodore_gen.assets.sidecar import Sidecar
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.body.makehuman import makehuman
from theodore_gen.people.body.makehuman_files import TO_METRES
from theodore_gen.people.body.uv_transfer import Mapped
from theodore_gen.people.wardrobe.imported import Cut, Garment, Use, colour_at, texels_at, wear
from theodore_gen.scene.material import Texture, encode_weights
from theodore_gen.scene.mesh import Mesh

_TEXTURE_SIZE = 512
_LEAST_OPACITY = 0.35
_SAMPLES = np.array([(1, 1, 1), (4, 1, 1), (1, 4, 1), (1, 1, 4)]) / np.array([[3], [6], [6], [6]])
"""The places in a triangle at which its opacity is read."""


class GarmentSidecar(Sidecar):
    worn_as: Use | None = None
    worn_by: Literal["women", "men", "all"] | None = None


class _Look(NamedTuple):
    picture: Bytes | None = None
    tint: tuple[float, ...] = (1.0, 1.0, 1.0)
    """Linear."""
    transparent: bool = False


def _read(source: Source) -> Iterator[Baked]:
    mhclo = read_mhclo(source.text())
    mesh, look = _mesh(source, mhclo), _look(source, mhclo)
    if np.isnan(mesh.corner_uvs).any():
        if look.picture is not None:
            source.note("its mesh has no UVs, so one of our textures takes the place of its own")
            look = _Look()
        mesh = mesh._replace(corner_uvs=(mesh.positions @ TO_METRES)[mesh.triangles][..., ::2])
    if look.picture is not None and look.transparent:
        solid = texels_at(look.picture, _SAMPLES @ mesh.corner_uvs)[..., 3].mean(axis=1) > 255 * _LEAST_OPACITY
        mesh = Mapped(mesh.positions, mesh.triangles[solid], mesh.corner_uvs[solid])
    is_hair = "hair" in (*source.folders[-3:], *mhclo.tags)
    tailored = (
        tailor(mhclo, mesh, source.settings.worn_as or ("hair" if is_hair else None)) if mesh.triangles.size else None
    )
    if not tailored:
        source.note(
            f"left out, as it covers too little of the body. To have it worn, set worn_as in {source.stem}.yaml"
        )
        return
    cut, use, skirted = tailored
    arrays, colour = cut._asdict(), None if min(look.tint) == 1 else look.tint
    if look.picture is not None:
        texels = padded(look.picture if look.transparent else look.picture[..., :3], mesh.corner_uvs, _TEXTURE_SIZE)
        arrays["texels"] = encode_weights(np.square(texels / 255) * look.tint)
        colour = colour_at(Texture("", arrays["texels"]), cut.uvs[cut.triangles[~cut.lower]])
    morph = makehuman().average.morph
    assert morph
    area, uv_area = (triangle_areas(each[cut.triangles]).sum() for each in (morph(cut.targets)[cut.sources], cut.uvs))
    facts = {
        "use": use,
        "women": _women(source, mhclo, skirted),
        "skirted": skirted,
        "colour": colour,
        "metres_a_uv": math.sqrt(area / max(uv_area, 1e-6)),
    }
    yield Baked(arrays, facts, use, f"{len(cut.triangles):,} of {len(mesh.triangles):,} triangles", mhclo.credit)


def _mesh(source: Source, mhclo: Mhclo) -> Mapped:
    name = mhclo.keys.get("obj_file", f"{source.stem}.obj")
    if not (file := source.beside(name)):
        raise UnreadableError(f"its mesh {name} is not in its folder")
    positions, triangles, corner_uvs = read_numbered_obj(file.text(), name)
    if len(positions) != len(mhclo.shares):
        raise UnreadableError(f"it ties {len(mhclo.shares):,} vertices to the body, but {name} has {len(positions):,}")
    sound = (triangles != triangles[:, (1, 2, 0)]).all(axis=1)
    return Mapped(positions, triangles[sound], corner_uvs[sound])


def _look(source: Source, mhclo: Mhclo) -> _Look:
    if not (name := mhclo.keys.get("material")):
        return _Look()
    if not (file := source.beside(name)):
        source.note(f"the material {name} is missing, so one of ours takes its place")
        return _Look()
    keys = read_keys(file.text())
    try:
        red, green, blue = (float(word) for word in keys.get("diffuseColor", "1 1 1").split()[:3])
    except ValueError:
        raise UnreadableError(f"diffuseColor in {name} is not three numbers") from None
    tint = tuple(min(level, 1.0) ** 2.2 if level > 0 else 0.0 for level in (red, green, blue))
    if not (texture := keys.get("diffuseTexture")):
        return _Look(tint=tint)
    if not (picture := file.beside(texture)):
        source.note(f"the texture {texture} is missing, so one of ours takes its place")
        return _Look()
    return _Look(read_picture(picture), tint, keys.get("transparent", "").lower() in ("true", "yes", "enabled"))


def _women(source: Source, mhclo: Mhclo, skirted: bool) -> float:
    if worn_by := source.settings.worn_by:
        return {"women": 1.0, "men": 0.0, "all": 0.5}[worn_by]
    female, male = "female" in mhclo.tags, "male" in mhclo.tags
    return float(female) if female != male else 0.9 if skirted else 0.5


def _load(asset: Asset) -> Garment:
    def load() -> tuple[Cut, Texture | None]:
        arrays = asset.arrays()
        texels = arrays.pop("texels", None)
        return Cut(**arrays), None if texels is None else Texture(asset.name, texels)

    facts = asset.facts
    colour = facts["colour"] and tuple(facts["colour"])
    return Garment(facts["use"], facts["women"], facts["skirted"], colour, facts["metres_a_uv"], load)


def _draw(garment: Garment) -> Mesh:
    return dressed_mesh(makehuman(), functools.partial(wear, garment=garment), female=garment.women > 0.5)


MHCLO = Kind(Garment, _read, _load, _draw, sidecar=GarmentSidecar, limit=64 << 20)
