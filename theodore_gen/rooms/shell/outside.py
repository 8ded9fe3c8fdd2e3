"""The space beyond the walls, which corridors and the reveals of windows share out."""

import shapely

from theodore_gen.rooms.footprint import Footprint, region
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.windows import REVEALS
from theodore_gen.scene.anchors import Placement


class Outside:
    def __init__(self, plan: Plan) -> None:
        self._floor = plan.polygon
        self._taken: list[Footprint] = []

    def is_floor(self, footprint: Footprint) -> bool:
        """Whether it reaches into another part of the room."""
        return self._floor.intersects(shapely.Polygon(footprint.corners()))

    def take(self, *footprints: Footprint) -> None:
        self._taken += footprints

    def claim(self, *footprints: Footprint) -> bool:
        """Takes the space if all of it is free."""
        if any(self.is_floor(footprint) or any(map(footprint.overlaps, self._taken)) for footprint in footprints):
            return False
        self.take(*footprints)
        return True


def behind_window(at: Placement, width: float) -> Footprint:
    return region(at, (-width / 2 - 0.02, width / 2 + 0.02), (-REVEALS[1] - 0.02, -0.01))
