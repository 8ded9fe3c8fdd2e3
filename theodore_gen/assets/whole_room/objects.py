"""Groups a room's nodes into objects, and reads their classes from their names."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from theodore_gen.arrays import Ints
from theodore_gen.assets.models.drawing import Part, subset
from theodore_gen.assets.models.islands import islands
from theodore_gen.assets.models.naming import Role, role_in, role_named
from theodore_gen.assets.names import singular, words_of
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.scene.classes import STRUCTURE_CLASSES
from theodore_gen.scene.mesh import Mesh, merge

MOST_OBJECTS = 3000
WINDOW, SKIP = Role("wall", "window"), Role("skip")
_ROOM_WORDS = {
    **dict.fromkeys(("pillar", "column", "skirting", "baseboard"), Role("wall")),
    **dict.fromkeys(("rug", "carpet", "curtain", "blind"), Role("decoration")),
    "window": WINDOW,
    "ground": Role("floor"),
    "roof": Role("ceiling"),
    "beam": Role("ceiling", "beam"),
}
_PART_WORDS = {"seat", "cushion", "screen", "shelf", "door", "light", "box", "cabinet", "bowl", "plate", "wall"}
"""Within another object, these name a part of it."""
_TOUCHING = 0.02


class Thing(NamedTuple):
    name: str
    role: Role | None
    """None if no name says what it is."""
    mesh: Mesh


def stated_roles(classes: Mapping[str, str]) -> dict[str, Role]:
    """The sidecar's `classes`, by the node's name in lower case."""
    roles = {}
    for node, name in classes.items():
        if not (role := {"skip": SKIP, "window": WINDOW}.get(name.lower()) or role_named(name)):
            raise UnreadableError(f"`classes` makes {node!r} a {name!r}, which is no class. Use one of ours, or skip")
        roles[node.lower()] = role
    return roles


def things_of(parts: Sequence[Part], stated: Mapping[str, Role]) -> list[Thing]:
    groups: dict[tuple[tuple[str, ...], Role | None], list[Part]] = {}
    for part in parts:
        groups.setdefault(_owner(part.names, stated), []).append(part)
    things: list[Thing] = []
    for (path, role), members in groups.items():
        name = next((name for name in reversed(path) if name), "object")
        things += [Thing(name, role, mesh) for mesh in _separate(path, role, members)]
        if len(things) > MOST_OBJECTS:
            raise UnreadableError(f"it has over {MOST_OBJECTS:,} objects. Join the small ones, or leave some out")
    return things


def _words(name: str) -> list[str]:
    return [word for word in words_of(name) if word.isalpha() and len(word) > 1]


def _is_plural(name: str) -> bool:
    return any(singular(word) != word for word in _words(name)[-1:])


def _role(name: str) -> Role | None:
    words = [singular(word) for word in _words(name)]
    role = role_in(name)
    own = next((_ROOM_WORDS[word] for word in reversed(words) if word in _ROOM_WORDS), None)
    return own if own and (role is None or role.class_name in STRUCTURE_CLASSES) else role


def _owner(names: tuple[str, ...], stated: Mapping[str, Role]) -> tuple[tuple[str, ...], Role | None]:
    """The path to the node that stands for the whole object, and what that is."""
    depth, role, is_group = len(names), None, True
    for level, name in enumerate(names, 1):
        if name.lower() in stated:
            depth, role, is_group = level, stated[name.lower()], False
            if role == SKIP:
                break
        elif named := _role(name):
            is_part = role is not None and (
                role.class_name in (named.class_name, "person") or singular(_words(name)[-1]) in _PART_WORDS
            )
            if is_group or not is_part:
                depth, role = level, named
                is_group = _is_plural(name) or named.class_name in STRUCTURE_CLASSES or _words(name) == ["furniture"]
        elif role and is_group and depth == level - 1 and role.class_name not in STRUCTURE_CLASSES:
            depth, is_group = level, False
    return names[:depth], role


def _separate(path: tuple[str, ...], role: Role | None, parts: list[Part]) -> Iterator[Mesh]:
    """Nodes may share a name, and one mesh may hold all the chairs."""
    if role and role.class_name in STRUCTURE_CLASSES and role != WINDOW:
        yield merge(part.mesh for part in parts)
    elif role and path and _is_plural(path[-1]):
        mesh = merge(part.mesh for part in parts)
        yield from _touching(mesh, islands(mesh))
    elif all(part.names == path for part in parts):
        yield from (part.mesh for part in parts)
    else:
        counts = [len(part.mesh.triangles) for part in parts]
        yield from _touching(merge(part.mesh for part in parts), np.repeat(np.arange(len(parts)), counts))


def _touching(mesh: Mesh, units: Ints) -> Iterator[Mesh]:
    """Joins the numbered sets of triangles whose bounds meet, seen from above."""
    units = np.unique(units, return_inverse=True)[1]
    count, corners = units.max() + 1, mesh.positions[mesh.triangles, :2]
    if count > MOST_OBJECTS:
        yield mesh
        return
    low, high = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    np.minimum.at(low, units, corners.min(axis=1))
    np.maximum.at(high, units, corners.max(axis=1))
    boxes = np.asarray(shapely.box(*(low - _TOUCHING / 2).T, *(high + _TOUCHING / 2).T))
    first, second = shapely.STRtree(boxes).query(boxes)
    found, numbers = connected_components(coo_array((np.ones(len(first), bool), (first, second))), directed=False)
    yield from (subset(mesh, numbers[units] == number) for number in range(found))
