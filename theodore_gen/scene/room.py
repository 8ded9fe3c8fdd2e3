"""A furnished, lit room without its people."""

from dataclasses import dataclass

from theodore_gen.arrays import Floats
from theodore_gen.scene.anchors import Berth, Desk, Doorway, Seat, Station
from theodore_gen.scene.lighting import Lighting
from theodore_gen.scene.piece import Instance


@dataclass(frozen=True, eq=False)
class Obstacle:
    """A prism that neither people nor the camera may enter."""

    outline: Floats
    """(k, 2), convex."""
    bottom: float
    top: float
    instance: int
    """The index into `Room.instances` of what fills it."""


@dataclass(frozen=True, eq=False)
class Sitting:
    """A free seat, with space for its sitter's legs."""

    seat: Seat
    instance: int
    desk: Desk | None = None
    """The desk that the sitter faces. A hand's length of its top, from the edge on, is free of clutter."""
    keyboard: Floats | None = None
    """(3,): the middle of the keys on that desk."""


@dataclass(frozen=True, eq=False)
class Lying:
    """A free berth on a bed or a sofa. It excludes the sittings of the same instance that it overlaps."""

    berth: Berth
    instance: int


@dataclass(frozen=True, eq=False)
class Room:
    """All of it is in the world's frame, where the floor is z = 0."""

    kind: str
    floor: Floats
    """(k, 2): the corners of the walls' inner faces, counter-clockwise."""
    ceiling_height: float
    instances: tuple[Instance, ...]
    lighting: Lighting
    obstacles: tuple[Obstacle, ...] = ()
    sittings: tuple[Sitting, ...] = ()
    lyings: tuple[Lying, ...] = ()
    stations: tuple[Station, ...] = ()
    doorways: tuple[Doorway, ...] = ()
