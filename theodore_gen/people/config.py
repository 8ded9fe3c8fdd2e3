"""The `people` section of the config."""

import difflib

from pydantic import Field, NonNegativeFloat, field_validator

from theodore_gen.people.activities.catalogue import ACTIVITIES
from theodore_gen.settings import CountRange, Range, Settings

MOST_PEOPLE = 200
AGES = (3.0, 95.0)


class PeopleConfig(Settings):
    count: CountRange | None = None
    """People in the room as a scene starts, or as many as fit; null suits it to the kind and size of the room."""
    ages: Range = AGES
    """Years, from 3 to 95. Within this range, each room draws the ages that suit it."""
    activities: dict[str, NonNegativeFloat] = Field(default={name: entry.weight for name, entry in ACTIVITIES.items()})
    """How often each activity is chosen where the room allows it, as weights. One that is left out is never chosen."""
    doors: float = Field(default=0.12, ge=0, le=1)
    """The chance that a walk leads out of a door, if one is open. With 0, nobody enters or leaves."""
    falls: float = Field(default=0.01, ge=0, le=1)
    """The chance that a scene with people holds one whole fall."""
    lookalikes: float = Field(default=0.02, ge=0, le=1)
    """The chance that a scene without a fall holds a look-alike: lying down, bending, crouching, a drop into a seat."""

    @field_validator("count")
    @classmethod
    def _possible_count(cls, count: tuple[int, int] | None) -> tuple[int, int] | None:
        if count is not None and not 0 <= count[0] <= count[1] <= MOST_PEOPLE:
            raise ValueError(f"a scene has 0 to {MOST_PEOPLE} people: choose a number or a range within that")
        return count

    @field_validator("ages")
    @classmethod
    def _possible_ages(cls, ages: tuple[float, float]) -> tuple[float, float]:
        if not AGES[0] <= ages[0] <= ages[1] <= AGES[1]:
            raise ValueError(f"people are {AGES[0]:g} to {AGES[1]:g} years old: choose a value or a range within that")
        return ages

    @field_validator("activities")
    @classmethod
    def _known_activities(cls, weights: dict[str, float]) -> dict[str, float]:
        for name in weights:
            if name not in ACTIVITIES:
                hint = "".join(f" (did you mean {near!r}?)" for near in difflib.get_close_matches(name, ACTIVITIES, 1))
                raise ValueError(f"{name!r} is no activity{hint}: choose from {', '.join(ACTIVITIES)}")
        if not any(weights.values()):
            raise ValueError("give at least one activity a weight above 0")
        return {name: weights[name] for name in ACTIVITIES if name in weights}
