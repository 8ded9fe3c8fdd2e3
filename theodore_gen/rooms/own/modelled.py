"""A room that the user modelled. It stays as it is; people, light and, if asked for, clutter vary."""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from theodore_gen.rooms.footprint import Footprint, seen_from
from theodore_gen.rooms.layout import Layout, Placed, trunk_room
from theodore_gen.rooms.lights.mood import Mood
from theodore_gen.rooms.own.camera_place import CameraPlace
from theodore_gen.rooms.own.on_walls import LEEWAY, nearest_wall
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.windows import Pane
from theodore_gen.rooms.uses import obstacles
from theodore_gen.scene.anchors import Desk, Placement, Seat
from theodore_gen.scene.lighting import Light
from theodore_gen.scene.material import plain
from theodore_gen.scene.mesh import merge
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.shapes import box


class Fixture(NamedTuple):
    piece: Piece
    placement: Placement
    space: tuple[Footprint, ...] | None
    """What it fills in the world; None for its bulk."""


@dataclass(frozen=True, eq=False)
class ModelledRoom:
    name: str
    plan: Plan
    fixtures: tuple[Fixture, ...]
    lights: tuple[Light, ...]
    kind: str | None
    clutter: bool


def arrange(room: ModelledRoom, layout: Layout | None = None) -> Layout:
    layout = layout or Layout(room.plan, {}, np.random.default_rng(0), packed=True)
    for piece, placement, space in room.fixtures:
        placed = layout.force(piece, placement, space)
        if space is not None:
            placed.outlines = [(block.corners(), block.bottom, block.top) for block in space]
    tables = [(table, desk) for table in layout.placed for desk in table.anchors_of(Desk) if desk.clearance]
    for chair in layout.placed:
        if chair.piece.class_name in ("chair", "armchair") and len(seats := chair.anchors_of(Seat)) == 1:
            _draw_up(chair, seats[0], tables)
    return layout


def _draw_up(chair: Placed, seat: Seat, tables: list[tuple[Placed, Desk]]) -> None:
    """Gives a chair the place at a table that it faces, if any."""
    for table, desk in sorted(tables, key=lambda place: math.dist(place[1].position[:2], seat.position[:2]))[:4]:
        x, y = seen_from(desk, seat.position)
        if abs(x) < desk.width / 2 + 0.2 and -0.75 < y < 0.3 and math.cos(desk.yaw - seat.yaw) > 0.75:
            chair.table, chair.desk = table, replace(desk, position=desk.point(x))
            belly = trunk_room(seat)._replace(half_depth=0.7 * trunk_room(seat).half_depth)
            chair.usable = not table.touches(belly)
            return


@functools.lru_cache(maxsize=256)
def check_modelled_camera(room: ModelledRoom, camera: CameraPlace) -> None:
    placed = arrange(room).placed
    solids = ((f"a {placed[each.instance].piece.name} of {room.name}", each) for each in obstacles(placed))
    camera.check(room.plan, ((name, each.outline, each.bottom, each.top) for name, each in solids))


def let_daylight_in(layout: Layout, mood: Mood) -> list[Pane]:
    """Makes the glass of windows glow, and puts a glowing box round the model for what is seen through its openings."""
    sky = plain((0.03, 0.034, 0.04), emission=mood.view_glow / 0.04, casts_shadow=False)
    panes: list[Pane] = []
    for placed in layout.placed:
        if placed.piece.name == "window":
            mesh = placed.piece.mesh
            materials = tuple(material if material.casts_shadow else sky for material in mesh.materials)
            placed.piece = replace(placed.piece, mesh=replace(mesh, materials=materials))
            panes += _pane(layout.plan, placed.piece)
    low, high = merge(Instance(each.piece, each.placement).world_mesh() for each in layout.placed).bounds()
    (width, depth, height), (x, y, _) = (high - low + 0.4).tolist(), ((low + high) / 2).tolist()
    view = Piece("background", "view", box((width, depth, height), sky, (x, y, float(low[2]) - 0.2)).inside_out())
    layout.add(view, Placement()).outlines = ()
    return panes


def _pane(plan: Plan, window: Piece) -> Iterator[Pane]:
    low, high = window.bounds
    x, y, z = ((low + high) / 2).tolist()
    wall, distance = nearest_wall(plan, (x, y))
    if distance < LEEWAY:
        area = math.dist(low[:2], high[:2]) * float(high[2] - low[2])
        yield Pane(wall.point(seen_from(wall, (x, y))[0], 0.0, z), wall.yaw, open_area=0.8 * area)
