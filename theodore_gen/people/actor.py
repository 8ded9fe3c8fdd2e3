"""A person while their scene is being planned, and the room that all share."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.figure import Figure
from theodore_gen.people.gear import Gear
from theodore_gen.people.navigation.floor_map import FloorMap
from theodore_gen.people.navigation.traffic import Disc, Traffic, claims_of
from theodore_gen.people.places.furnishings import bed_of, bedsides_of, chair_of, outside_of
from theodore_gen.people.places.place import Outside, Place, disc_at
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.posing.script import Script
from theodore_gen.people.props import Prop
from theodore_gen.randomness import Rng
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.room import Room

_TALKING_DISTANCE = 2.2


class Venue:
    def __init__(self, room: Room, finishes: Finishes, seconds: float) -> None:
        self.room, self.finishes, self.seconds = room, finishes, seconds
        self.floor, self.traffic = FloorMap(room), Traffic()
        self.actors: list[Actor] = []
        self.furniture: list[Place] = [chair_of(room, self.floor, sitting) for sitting in room.sittings]
        for lying in room.lyings:
            bed = bed_of(room, self.floor, lying)
            self.furniture += [bed] if bed.is_sofa else [bed, *bedsides_of(self.floor, lying.berth)]
        self.exits: list[Outside] = [place for door in room.doorways if (place := outside_of(self.floor, door))]


@dataclass(eq=False)
class Actor:
    number: int
    venue: Venue
    rng: Rng
    figure: Figure
    body: Physique
    script: Script
    mix: dict[str, float]
    """The weights of the activities that are open to them."""
    kinds_of_place: tuple[str, ...]
    """Those that their clothes and gear allow."""
    gear: Gear = field(default_factory=Gear)
    place: Place = field(init=False)
    first_place: Place = field(init=False)
    placed: bool = False
    stays: bool = False
    """They never leave their place."""
    talks_until: float = -math.inf
    props: dict[str, Prop] = field(default_factory=dict)

    def standing(self, frame: Placement) -> Key:
        """Ready to set off, with their gear."""
        return self.gear.hold(Key(self.body, frame))

    def discs_at(self, frame: Placement) -> list[Disc]:
        return [disc_at(frame, ahead, radius) for ahead, radius in ((0.0, self.body.radius), *self.gear.discs)]

    def is_free(self, place: Place) -> bool:
        """From now on, for ever."""
        since = self.script.clock + 2.0 if self.placed else -math.inf
        return self.venue.traffic.allows(self.number, claims_of(place.discs, since))

    def start_at(self, place: Place) -> None:
        self.venue.traffic.grant(self.number, claims_of(place.discs, -math.inf))
        self.place, self.first_place, self.placed = place, place, True

    def take_space(self, ahead: float, radius: float, seconds: float) -> bool:
        """Claims more floor before their place for a bout and the move out of it, if nobody else has."""
        claims = claims_of(
            [disc_at(self.place.frame, ahead, radius)], self.script.clock, self.script.clock + seconds + 1
        )
        free = self.venue.traffic.allows(self.number, claims)
        if free:
            self.venue.traffic.grant(self.number, claims)
        return free

    @property
    def can_be_addressed(self) -> bool:
        return bool(self.place.kinds) and self.place.posture in ("standing", "sitting")

    def neighbours(self) -> Iterator["Actor"]:
        """Those near enough to talk to."""
        for other in self.venue.actors:
            near = math.dist(other.place.frame.position, self.place.frame.position) < _TALKING_DISTANCE
            if near and other is not self and other.can_be_addressed:
                yield other
