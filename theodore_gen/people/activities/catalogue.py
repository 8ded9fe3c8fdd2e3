"""The activities. The config reads this table, so it names functions without importing them."""

from dataclasses import dataclass
from typing import Literal

from theodore_gen.arrays import Point2


@dataclass(frozen=True)
class Activity:
    bout: str
    """The function that acts out one bout of it, as `module:function` under `theodore_gen.people.activities`."""
    weight: float
    """How often it is chosen by default."""
    places: tuple[str, ...]
    """The kinds of place, of `places.finders.FINDERS`, where it is done."""
    seconds: Point2 = (4.0, 9.0)
    """The shortest and the longest bout."""
    athletic: bool = False
    """It needs a supple body, and clothes that give."""
    hands: bool = True
    """It needs free hands."""
    gear: bool = False
    """It is done for a whole scene, with the gear of this name in `gear.GEAR`."""
    clips: Literal["floor", "seat"] | None = None
    """It is done only if the user has given clips of this use."""


_PAUSE = (0.4, 1.2)

ACTIVITIES = {
    "walk": Activity("on_foot:pause", 3.0, ("object",), _PAUSE, hands=False),
    "stand": Activity("on_foot:stand", 1.0, ("floor", "sight"), (3.0, 7.0), hands=False),
    "stretch": Activity("on_foot:stretch", 0.08, ("floor",), (3.0, 4.0)),
    "talk": Activity("talking:talk", 1.4, ("company", "seat"), hands=False),
    "sit": Activity("seated:sit", 3.5, ("seat", "bedside")),
    "type": Activity("desk_work:type_on_keys", 2.5, ("keyboard",), (5.0, 12.0)),
    "laptop": Activity("seated:use_laptop", 0.7, ("lap",), (7.0, 14.0)),
    "write": Activity("desk_work:write", 1.2, ("desk",), (5.0, 12.0)),
    "eat": Activity("desk_work:eat", 0.4, ("desk",)),
    "drink": Activity("desk_work:drink", 0.4, ("desk",)),
    "phone": Activity("talking:use_phone", 1.1, ("seat", "floor"), (5.0, 12.0)),
    "lean": Activity("reaching:lean", 1.2, ("table", "counter", "wall")),
    "reach": Activity("reaching:reach", 1.0, ("shelf",), (3.0, 5.0)),
    "work": Activity("reaching:work", 0.6, ("counter",)),
    "bend": Activity("low:bend", 0.25, ("floor",), (2.2, 3.5), athletic=True),
    "crouch": Activity("low:crouch", 0.25, ("floor",), (4.0, 7.0), athletic=True),
    "sit_on_floor": Activity("low:sit_on_floor", 0.12, ("mat",), (6.0, 12.0), athletic=True),
    "lie": Activity("resting:lie", 0.8, ("berth",), (6.0, 14.0), athletic=True),
    "lie_on_floor": Activity("resting:lie", 0.04, ("mat",), (6.0, 12.0), athletic=True),
    "clip": Activity("captured:on_the_floor", 9.0, ("open_floor",), (8.0, 15.0), athletic=True, clips="floor"),
    "seated_clip": Activity("captured:on_a_seat", 6.0, ("seat",), (6.0, 12.0), clips="seat"),
    "carry": Activity("on_foot:pause", 1.0, ("object",), _PAUSE, gear=True),
    "push_walker": Activity("on_foot:pause", 0.9, ("object",), _PAUSE, gear=True),
    "push_trolley": Activity("on_foot:pause", 0.3, ("object",), (1.0, 4.0), gear=True),
    "push_pushchair": Activity("on_foot:pause", 0.1, ("object",), (1.0, 3.0), gear=True),
    "ride_wheelchair": Activity("on_foot:pause", 0.15, ("object",), (1.0, 6.0), gear=True),
}
