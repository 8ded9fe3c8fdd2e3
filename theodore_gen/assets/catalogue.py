"""The kinds of asset. A kind's module is imported only when a file has one of its suffixes."""

import pkgutil
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from theodore_gen.assets.kind import Kind

IMAGES = ".png .jpg .jpeg .webp .tif .tiff .bmp .tga"


class Entry(NamedTuple):
    suffixes: str
    definition: str
    """The `Kind`, as `module:NAME` within this package."""


# A file goes to the first kind that claims it, unless an asset of an earlier kind has named it.
KINDS: dict[str, Entry] = {
    # Bodies and what they wear.
    "smpl": Entry(".pkl .npz", "bodies.smpl:SMPL"),
    "smpl_uv": Entry(".obj", "bodies.smpl_textures:UV_MAP"),
    "smpl_texture": Entry(IMAGES, "bodies.smpl_textures:CLOTHES"),
    "garment": Entry(".mhclo", "bodies.mhclo:MHCLO"),
    # Motion.
    "bvh": Entry(".bvh", "motion.bvh:BVH"),
    "amass": Entry(".npz", "motion.amass:AMASS"),
    # Rooms.
    "room": Entry(".glb .gltf", "whole_room.definition:ROOM"),
    # Things and surfaces.
    "model": Entry(".glb .gltf .obj", "models.definition:MODEL"),
    "library": Entry(".sh3f", "models.definition:SWEET_HOME_LIBRARY"),
    "texture": Entry(IMAGES, "textures:TEXTURE"),
}


def kind_named(name: str) -> "Kind[Any]":
    return pkgutil.resolve_name(f"{__package__}.{KINDS[name].definition}")
