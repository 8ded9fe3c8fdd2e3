"""Poses on a level surface, with the pelvis over the frame's origin."""

import math
from dataclasses import dataclass

from theodore_gen.arrays import Point3
from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import ELBOW_BACK, ELBOW_OUT, Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.postures import arms
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.scene.anchors import Placement

_QUARTER = math.pi / 2


@dataclass(frozen=True)
class Ground:
    frame: Placement
    level: float = 0.0
    heading: int = -1
    """The head lies behind the origin (-1), as when one lies back, or ahead of it (+1), as after a trip."""
    half_width: float = 0.42
    legroom: float = 1.2
    """From the origin to the foot end."""
    pillow: float = 0.0
    """Radians by which the head is propped up."""


def lying(body: Physique, ground: Ground, quarters: int, rng: Rng) -> Key:
    """Rolled by -2 to 2 quarter turns from how one lands: on the back, or on the front if the head lies ahead."""
    key = Key(body, ground.frame).support(ground=ground.level).idle(0.08, 0.0)
    pitch, spin = ground.heading * _QUARTER, quarters * _QUARTER
    if quarters % 2:
        rise = math.asin(max(body.shoulder_x + 0.055 - 0.9 * body.half_width, 0.0) / body.trunk)
        key.pelvis(z=ground.level + 0.9 * body.half_width, pitch=pitch - ground.heading * rise, spin=spin)
        return _on_side(key, ground, ground.heading * quarters, rng)
    if (quarters == 0) == (ground.heading < 0):
        return _on_back(key.pelvis(z=ground.level + 0.85 * body.back, pitch=pitch, spin=spin), ground, rng)
    return _on_front(key.pelvis(z=ground.level + 0.8 * body.belly, pitch=pitch, spin=spin), ground, rng)


def _laid(key: Key, ground: Ground, point: Point3, height: float) -> Point3:
    """A point by the pelvis, put down `height` above the surface and kept on it."""
    x, y, _ = key.by_pelvis(*point)
    limit = ground.half_width - 0.06
    return min(max(x, -limit), limit), min(y, ground.legroom - 0.12), ground.level + height * key.body.scale


def _lay_foot(key: Key, ground: Ground, side: int, point: Point3, height: float, pitch: float, knee: float) -> None:
    x, y, z = _laid(key, ground, point, height)
    key.foot(side, x, y, z - key.body.ankle_height, pitch=pitch, knee=knee, loose=1)


def _on_back(key: Key, ground: Ground, rng: Rng) -> Key:
    body = key.body
    key.trunk(0.3 * ground.pillow - body.style.stoop).head(ground.pillow, rng.uniform(-0.7, 0.7))
    for side in SIDES:
        out = side * body.hip_x * rng.uniform(0.9, 2.2)
        if ground.heading < 0 and chance(rng, 0.25):
            key.foot(side, out, min(rng.uniform(0.55, 0.8) * body.leg, ground.legroom - 0.25), ground.level, knee=0.1)
        else:
            _lay_foot(key, ground, side, (out, 0.0, -0.99 * body.leg), 0.07, -0.45, rng.uniform(0.1, 0.5))
        choice = rng.random()
        if choice < 0.4:
            belly = key.by_pelvis(side * 0.05, body.belly + 0.015, (0.3 + 0.1 * side) * body.trunk)
            key.hand_at(side, belly, (1.0, -0.6, -0.3), level=0.8)
        elif choice < 0.55 and ground.half_width > 0.4:
            key.hand_at(side, _laid(key, ground, (side * 0.2, 0.0, body.trunk + 0.5 * body.arm), 0.04), ELBOW_OUT)
        else:
            beside = side * (body.half_width + rng.uniform(0.05, 0.25)), 0.0, body.trunk - 0.9 * body.arm
            key.hand_at(side, _laid(key, ground, beside, 0.025), ELBOW_OUT, level=1)
    return key


def _on_side(key: Key, ground: Ground, lower: int, rng: Rng) -> Key:
    """On the side `lower`."""
    body, curl = key.body, rng.uniform(0.2, 1.0) * min(ground.half_width / 0.45, 1.0)
    key.trunk(0.35 * curl - body.style.stoop).head(0.2 * curl, tilt=lower * (0.5 - ground.pillow))
    for side in SIDES:
        on_top = side != lower
        ankle = 0.0, (0.1 * on_top + 0.12 * curl - 0.1) * body.leg, -(0.97 - 0.2 * curl - 0.05 * on_top) * body.leg
        _lay_foot(key, ground, side, ankle, 0.13 if on_top else 0.05, -0.4, -0.15 * on_top)
        hand = 0.0, rng.uniform(0.45, 0.6) * body.arm, body.trunk * (rng.uniform(0.3, 0.9) if on_top else 1.2)
        elbow = (0.4, 0.0, -1.0) if on_top else (0.0, 0.6, -1.0)
        key.hand_at(side, _laid(key, ground, hand, 0.03), elbow, 0.0, level=on_top)
    return key


