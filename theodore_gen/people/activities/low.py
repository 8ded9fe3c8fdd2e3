"""Going down towards the floor on purpose."""

from theodore_gen.people.activities.on_foot import stand
from theodore_gen.people.actor import Actor
from theodore_gen.people.places.place import Mat
from theodore_gen.people.posing.key import ELBOW_BACK, ELBOW_DOWN, Key
from theodore_gen.people.posing.track import STEPPING
from theodore_gen.people.postures import lying, standing
from theodore_gen.randomness import pick


def _has_room(actor: Actor, ahead: float, seconds: float) -> bool:
    """Whether the floor `ahead` is free; if it is not, the actor stands for a while instead."""
    clear = actor.venue.floor.clearance(*actor.place.frame.point(0.0, ahead)[:2]) > 0.1
    if clear and actor.take_space(ahead - 0.1, 0.27, seconds) and actor.take_space(-0.2, 0.22, seconds):
        return True
    actor.script.cue("stand", "standing")
    stand(actor, 2.0)
    return False


def bend(actor: Actor, seconds: float) -> None:
    """Picks something up."""
    body, frame, hand = actor.body, actor.place.frame, actor.body.style.hand
    if _has_room(actor, 0.5 * body.scale, seconds + 0.5):
        key = standing.bent_over(body, frame, 1.0).hand_at(hand, (0.08 * hand, 0.33 * body.scale, 0.05), ELBOW_BACK)
        actor.script.move(Key(body, frame), 0.5, STEPPING)
        actor.script.move(key.fidget(hand, tap=0.02), 1.0)
        actor.script.hold(seconds - 2.0)
        actor.script.move(Key(body, frame), 1.0)


def crouch(actor: Actor, seconds: float) -> None:
    body, script, frame, hand = actor.body, actor.script, actor.place.frame, actor.body.style.hand
    if _has_room(actor, 0.4 * body.scale, seconds + 0.5):
        key = pick(actor.rng, (standing.squatting, standing.squatting, standing.on_one_knee))(body, frame)
        key.hand_at(hand, (0.1 * hand, 0.45 * body.scale, actor.rng.uniform(0.25, 0.5) * body.scale), ELBOW_DOWN)
        script.cue("crouch", "standing")
        script.move(Key(body, frame), 0.5, STEPPING)
        script.cue("crouch", "crouching")
        script.move(key.fidget(hand, wave=0.03), 1.2)
        script.hold(seconds - 2.4)
        script.move(Key(body, frame), 1.2)


def sit_on_floor(actor: Actor, seconds: float) -> None:
    mat = actor.place
    assert isinstance(mat, Mat)
    if mat.quarters is not None:
        actor.script.cue("get_up", "lying")
        mat.sit_up(actor.script, actor.body, actor.rng)
    mat.quarters = None
    actor.script.cue("sit_on_floor", "sitting")
    postures = (
        (lying.propped_up,) if actor.body.skirted else (lying.propped_up, lying.hugging_knees, lying.cross_legged)
    )
    posture = pick(actor.rng, postures)
    actor.script.move(posture(actor.body, mat.ground), 1.5)
    actor.script.hold(seconds - 1.5)
