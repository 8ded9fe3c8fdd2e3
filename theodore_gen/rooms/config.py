"""The `rooms` section of the config."""

import difflib
from collections.abc import Collection
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from theodore_gen.errors import TheodoreError
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.own.config import OwnRoom, check_own_ceiling, parse_own
from theodore_gen.scene.classes import CLASSES, STRUCTURE_CLASSES
from theodore_gen.settings import Range, Settings

AREAS = (10.0, 200.0)
CEILINGS = (2.3, 5.0)
SMALLEST_AREAS = {"rectangle": 10.0, "L": 14.0, "T": 20.0, "U": 28.0} | {f"corners_{n}": 10.0 for n in (6, 8, 10, 12)}
"""Below these square metres, the arms of a plan are too narrow to furnish."""
_PLANS = {"rectangle": 6.0, "L": 1.6, "T": 0.7, "U": 0.5} | {f"corners_{n}": 0.3 for n in (6, 8, 10, 12)}
ADJUSTABLE_CLASSES = tuple(entry.name for entry in CLASSES if entry.name not in (*STRUCTURE_CLASSES, "person"))

Chance = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=1e6)]
Factor = Annotated[float, Field(ge=0, le=5)]


class RoomsConfig(Settings):
    kinds: dict[str, Weight] = Field(default={name: kind.weight for name, kind in KINDS.items()})
    """How often each kind of room occurs, as weights. A kind that is left out never occurs."""
    plans: dict[str, Weight] = Field(default=_PLANS)
    """How often each floor plan occurs, as weights. L needs 14 square metres, T 20 and U 28. `corners_N` is a
    rectangle with notches, chimney breasts and alcoves that has N corners."""
    area: Range | None = None
    """Floor area in square metres, from 10 to 200; null suits it to the kind of room."""
    ceiling: Range | None = None
    """Ceiling height in metres, from 2.3 to 5; null suits it to the kind of room and to the camera's height."""
    own: OwnRoom | None = None
    """Your own room, in place of `plans`, `area` and `ceiling`: `floor`, `ceiling`, and optionally `doors`, `windows`,
    `furniture` and `furnish`. See docs/rooms.md."""
    classes: dict[str, Factor] = Field(default=dict.fromkeys(ADJUSTABLE_CLASSES, 1.0))
    """How often each class occurs, from 0 (never) to 5, where 1 is as usual. Larger factors add what still fits."""
    clutter: Factor = 1.0
    """How many small things lie on furniture and floors and hang on walls, from 0 (none) to 5."""
    daylight: Chance = 0.7
    """The chance that it is day outside, so that windows and at times the sun light the room."""
    dim: Chance = 0.08
    """The chance of dusk or evening, with few of the lamps on."""
    dark: Chance = 0.025
    """The chance of a few faint lamps, for which the camera makes up only in part. It needs `sensor.effects`."""
    point_lights: bool = False
    """Light rooms only by lamps that shine all round, without ceiling panels and spots, and leave at least one off."""
    infrared: Chance = 0.04
    """The chance of night mode: a dark room, seen in grey by the camera's infrared lamp."""

    @field_validator("kinds")
    @classmethod
    def _known_kinds(cls, weights: dict[str, float]) -> dict[str, float]:
        return _checked_weights(weights, KINDS, "kind of room")

    @field_validator("plans")
    @classmethod
    def _known_plans(cls, weights: dict[str, float]) -> dict[str, float]:
        return _checked_weights(weights, SMALLEST_AREAS, "floor plan")

    @field_validator("classes")
    @classmethod
    def _known_classes(cls, factors: dict[str, float]) -> dict[str, float]:
        check_names(factors, ADJUSTABLE_CLASSES, "class of furnishing")
        return {name: factors.get(name, 1.0) for name in ADJUSTABLE_CLASSES}

    @field_validator("area")
    @classmethod
    def _possible_area(cls, area: tuple[float, float] | None) -> tuple[float, float] | None:
        return _checked_range(area, AREAS, "floors have {:g} to {:g} square metres")

    @field_validator("ceiling")
    @classmethod
    def _possible_ceiling(cls, ceiling: tuple[float, float] | None) -> tuple[float, float] | None:
        return _checked_range(ceiling, CEILINGS, "ceilings are {:g} to {:g} m high")

    @field_validator("own", mode="before")
    @classmethod
    def _possible_room(cls, own: object) -> OwnRoom | None:
        return None if own is None else parse_own(own)

    @model_validator(mode="after")
    def _a_plan_fits(self) -> Self:
        if self.area is not None and self.area[1] < self.smallest_area:
            raise ValueError(
                f"the chosen plans need at least {self.smallest_area:g} square metres: raise `area`, or allow "
                "`rectangle` in `plans`"
            )
        return self

    @property
    def smallest_area(self) -> float:
        return min(SMALLEST_AREAS[plan] for plan, weight in self.plans.items() if weight > 0)

    def check_ceiling(self, min_ceiling: float) -> None:
        """Refuses ceilings that are all lower than the camera needs."""
        if self.own:
            check_own_ceiling(self.own.ceiling, min_ceiling)
        elif self.ceiling is not None and self.ceiling[1] < min_ceiling:
            raise TheodoreError(
                f"The camera needs a ceiling of {min_ceiling:g} m, but `rooms.ceiling` ends at {self.ceiling[1]:g} m. "
                "Lower the camera, or raise `rooms.ceiling` or set it to null."
            )


def check_names(names: Collection[str], valid: Collection[str], what: str) -> None:
    for name in names:
        if name not in valid:
            nearest = difflib.get_close_matches(name, valid, n=1)
            hint = f" (did you mean {nearest[0]!r}?)" if nearest else ""
            raise ValueError(f"{name!r} is no {what}{hint}: choose from {', '.join(valid)}")


def _checked_weights(weights: dict[str, float], valid: Collection[str], what: str) -> dict[str, float]:
    """In the order of `valid`, so that the order in a file changes no scene."""
    check_names(weights, valid, what)
    if not any(weights.values()):
        raise ValueError(f"give at least one {what} a weight above 0")
    return {name: weights[name] for name in valid if name in weights}


def _checked_range(
    wanted: tuple[float, float] | None, limits: tuple[float, float], rule: str
) -> tuple[float, float] | None:
    if wanted is not None and not limits[0] <= wanted[0] <= wanted[1] <= limits[1]:
        raise ValueError(f"{rule.format(*limits)}: choose a value or a range within that")
    return wanted
