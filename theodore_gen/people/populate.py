"""The people of a scene, and what moves with them."""

from collections.abc import Iterator

from theodore_gen.errors import TheodoreError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.activities.catalogue import ACTIVITIES
from theodore_gen.people.actor import Actor, Venue
from theodore_gen.people.blanket import Blanket
from theodore_gen.people.casting import MOST_BY_DEFAULT, Casting, draw_count
from theodore_gen.people.clips.clip import clips_for
from theodore_gen.people.config import PeopleConfig
from theodore_gen.people.director import advance, perform
from theodore_gen.people.person import Person
from theodore_gen.people.places.place import Bed
from theodore_gen.people.props import HeldProp
from theodore_gen.people.staging import LOOKALIKES, falls_for, stage
from theodore_gen.randomness import Streams, chance
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.mover import Mover
from theodore_gen.scene.room import Room

_OVERRUN = 0.5
"""Seconds that are planned past the scene's end, for motion blur and flow."""


def populate(
    room: Room, config: PeopleConfig, streams: Streams, seconds: float, library: Library = NO_ASSETS
) -> tuple[Mover, ...]:
    """The people first, then their vehicles, loads and blankets."""
    actors = plan_people(room, config, streams, seconds, library)
    people = [Person(actor.figure, actor.sticks.rig, actor.script, seconds) for actor in actors]
    return (*people, *(thing for actor, person in zip(actors, people, strict=True) for thing in _things(actor, person)))


def plan_people(
    room: Room, config: PeopleConfig, streams: Streams, seconds: float, library: Library = NO_ASSETS
) -> list[Actor]:
    _check_clips(config, library)
    rng = streams("people")
    count = draw_count(rng, room, config)
    if not count:
        return []
    venue = Venue(room, Finishes(streams("people", "finishes"), library), seconds, library)
    casting = Casting(venue, config, streams)
    acts = falls_for(library) if chance(rng, config.falls) else LOOKALIKES if chance(rng, config.lookalikes) else None
    if acts and stage(protagonist := casting.actor("walk", supple=True), acts):
        venue.actors.append(protagonist)
    while len(venue.actors) < count and casting.add_inside(count - len(venue.actors) - 1):
        pass
    if config.count is None and count < MOST_BY_DEFAULT and venue.exits and chance(rng, 3 * config.doors):
        casting.add_outside()
    for actor in venue.actors:
        if not actor.script.begun:
            perform(actor, casting.openings[actor])
    while (
        venue.actors
        and (actor := min(venue.actors, key=lambda actor: actor.script.clock)).script.clock < seconds + _OVERRUN
    ):
        venue.traffic.forget(actor.script.clock)
        advance(actor, config.doors)
    return venue.actors


def _check_clips(config: PeopleConfig, library: Library) -> None:
    uses = [ACTIVITIES[name].clips for name, weight in config.activities.items() if weight]
    if not any(use is None or clips_for(library, use) for use in uses):
        raise TheodoreError(
            "people.activities asks for clips alone, but the assets hold none that suits. "
            "Give BVH or AMASS files with --assets, or add other activities."
        )


def _things(actor: Actor, person: Person) -> Iterator[Mover]:
    yield from (HeldProp(prop, person) for prop in (actor.gear.prop, *actor.props.values()) if prop)
    bed = actor.first_place
    gets_up = any(cue.activity == "get_up" and cue.posture == "lying" for cue in actor.script.cues)
    if isinstance(bed, Bed) and not gets_up and chance(actor.rng, 0.25 if bed.is_sofa else 0.7):
        material = actor.venue.finishes.draw("knit" if bed.is_sofa else "bedding")
        yield Blanket(actor.rng, material, "decoration" if bed.is_sofa else "bed", bed.berth, person)
