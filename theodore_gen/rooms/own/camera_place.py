"""A camera whose place in the room the user has given."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely

from theodore_gen.arrays import Floats, Point2
from theodore_gen.errors import TheodoreError
from theodore_gen.rooms.footprint import Footprint
from theodore_gen.rooms.plan import Plan

_BODY = 0.05
"""How near to the lens a wall or a piece of furniture may be."""
_VIEW = 0.4
"""How far round and below the lens nothing is placed."""


class CameraPlace(NamedTuple):
    position: Point2
    heights: Point2
    """The lowest and the highest; a negative one is measured down from the ceiling."""

    def levels(self, plan: Plan) -> Point2:
        low, high = (height + plan.height * (height < 0) for height in self.heights)
        return low, high

    def view(self, plan: Plan) -> Footprint:
        low, high = self.levels(plan)
        return Footprint(*self.position, _VIEW, _VIEW, bottom=low - _VIEW, top=high + _VIEW)

    def check(self, plan: Plan, solids: Iterable[tuple[str, Floats, float, float]]) -> None:
        """`solids` are named prisms: an outline, a bottom and a top."""
        point, (low, high) = shapely.Point(self.position), self.levels(plan)
        name = "`camera.position` ({:g}, {:g})".format(*self.position)
        if not plan.polygon.contains(point.buffer(_BODY - 1e-3)):
            left, near, right, far = plan.bounds
            raise TheodoreError(
                f"{name} is not inside the room, whose floor spans x from {left:.2f} to {right:.2f} and y from "
                f"{near:.2f} to {far:.2f}. Keep it at least {_BODY:g} m from the walls."
            )
        for solid, outline, bottom, top in solids:
            if bottom < high and low - _BODY < top and shapely.Polygon(outline).distance(point) < _BODY:
                raise TheodoreError(f"{name} is inside {solid}. Move the camera, or change `camera.height`.")
