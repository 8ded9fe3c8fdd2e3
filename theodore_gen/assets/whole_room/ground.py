"""Finds a modelled room's floor, ceiling and outline, and supplies the walls and the ceiling that it lacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from theodore_gen.arrays import Bools, Floats
from theodore_gen.assets.models.drawing import face_vectors, subset
from theodore_gen.assets.models.naming import Role
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.assets.whole_room.objects import Thing
from theodore_gen.rooms.own.config import AREAS, CEILINGS, FARTHEST, MOST_CORNERS
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.walls import WallFinish, ceiling_mesh, wall_mesh
from theodore_gen.scene.material import plain
from theodore_gen.scene.mesh import Mesh, unit_rows

FLOOR, WALL, CEILING = Role("floor"), Role("wall"), Role("ceiling")
_LEVEL = 0.03
"""Heights within this count as one."""
_TRIM = 0.06
_SLAB = 0.45
_LINTEL = 2.15
"""A cut at this height passes over doors and under most ceilings."""
_USUAL_CEILING = 2.7
_PLASTER = plain((0.75, 0.74, 0.71))
_UNITS = "If it is not in metres, give its `units` in a YAML file of the same name"


class Ground(NamedTuple):
    plan: Plan
    holes: BaseGeometry
    """Within the outline but no floor: pillars, free-standing walls, stairwells."""
    walls: BaseGeometry
    has_ceiling: bool


def _corners(things: Sequence[Thing], *roles: Role | None) -> Floats:
    """(m, 3, 3): the triangles of the first of the roles that anything has."""
    for role in roles:
        if meshes := [thing.mesh for thing in things if thing.role == role]:
            return np.concatenate([mesh.positions[mesh.triangles] for mesh in meshes], dtype=float)
    return np.zeros((0, 3, 3))


def _levels(corners: Floats) -> tuple[Floats, Floats]:
    """The heights of the level triangles, and the level area at about each."""
    vectors = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    level = np.abs(unit_rows(vectors)[:, 2]) > 0.95
    heights, areas = corners[level, :, 2].mean(axis=1), np.abs(vectors[level, 2]) / 2
    order = heights.argsort()
    heights, sums = heights[order], np.concatenate([[0], areas[order].cumsum()])
    return heights, sums[heights.searchsorted(heights + _LEVEL / 2)] - sums[heights.searchsorted(heights - _LEVEL / 2)]


def floor_level(things: Sequence[Thing]) -> float:
    """The top of the lowest large slab."""
    heights, areas = _levels(_corners(things, FLOOR, None))
    if not len(heights):
        raise UnreadableError("it has no level floor. Call the floor's node `floor`, and export it with +Y up")
    large = heights[areas >= 0.5 * areas.max()]
    slab = large[large < large[0] + _SLAB]
    return float(np.median(slab[slab > slab[-1] - _LEVEL]))


def _shadow(corners: Floats) -> BaseGeometry:
    """What triangles cover from above, with a millimetre's width for upright ones."""
    outlines = np.unique(corners[..., :2].round(4), axis=0)
    if not len(outlines):
        return shapely.Polygon()
    hulls = shapely.convex_hull(shapely.multipoints(outlines))
    return shapely.union_all(shapely.buffer(hulls, 1e-3, cap_style="square", join_style="mitre"))


