"""What people do at desks and tables."""

from theodore_gen.people.activities.seated import chair_of, sit
from theodore_gen.people.actor import Actor
from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import ELBOW_DOWN, Key
from theodore_gen.people.postures import seated
from theodore_gen.people.props import BESIDE_PALM, Prop, grip_of
from theodore_gen.randomness import chance
from theodore_gen.rooms.clutter.catalogue import build_clutter
from theodore_gen.scene.anchors import Placement


def type_on_keys(actor: Actor, seconds: float) -> None:
    seating, rng, hand = chair_of(actor).seating, actor.rng, actor.body.style.hand
    assert seating.desk and seating.keys
    (x, y, z), (edge, top) = seating.keys, seating.desk

    def draw() -> Key:
        hunched = chance(rng, 0.3)
        key = seated.at_desk(actor.body, seating, rng.uniform(-0.1, 0.3) + 0.25 * hunched, y - 0.08 - edge)
        seated.legs_apart(key, seating, rng)
        for side in SIDES:
            key.hand_at(side, (x + 0.085 * side, y - 0.08, z + 0.025), (0.6, -0.5, -1.0), level=1)
            key.rest_arm(side, top).fidget(side, tap=0.015)
        if chance(rng, 0.3):
            seated.on_desk(key, seating, hand, 0.27 * actor.body.scale, min(y - 0.08 - edge, 0.15))
        return key.fidget(hand, tap=0.01).gaze(rng.uniform(0.1, 0.45) + 0.45 * hunched).idle(0.12, 0.0)

    actor.script.move(actor.fitting(draw), 1.1)
    actor.script.hold(seconds - 1.1)


def write(actor: Actor, seconds: float) -> None:
    seating, rng, hand = chair_of(actor).seating, actor.rng, actor.body.style.hand

    def draw() -> Key:
        if chance(rng, 0.45):
            key = seated.far_over_desk(actor.body, seating, rng)
        else:
            key = seated.at_desk(actor.body, seating, rng.uniform(0.1, 0.35))
        seated.legs_apart(key, seating, rng)
        seated.on_desk(key, seating, hand, rng.uniform(0.03, 0.1), rng.uniform(0.1, 0.17)).fidget(hand, tap=0.014)
        seated.on_desk(key, seating, -hand, rng.uniform(0.06, 0.16), rng.uniform(0.08, 0.17))
        return key.gaze(rng.uniform(0.8, 1.15), tilt=-0.15 * hand).idle(0.06, 0.0)

    actor.script.move(actor.fitting(draw), 1.2)
    actor.script.hold(seconds - 1.2)


def _at_mouth(key: Key, top: float, below: float) -> Key:
    hand = key.body.style.hand
    return key.copy().hand_by_head(hand, (0.04, 0.165, -0.05 - below), (0.6, 0.3, -1.0)).rest_arm(hand, top).gaze(0.1)


def eat(actor: Actor, seconds: float) -> None:
    seating, script, hand = chair_of(actor).seating, actor.script, actor.body.style.hand
    assert seating.desk

    def draw() -> Key:
        key = seated.at_desk(actor.body, seating, actor.rng.uniform(0.1, 0.3), actor.rng.uniform(0.07, 0.15))
        return seated.on_desk(key, seating, hand, 0.06, 0.14)

    key = actor.fitting(draw)
    for _ in range(round(seconds / 3.2)):
        script.move(key.fidget(hand, tap=0.015).gaze(0.7).idle(0.15, 0.0), 0.9)
        script.hold(actor.rng.uniform(0.6, 1.6))
        script.move(_at_mouth(key, seating.desk[1], 0.02), 0.8)
        script.hold(0.4)


def drink(actor: Actor, seconds: float) -> None:
    chair, script, hand = chair_of(actor), actor.script, actor.body.style.hand
    seating, name = chair.seating, f"cup at {chair.frame.position}"
    assert seating.desk
    x, y, top = hand * 0.24 * actor.body.scale, seating.desk[0] + 0.08, seating.desk[1]
    if not chair.has_cup:
        chair.has_cup = True
        cup = build_clutter("cup", actor.rng, actor.venue.finishes)
        home = Placement(chair.frame.point(x, y, top + 0.002), chair.frame.yaw)
        actor.props[name] = Prop(cup, "upright", hand, cue=name, home=home)
    if name not in actor.props:
        script.cue("sit", "sitting")
        return sit(actor, seconds)
    palm = x + hand * BESIDE_PALM, y, top + 0.002 + grip_of(actor.props[name].piece).position[2]

    def holding() -> Key:
        key = seated.at_desk(actor.body, seating, 0.1).idle(0.1, 0.0)
        return key.hand_at(hand, palm, ELBOW_DOWN, 0.0).rest_arm(hand, top)

    script.move(holding(), 1.0)
    script.cue("drink", "sitting", name)
    script.move(_at_mouth(holding(), top, 0.04), 1.0)
    script.hold(1.2)
    script.move(holding(), 1.0)
    script.cue("drink", "sitting")
    script.hold(seconds - 4.2)
