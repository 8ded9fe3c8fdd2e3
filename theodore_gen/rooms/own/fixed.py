"""Furniture that stands in the same place, at the same size, in every scene."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from theodore_gen.arrays import Floats, Point3
from theodore_gen.errors import TheodoreError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams
from theodore_gen.rooms.clutter import hangings
from theodore_gen.rooms.clutter.catalogue import CLUTTER
from theodore_gen.rooms.config import check_names
from theodore_gen.rooms.footprint import Footprint, centred, offset, region, seen_from
from theodore_gen.rooms.furnisher import SKIRTING_GAP, Furnisher
from theodore_gen.rooms.furniture.catalogue import FURNITURE
from theodore_gen.rooms.own.config import OwnPiece
from theodore_gen.rooms.own.on_walls import LEEWAY, naming, nearest_wall, spot_on_wall
from theodore_gen.rooms.own.resizing import resized
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.stock import Stock
from theodore_gen.rooms.tables import chairs_at, computers_at
from theodore_gen.scene.anchors import Desk, Placement, Surface
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box

_BUILDS = 7
_STRETCH = 2.5
"""The largest factor by which a build is stretched or squeezed to meet a size."""
_LEVELS = {"radiator": 0.12, "whiteboard": 0.9, "wall_tv": 1.1, "coat_rail": 1.62, "wall_lamp": 1.75, "clock": 1.9}
_PILLAR = "pillar"


@dataclass(frozen=True)
class Fixed:
    name: str
    wish: OwnPiece
    placement: Placement
    size: Point3
    """Width, depth and height, which no build exceeds."""
    space: Footprint


def _mount(kind: str) -> str:
    if kind in FURNITURE:
        return FURNITURE[kind].mount
    return "wall" if kind in CLUTTER and CLUTTER[kind].build.__module__ == hangings.__name__ else "floor"


def _size(piece: Piece) -> Floats:
    return np.maximum(np.subtract(*piece.bounds[::-1], dtype=float), 1e-3)


@functools.lru_cache(maxsize=1024)
def _samples(kind: str, width: float | None = None, depth: float | None = None) -> list[Piece]:
    streams = Streams(0, 0)
    stock = Stock(streams, Finishes(streams("finishes")))
    return [stock.piece(kind, variant, width, depth) for variant in range(_BUILDS)]


def settle(plan: Plan, number: int, wish: OwnPiece) -> Fixed:
    name = naming("furniture item", number, wish.at)
    _check_kinds(name, wish)
    name, mount = f"{name} ({wish.kind})", _mount(wish.kind)
    width, depth, height = size = _size_for(plan, name, wish)
    if mount == "wall":
        wall, along = spot_on_wall(plan, name, wish.at, width)
        level = _LEVELS.get(wish.kind, 1.4) if wish.level is None else wish.level
        at = offset(wall, along, 0.005, level)
        space = region(at, (-width / 2, width / 2), (0.0, depth), (level, level + height))
    elif wish.level:
        raise TheodoreError(f"{name} does not hang on a wall, so it has no `level`. Name it in another's `on_top`.")
    else:
        yaw = nearest_wall(plan, wish.at)[0].yaw if wish.facing is None else math.radians(wish.facing - 90)
        level = plan.height - 0.002 if mount == "ceiling" else 0.0
        at = _clear_of_walls(plan, Placement((*wish.at, level), yaw), width, depth, wish.kind != _PILLAR)
        space = centred(at, width, depth, (level - height, level) if level else (0.0, height))
    if not plan.holds(space):
        raise TheodoreError(
            f"{name}, of {width:.2f} by {depth:.2f} m, reaches outside the floor. `at` is its middle: move that, "
            "turn it with `facing`, or make it smaller."
        )
    if space.top > plan.height or space.bottom < 0:
        raise TheodoreError(
            f"{name} does not fit under the ceiling at {plan.height:g} m. Lower its `height` or `level`."
        )
    return Fixed(name, wish, at, size, space)


def _check_kinds(name: str, wish: OwnPiece) -> None:
    chairs = [kind for kind in FURNITURE if kind.endswith(("_chair", "stool"))]
    standing = [kind for kind in (*FURNITURE, *CLUTTER) if _mount(kind) == "floor"]
    try:
        check_names([wish.kind], [*FURNITURE, *CLUTTER, _PILLAR], "kind of furniture")
        check_names([] if wish.chairs is None else [wish.chairs], chairs, "kind of chair")
        check_names([] if wish.on_top is None else [wish.on_top], standing, "kind of thing that stands")
    except ValueError as error:
        raise TheodoreError(f"{name}: {error}.") from None
    for key, anchor, lack in (("chairs", Desk, "places"), ("computers", Desk, "places"), ("on_top", Surface, "top")):
        if getattr(wish, key) and (wish.kind == _PILLAR or not any(p.anchors_of(anchor) for p in _samples(wish.kind))):
            raise TheodoreError(f"{name}: a {wish.kind} has no {lack} for `{key}`. Leave that out.")


def _size_for(plan: Plan, name: str, wish: OwnPiece) -> Point3:
    if wish.kind == _PILLAR:
        return wish.width or 0.4, wish.depth or wish.width or 0.4, wish.height or plan.height
    usual = np.median([_size(piece) for piece in _samples(wish.kind, wish.width, wish.depth)], axis=0).tolist()
    for key, length in zip(("width", "depth", "height"), usual, strict=True):
        if (given := getattr(wish, key)) and not 1 / _STRETCH <= given / length <= _STRETCH:
            raise TheodoreError(
                f"{name} cannot have a {key} of {given:g} m: about {length:.2f} m is the nearest that is built. "
                "Give metres, or choose another kind."
            )
    return wish.width or usual[0], wish.depth or usual[1], wish.height or min(1.05 * usual[2], plan.height - 0.02)


def _clear_of_walls(plan: Plan, at: Placement, width: float, depth: float, skirted: bool) -> Placement:
    """Pushed out of a wall that its middle is on, and of those that it reaches a little way into."""
    gap, (nearest, distance) = SKIRTING_GAP * skirted, nearest_wall(plan, at.position[:2])
    for wall in (nearest, *plan.walls):
        space, is_on_it = centred(at, width, depth), wall is nearest and distance <= LEEWAY
        if space.overlaps(region(wall, (0.03, wall.length - 0.03), (-LEEWAY * is_on_it, gap))):
            push = gap - min(seen_from(wall, corner)[1] for corner in space.corners().tolist())
            if is_on_it or push <= LEEWAY + gap:
                at = replace(at, position=Placement(at.position, wall.yaw).point(0.0, push))
    return at


def place_fixed(room: Furnisher, furniture: Sequence[Fixed]) -> None:
    """Before anything else, so that drawn doors and windows keep clear of it."""
    built: dict[tuple[str, Point3], Piece] = {}
    for fixed in furniture:
        key = fixed.wish.kind, fixed.size
        if key not in built:
            built[key] = _build(room, fixed)
        room.layout.force(built[key], fixed.placement)


def equip_fixed(room: Furnisher, furniture: Sequence[Fixed]) -> None:
    """Chairs, computers and what stands on top, where they fit."""
    hosts = {placed.placement: placed for placed in reversed(room.layout.placed)}
    for fixed in furniture:
        host, wish = hosts[fixed.placement], fixed.wish
        if wish.chairs:
            chairs_at(room, host, wish.chairs, share=1.0)
        for variant in range(_BUILDS) if wish.on_top else ():
            if room.on_top(host, room.stock.piece(str(wish.on_top), variant)):
                break
        if wish.computers:
            computers_at(room, host, share=1.0)


def _build(room: Furnisher, fixed: Fixed) -> Piece:
    """The one of a few builds that is nearest to the size, made to meet what was given and to exceed nothing."""
    wish = fixed.wish
    if wish.kind == _PILLAR:
        return Piece("wall", _PILLAR, box(fixed.size, room.stock.finishes.shared("plaster")))
    builds = [room.stock.piece(wish.kind, variant, *fixed.size[:2]) for variant in range(_BUILDS)]
    piece = min(builds, key=lambda build: np.abs(np.log(fixed.size / _size(build))).sum().round(1))
    factors = fixed.size / _size(piece)
    factors = np.where([bool(wish.width), bool(wish.depth), bool(wish.height)], factors, np.minimum(factors, 1.0))
    low, high = piece.bounds
    mount = _mount(wish.kind)
    origin = (low + high) / 2
    origin[1:] = (low[1] if mount == "wall" else origin[1]), (high[2] if mount == "ceiling" else low[2])
    return resized(piece, origin, factors)
