"""Furniture libraries of Sweet Home 3D: a ZIP archive of OBJ models, and a catalogue of names and sizes in cm."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.kind import Baked
from theodore_gen.assets.models.drawing import Z_UP_FROM_Y_UP, transformed
from theodore_gen.assets.models.finishing import Find, extent, finish
from theodore_gen.assets.models.naming import Role, role_in, stated_role
from theodore_gen.assets.models.obj import read_obj
from theodore_gen.assets.models.properties import parse_properties
from theodore_gen.assets.models.settings import ModelSettings
from theodore_gen.assets.models.sizes import is_plausible
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import DAMAGE, UnreadableError, printable, reason_for
from theodore_gen.scene.classes import STRUCTURE_CLASSES
from theodore_gen.scene.model import Place

Entry = dict[str, str]

CATALOGUE = "PluginFurnitureCatalog.properties"
MOST_ENTRIES = 5000
_OUTDOORS = re.compile("exterior|garden|vehicle|stair|character|people", re.IGNORECASE)
_INDOORS_TOO = ("chair", "armchair", "sofa", "table", "pet", "mannequin", "bench", "pushchair")
_LOW_CEILING, _LARGEST_FOOTPRINT = 2.3, 8.0


def read_library(source: Source) -> Iterator[Baked]:
    catalogue = next((member for member in source.members() if member.path == CATALOGUE), None)
    if catalogue is None:
        raise UnreadableError(f"it holds no {CATALOGUE}, so it is not a furniture library")
    properties, settings = parse_properties(catalogue.read()), source.settings
    left_out: Counter[str] = Counter()
    for number, entry in _entries(properties).items():
        title = entry.get("name", number)
        try:
            role = _role(entry, settings)
            if isinstance(role, str):
                left_out[role] += 1
                continue
            credit = (entry.get("creator"), properties.get("name"), entry.get("license") or properties.get("license"))
            find = _find(catalogue, entry, role)
            yield finish(replace(find, credit="; ".join(filter(None, credit)), part=f"{number} {title}"), settings)
        except (UnreadableError, *DAMAGE) as error:
            source.note(f"its entry {number}, {title}, is left out: {reason_for(error)}")
    if left_out:
        source.note(f"left out are {', '.join(f'{count} {reason}' for reason, count in left_out.most_common())}")


def _entries(properties: dict[str, str]) -> dict[str, Entry]:
    entries: defaultdict[str, Entry] = defaultdict(dict)
    for key, value in properties.items():
        name, _, number = key.partition("#")
        if number.isdigit():
            entries[number][name] = value
    if len(entries) > MOST_ENTRIES:
        raise UnreadableError(f"it lists over {MOST_ENTRIES:,} models")
    return entries


def _size(entry: Entry) -> Floats:
    return np.array([float(entry[key]) for key in ("width", "depth", "height")]) / 100


def _role(entry: Entry, settings: ModelSettings) -> Role | str:
    """Or else why it is left out."""
    name, category, size = entry["name"], entry.get("category", ""), _size(entry)
    wishes = {key.casefold(): value for key, value in settings.classes.items()}
    if stated := wishes.get(name.casefold()) or wishes.get(category.casefold()) or settings.class_name:
        if stated == "skip":
            return "that `classes` skips"
        role = stated_role(stated, name)
    else:
        named = role_in(name)
        if entry.get("doorOrWindow", "").lower() == "true":
            return "doors and windows"
        if named == Role("person"):
            return "figures of people"
        if _OUTDOORS.search(category) and not (named and {*named} & {*_INDOORS_TOO}):
            return "that belong outdoors"
        if category == "Lights" and not (named and named.kind == "candle"):
            named = named if named and named.class_name == "lamp" else Role("lamp")
        if category == "Office" and named and named.class_name in ("armchair", "chair"):
            named = Role("chair", "office_chair")
        is_bulky = np.sort(size)[1] > 0.45 and size.min() > 0.2
        if is_bulky and category == "Bathroom" and not named:
            return "bathroom fixtures"
        known = named and named.class_name not in (*STRUCTURE_CLASSES, "door") and is_plausible(named.class_name, size)
        role = named if named and known else Role("furniture" if is_bulky else "decoration")
    fits = is_plausible(role.class_name, size) and (stated or (size[2] < 3 and size[0] * size[1] < _LARGEST_FOOTPRINT))
    return role if fits else "too large or too small for a room"


def _find(catalogue: Source, entry: Entry, role: Role) -> Find:
    model = catalogue.beside(entry["model"].lstrip("/"))
    if model is None:
        raise UnreadableError(f"the archive lacks {entry['model']}")
    if model.suffix == ".zip":
        model = next((member for member in model.members() if member.suffix == ".obj"), model)
    if model.suffix != ".obj":
        raise UnreadableError(f"its model is a {model.suffix} file, and only OBJ is read from libraries")
    rotation = np.array(entry.get("modelRotation", "1 0 0 0 1 0 0 0 1").split(), float).reshape(3, 3)
    matrices = np.diag((-1, -1, 1)), Z_UP_FROM_Y_UP, rotation, Z_UP_FROM_Y_UP.T
    mesh, size = transformed(read_obj(model).mesh(), functools.reduce(np.matmul, matrices)), _size(entry)
    mesh = transformed(mesh, np.diag(size / np.maximum(extent(mesh), 1e-9)))
    elevation = float(entry.get("elevation", 0)) / 100
    # A library's beds and tables may stand crosswise, so their fronts are sought as any file's are.
    known = role.class_name not in ("bed", "table")
    return Find(mesh, printable(entry["name"]), role, known, place=_place(role, size, elevation), elevation=elevation)


def _place(role: Role, size: Floats, elevation: float) -> Place | None:
    _, depth, height = size.tolist()
    if elevation + height >= _LOW_CEILING and elevation > 1 and role.kind not in ("wall_lamp", "wall_cabinets"):
        return "ceiling" if role.class_name == "lamp" or depth > height else "wall"
    return "wall" if elevation >= 1.0 or (elevation >= 0.1 and depth < min(0.25, height)) else None
