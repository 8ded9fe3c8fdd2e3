"""Standing about."""

from theodore_gen.people.actor import Actor
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.track import STEPPING
from theodore_gen.people.postures import arms, standing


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


def stretch(actor: Actor, seconds: float) -> None:
    def draw() -> Key:
        key = Key(actor.body, actor.place.frame).trunk(-0.2, actor.rng.uniform(-0.25, 0.25))
        return arms.behind_head(key).gaze(-0.3)

    actor.script.move(actor.fitting(draw), 1.2, STEPPING)
    actor.script.hold(seconds - 1.2)
