"""Pictures of dressed people in SMPL's UV map, as SURREAL has them, and that map."""

import functools
import re
from collections.abc import Iterator

import cv2
import numpy as np

from theodore_gen.arrays import Bytes
from theodore_gen.assets.asset import Asset
from theodore_gen.assets.bodies.numbered_obj import read_numbered_obj
from theodore_gen.assets.bodies.smpl import NAMED_VERTICES, gender_in_name
from theodore_gen.assets.bodies.smpl_file import FACES, VERTICES
from theodore_gen.assets.bodies.texels import padded
from theodore_gen.assets.kind import Baked, Kind
from theodore_gen.assets.pictures import read_picture
from theodore_gen.assets.source import Lookup, Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.body.uv_transfer import Mapped
from theodore_gen.people.wardrobe.imported import texels_at
from theodore_gen.people.wardrobe.painted import PaintedClothes, UvMap
from theodore_gen.scene.material import Texture

_MAP_NAME = "smpl_uv.obj"
_FOLDER = "smpl_textures"
_SURREAL_NAME = re.compile(r"(non)?grey_(fe)?male_\d+", re.IGNORECASE)
_SIZE = 256
_BANDS = (0.43, 0.5, 0.58, 0.66, 0.75)
"""Shares of the height that part the hips, the belly, the ribs and the chest."""
_MOST_BARE = 0.3


@functools.lru_cache(maxsize=1)
def _parse_map(text: str) -> Mapped:
    mesh = read_numbered_obj(text, _MAP_NAME)
    if (len(mesh.positions), len(mesh.triangles)) != (VERTICES, FACES) or np.isnan(mesh.corner_uvs).any():
        raise UnreadableError(f"{_MAP_NAME} is not SMPL's mesh of {VERTICES:,} vertices with UVs")
    return mesh


def _read_map(source: Source) -> Iterator[Baked]:
    facts = {"key": source.store.digest(source.path)}
    yield Baked(_parse_map(source.text())._asdict(), facts, summary="SMPL's UV map")


def _draw_map(uv_map: UvMap) -> Bytes:
    picture = np.full((1024, 1024, 3), 255, np.uint8)
    cv2.polylines(picture, list((1024 * uv_map.mesh.corner_uvs).astype(np.int32)), True, (60, 60, 60))
    return picture


def _read_clothes(source: Source) -> Iterator[Baked]:
    if source.stem.lower().startswith("grey_"):
        source.note("left out, as SURREAL's grey_ textures show people in underwear")
        return
    folders = source.path.split("/")[:-1]
    places = ["/".join((*folders[:depth], _MAP_NAME)) for depth in range(len(folders), -1, -1)]
    if not (found := next(filter(None, (source.look_up(Lookup(place, "")) for place in places)), None)):
        raise UnreadableError(f"it needs {_MAP_NAME}, from SMPL's downloads, in its folder or in one above it")
    mesh, picture = _parse_map(found.text()), read_picture(source)[..., :3]
    if _looks_bare(mesh, picture):
        source.note("left out, as its trunk or hips have the colour of its face, and may be bare")
        return
    sex = {"neutral": None}.get(gender := gender_in_name(source) or "neutral", gender)
    facts = {"sex": sex, "uv_map": found.store.digest(found.path)}
    yield Baked({"texels": padded(picture, mesh.corner_uvs, _SIZE)}, facts, sex or "", "clothes for SMPL")


def _looks_bare(mesh: Mapped, picture: Bytes) -> bool:
    centres = mesh.positions[mesh.triangles].mean(axis=1)
    stature = np.ptp(mesh.positions[:, 1])
    x, y, z = ((centres - (mesh.positions[:, 0].mean(), mesh.positions[:, 1].min(), 0)) / stature).T
    colours = np.log(texels_at(picture, mesh.corner_uvs.mean(axis=1)) + 8.0)
    on_nose = np.linalg.norm(centres - mesh.positions[NAMED_VERTICES["nose"]], axis=1) < 0.02 * stature
    ratios = colours - np.median(colours[on_nose], axis=0)
    like_skin = (np.ptp(ratios, axis=1) < 0.16) & (np.abs(ratios.mean(axis=1)) < 0.4)
    on_trunk = (np.abs(x) < 0.09) & (y > _BANDS[0]) & (y < _BANDS[-1])
    parts = (2 * np.digitize(y, _BANDS) + (z > np.median(z[on_trunk])))[on_trunk]
    return any(like_skin[on_trunk][parts == part].mean() > _MOST_BARE for part in np.unique(parts))


def _load_clothes(asset: Asset) -> PaintedClothes:
    texture = functools.cache(lambda: Texture(asset.name, asset.arrays()["texels"]))
    return PaintedClothes(asset.facts["sex"], asset.facts["uv_map"], texture)


UV_MAP = Kind(
    UvMap,
    _read_map,
    lambda asset: UvMap(asset.facts["key"], Mapped(**asset.arrays())),
    _draw_map,
    claims=lambda source: f"{source.stem.lower()}.obj" == _MAP_NAME,
)
CLOTHES = Kind(
    PaintedClothes,
    _read_clothes,
    _load_clothes,
    lambda clothes: clothes.texture().texels,
    claims=lambda source: _FOLDER in source.folders or bool(_SURREAL_NAME.fullmatch(source.stem)),
)