def survey_ground(things: Sequence[Thing]) -> Ground:
    """For things whose floor is at z = 0. Of several rooms, the largest."""
    corners = _corners(things, FLOOR, None)
    if np.abs(corners).max() > FARTHEST:
        raise UnreadableError(f"it reaches more than {FARTHEST:g} m from its origin. {_UNITS}")
    floor = _shadow(corners[(np.abs(corners[..., 2]) < _LEVEL).all(axis=1)])
    cuts = []
    for role, lowest in ((WALL, 1.0), (None, _LINTEL - 0.02)):
        corners = _corners(things, role)
        cuts.append(corners[(corners[..., 2].max(axis=1) > lowest) & (corners[..., 2].min(axis=1) < _LINTEL)])
    walls = _shadow(np.concatenate(cuts))
    free = floor.difference(walls).buffer(-0.1, join_style="mitre")
    parts = shapely.buffer(shapely.get_parts(free), 0.1, join_style="mitre")
    room = max(parts, key=lambda part: _likeness_to_a_room(part, walls), default=free)
    height, has_ceiling = _ceiling(things, room.area)
    if not AREAS[0] <= room.area <= AREAS[1]:
        raise UnreadableError(
            f"its floor has {room.area:.4g} square metres, but a room has {AREAS[0]:g} to {AREAS[1]:g}. {_UNITS}"
        )
    if not CEILINGS[0] <= height <= CEILINGS[1]:
        raise UnreadableError(f"it is {height:.3g} m high, but a room is {CEILINGS[0]:g} to {CEILINGS[1]:g}. {_UNITS}")
    # Pipes and switches are no corners of the room.
    whole = room.buffer(_TRIM, join_style="mitre").buffer(-_TRIM, join_style="mitre")
    outline = shapely.Polygon(max(shapely.get_parts(whole), key=shapely.area).exterior)
    for tolerance in _TRIM * 2.0 ** np.arange(12):
        if shapely.get_num_coordinates(simple := outline.normalize().simplify(tolerance)) <= MOST_CORNERS:
            break
    plan = Plan(shapely.get_coordinates(shapely.orient_polygons(simple))[:-1].round(4), height)
    return Ground(plan, outline.difference(room), walls, has_ceiling)


def _likeness_to_a_room(floor: shapely.Polygon, walls: BaseGeometry) -> tuple[bool, float]:
    """Large, and enclosed: the ground round a house is only large."""
    rim = shapely.line_interpolate_point(shapely.get_exterior_ring(floor), np.arange(100) / 100, normalized=True)
    enclosed = float(shapely.dwithin(walls, rim, 0.05).mean())
    return floor.area >= AREAS[0], floor.area * (enclosed + 0.01) ** 6


def _ceiling(things: Sequence[Thing], floor_area: float) -> tuple[float, bool]:
    """Its height, and whether the model has one."""
    named = _corners(things, CEILING)
    heights, areas = _levels(_corners(things, CEILING, None))
    large = heights[(heights > 1.9) & (areas > 0.3 * floor_area)]
    if len(large):
        return float(np.median(large[large < large[0] + _LEVEL])), True
    if len(named):
        return max(float(named[..., 2].min()), CEILINGS[0]), True
    top = float(_corners(things, WALL, None)[..., 2].max(initial=0.0))
    return (top if top >= CEILINGS[0] else _USUAL_CEILING), False


def sorted_by_shape(thing: Thing, ground: Ground) -> Iterator[Thing]:
    """Of a large thing without a telling name, the floor, the ceiling and the walls; and then the rest."""
    mesh, plan = thing.mesh, ground.plan
    low, high = mesh.bounds()
    left: Bools = np.ones(len(mesh.triangles), bool)
    if (high - low).max() > 2.0:
        middles = mesh.positions[mesh.triangles].mean(axis=1)
        upright = np.abs(unit_rows(face_vectors(mesh.positions, mesh.triangles))[:, 2]) < 0.5
        inside = shapely.contains_xy(plan.polygon.difference(ground.holes).buffer(-0.03), middles[:, :2])
        for role, chosen in (
            (FLOOR, (middles[:, 2] < _LEVEL) & ~upright),
            (CEILING, (middles[:, 2] > plan.height - _LEVEL) & ~upright),
            (WALL, ~inside & (high[2] > _LINTEL)),
        ):
            if (chosen := chosen & left).any():
                yield Thing(role.class_name, role, subset(mesh, chosen))
                left &= ~chosen
    if left.any():
        yield thing._replace(mesh=subset(mesh, left))


def missing_parts(ground: Ground) -> Iterator[Thing]:
    """Models are often left open, so that one can look in."""
    plan, finish = ground.plan, WallFinish(_PLASTER, _PLASTER, 0.08)
    if not ground.has_ceiling:
        yield Thing("ceiling", CEILING, ceiling_mesh(plan, _PLASTER))
    for wall in plan.walls:
        if ground.walls.is_empty or ground.walls.distance(shapely.Point(wall.point(wall.length / 2)[:2])) > 2 * _TRIM:
            mesh: Mesh = wall_mesh(wall, plan.height, finish).turned(wall.yaw).moved(*wall.position)
            yield Thing("wall", WALL, mesh)
