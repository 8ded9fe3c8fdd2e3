"""Making the people of a scene and finding each a place to start."""

from collections.abc import Iterator

import numpy as np
import shapely

from theodore_gen.arrays import Point2
from theodore_gen.people.activities.catalogue import ACTIVITIES
from theodore_gen.people.actor import Actor, Venue
from theodore_gen.people.appearance import draw_fashion, draw_traits, make_figure
from theodore_gen.people.clips.clip import clips_for
from theodore_gen.people.config import PeopleConfig
from theodore_gen.people.crowds import AGES_FOR_GEAR, CROWDS, Crowd
from theodore_gen.people.director import free_places
from theodore_gen.people.figure import Occasion
from theodore_gen.people.gear import GEAR, Gear
from theodore_gen.people.places.finders import FINDERS, RESTING, circle, standing_place
from theodore_gen.people.places.place import Place
from theodore_gen.people.posing.physique import measure
from theodore_gen.people.posing.script import AWAY, Script
from theodore_gen.people.posing.stick_figure import StickFigure
from theodore_gen.randomness import Rng, Streams, chance, pick, pick_weighted
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.room import Room

MOST_BY_DEFAULT = 30
_EMPTY_ROOMS = 0.04
_SHORTEST_RANGE = 1.8
"""Metres between places to turn round in, without which nobody brings anything bulky."""
_YOUNGEST_WITH_WHEELS = 14.0
"""Years. Walkers, trolleys and wheelchairs are built for adults."""
_HEAD_START = (2.5, 8.0)
"""Seconds before the scene at which people begin, so that it finds them in the middle of things."""


def crowd_of(room: Room) -> Crowd:
    return CROWDS.get(room.kind, Crowd())


def draw_count(rng: Rng, room: Room, config: PeopleConfig) -> int:
    if config.count is not None:
        return int(rng.integers(config.count[0], config.count[1] + 1))
    if chance(rng, _EMPTY_ROOMS):
        return 0
    crowd, area = crowd_of(room), shapely.Polygon(room.floor).area
    # Rooms are more often quiet than full.
    per_seat, per_area = (low + (high - low) * rng.random() ** 2 for low, high in (crowd.per_seat, crowd.per_area))
    per_seat = rng.uniform(0.8, 1.0) if chance(rng, crowd.full_house) else per_seat
    expected = len(room.sittings) * per_seat + area * per_area
    return min(max(round(expected), 1), MOST_BY_DEFAULT)


