"""The `rooms.own` section of the config: the user's room. Points are (x, y) in metres, seen from above."""

from typing import Annotated

from pydantic import Field

from theodore_gen.settings import Settings

MOST_CORNERS, MOST_OPENINGS, MOST_FURNITURE = 200, 100, 500
AREAS = (4.0, 1000.0)
FARTHEST = 200.0
"""Metres from the origin, so that single precision still holds a tenth of a millimetre."""

Point = tuple[float, float]
Size = Annotated[float, Field(ge=0.05, le=12)]


class OwnDoor(Settings):
    at: Point
    """The middle of its threshold, on a wall."""
    width: float = Field(default=0.9, ge=0.6, le=2.4)
    """A door wider than 1.2 m has two leaves."""
    open: bool | None = None
    """People come and go by open doors. null draws it for each scene."""


class OwnWindow(Settings):
    at: Point
    """Its middle, on a wall."""
    width: float = Field(default=1.2, ge=0.3, le=12)
    sill: float = Field(default=0.9, ge=0.05)
    head: float | None = None
    """The height of its upper edge. null: 2.3 m, or a little under a lower ceiling."""


class OwnPiece(Settings):
    kind: str
    """A kind of furniture or clutter, such as `desk`. Its build and colours vary from scene to scene."""
    at: Point
    """The middle of its base; for what hangs on a wall, a point on that wall."""
    facing: float | None = None
    """Degrees counter-clockwise from +x to where its front looks. null turns its back to the nearest wall."""
    width: Size | None = None
    depth: Size | None = None
    height: Size | None = None
    level: float | None = Field(default=None, ge=0)
    """For what hangs on a wall: the height of its lower edge."""
    chairs: str | None = None
    """For a table: the kind of chair that stands round it."""
    computers: bool = False
    """For a table: screens and keyboards at its places."""
    on_top: str | None = None
    """A kind that stands on it, such as `tv`."""


class OwnRoom(Settings):
    floor: tuple[Point, ...] = Field(min_length=3, max_length=MOST_CORNERS)
    """The corners of the floor, in order either way round."""
    ceiling: float = Field(ge=2.2, le=12)
    doors: tuple[OwnDoor, ...] | None = Field(default=None, max_length=MOST_OPENINGS)
    """null draws them for each scene."""
    windows: tuple[OwnWindow, ...] | None = Field(default=None, max_length=MOST_OPENINGS)
    """null draws them for each scene."""
    furniture: tuple[OwnPiece, ...] = Field(default=(), max_length=MOST_FURNITURE)
    """What stands in the same place in every scene."""
    furnish: bool = True
    """Whether each scene adds the furniture of its kind of room round that."""
