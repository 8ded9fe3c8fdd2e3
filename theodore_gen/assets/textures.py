"""Photographs of surfaces, in folders that are named for their category."""

import functools
import re
from collections.abc import Iterator

import numpy as np
from pydantic import Field

from theodore_gen.arrays import Bytes
from theodore_gen.assets.asset import Asset
from theodore_gen.assets.kind import Baked, Kind
from theodore_gen.assets.names import singular, words_of
from theodore_gen.assets.pictures import as_texture, is_normal_map, named_by_content, read_picture, srgb_bytes
from theodore_gen.assets.sidecar import Sidecar
from theodore_gen.assets.source import Source
from theodore_gen.materials.bake import mean_weights
from theodore_gen.materials.categories import CATEGORIES
from theodore_gen.materials.library import Photo, Sample

_SIZE = 512
_KEPT_TEXTURES = 300
_SYNONYMS = {
    "wood_floor": "floor flooring parquet plank",
    "plaster": "wall",
    "stone": "marble rock",
    "fabric": "textile upholstery",
    "cloth": "clothing",
    "picture": "painting photo",
}
_NAMES = {name: name for name in CATEGORIES} | {
    other: name for name, text in _SYNONYMS.items() for other in text.split()
}
_FOLDERS = {"".join(map(singular, words_of(other))): name for other, name in _NAMES.items()}
_WHOLE_PICTURES = ("picture", "poster", "advert", "screen", "page", "view", "label", "whiteboard", "keyboard", "rug")
"""One repeat of these is fitted to a face."""
_COLOUR_MAPS = frozenset({"diff", "diffuse", "col", "color", "colour", "albedo", "basecolor", "basecolour"})
_OTHER_MAPS = frozenset(
    {"nor", "nrm", "norm", "normal", "normalgl", "normaldx", "bump", "disp", "displacement", "height", "depth"}
    | {"rough", "roughness", "gloss", "glossiness", "smoothness", "spec", "specular", "refl", "reflection"}
    | {"ao", "occlusion", "ambientocclusion", "occ", "arm", "orm", "cavity", "metal", "metallic", "metalness"}
    | {"opacity", "alpha", "mask", "emission", "emissive", "translucent", "idmask", "preview", "thumb", "thumbnail"}
)
_SUFFIXES = frozenset({"k", "gl", "dx", "ogl", "opengl", "directx", "jpg", "png", "map", "var", "ior", "level"})
_SUFFIXES |= {"anisotropy", "strength", "rotation", "copy", "bit", "x", "px"}


class TextureSettings(Sidecar):
    size: float | None = Field(default=None, ge=0.01, le=50)
    """The metres that the picture covers."""


def category_of(source: Source) -> str | None:
    found = (_FOLDERS.get("".join(map(singular, words_of(folder)))) for folder in reversed(source.folders))
    return next(filter(None, found), None)


def is_colour_map(stem: str) -> bool | None:
    """By the name's last word before any resolution: `rough_wood_diff_2k` is one, `wood_rough_2k` is not."""
    words = [word for word in words_of(stem) if not word.isdigit()]
    if "anisotropy" in words:
        return False
    while words and words[-1] in _SUFFIXES:
        words.pop()
    last = words[-1] if words else ""
    # A plain `brushed_metal.jpg` is a photograph; Poly Haven's map of metalness ends as `_metal_2k`.
    if last == "metal" and not re.search(r"\dk", stem, re.IGNORECASE):
        return None
    return True if last in _COLOUR_MAPS else False if last in _OTHER_MAPS else None


def _claims(source: Source) -> bool:
    if category_of(source) is None:
        return False
    named = is_colour_map(source.stem)
    return not _is_preview(source) if named is None else named


def _is_preview(source: Source) -> bool:
    """ambientCG puts a rendered ball, `Wood049.png`, beside `Wood049_2K-JPG_Color.jpg`."""
    names = (f"{source.stem}_{size}K-{kind.upper()}_Color.{kind}" for size in (1, 2, 4, 8) for kind in ("jpg", "png"))
    return bool(re.fullmatch(r"[A-Za-z]+\d{3}[A-Z]?", source.stem)) and any(map(source.beside, names))


def _read(source: Source) -> Iterator[Baked]:
    category, picture = category_of(source) or "", read_picture(source, _SIZE)
    if not is_colour_map(source.stem) and is_normal_map(picture):
        source.note("left out, as it is a normal map")
        return
    height, width = picture.shape[:2]
    if category == "rug" and width > height:
        picture = np.rot90(picture)  # A rug's length runs down its texture.
    elif category not in _WHOLE_PICTURES and 1.5 < max(width / height, height / width) < 16:
        # Textures are square, and a long picture repeats across itself sooner than it is squeezed.
        picture = np.tile(picture, (max(1, round(width / height)), max(1, round(height / width)), 1))
    texels = as_texture(picture, _SIZE).texels
    size = source.settings.size or CATEGORIES[category].photo_size
    facts = {"size": size, "mean": mean_weights(texels).tolist()}
    yield Baked(
        {"texels": texels},
        facts,
        category,
        f"{len(texels)} pixels" + f" over {size:g} m" * (category not in _WHOLE_PICTURES),
    )


@functools.lru_cache(maxsize=_KEPT_TEXTURES)
def _sample(asset: Asset) -> Sample:
    return Sample(named_by_content(asset.arrays()["texels"]), tuple(asset.facts["mean"]), asset.facts["size"], "photo")


def _draw(photo: Photo) -> Bytes:
    return srgb_bytes(np.square(photo.sample().texture.texels / 255))


def _load(asset: Asset) -> Photo:
    return Photo(asset.label, functools.partial(_sample, asset))


TEXTURE = Kind(Photo, _read, _load, _draw, _claims, TextureSettings)
