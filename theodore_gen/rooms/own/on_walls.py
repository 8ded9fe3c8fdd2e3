"""From a point that the user gave to a place on a wall."""

import math

from theodore_gen.arrays import Point2
from theodore_gen.errors import TheodoreError
from theodore_gen.rooms.footprint import seen_from
from theodore_gen.rooms.plan import Plan, Wall

LEEWAY = 0.35
"""How far a thing is moved to make it fit, since rooms are measured roughly."""


def naming(what: str, number: int, at: Point2) -> str:
    """For messages: numbered from 1, as it stands in its list."""
    return f"{what.capitalize()} {number} at ({at[0]:g}, {at[1]:g})"


def nearest_wall(plan: Plan, point: Point2) -> tuple[Wall, float]:
    """With its distance."""

    def distance(wall: Wall) -> float:
        along, away = seen_from(wall, point)
        return math.hypot(max(-along, along - wall.length, 0.0), away)

    wall = min(plan.walls, key=distance)
    return wall, distance(wall)


def spot_on_wall(plan: Plan, name: str, point: Point2, width: float) -> tuple[Wall, float]:
    """The wall, and the distance along it to the middle of something of that width."""
    wall, distance = nearest_wall(plan, point)
    if distance > LEEWAY:
        raise TheodoreError(
            f"{name} is {distance:.2f} m from the nearest wall. Give a point on the outline of `floor`."
        )
    wanted = seen_from(wall, point)[0]
    along = min(max(wanted, width / 2), wall.length - width / 2)
    if width > wall.length or abs(along - wanted) > LEEWAY:
        raise TheodoreError(
            f"{name} needs {width:.2f} m, and runs past the end of its wall of {wall.length:.2f} m. "
            "`at` is its middle: move that, or lower its `width`."
        )
    return wall, along
