"""The places on an object that people and other objects use. Each is a point with a facing."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from theodore_gen.arrays import Point2, Point3


@dataclass(frozen=True)
class Placement:
    """A frame: it faces +y at yaw 0, and turns counter-clockwise seen from above."""

    position: Point3 = (0.0, 0.0, 0.0)
    yaw: float = 0.0

    @property
    def forward(self) -> Point2:
        return -math.sin(self.yaw), math.cos(self.yaw)

    def point(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Point3:
        """The point that lies x to the right, y ahead and z above."""
        cosine, sine = math.cos(self.yaw), math.sin(self.yaw)
        return self.position[0] + cosine * x - sine * y, self.position[1] + sine * x + cosine * y, self.position[2] + z

    def within(self, parent: "Placement") -> Self:
        """The same anchor, given in the frame that `parent` is given in."""
        return replace(self, position=parent.point(*self.position), yaw=self.yaw + parent.yaw)


@dataclass(frozen=True, kw_only=True)
class Seat(Placement):
    """Room for one sitter: the middle of the sitting surface, facing as the sitter does."""

    width: float
    depth: float
    """From the front edge to the backrest's face, or to the rear edge."""
    back_height: float = 0.0
    """Of the backrest's top above the seat; 0 for none."""
    recline: float = 0.0
    """How far the backrest's face leans back from upright, in radians."""
    arm_height: float = 0.0
    """Of the armrests' tops above the seat; 0 unless there is one on either side."""


@dataclass(frozen=True, kw_only=True)
class Desk(Placement):
    """Room for one person at a table: the middle of their stretch of its top edge, facing in across the top."""

    width: float
    depth: float
    clearance: float
    """The free height for knees under the top; 0 where one can only stand, as at a counter."""


@dataclass(frozen=True, kw_only=True)
class Berth(Placement):
    """Room for one person to lie: the middle of the lying surface, facing from the head end to the foot end."""

    width: float
    length: float


@dataclass(frozen=True, kw_only=True)
class Surface(Placement):
    """The middle of a free, level rectangle on which things can stand."""

    width: float
    depth: float
    headroom: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Station(Placement):
    """A spot on the floor at which to stand and face something."""

    use: Literal["reach", "work", "look"]
    """Take something from a shelf, work on a counter, or only look."""
    distance: float
    """From the spot to the thing's front."""
    heights: Point2
    """The lowest and highest level at which hands or eyes meet it."""


@dataclass(frozen=True, kw_only=True)
class Doorway(Placement):
    """The middle of an open door's threshold, facing into the room."""

    width: float
    way_out: tuple[Point2, ...] = field(default=())
    """A walk from the threshold to a spot that cannot be seen from the room, in the doorway's own frame."""


@dataclass(frozen=True, kw_only=True)
class Grip(Placement):
    """The point midway between the hands on a handle, facing as the one who holds it does."""

    span: float
    """Between the hands; 0 for one hand."""


@dataclass(frozen=True, kw_only=True)
class Hook(Placement):
    """Where a coat or a bag can hang, facing away from what holds it."""


@dataclass(frozen=True, kw_only=True)
class Bulb(Placement):
    """Where a lamp's light starts: in free air, or inside parts that cast no shadow."""

    radius: float
    downwards: bool = False
    """A panel or a spot, which lights only what is below it."""
