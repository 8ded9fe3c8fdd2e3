"""Poses on a seat, in a frame on the floor under its middle."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from theodore_gen.arrays import Point2, Point3
from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import ELBOW_OUT, Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.postures import arms
from theodore_gen.randomness import Rng, chance, pick, pick_weighted
from theodore_gen.scene.anchors import Placement, Seat


@dataclass(frozen=True)
class Seating:
    seat: Seat
    frame: Placement
    desk: Point2 | None = None
    """How far ahead the desk's edge is, and how high."""
    keys: Point3 | None = None
    solid: bool = False
    """No foot fits under it."""
    footrest: float = 0.0
    """The height of what the feet stand on."""


def sitting(body: Physique, seating: Seating, lean: float | None = None, slide: float = 0.0) -> Key:
    """Leaning forward by `lean`, or else against the backrest; `slide` metres ahead of where one sits upright."""
    seat = seating.seat
    rearmost = body.back - seat.depth / 2 - (0.01 if seat.back_height else 0.04)
    y = max(rearmost + slide, seat.depth / 2 + 0.08 * body.scale - body.thigh)
    if seating.desk:
        if lean is not None:
            y = max(y, min(seating.desk[0] - 0.6 * body.arm, seat.depth / 2 - 0.14 * body.scale))
        y = max(min(y, seating.desk[0] - body.belly - 0.03), rearmost)
    key = Key(body, seating.frame).support().idle(sway=0.0)
    if lean is None and seat.back_height > 0.2:
        back = min(math.atan(math.tan(seat.recline) + (y - rearmost) / (0.85 * body.trunk)), 0.62)
        key.pelvis(0, y, seat.position[2] + body.seated_hip, pitch=-back - 0.1).trunk(0.22 + 0.25 * back)
    else:
        key.pelvis(0, y, seat.position[2] + body.seated_hip, pitch=0.8 * (lean or 0.0) - 0.08)
        key.trunk(min(0.22 + 0.5 * (lean or 0.0), 0.75 - body.style.stoop))
    for side in SIDES:
        _put_foot(key, seating, side)
    return arms.on_thighs(key.gaze(0.1))


def _dangling(key: Key, seating: Seating) -> float:
    """How high above their rest the heels are when the thighs slope as far as the seat's edge lets them."""
    body, (_, y, z) = key.body, key.hips
    slope = min(0.45 * body.seated_hip / max(seating.seat.depth / 2 - y, 0.01), 0.45)
    return max(z - slope * body.thigh - 0.98 * body.shank - body.ankle_height - seating.footrest, 0.0)


def _put_foot(key: Key, seating: Seating, side: int, ahead: float = 0.0, apart: float = 1.3) -> None:
    """`ahead` of the knee, and `apart` times as far from the midline as the hip."""
    body, height = key.body, _dangling(key, seating)
    y = key.hips[1] + 0.96 * body.thigh + ahead * body.scale
    if seating.solid:
        y = max(y, seating.seat.depth / 2 + 0.1)
    if seating.footrest:
        y, apart = seating.seat.depth / 2 + 0.1, 0.1 / body.hip_x
    x, on_tiptoe = side * apart * body.hip_x, height / (0.11 * body.scale)
    if on_tiptoe < 0.65:
        key.foot(side, x, y, seating.footrest, pitch=-on_tiptoe, knee=0.1 * apart)
    else:
        key.foot(side, x, y, seating.footrest + height, pitch=-0.15, knee=0.1 * apart, loose=1)


def legs_apart(key: Key, seating: Seating, rng: Rng) -> None:
    apart = rng.uniform(0.8, 1.1 if key.body.skirted else 2.1)
    for side in SIDES:
        _put_foot(key, seating, side, rng.uniform(-0.14, 0.1), apart)


def legs_crossed(key: Key, seating: Seating, rng: Rng) -> None:
    body, top, (_, y, z) = key.body, pick(rng, SIDES), key.hips
    _put_foot(key, seating, -top, apart=0.2)
    ankle_z = z + 0.3 * body.thigh - 0.82 * body.shank
    key.foot(top, -top * 0.17 * body.scale, y + 1.3 * body.thigh, ankle_z - body.ankle_height, 0, -0.35, -0.3, 1)


def ankle_on_knee(key: Key, seating: Seating, rng: Rng) -> None:
    body, top, (_, y, z) = key.body, pick(rng, SIDES), key.hips
    _put_foot(key, seating, -top, apart=1.0)
    ankle_z = z + 0.11 * body.scale
    key.foot(top, -top * 1.2 * body.hip_x, y + 0.85 * body.thigh, ankle_z - body.ankle_height, 0, -0.3, 1.25, 1)