def _on_front(key: Key, ground: Ground, rng: Rng) -> Key:
    body, facing = key.body, pick(rng, SIDES)
    key.trunk(-0.05 - body.style.stoop).head(-0.1 - 0.5 * ground.pillow, -1.2 * facing)
    for side in SIDES:
        drawn = rng.uniform(0.0, 0.18) * (side == facing)
        ankle = side * body.hip_x * rng.uniform(1.0, 2.2), 0.0, -(0.99 - drawn) * body.leg
        _lay_foot(key, ground, side, ankle, 0.09, -1.0, 0.5 + 4 * drawn)
        if side == facing or chance(rng, 0.5):
            hand = side * rng.uniform(0.22, 0.35), 0.0, body.trunk + rng.uniform(0.3, 0.6) * body.arm
            key.hand_at(side, _laid(key, ground, hand, 0.02), (1.0, -0.2, -0.6), level=1)
        else:
            hand = side * (body.half_width + 0.1), 0.0, body.trunk - 0.92 * body.arm
            key.hand_at(side, _laid(key, ground, hand, 0.03), ELBOW_OUT, 1.5)
    return key


def propped_up(body: Physique, ground: Ground, bent: float = 0.3) -> Key:
    """Sitting with the legs ahead and the hands behind. `bent` runs from straight legs at 0 to drawn up at 1."""
    level = ground.level
    key = Key(body, ground.frame).support(ground=level).pelvis(z=level + body.seated_hip + 0.01, pitch=-0.55)
    for side in SIDES:
        ahead = min((0.97 - 0.45 * bent) * body.leg, ground.legroom - 0.22)
        key.foot(side, side * 1.4 * body.hip_x, ahead, level, pitch=0.9 * (1 - bent) ** 2, knee=0.15)
        key.hand_at(side, (side * (body.shoulder_x + 0.06), -0.4 * body.arm, level + 0.015), ELBOW_BACK)
    return key.trunk(0.45 - body.style.stoop).gaze(0.15).idle(sway=0.0)


def hugging_knees(body: Physique, ground: Ground) -> Key:
    key = propped_up(body, ground, 1.0).pelvis(z=ground.level + body.seated_hip + 0.01, pitch=-0.25)
    for side in SIDES:
        key.hand_at(side, (side * 0.06, 0.47 * body.leg, ground.level + 0.4 * body.leg), (1.0, 0.0, -0.2), 0.2)
    return key.trunk(0.7 - body.style.stoop).gaze(0.3)


def cross_legged(body: Physique, ground: Ground) -> Key:
    level = ground.level
    key = propped_up(body, ground).pelvis(z=level + body.seated_hip + 0.01, pitch=-0.1).trunk(0.5 - body.style.stoop)
    for side in SIDES:
        ahead = (0.33 + 0.06 * side) * body.leg
        key.foot(side, -side * 0.1 * body.scale, ahead, level + 0.05 - body.ankle_height, 0, -0.7, 1.15, 1)
    return arms.in_lap(key).gaze(0.35)


def on_all_fours(body: Physique, ground: Ground, lowered: float = 0.0) -> Key:
    """With the knees a thigh's length behind the origin. `lowered` runs to 1, where the chest nears the floor."""
    angle = 0.1 + 0.8 * lowered
    y, z = body.thigh * (math.sin(angle) - 1), 0.06 * body.scale + body.thigh * math.cos(angle)
    key = Key(body, ground.frame).support().pelvis(0, y, z, pitch=1.3 + 0.1 * lowered).trunk(0.15 - body.style.stoop)
    for side in SIDES:
        key.foot(
            side, side * 1.3 * body.hip_x, -0.98 * body.leg, 0.09 * body.scale - body.ankle_height, 0, -0.9, 0.1, 1
        )
        hand = side * (body.shoulder_x + 0.06), y + body.trunk + 0.08, 0.015
        key.hand_at(side, hand, (0.7, -0.3, -1.0), level=1)
    return key.gaze(1.0).idle(0.0, 0.0)
