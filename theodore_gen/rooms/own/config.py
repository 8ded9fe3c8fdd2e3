"""The `rooms.own` section of the config: the user's room. Points are (x, y) in metres, seen from above."""

import difflib
import reprlib
from typing import Annotated

from pydantic import Field, ValidationError
from pydantic_core import ErrorDetails

from theodore_gen.errors import TheodoreError
from theodore_gen.settings import Settings

MOST_CORNERS, MOST_OPENINGS, MOST_FURNITURE = 200, 100, 500
AREAS = (4.0, 1000.0)
CEILINGS = (2.2, 12.0)
FARTHEST = 200.0
"""Metres from the origin, so that single precision still holds a tenth of a millimetre."""

_NEARER_CEILING = 0.1
"""How much nearer to the ceiling a real camera may hang than we would hang one."""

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
    """The middle of its base, or a point on the wall that it stands against or hangs on."""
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
    ceiling: float = Field(ge=CEILINGS[0], le=CEILINGS[1])
    doors: tuple[OwnDoor, ...] | None = Field(default=None, max_length=MOST_OPENINGS)
    """null draws them for each scene."""
    windows: tuple[OwnWindow, ...] | None = Field(default=None, max_length=MOST_OPENINGS)
    """null draws them for each scene."""
    furniture: tuple[OwnPiece, ...] = Field(default=(), max_length=MOST_FURNITURE)
    """What stands in the same place in every scene."""
    furnish: bool = True
    """Whether each scene adds the furniture of its kind of room round that."""


_ITEMS: dict[object, type[Settings]] = {"doors": OwnDoor, "windows": OwnWindow, "furniture": OwnPiece}


def parse_own(given: object) -> OwnRoom:
    """A room that can exist. Anything else raises a `ValueError` that names the first fault."""
    from theodore_gen.rooms.own.survey import survey

    try:
        room = OwnRoom.model_validate(given)
        survey(room)
    except ValidationError as error:
        raise ValueError(_fault(min(error.errors(), key=lambda each: each["type"] != "extra_forbidden"))) from None
    except TheodoreError as error:
        raise ValueError(str(error)) from None
    return room


def _fault(detail: ErrorDetails) -> str:
    path, found = detail["loc"], reprlib.repr(detail["input"])
    is_corner = path[:1] == ("floor",) and len(path) > 1
    if is_corner or ("at" in path[2:3] and (len(path) > 3 or detail["type"] not in ("missing", "extra_forbidden"))):
        return f"{_place(path[: 2 if is_corner else 3])}: give a point as [x, y] in metres; found {found}"
    keys = list((_ITEMS.get(path[0], OwnRoom) if len(path) > 1 else OwnRoom).model_fields)
    match detail["type"]:
        case "extra_forbidden" | "invalid_key":
            hint = "".join(f" Did you mean `{key}`?" for key in difflib.get_close_matches(str(path[-1])[:64], keys, 1))
            return f"{_place(path)}: there is no such key.{hint} Choose from {', '.join(keys)}"
        case "missing":
            return f"{_place(path)} is missing"
        case "model_type":
            hint = "" if path else " A model of a whole room goes to --assets, in a folder called rooms."
            return f"{_place(path) or 'it'} takes the keys {', '.join(keys)}, not {found}.{hint}"
        case _:
            rule = detail["msg"].replace("Input", "it").replace("Tuple", "it").replace("valid tuple", "list")
            return f"{_place(path)}: {rule.replace(' after validation', '')}; found {found}"


def _place(path: tuple[int | str, ...]) -> str:
    return ", ".join(f"item {step + 1}" if isinstance(step, int) else f"`{step[:64]}`" for step in path)


def check_own_ceiling(ceiling: float, min_ceiling: float) -> None:
    if ceiling < min_ceiling - _NEARER_CEILING - 1e-6:
        raise TheodoreError(
            f"The camera hangs too high for the room's ceiling of {ceiling:g} m. Give the height of the lens, at most "
            f"{ceiling - 0.02:g} m, or leave the height out."
        )
