"""Puts the shell of a room together: doors first, then windows, pillars and the surfaces around them."""

import math
from dataclasses import replace

from theodore_gen.arrays import Point2
from theodore_gen.randomness import pick
from theodore_gen.rooms.footprint import Footprint, offset, region
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.kinds import Kind
from theodore_gen.rooms.layout import Placed
from theodore_gen.rooms.plan import Wall
from theodore_gen.rooms.shell import ceilings, doors, windows
from theodore_gen.rooms.shell.corridor import Corridor, corridor_behind
from theodore_gen.rooms.shell.openings import DoorSpot, Openings
from theodore_gen.rooms.shell.outside import Outside, behind_window
from theodore_gen.rooms.shell.walls import Opening, ceiling_mesh, draw_wall_finish, floor_mesh, wall_mesh
from theodore_gen.scene.anchors import Doorway, Placement
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box, cylinder


class Shell:
    """Building one adds it to the furnisher's layout."""

    def __init__(
        self, room: Furnisher, kind: Kind, door_factor: float, view_glow: float, given: Openings | None
    ) -> None:
        """With `given`, the room is the user's, and gets no pillars, soffits or beams."""
        self.doorways: list[Doorway] = []
        self.corridors: list[Corridor] = []
        self.panes: list[windows.Pane] = []
        self._room, self._layout, self._plan, self._kind = room, room.layout, room.plan, kind
        self._finishes = room.stock.finishes
        self._openings: dict[Wall, list[Opening]] = {wall: [] for wall in room.plan.walls}
        self._door_spans: dict[Wall, list[Point2]] = {wall: [] for wall in room.plan.walls}
        self._outside = Outside(room.plan)
        self._finish = draw_wall_finish(room.rng, self._finishes, kind.home, room.plan.height)
        self._door_style = doors.draw_door_style(room.rng, self._finishes, kind.home)
        self._window_style = windows.draw_window_style(room.rng, self._finishes, kind.home, room.plan.height)
        self._view, self._view_glow = self._finishes.draw("view"), view_glow
        self._add_given(given or Openings())
        if given is None or given.doors is None:
            self._add_doors(door_factor)
        if given is None or given.windows is None:
            self._add_windows()
        if given is None:
            self._add_pillars()
        self._add_surfaces(plain_ceiling=given is not None)

    def _add(self, piece: Piece, at: Placement, *solids: Footprint) -> Placed:
        placed = self._layout.add(piece, at)
        placed.outlines = [(solid.corners(), solid.bottom, solid.top) for solid in solids]
        for solid in solids:
            self._layout.fill(solid, placed)
        return placed

    def _add_given(self, given: Openings) -> None:
        room = self._room
        for index, door in enumerate(given.doors or ()):
            is_open = room.chance(0.35 if index else 0.95) if door.is_open is None else door.is_open
            self._add_door(door._replace(is_open=is_open))
        for window in given.windows or ():
            at, style = offset(window.wall, window.along), self._window_style
            style = replace(style, width=window.width, sill=window.sill, head=window.head)
            style = replace(style, hem=min(style.hem, style.sill))
            space = windows.space_for_cover(at, style)
            if not (space.top < self._plan.height and self._plan.holds(space) and self._layout.is_spare(space)):
                style = replace(style, cover=None)
            self._outside.take(behind_window(at, style.width))
            self._add_window(style, window.wall, window.along)

    def _add_doors(self, factor: float) -> None:
        room = self._room
        count = 1 + len(room.times(min(3.0, room.area / 45) * max(1.0, factor) + max(0.0, factor - 1)))
        for index in range(count):
            double = not self._kind.home and room.area > 45 and room.chance(0.3)
            width = room.between(1.4, 1.7) if double else room.between(0.86, 1.0)
            is_open = len(self.doorways) < 2 and room.chance(0.35 if index else 0.95)
            for corner in (room.chance(0.7), False):
                spots = room.wall_spots(width + room.between(0.3, 0.7), 20, corner)
                candidates = (DoorSpot("", wall, along, width, is_open, room.side()) for wall, along in spots)
                if door := next(filter(self._claim_door, candidates), None):
                    self._add_door(door)
                    break

    def _approach(self, door: DoorSpot) -> Footprint:
        half, top = door.width / 2 + doors.CASING, self._door_style.height + doors.CASING
        return region(offset(door.wall, door.along), (-half, half), (0.0, 1.1), (0.0, top))

    def _corridor(self, door: DoorSpot) -> Corridor:
        return corridor_behind(offset(door.wall, door.along), door.width, self._door_style.height, door.side)

    def _claim_door(self, door: DoorSpot) -> bool:
        approach = self._approach(door)
        return (
            self._plan.holds(approach)
            and self._layout.is_spare(approach)
            and self._layout.walkways.leads_to((approach[:2], 0.0))
            and (not door.is_open or self._outside.claim(*self._corridor(door).claims))
        )

    def _add_door(self, door: DoorSpot) -> None:
        room, layout, style, approach = self._room, self._layout, self._door_style, self._approach(door)
        wall, along, width, is_open = door.wall, door.along, door.width, bool(door.is_open)
        at, half = offset(wall, along), approach.half_width
        if is_open:
            corridor = self._corridor(door)
            self._outside.take(*corridor.claims)
            self.corridors.append(corridor)
            self.doorways.append(corridor.doorway)
            self._openings[wall].append(
                Opening((along - width / 2, along + width / 2), (0, style.height), doors.WALL_THICKNESS)
            )
        inside = at.point(0, 0.55)[:2]
        if not any(self._door_spans.values()):
            layout.walkways.enter_at(inside)
        layout.walkways.block([], [(inside, 0.0)])
        parts, solids = doors.casing(style, width), []
        sides = (-1, 1) if width > 1.2 else (room.side(),)
        leaf_width = (width - 0.03) / len(sides)
        for side in sides:
            hinge = self._hinge(at, side * (width / 2 - 0.012), leaf_width, is_open)
            parts.append(doors.leaf(style, leaf_width, hinge))
            if is_open:
                solids.append(_leaf_bounds(hinge.within(at), leaf_width, style.height))
        self._add(Piece("door", "open door" if is_open else "closed door", merge(parts)), at, *solids)
        layout.fill(region(at, (-half, half), (0.0, 0.06), (0.0, approach.top)))
        layout.keep_clear(approach)
        self._door_spans[wall].append((along - half + 0.012, along + half - 0.012))

    def _hinge(self, door: Placement, x: float, width: float, is_open: bool) -> Placement:
        """A leaf is closed, or swung into the room as far as there is space, or else out into the corridor."""
        side, closed = math.copysign(1, x), math.pi * (x > 0)
        if not is_open:
            return Placement((x, 0.0, 0.0), closed)
        for angle in (self._room.between(2.7, 3.0), self._room.between(1.6, 1.9))[pick(self._room.rng, (0, 0, 1, 2)) :]:
            hinge = Placement((x + side * 0.04, 0.06, 0.0), closed - side * angle)
            bounds = _leaf_bounds(hinge.within(door), width, 2.0)
            if self._plan.holds(bounds) and self._layout.is_spare(bounds) and self._layout.walkways.block([bounds]):
                return hinge
        return Placement((x + side * 0.06, -doors.WALL_THICKNESS - 0.01, 0.0), -math.pi / 2)

    def _add_windows(self) -> None:
        room, style = self._room, self._window_style
        pitch = style.width + 2 * windows.CURTAIN_REACH + room.between(0.05, 1.6 if self._kind.home else 0.9)
        walls = [wall for wall in self._plan.walls if wall.length > style.width + 0.7]
        walls.sort(key=lambda wall: len(self._door_spans[wall]) + room.between(0, 1.3))
        for wall in walls[: pick(room.rng, self._kind.windowed_walls) or self._kind.home]:
            count = max(1, int(wall.length / pitch))
            for index in range(count):
                along = wall.length / 2 + (index - (count - 1) / 2) * pitch
                space = windows.space_for_cover(at := offset(wall, along), style)
                fits = self._plan.holds(space) and self._layout.is_spare(space)
                if fits and self._outside.claim(behind_window(at, style.width)):
                    self._add_window(style, wall, along)

    def _add_window(self, style: windows.WindowStyle, wall: Wall, along: float) -> None:
        room, layout, at = self._room, self._layout, offset(wall, along)
        half = style.width / 2
        self._openings[wall].append(Opening((along - half, along + half), (style.sill, style.head), style.reveal))
        sill = region(at, (-half - 0.03, half + 0.03), (0.0, windows.SILL_DEPTH), (style.sill - 0.025, style.head))
        self._add(windows.window_frame(style), at, sill)
        self._add(windows.window_view(style, self._view, self._view_glow), at)
        open_share = 1.0
        if style.cover:
            mesh, open_share = style.cover(room.rng, style)
            cover = Piece("decoration", style.cover.__name__.strip("_").replace("_", " "), mesh)
            bounds = layout.bulk(cover).footprints(at)
            layout.walkways.block(bounds)
            self._add(cover, at, *bounds)
        if style.sill > 0.78 and room.chance(0.6):
            layout.put(room.piece("radiator", width=min(1.6, 0.8 * style.width)), offset(at, 0, 0.017, 0.12))
        layout.keep_clear(region(at, (-half, half), (0.0, 0.45), (max(style.sill + 0.3, 1.25), style.head)))
        middle = at.point(z=(style.sill + style.head) / 2)
        self.panes.append(windows.Pane(middle, at.yaw, open_area=open_share * style.width * style.height))

    def _add_pillars(self) -> None:
        room = self._room
        if self._kind.home or not room.chance(0.5):
            return
        width, height, finish = room.between(0.3, 0.55), self._plan.height, self._finish
        square = [box((width, width, height), finish.material)]
        square.append(box((width + 0.03, width + 0.03, finish.skirting_height), finish.skirting))
        pilaster = Piece("wall", "pillar", merge(square))
        if room.area > 55:
            round_pillar = replace(pilaster, mesh=cylinder(width / 2, height, finish.material, sides=14))
            pillar, pitch = pick(room.rng, (pilaster, pilaster, round_pillar)), room.between(3.6, 5.5)
            shift = room.between(-1.0, 1.0), room.between(0.8, 1.6)
            for at in room.rows(room.bays()[0], (pitch, pitch), (pitch / 4, pitch / 4)):
                room.put(pillar, offset(at, *shift))
        for wall, along in room.wall_spots(width + 0.03, 1 + int(room.area / 30), corner=room.chance(0.5)):
            room.put(pilaster, offset(wall, along, width / 2 + 0.016))

    def _add_surfaces(self, plain_ceiling: bool) -> None:
        room, plan, finishes = self._room, self._plan, self._finishes
        plans = [plan, *(corridor.plan for corridor in self.corridors)]
        self._add_surface("floor", floor_mesh(plans, finishes.draw(pick(room.rng, self._kind.floors))))
        ceiling = ceilings.draw_ceiling_material(room, self._kind.home)
        white = finishes.draw("paint", (0.8, 0.8, 0.78))
        if not plain_ceiling and room.chance(0.15):
            ceilings.add_soffit(room, white)
        elif not plain_ceiling and room.chance(0.08):
            ceilings.add_beams(room, white)
        elif room.chance(0.55 if self._kind.home else 0.1):
            ceilings.add_cornice(room, white if room.chance(0.8) else self._finish.skirting)
        self._add_surface("ceiling", merge(ceiling_mesh(each, ceiling) for each in plans))
        accent_wall = pick(room.rng, plan.walls) if room.chance(0.4) else None
        for wall in plan.walls:
            finish = self._finish
            if wall is accent_wall:
                category = room.one_of("paint", "paint", "wallpaper", "brick", "wood", "concrete")
                finish = replace(finish, material=finishes.draw(category))
            mesh = wall_mesh(wall, plan.height, finish, self._openings[wall], self._door_spans[wall])
            self._add(Piece("wall", "wall", mesh), Placement(wall.position, wall.yaw))
        for corridor in self.corridors:
            self._add_surface(
                "wall", corridor.mesh(replace(self._finish, material=finishes.draw("plaster"))), "corridor"
            )

    def _add_surface(self, class_name: str, mesh: Mesh, name: str = "") -> None:
        self._add(Piece(class_name, name or class_name, mesh), Placement())


def _leaf_bounds(hinge: Placement, width: float, height: float) -> Footprint:
    return region(hinge, (0.0, width), (-0.05, 0.05), (0.0, height))