def legs_stretched(key: Key, seating: Seating, rng: Rng) -> None:
    body, (_, y, z) = key.body, key.hips
    reach = math.sqrt(max((0.97 * body.leg) ** 2 - (z - body.ankle_height) ** 2, 0.0))
    apart = rng.uniform(0.6, 1.6)
    for side in SIDES:
        key.foot(side, side * apart * body.hip_x, y + reach + 0.02 * side, pitch=0.5, knee=0.15)


def on_armrests(key: Key, seating: Seating) -> Key:
    seat = seating.seat
    if not seat.arm_height or seat.width > 4 * key.body.shoulder_x:
        return arms.on_thighs(key, 0.75)
    top = seat.position[2] + seat.arm_height
    for side in SIDES:
        point = (
            side * (seat.width / 2 + 0.03),
            min(key.hips[1] + 0.45 * key.body.arm, seat.depth / 2 - 0.08),
            top + 0.02,
        )
        key.hand_at(side, point, (0.7, -0.7, -1.0), level=0.9).rest_arm(side, top)
    return key


def on_desk(key: Key, seating: Seating, side: int, out: float, inwards: float) -> Key:
    """A hand on the desk, `out` from the midline and `inwards` from the edge."""
    assert seating.desk
    edge, top = seating.desk
    return key.hand_at(side, (side * out, edge + inwards, top + 0.015), (0.8, -0.5, -0.8), level=1).rest_arm(side, top)


def at_desk(body: Physique, seating: Seating, lean: float, inwards: float = 0.15) -> Key:
    """Leaning at least so far that the hands reach `inwards` from the desk's edge."""
    assert seating.desk
    key = sitting(body, seating, lean).lean_to((0.0, seating.desk[0] + inwards, seating.desk[1]), 0.9)
    for side in SIDES:
        on_desk(key, seating, side, 0.13 * body.scale, inwards)
    return key.gaze(0.3)


def upright(body: Physique, seating: Seating, rng: Rng) -> Key:
    return pick(rng, (arms.on_thighs, arms.in_lap))(sitting(body, seating, rng.uniform(0.0, 0.12)))


def leaning_back(body: Physique, seating: Seating, rng: Rng) -> Key:
    key = sitting(body, seating, slide=rng.uniform(0.0, 0.05))
    return (
        on_armrests(key, seating) if chance(rng, 0.5) else pick(rng, (arms.in_lap, arms.folded, arms.hand_at_chin))(key)
    )


def slouched(body: Physique, seating: Seating, rng: Rng) -> Key:
    return pick(rng, (arms.in_lap, arms.folded, arms.on_thighs))(sitting(body, seating, slide=rng.uniform(0.08, 0.16)))


def hands_behind_head(body: Physique, seating: Seating, rng: Rng) -> Key:
    return arms.behind_head(sitting(body, seating, slide=rng.uniform(0.04, 0.12)).trunk(0.05).gaze()).idle(0.1, 0.0)


def elbows_on_knees(body: Physique, seating: Seating, rng: Rng) -> Key:
    key = sitting(body, seating, rng.uniform(0.5, 0.7), slide=0.06).gaze(rng.uniform(0.1, 0.7))
    _, y, z = key.hips
    for side in SIDES:
        key.hand_at(side, (side * 0.035, y + 1.2 * body.thigh, z + 0.08), (0.6, -0.2, -1.0), 0.3).rest_arm(
            side, z + 0.04
        )
    return key


def hands_on_desk(body: Physique, seating: Seating, rng: Rng) -> Key:
    key = at_desk(body, seating, rng.uniform(0.05, 0.35))
    for side in SIDES:
        on_desk(key, seating, side, rng.uniform(0.03, 0.24) * body.scale, rng.uniform(0.07, 0.17))
    return key


def far_over_desk(body: Physique, seating: Seating, rng: Rng) -> Key:
    """On crossed forearms."""
    key = _over_edge(body, seating, 0.02, rng.uniform(0.45, 0.8)).gaze(rng.uniform(0.3, 1.0))
    for side in SIDES:
        on_desk(key, seating, side, -0.04, 0.14 + 0.035 * side)
    return key


