"""A file that holds one model."""

from collections.abc import Iterator

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.kind import Baked
from theodore_gen.assets.models.drawing import Z_UP_FROM_Y_UP, transformed
from theodore_gen.assets.models.finishing import Find, extent, finish
from theodore_gen.assets.models.gltf import read_gltf
from theodore_gen.assets.models.naming import role_of_file, stated_role
from theodore_gen.assets.models.obj import UNITS, read_obj
from theodore_gen.assets.models.settings import Axis, ModelSettings
from theodore_gen.assets.models.sizes import require_plausible
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError, printable
from theodore_gen.scene.classes import is_new

_PURPOSES = {"chair": "seat", "armchair": "seat", "sofa": "seat", "bed": "berth", "table": "surface"}


def read_model(source: Source) -> Iterator[Baked]:
    settings: ModelSettings = source.settings
    stated = settings.class_name
    role = (
        stated_role(stated, source.stem)
        if stated
        else role_of_file(source.folders_as_named, source.stem, source.named_alone)
    )
    if source.named_alone and not stated and is_new(role.class_name):
        source.note(
            f"its folder's name makes it a {role.class_name}. For another, write `class:` in {source.stem}.yaml"
        )
    drawing = read_obj(source) if source.suffix == ".obj" else read_gltf(source)
    mesh = transformed(drawing.mesh(), _upright(settings.up, settings.front) @ Z_UP_FROM_Y_UP.T)
    size = extent(mesh)
    unit = UNITS[settings.units] if settings.units else drawing.unit
    unit = settings.height / max(size[2], 1e-12) if settings.height else unit
    require_plausible(role.class_name, size * unit, unit, f"{source.stem}.yaml")
    find = Find(transformed(mesh, np.eye(3) * unit), printable(source.stem), role, bool(settings.front), drawing.credit)
    baked = finish(find, settings)
    if (purpose := _PURPOSES.get(role.class_name)) and not baked.facts["anchors"]:
        source.note(
            f"no {purpose} was found on it, so it only stands about. If it lies on its side in the sheet of "
            f"`theodore assets`, write `up: z` in {source.stem}.yaml"
        )
    yield baked


def _upright(up: Axis, front: Axis | None) -> Floats:
    """From the file's axes to ours. The usual front is +z where y is up, and -y where z is."""
    front = front or ("-y" if up.endswith("z") else "z")
    if front[-1] == up[-1]:
        raise UnreadableError(f"its front cannot be {front} if {up} is up")
    ahead, above = (np.eye(3)["xyz".index(axis[-1])] * (-1 if axis[0] == "-" else 1) for axis in (front, up))
    return np.array([np.cross(ahead, above), ahead, above])
