"""Where the parts of the user's room lie, and why a room that cannot exist is refused."""

import functools
import itertools
from dataclasses import dataclass

import numpy as np
import shapely

from theodore_gen.arrays import Point2
from theodore_gen.errors import TheodoreError
from theodore_gen.rooms.footprint import Footprint, offset, region
from theodore_gen.rooms.layout import HEADROOM
from theodore_gen.rooms.own.config import AREAS, FARTHEST, OwnDoor, OwnRoom, OwnWindow
from theodore_gen.rooms.own.fixed import Fixed, settle
from theodore_gen.rooms.own.on_walls import naming, spot_on_wall
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.corridor import corridor_behind
from theodore_gen.rooms.shell.doors import CASING, HEIGHTS
from theodore_gen.rooms.shell.openings import DoorSpot, Openings, WindowSpot
from theodore_gen.rooms.shell.outside import Outside, behind_window
from theodore_gen.rooms.walkways import NARROW

_DOOR_SPACE = 0.5
"""How much floor before a door must be free of fixed furniture."""
_SAME_POINT = 1e-3


@dataclass(frozen=True)
class Survey:
    plan: Plan
    openings: Openings
    furniture: tuple[Fixed, ...]


@functools.lru_cache(maxsize=4)
def survey(room: OwnRoom) -> Survey:
    plan = plan_of(room.floor, room.ceiling)
    outside = Outside(plan)
    windows = [_window(plan, outside, number, window) for number, window in enumerate(room.windows or (), 1)]
    # Doors that must be open have the first claim on the space outside.
    in_turn = sorted(enumerate(room.doors or (), 1), key=lambda entry: not entry[1].open)
    doors = [_door(plan, outside, number, door) for number, door in in_turn]
    furniture = tuple(settle(plan, number, piece) for number, piece in enumerate(room.furniture, 1))
    _check_apart(doors, windows, furniture)
    blocks = [shapely.Polygon(fixed.space.corners()) for fixed in furniture if fixed.space.bottom < HEADROOM]
    if plan.polygon.difference(shapely.union_all(blocks)).buffer(-NARROW / 2).area < 0.5:
        raise TheodoreError("There is no floor left to walk on. Check `floor` and the sizes of the furniture.")
    given = (None if room.doors is None else tuple(doors), None if room.windows is None else tuple(windows))
    return Survey(plan, Openings(*given), furniture)


def plan_of(points: tuple[Point2, ...], ceiling: float) -> Plan:
    """Corners may run either way round. Repeated points, and those along a straight wall, are dropped."""
    corners = np.array(points, float)
    if np.abs(corners).max() > FARTHEST:
        raise TheodoreError(f"`floor` reaches more than {FARTHEST:g} m from the origin. Give its corners in metres.")
    floor = shapely.Polygon(corners)
    if floor.convex_hull.area > 0 and not floor.is_valid:
        place = shapely.is_valid_reason(floor).partition("[")[2].rstrip("]").split()
        near = ", ".join(f"{float(value):.3g}" for value in place)
        raise TheodoreError(f"The walls of `floor` cross or touch near ({near}). Give the corners in their order.")
    if not AREAS[0] <= floor.area <= AREAS[1]:
        raise TheodoreError(
            f"`floor` has {floor.area:.4g} square metres, but a room has {AREAS[0]:g} to {AREAS[1]:g}. "
            "Give its corners in metres."
        )
    outline = shapely.orient_polygons(floor.normalize().simplify(_SAME_POINT))
    return Plan(shapely.get_coordinates(outline)[:-1], ceiling)


def _window(plan: Plan, outside: Outside, number: int, window: OwnWindow) -> WindowSpot:
    name = naming("window", number, window.at)
    head = min(2.3, plan.height - 0.16) if window.head is None else window.head
    if not window.sill + 0.25 <= head <= plan.height - 0.02:
        raise TheodoreError(
            f"{name} reaches from {window.sill:g} to {head:g} m. Its `head` must be at least 0.25 m above its `sill`, "
            f"and below the ceiling at {plan.height:g} m."
        )
    wall, along = spot_on_wall(plan, name, window.at, window.width + 0.06)
    if outside.is_floor(behind_window(offset(wall, along), window.width)):
        raise TheodoreError(f"{name} would look into another part of the room. Move it to an outer wall.")
    outside.take(behind_window(offset(wall, along), window.width))
    return WindowSpot(name, wall, along, window.width, window.sill, head)


def _door(plan: Plan, outside: Outside, number: int, door: OwnDoor) -> DoorSpot:
    name = naming("door", number, door.at)
    wall, along = spot_on_wall(plan, name, door.at, door.width + 2 * CASING)
    if not plan.holds(region(offset(wall, along), (-0.25, 0.25), (0.01, _DOOR_SPACE))):
        raise TheodoreError(f"{name} opens onto another wall. Move it, or check `floor`.")
    for side in (1, -1) if door.open is not False else ():
        if outside.claim(*corridor_behind(offset(wall, along), door.width, HEIGHTS[1], side).claims):
            return DoorSpot(name, wall, along, door.width, door.open, side)
    if door.open:
        raise TheodoreError(
            f"{name} cannot be open: the corridor behind it, 2.7 m deep, would run into the room, a window or another "
            "open door's corridor. Set `open` to false."
        )
    return DoorSpot(name, wall, along, door.width, False, 1)


def _check_apart(doors: list[DoorSpot], windows: list[WindowSpot], furniture: tuple[Fixed, ...]) -> None:
    def before(spot: DoorSpot | WindowSpot, depth: float, heights: Point2) -> tuple[str, Footprint]:
        half = spot.width / 2
        return spot.name, region(offset(spot.wall, spot.along), (-half, half), (0.0, depth), heights)

    holes = [before(door, 0.02, (0.0, HEIGHTS[1])) for door in doors]
    holes += [before(window, 0.02, (window.sill, window.head)) for window in windows]
    approaches = [before(door, _DOOR_SPACE, (0.0, HEIGHTS[0])) for door in doors]
    solids = [(fixed.name, fixed.space) for fixed in furniture]
    for pairs, verb in (
        (itertools.combinations(holes, 2), "overlaps"),
        (itertools.product(solids, approaches), "blocks"),
        (itertools.product(solids, holes), "covers"),
        (itertools.combinations(solids, 2), "overlaps"),
    ):
        for (name, one), (other_name, other) in pairs:
            if one.overlaps(other):
                hint = " Chairs at a table are given by its key `chairs`." * ("chair" in name + other_name)
                raise TheodoreError(f"{name} {verb} {other_name.lower()}. Move one, or make it smaller.{hint}")
