"""The stub of corridor behind an open door. It turns a corner, so that people come and go unseen."""

from dataclasses import dataclass

import numpy as np

from theodore_gen.arrays import Point3
from theodore_gen.rooms.footprint import Footprint, region, seen_from
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.doors import WALL_THICKNESS
from theodore_gen.rooms.shell.walls import Opening, WallFinish, wall_mesh
from theodore_gen.scene.anchors import Doorway, Placement
from theodore_gen.scene.mesh import Mesh, merge

HEIGHT = 2.28
"""Lower than any room."""
_BEND, _END = 1.3, 2.6
"""How far behind the wall the second leg's near and far sides lie."""


@dataclass(frozen=True)
class Corridor:
    doorway: Doorway
    door_height: float
    plan: Plan
    claims: tuple[Footprint, ...]
    """The space that it needs outside the room."""

    @property
    def lamp(self) -> Point3:
        return self.doorway.point(0.0, -_BEND, HEIGHT - 0.15)

    def mesh(self, finish: WallFinish) -> Mesh:
        """Its walls, in the world."""
        parts = []
        for wall in self.plan.walls:
            along, behind = seen_from(wall, self.doorway.position)
            span = (along - self.doorway.width / 2, along + self.doorway.width / 2)
            spans = [span] if abs(behind + WALL_THICKNESS) < 1e-4 else []
            openings = [Opening(span, (0.0, self.door_height), 0.0) for span in spans]
            parts.append(wall_mesh(wall, HEIGHT, finish, openings, spans).turned(wall.yaw).moved(*wall.position))
        return merge(parts)


def corridor_behind(door: Placement, width: float, height: float, side: int) -> Corridor:
    """It turns to the door's right (1) or left (-1)."""
    half = width / 2 + 0.15
    # A sight line from the far door post past the bend must end before the spot where people wait.
    hidden = half + (width / 2 + half) * (_END - _BEND) / _BEND + 0.9
    length = hidden + 0.9
    outline = [
        (half, -WALL_THICKNESS),
        (-half, -WALL_THICKNESS),
        (-half, -_END),
        (length, -_END),
        (length, -_BEND),
        (half, -_BEND),
    ]
    corners = np.array([door.point(side * x, y)[:2] for x, y in outline[::side]])
    middle = -(_BEND + _END) / 2
    doorway = Doorway(door.position, door.yaw, width=width, way_out=((0.0, middle), (side * hidden, middle)))
    claims = (
        region(door, (-half - 0.1, half + 0.1), (-_BEND, -0.01)),
        region(door, (-side * (half + 0.1), side * (length + 0.1)), (-_END - 0.1, 0.1 - _BEND)),
    )
    return Corridor(doorway, height, Plan(corners, HEIGHT), claims)
