"""The 3D files in downloads of textures, which only show the texture off."""

import re

from theodore_gen.assets.models.naming import role_named
from theodore_gen.assets.source import Source
from theodore_gen.assets.textures import category_of
from theodore_gen.scene.classes import STRUCTURE_CLASSES

_RESOLUTION = re.compile(r"_\d+k(-\w+)?$", re.IGNORECASE)


def is_swatch(source: Source) -> bool:
    """Such as `wood/planks_03_2k.gltf` or `wood/Wood049_2K-JPG.usdc`. Under `books`, it is a real model."""
    if not _RESOLUTION.search(source.stem) or category_of(source) is None or source.beside(f"{source.stem}.yaml"):
        return False
    return all(role.class_name in STRUCTURE_CLASSES for role in map(role_named, source.folders) if role)
