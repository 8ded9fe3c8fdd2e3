"""Where a model goes, and which of our kinds it can stand in for."""

import functools
from collections.abc import Sequence

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.models.naming import Role
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams
from theodore_gen.rooms.furniture.catalogue import FURNITURE
from theodore_gen.rooms.stock import Stock
from theodore_gen.scene.anchors import Berth, Desk, Placement, Seat
from theodore_gen.scene.classes import is_new
from theodore_gen.scene.model import Place

_CHAIRS = ("dining_chair", "office_chair", "school_chair", "folding_chair", "plastic_chair")
_FLAT_ON_WALLS = ("picture", "poster", "advert", "clock", "mirror", "notice_board")
_OURS_ALONE = ("keyboard", "laptop", "mouse", "hanging_bag", "hanging_coat", "papers", "cable", "floor_cable")
"""People and rooms rely on the very shape of these."""


def use_of(role: Role, namesake: Role | None) -> str:
    """For `find_anchors`. A new class is used as our `namesake` is: people sit on a `dentist_chair`."""
    role = namesake if namesake and is_new(role.class_name) else role
    return "desk" if role.kind.endswith("desk") else role.kind if role.kind in ("bench", "pouf") else role.class_name


def usual_place(role: Role, size: Floats) -> Place:
    width, depth, height = size.tolist()
    if role.kind in FURNITURE and (mount := FURNITURE[role.kind].mount) != "floor":
        return mount
    if (role.kind in _FLAT_ON_WALLS or role.class_name == "tv") and depth < min(0.13, 0.25 * width, 0.25 * height):
        return "wall"
    if role.class_name in ("tv", "lamp"):
        return "surface" if height < 0.9 or role.class_name == "tv" else "floor"
    light = role.class_name not in ("chair", "armchair", "table", "furniture", "fridge")
    return "surface" if max(width, depth, height) < (0.5 if light else 0.3) or role.kind == "microwave" else "floor"


def kinds_for(role: Role, place: Place, size: Floats, anchors: Sequence[Placement]) -> tuple[str, ...]:
    width, depth, height = size.tolist()
    seats = [anchor for anchor in anchors if isinstance(anchor, Seat)]
    has = {type(anchor) for anchor in anchors}
    match role.class_name:
        case "lamp":
            return _lamp_kinds(role.kind, place, height)
        case "tv":
            return ("wall_tv",) if place == "wall" else ("monitor",) if width < 0.68 else ("tv",)
        case "plant" if place in ("floor", "surface"):
            return ("floor_plant",) if place == "floor" else ("small_plant",)
        case "chair" if role.kind != "wheelchair":
            return _chair_kinds(role.kind, seats)
        case "armchair":
            return ("armchair",) * bool(seats)
        case "sofa":
            return ("corner_sofa" if depth > 1.3 else "sofa",) * bool(seats)
        case "bed" if Berth in has:
            return ("care_bed",) if role.kind == "care_bed" else ("bed",) if width > 1.3 else ("single_bed", "care_bed")
        case "bed":
            return ()
        case "table" if role.kind != "display_table":
            return _table_kinds(role.kind, size, Desk in has)
    mount = FURNITURE[role.kind].mount if role.kind in FURNITURE else "wall" if role.kind in _FLAT_ON_WALLS else "floor"
    fits = mount == ("floor" if place == "surface" else place)
    return (
        (role.kind,) if role.kind and fits and role.kind not in _OURS_ALONE and _is_like_ours(role.kind, size) else ()
    )


def _is_like_ours(kind: str, size: Floats) -> bool:
    """Rooms put a "box" on a table, which a crate must not stand in for."""
    longest = _longest_sides(kind)
    return bool(0.35 * min(longest) <= size.max() <= 1.4 * max(longest))


@functools.cache
def _longest_sides(kind: str) -> list[float]:
    stock = Stock(Streams(0, 0), Finishes(np.random.default_rng(0)))
    return [float((high - low).max()) for low, high in (stock.piece(kind, variant).bounds for variant in range(8))]


def _lamp_kinds(kind: str, place: Place, height: float) -> tuple[str, ...]:
    if place == "ceiling":
        return (
            (kind,) if kind in ("ceiling_panel", "spot_lamp") else ("pendant_lamp" if height > 0.3 else "ceiling_lamp",)
        )
    return ({"wall": "wall_lamp", "floor": "floor_lamp"}.get(place, kind if kind == "desk_lamp" else "table_lamp"),)


def _chair_kinds(kind: str, seats: Sequence[Seat]) -> tuple[str, ...]:
    if len(seats) != 1 or seats[0].position[2] < 0.36:
        return ("waiting_seats",) * (len(seats) > 1)
    if seats[0].position[2] > 0.6:
        return ("bar_stool",)
    return ("stool",) if not seats[0].back_height else (kind,) if kind in _CHAIRS else _CHAIRS


def _table_kinds(kind: str, size: Floats, has_places: bool) -> tuple[str, ...]:
    width, depth, height = size.tolist()
    if height < 0.6 or not has_places:
        return ("side_table",) if width < 0.7 and height < 0.8 else ("coffee_table",) * (height < 0.6)
    if kind in ("desk", "school_desk", "meeting_table"):
        return (kind,)
    if height > 0.9:
        return ()
    return ("round_table",) if width < 1.2 * depth else ("dining_table", "meeting_table")[: 1 + (width > 1.8)]
