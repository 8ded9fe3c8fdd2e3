"""What people do at shelves, counters and walls."""

from theodore_gen.people.actor import Actor
from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import ELBOW_DOWN, Key
from theodore_gen.people.posing.track import STEPPING
from theodore_gen.people.postures import arms, standing
from theodore_gen.randomness import chance, pick
from theodore_gen.scene.anchors import Station


def _station(actor: Actor) -> Station:
    assert actor.place.station
    return actor.place.station


def reach(actor: Actor, seconds: float) -> None:
    """Reaches for something on a shelf, and then looks on."""
    body, rng, frame, station = actor.body, actor.rng, actor.place.frame, _station(actor)
    hand, shoulders = body.style.hand, body.hip_height + body.trunk

    def draw() -> Key:
        height = min(max(rng.uniform(*station.heights), 0.75 * body.hip_height), shoulders + 0.6 * body.arm)
        target = hand * rng.uniform(0.0, 0.25), station.distance - rng.uniform(0.03, 0.1), height
        # The hips go back as the trunk bends, which keeps the head out of the shelf.
        low = max(1 - height / (body.hip_height + 0.1), 0.0)
        key = Key(body, frame).pelvis(0, -0.45 * low, body.hip_height - 0.5 * low * body.leg).trunk(twist=0.2 * hand)
        key.lean_to(target, 0.95).gaze(1.1 * (shoulders - height)).idle(0.05)
        return key.hand_at(hand, target, ELBOW_DOWN, 0.6).fidget(hand, tap=0.01)

    actor.script.move(actor.fitting(draw), 1.1, STEPPING)
    actor.script.hold(0.4 * (seconds - 2.1))
    browsing = (arms.phone_in_view, arms.hand_at_chin, arms.on_hips, arms.hanging)
    actor.script.move(actor.fitting(lambda: pick(rng, browsing)(standing.at_ease(body, frame, rng))), 1.0, STEPPING)
    actor.script.hold(0.6 * (seconds - 2.1))


def _at_counter(actor: Actor, inwards: float, apart: float, stretch: float) -> Key:
    body, station = actor.body, _station(actor)
    top, key = station.heights[0], standing.at_ease(body, actor.place.frame, actor.rng)
    if top > body.hip_height + 0.8 * body.trunk:
        return key.gaze(-0.3)
    # A rim or a lid may stand above the level that the furniture names.
    probes = (key.frame.point(0.0, station.distance + ahead)[:2] for ahead in (0.02, inwards + 0.03))
    top = max(top, *(actor.venue.solids.height_at(probe, top + 0.16) for probe in probes))
    point = 0.0, station.distance + inwards, top + 0.015
    key.pelvis(0.0, max(station.distance - body.belly - 0.16, 0.0) / 2, body.hip_height).lean_to(point, stretch)
    for side in SIDES:
        key.hand_at(side, (side * apart * body.scale, *point[1:]), level=1).rest_arm(side, top)
    return key.idle(0.2, 0.005)


def work(actor: Actor, seconds: float) -> None:
    rng = actor.rng
    for _ in range(2):
        key = actor.fitting(lambda: _at_counter(actor, rng.uniform(0.05, 0.16), rng.uniform(0.07, 0.18), 0.9).gaze(0.8))
        actor.script.move(key.fidget(actor.body.style.hand, 0.012, 0.03), 1.0, STEPPING)
        actor.script.hold(seconds / 2 - 1.0)


def lean(actor: Actor, seconds: float) -> None:
    posture = _against_wall if "wall" in actor.place.kinds else _over_top
    actor.script.move(actor.fitting(lambda: posture(actor), idle_arms=True), 1.2, STEPPING)
    actor.script.hold(seconds - 1.2)


def _against_wall(actor: Actor) -> Key:
    body, rng = actor.body, actor.rng
    back, side = body.back + 0.03 - _station(actor).distance, pick(rng, SIDES)
    key = Key(body, actor.place.frame).pelvis(0, back, body.hip_height, pitch=-0.03).idle(0.5, 0.0)
    if chance(rng, 0.5):
        key.foot(side, -0.6 * side * body.hip_x, 0.16 * body.scale, pitch=-0.3)
    return pick(rng, (arms.folded, arms.in_pockets, arms.clasped))(key)


def _over_top(actor: Actor) -> Key:
    """On the forearms, on both hands, or on one while the other points."""
    rng = actor.rng
    if chance(rng, 0.35):
        return _at_counter(actor, rng.uniform(0.12, 0.2), 0.03, 0.62).gaze(0.4)
    key = _at_counter(actor, rng.uniform(0.04, 0.12), rng.uniform(0.18, 0.28), 0.92).gaze(rng.uniform(0.3, 0.9))
    if chance(rng, 0.35):
        station, hand = _station(actor), actor.body.style.hand
        point = hand * rng.uniform(-0.1, 0.2), station.distance + 0.3, station.heights[0] + rng.uniform(0.1, 0.3)
        key.hand_at(hand, point, ELBOW_DOWN).fidget(hand, wave=0.03)
    return key
