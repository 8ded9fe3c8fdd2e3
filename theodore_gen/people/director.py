"""What a person does next: another bout where they are, or a walk to somewhere else."""

import functools
import itertools
import pkgutil
from collections.abc import Callable, Iterator

from theodore_gen.people.activities.catalogue import ACTIVITIES
from theodore_gen.people.actor import Actor
from theodore_gen.people.places.finders import FINDERS
from theodore_gen.people.places.place import Mat, Outside, Place
from theodore_gen.people.travel import travel
from theodore_gen.randomness import chance, pick, pick_weighted


@functools.cache
def _bout(name: str) -> Callable[[Actor, float], None]:
    bout: Callable[[Actor, float], None] = pkgutil.resolve_name(
        f"theodore_gen.people.activities.{ACTIVITIES[name].bout}"
    )
    return bout


def perform(actor: Actor, name: str) -> None:
    """One bout of an activity, where the actor is."""
    actor.script.cue(name, actor.place.posture)
    _bout(name)(actor, actor.rng.uniform(*ACTIVITIES[name].seconds))


def free_places(actor: Actor, name: str) -> Iterator[Place]:
    """Where an activity could be done."""
    kinds = ACTIVITIES[name].places
    for index in actor.rng.permutation(len(kinds)):
        if kinds[index] in actor.kinds_of_place:
            yield from (place for place in FINDERS[kinds[index]](actor) if actor.is_free(place) and actor.fits(place))


def go(actor: Actor, place: Place) -> bool:
    """Travels to a place and gets in."""
    if place is actor.place or not actor.can_pass(place) or not travel(actor, place):
        return False
    if isinstance(place, Mat):
        place.quarters = None
    place.enter(actor.script, actor.body, actor.rng)
    return True


def go_and_perform(actor: Actor, name: str) -> bool:
    reachable = (place for place in free_places(actor, name) if place.entry)
    if not any(go(actor, place) for place in itertools.islice(reachable, 3)):
        return False
    if "company" in actor.place.kinds:
        for talker in (actor, *actor.neighbours()):
            talker.talks_until = actor.script.clock + 8.0
    perform(actor, name)
    return True


def advance(actor: Actor, doors: float) -> None:
    """Writes the next few seconds of the actor's script. `doors` is the chance that a walk leads out of the room."""
    rng, place, script = actor.rng, actor.place, actor.script
    suitable = {name: weight for name, weight in actor.mix.items() if set(ACTIVITIES[name].places) & set(place.kinds)}
    if script.clock < actor.talks_until and "talk" in actor.mix and actor.can_be_addressed:
        return perform(actor, "talk")
    # Walking and pushing go on from one object to the next.
    restless = "object" in place.kinds or not suitable or not chance(rng, place.appeal)
    if restless and not actor.stays and actor.can_pass(place):
        may_leave = script.clock > 0 and actor.venue.exits and not actor.gear.rolls and not isinstance(place, Outside)
        if may_leave and chance(rng, doors) and go(actor, pick(rng, actor.venue.exits)):
            return script.hold(rng.uniform(2.0, 10.0))
        if any(go_and_perform(actor, pick_weighted(rng, actor.mix)) for _ in range(2)):
            return None
    if isinstance(place, Outside):
        return script.hold(1.5)
    return perform(actor, pick_weighted(rng, suitable) if suitable else place.pastime)
