"""Doors and windows whose places are given."""

from typing import NamedTuple

from theodore_gen.rooms.plan import Wall


class DoorSpot(NamedTuple):
    name: str
    wall: Wall
    along: float
    width: float
    is_open: bool | None
    """None leaves it to each scene."""
    side: int
    """The way that the corridor behind it has space to turn."""


class WindowSpot(NamedTuple):
    name: str
    wall: Wall
    along: float
    width: float
    sill: float
    head: float


class Openings(NamedTuple):
    """None leaves them to each scene."""

    doors: tuple[DoorSpot, ...] | None = None
    windows: tuple[WindowSpot, ...] | None = None