class Casting:
    def __init__(self, venue: Venue, config: PeopleConfig, streams: Streams) -> None:
        self._venue, self._config, self._streams, self._crowd = venue, config, streams, crowd_of(venue.room)
        self._class_ages = pick_weighted(streams("people", "ages"), self._crowd.ages)
        self._fashion = draw_fashion(streams("people", "fashion"))
        self._circle: list[Placement] = []
        self._circle_ends = 0.0
        self._mix = self._mix_for_room()
        self.openings: dict[Actor, str] = {}
        """What each actor does first."""

    def _mix_for_room(self) -> dict[str, float]:
        """What the config asks for and the room allows. The room's own taste counts unless it would leave nothing."""
        offered = {"floor", "object", "wall", "company", "mat", "open_floor"}
        offered |= {"table"} if self._venue.desks else set()
        offered |= {kind for place in self._venue.furniture for kind in place.kinds}
        offered |= {{"reach": "shelf", "work": "counter", "look": "sight"}[at.use] for at in self._venue.room.stations}
        asked = {
            name: weight
            for name, weight in self._config.activities.items()
            if weight > 0
            and offered.intersection(ACTIVITIES[name].places)
            and ((use := ACTIVITIES[name].clips) is None or clips_for(self._venue.library, use))
            and (name not in AGES_FOR_GEAR or self._config.ages[1] >= _YOUNGEST_WITH_WHEELS)
        }
        liked = {name: weight * like for name, weight in asked.items() if (like := self._crowd.likes.get(name, 1.0))}
        return liked or asked or {"stand": 1.0}

    def _ages(self, rng: Rng, opening: str) -> Point2:
        low, high = self._config.ages
        low = max(low, _YOUNGEST_WITH_WHEELS) if opening in AGES_FOR_GEAR else low
        in_class = self._crowd.one_age and chance(rng, 0.93)
        group = AGES_FOR_GEAR.get(opening) or (self._class_ages if in_class else pick_weighted(rng, self._crowd.ages))
        return (max(low, group[0]), min(high, group[1])) if group[0] <= high and low <= group[1] else (low, high)

    def actor(self, opening: str | None = None, supple: bool = False) -> Actor:
        """A new person, dressed and equipped for their first activity, who is not yet anywhere."""
        venue, number = self._venue, len(self._venue.actors)
        rng = self._streams("person", number)
        opening = opening or ("talk" if self._circle else pick_weighted(rng, self._mix))
        first = ACTIVITIES[opening]
        rests = supple or opening == "ride_wheelchair" or set(first.places) <= set(RESTING)
        rests = rests or (
            not first.gear and chance(rng, 0.7 if first.clips or set(first.places) & set(RESTING) else 0.4)
        )
        traits = draw_traits(rng, self._ages(rng, opening))
        athletic = supple or first.athletic or (traits.age < 75 and chance(rng, 0.5))
        in_bed = opening == "lie" and any(room in venue.room.kind for room in ("bed", "care"))
        occasion = Occasion("bed" if in_bed else self._crowd.setting, rests, athletic, self._fashion)
        looks = self._streams("person", number, "looks")
        figure = make_figure(looks, traits, occasion, venue.finishes, venue.library)
        kinds = tuple(kind for kind in FINDERS if rests or kind not in (*RESTING, "wall"))
        sticks, script = StickFigure(figure, rng.uniform(0.0, 1000.0)), Script(-rng.uniform(*_HEAD_START))
        actor = Actor(number, venue, rng, figure, measure(figure, rng), sticks, script, {}, kinds)
        if first.gear:
            actor.gear = GEAR[opening](rng, venue.finishes, actor.body, opening)
            turning_spots = venue.floor.spots(actor.gear.turning_space, actor.gear.clearance)
            if not len(turning_spots) or np.hypot(*np.ptp(turning_spots, axis=0)) < _SHORTEST_RANGE:
                actor.gear = Gear()
        self._choose_mix(actor, athletic)
        self.openings[actor] = opening if actor.gear.prop or not first.gear else pick_weighted(rng, actor.mix)
        return actor

    def _choose_mix(self, actor: Actor, athletic: bool) -> None:
        gear = actor.gear
        actor.mix = {
            name: weight
            for name, weight in self._mix.items()
            if not (entry := ACTIVITIES[name]).gear
            and (athletic or not entry.athletic)
            and not (gear.prop and (entry.hands or gear.rolls or name == "walk"))
            and set(entry.places) & set(actor.kinds_of_place)
        }
        if gear.prop:
            actor.mix[gear.activity] = 1.0 + 2 * sum(actor.mix.values())
            actor.kinds_of_place = tuple(kind for kind in actor.kinds_of_place if kind not in RESTING)
        actor.mix = actor.mix or {"stand": 1.0}

    def add_inside(self, still_to_come: int) -> bool:
        """Adds a person to the room, unless it is full."""
        actor = self.actor()
        for name, place in self._starts(actor, still_to_come):
            actor.start_at(place)
            actor.stays = place.posture != "standing" and chance(actor.rng, self._crowd.staying)
            self.openings[actor] = name
            self._venue.actors.append(actor)
            return True
        return False

    def _starts(self, actor: Actor, still_to_come: int) -> Iterator[tuple[str, Place]]:
        """Activities with free places, from the most wanted down to any seat or patch of floor."""
        opening = self.openings[actor]
        if opening == "talk" and (place := self._place_in_circle(actor, still_to_come)):
            yield opening, place
        others = dict(actor.mix)
        name = opening
        while True:
            yield from ((name, place) for place in free_places(actor, name))
            others.pop(name, None)
            if not others:
                break
            name = pick_weighted(actor.rng, others)
        actor.gear = Gear()
        self._choose_mix(actor, athletic=False)
        for name, kind in (("stand", "any_floor"), ("sit", "seat")):
            yield from ((name, place) for place in FINDERS[kind](actor) if actor.is_free(place) and actor.fits(place))

    def _place_in_circle(self, actor: Actor, still_to_come: int) -> Place | None:
        rng = actor.rng
        if not self._circle and still_to_come and chance(rng, 1.1 - self._crowd.staying):
            for frames in circle(actor, min(pick(rng, (2, 2, 3, 3, 4, 5)), still_to_come + 1)):
                if all(actor.is_free(standing_place(actor, frame)) for frame in frames):
                    self._circle, self._circle_ends = frames, rng.uniform(6.0, 40.0)
                    break
        if not self._circle:
            return None
        place = standing_place(actor, self._circle.pop(), "company")
        actor.talks_until = self._circle_ends
        return place if actor.is_free(place) else None

    def add_outside(self) -> None:
        """Adds a person who comes in by a door after the scene has begun."""
        actor = self.actor(
            pick_weighted(self._streams("people", "visitor"), {"walk": 3.0, "carry": self._mix.get("carry", 0)})
        )
        outside, self.openings[actor] = pick(actor.rng, self._venue.exits), AWAY
        actor.start_at(outside)
        actor.script.cue(AWAY, "standing")
        actor.script.move(actor.standing(outside.frame), 0.1)
        actor.script.hold(actor.rng.uniform(0.0, 0.6 * min(self._venue.seconds, 60.0)) - actor.script.clock)
        self._venue.actors.append(actor)