def head_on_arms(body: Physique, seating: Seating, rng: Rng) -> Key:
    key = _over_edge(body, seating, 0.1, 1.0).head(0.45, rng.uniform(-0.9, 0.9)).idle(0.03, 0.0)
    for side in SIDES:
        on_desk(key, seating, side, -0.04, 0.2 + 0.035 * side)
    return key


def chin_in_hand(body: Physique, seating: Seating, rng: Rng) -> Key:
    assert seating.desk
    side = pick(rng, SIDES)
    key = on_desk(_over_edge(body, seating, -0.05, 0.5), seating, -side, 0.0, 0.1).gaze(0.2, tilt=0.18 * side)
    key.hand_by_head(side, (0.045, 0.075, -0.105), (0.2, 0.6, -1.0), -0.5)
    return key.rest_arm(side, seating.desk[1]).idle(0.08, 0.0)


def _over_edge(body: Physique, seating: Seating, inwards: float, most: float) -> Key:
    """Leaning until the shoulders are `inwards` of the desk's edge, but by no more than `most`, nor into the desk."""
    assert seating.desk
    edge, top = seating.desk
    key = at_desk(body, seating, 0.1)
    for step in range(3, int(10 * most) + 1):
        _, y, z = key.shoulders
        if y > edge + inwards or z < top + 0.22 * body.scale:
            break
        key = at_desk(body, seating, step / 10)
    return key


Posture = Callable[[Physique, Seating, Rng], Key]
_ANYWHERE: dict[Posture, float] = {upright: 1.5, leaning_back: 3.0, slouched: 1.2, hands_behind_head: 0.35}
_AT_A_DESK: dict[Posture, float] = {
    **_ANYWHERE,
    hands_on_desk: 4.0,
    far_over_desk: 2.5,
    chin_in_hand: 2.5,
    head_on_arms: 0.4,
}
_FREE_LEGS = {legs_stretched: 2.0, legs_crossed: 3.0, ankle_on_knee: 1.0}
_WITHOUT_DESK: dict[Posture, float] = {**_ANYWHERE, elbows_on_knees: 1.3}


def any_posture(body: Physique, seating: Seating, rng: Rng, legroom: bool) -> Key:
    """With `legroom`, the legs may be crossed or stretched out."""
    posture = pick_weighted(rng, _AT_A_DESK if seating.desk else _WITHOUT_DESK)
    key = posture(body, seating, rng)
    if legroom and posture in _ANYWHERE and not seating.footrest and _dangling(key, seating) < 0.04:
        (legs_stretched if seating.desk or body.skirted else pick_weighted(rng, _FREE_LEGS))(key, seating, rng)
    else:
        legs_apart(key, seating, rng)
    return key


def typing_on_lap(body: Physique, seating: Seating, rng: Rng, legroom: bool) -> Key:
    key = sitting(body, seating, slide=rng.uniform(0.0, 0.12))
    stretches = legroom and not seating.footrest and _dangling(key, seating) < 0.04
    (legs_stretched if stretches else legs_apart)(key, seating, rng)
    _, y, z = key.hips
    for side in SIDES:
        keys = side * 0.08, y + body.belly + 0.21, z + 0.55 * body.half_width + 0.03
        key.hand_at(side, keys, ELBOW_OUT, level=1)
    return key.gaze(rng.uniform(0.5, 0.85)).idle(0.08, 0.0)


def half_risen(body: Physique, seating: Seating, entry: Point2) -> Key:
    """On the way between standing at `entry`, before or beside the seat, and sitting."""
    seat, key = seating.seat, sitting(body, seating, 0.0)
    x, y = entry
    low = min(
        seat.position[2] + body.seated_hip + 0.13, max(0.93 * body.hip_height, seat.position[2] + body.seated_hip)
    )
    if x:
        side = 1 if x > 0 else -1
        key.pelvis(0.45 * x, key.hips[1] + 0.06, low + 0.4 * seat.arm_height, pitch=0.3, roll=-0.15 * side)
        key.foot(side, x + side * body.hip_x * body.style.stance, y - 0.02)
        key.foot(-side, 0.2 * x, seat.depth / 2 + 0.04)
    else:
        key.pelvis(0, max(y - 0.3 * body.leg, key.hips[1]), low, pitch=0.65)
        for side in SIDES:
            key.foot(side, side * body.hip_x * body.style.stance, y - 0.02)
    for side in SIDES:
        hand = key.hips[0] + side * 1.5 * body.hip_x, key.hips[1] + 0.6 * body.thigh, key.hips[2] - 0.02
        key.hand_at(side, hand, ELBOW_OUT)
    return key.gaze(0.45)
