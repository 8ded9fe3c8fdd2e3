"""From a mesh of the right size to a baked model: thinned, facing +y, centred, and with its anchors."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.kind import Baked
from theodore_gen.assets.models.anchors import find_anchors
from theodore_gen.assets.models.facing import find_yaw
from theodore_gen.assets.models.kinds import kinds_for, use_of, usual_place
from theodore_gen.assets.models.lamps import with_bulb
from theodore_gen.assets.models.naming import Role, role_in
from theodore_gen.assets.models.packing import pack_meshes
from theodore_gen.assets.models.settings import ModelSettings
from theodore_gen.assets.models.sides import right_side_out, without_hidden_parts
from theodore_gen.assets.models.sizes import size_text
from theodore_gen.assets.models.thinning import thin
from theodore_gen.scene.anchors import Berth, Desk, Placement, Seat, Surface
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.model import Place

_TRIANGLES_PER_METRE, _FEWEST, _MOST = 400, 160, 1200
"""By its diagonal, and twice that for a plant. It may keep three times as many where it would lose its shape."""
_TOLERANCE = 0.004
_ANCHOR_WORDS: dict[type, str] = {Seat: "seat", Berth: "berth", Desk: "table place", Surface: "surface"}


@dataclass(frozen=True)
class Find:
    """A model as its file or its catalogue describes it."""

    mesh: Mesh
    """In metres, with z up."""
    title: str
    role: Role
    faces_front: bool
    """Whether it is known to face +y."""
    credit: str = ""
    place: Place | None = None
    elevation: float | None = None
    part: str = ""


def extent(mesh: Mesh) -> Floats:
    low, high = mesh.bounds()
    return (high - low).astype(float)


def finish(find: Find, settings: ModelSettings) -> Baked:
    mesh, role = _lightened(_centred(find.mesh, "floor"), settings.triangles, find.role), find.role
    use = use_of(role, role_in(role.class_name))
    if not find.faces_front:
        mesh = _centred(mesh.turned(find_yaw(mesh, use)), "floor")
    size = extent(mesh)
    place = settings.place or find.place or usual_place(role, size)
    anchors = find_anchors(mesh, use) if place == "floor" else ()
    if use == "table" and place == "floor" and not any(isinstance(anchor, Desk) for anchor in anchors):
        # A round table's legs may stand just where its places would be.
        turned = _centred(mesh.turned(math.pi / 4), place)
        if (extent(turned) < 1.03 * size).all():
            mesh, anchors = turned, find_anchors(turned, use)
    mesh = _centred(mesh, place)
    if role.class_name == "lamp":
        mesh, bulb = with_bulb(mesh, place)
        anchors = (bulb,)
    facts: dict[str, Any] = {
        "class": role.class_name,
        "title": find.title,
        "kinds": kinds_for(role, place, size, anchors),
        "place": place,
        "size": size.tolist(),
        "elevation": settings.elevation or find.elevation or max(0.15, 1.5 - size[2] / 2),
        "share": settings.share,
        "count": settings.count,
        "anchors": [(type(anchor).__name__, asdict(anchor)) for anchor in anchors],
    }
    summary = ", ".join([size_text(size), f"{len(mesh.triangles):,} triangles", *_counted(anchors)])
    return Baked(pack_meshes([mesh]), facts, role.class_name, summary, find.credit, find.part)


def _lightened(mesh: Mesh, stated: int | None, role: Role) -> Mesh:
    diagonal = float(np.linalg.norm(extent(mesh)))
    least = stated or int(np.clip(_TRIANGLES_PER_METRE * diagonal * (1 + (role.class_name == "plant")), _FEWEST, _MOST))
    if len(mesh.triangles) > least:
        tolerance = _TOLERANCE * min(max(diagonal, 0.6), 1.3)
        mesh = thin(without_hidden_parts(mesh), least, stated or 3 * least, tolerance)
    return _centred(right_side_out(mesh), "floor")


def _centred(mesh: Mesh, place: Place) -> Mesh:
    low, high = mesh.bounds()
    x, y, _ = ((low + high) / 2).tolist()
    return mesh.moved(-x, -(low[1] if place == "wall" else y), -(high[2] if place == "ceiling" else low[2]))


def _counted(anchors: tuple[Placement, ...]) -> list[str]:
    counts = {word: sum(type(anchor) is kind for anchor in anchors) for kind, word in _ANCHOR_WORDS.items()}
    return [f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count]
