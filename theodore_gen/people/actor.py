"""A person while their scene is being planned, and the room that all share."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.figure import Figure
from theodore_gen.people.gear import Gear
from theodore_gen.people.navigation.floor_map import FloorMap
from theodore_gen.people.navigation.solids import Solids
from theodore_gen.people.navigation.traffic import Disc, Traffic, claims_of
from theodore_gen.people.places.furnishings import bed_of, bedsides_of, chair_of, outside_of
from theodore_gen.people.places.place import Outside, Place, disc_at
from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.posing.script import Script
from theodore_gen.people.posing.stick_figure import GRAVITY, StickFigure, touching
from theodore_gen.people.posing.track import STEPPING
from theodore_gen.people.postures import arms
from theodore_gen.people.props import Prop
from theodore_gen.randomness import Rng
from theodore_gen.scene.anchors import Desk, Placement
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.room import Room

_TALKING_DISTANCE = 2.2
_PERSONAL_SPACE = 0.035
"""More than a walker's margin, so that two who stand side by side can still walk off."""
_ELBOW_ROOM = 1.6
_POSE_TRIES = 5
_BRUSHING = 0.7
"""The mean overlap that a passing move may have: a hand or a foot, now and then."""


class Venue:
    def __init__(self, room: Room, finishes: Finishes, seconds: float, library: Library = NO_ASSETS) -> None:
        self.room, self.finishes, self.seconds, self.library = room, finishes, seconds, library
        self.floor, self.solids, self.traffic = FloorMap(room), Solids(room), Traffic()
        self.actors: list[Actor] = []
        self.furniture: list[Place] = [chair_of(room, self.floor, self.solids, seat) for seat in room.sittings]
        for lying in room.lyings:
            bed = bed_of(room, self.floor, lying)
            self.furniture += [bed] if bed.is_sofa else [bed, *bedsides_of(self.floor, lying.berth)]
        self.desks = [desk for item in room.instances for desk in item.anchors_of(Desk)]
        self.exits: list[Outside] = [place for door in room.doorways if (place := outside_of(self.floor, door))]


@dataclass(eq=False)
class Actor:
    number: int
    venue: Venue
    rng: Rng
    figure: Figure
    body: Physique
    sticks: StickFigure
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
    held: Floats | None = None
    """The rods of the pose that they hold in their place, for their neighbours to keep clear of."""
    _passable: dict[Place, bool] = field(default_factory=dict)

    def _rods(self, key: Key) -> Floats:
        return self.sticks.rods(np.array(key.values), self.script.clock)

    def overlap(self, key: Key) -> float:
        """How much of a pose is inside the room's things or the neighbours; 0 for none of it."""
        rods = self._rods(key)
        inside = self.venue.solids.first_hits(rods) < 1
        for other in self.venue.actors:
            near = math.dist(other.place.frame.position, key.frame.position) < _ELBOW_ROOM
            if near and other is not self and other.held is not None:
                inside |= touching(rods, other.held)
        return float(GRAVITY @ inside)

    def rods_since(self, script: Script, start: float, interval: float) -> Floats:
        """(samples, rods, 6), at even intervals from a time to the end of a script."""
        track, times = script.track(start), np.arange(start, script.clock + interval, interval)
        return np.array([self.sticks.rods(track.at(time), time) for time in times.tolist()])

    def moves_freely(self, script: Script, start: float) -> bool:
        rods = self.rods_since(script, start, 0.2)
        inside = (self.venue.solids.first_hits(rods.reshape(-1, 6)) < 1).reshape(len(rods), -1)
        return bool((inside @ GRAVITY).mean() < _BRUSHING)

    def fitting(self, draw: Callable[[], Key], idle_arms: bool = False) -> Key:
        """The first of a few drawn poses that is inside nothing, or else the one that is least so.

        As a last resort, `idle_arms` are drawn in to the body.
        """
        tried: list[tuple[float, Key]] = []
        while len(tried) < _POSE_TRIES and (not tried or tried[-1][0]):
            tried.append((self.overlap(key := draw()), key))
        least, key = min(tried, key=lambda entry: entry[0])
        for side in SIDES if idle_arms else ():
            if least and (overlap := self.overlap(tucked := arms.tucked_in(key.copy(), side))) < least:
                least, key = overlap, tucked
        self.held = self._rods(key)
        return key

    def fits(self, place: Place) -> bool:
        """Whether their body has room there."""
        trial = place.trial_pose(self.body)
        return trial is None or self.overlap(trial) < GRAVITY.max()

    def can_pass(self, place: Place) -> bool:
        """Whether they get in and out without going through an armrest, a rail or a table."""
        if place.entry is None or place.trial_pose(self.body) is None:
            return place.entry is not None
        if place not in self._passable:
            rehearsal = Script(0.0)
            rehearsal.move(Key(self.body, place.entry), 0.1, STEPPING)
            place.enter(rehearsal, self.body, self.rng)
            self._passable[place] = self.moves_freely(rehearsal, 0.1)
        return self._passable[place]

    def standing(self, frame: Placement) -> Key:
        """Ready to set off, with their gear."""
        return self.gear.hold(Key(self.body, frame))

    def discs_at(self, frame: Placement) -> list[Disc]:
        outline = (0.0, self.body.radius), *self.gear.discs
        return [disc_at(frame, ahead, radius + _PERSONAL_SPACE) for ahead, radius in outline]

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
