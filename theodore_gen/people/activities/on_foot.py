"""Standing about."""

from theodore_gen.people.actor import Actor
from theodore_gen.people.posing.track import STEPPING
from theodore_gen.people.postures import standing


def pause(actor: Actor, seconds: float) -> None:
    """Between two walks."""
    gear = actor.gear
    actor.script.cue(gear.activity if gear.prop else "stand", "sitting" if gear.ridden else "standing")
    actor.script.move(actor.standing(actor.place.frame), max(seconds, 0.4))


def stand(actor: Actor, seconds: float) -> None:
    posture = standing.at_ease if actor.gear.prop else standing.waiting
    key = actor.fitting(lambda: actor.gear.hold(posture(actor.body, actor.place.frame, actor.rng)))
    actor.script.move(key, 1.0, STEPPING)
    actor.script.hold(seconds - 1.0)
