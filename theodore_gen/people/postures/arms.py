"""What arms do, whether the person stands or sits. Each function changes a key and returns it."""

import math

from theodore_gen.people.posing.channels import LEFT, RIGHT, SIDES
from theodore_gen.people.posing.key import ELBOW_BACK, ELBOW_DOWN, ELBOW_OUT, PALM_DOWN, PALM_UP, Key
from theodore_gen.randomness import Rng


def _before_trunk(key: Key, gap: float) -> float:
    """Arm's lengths from the shoulders to a point `gap` metres before the belly."""
    return (key.body.belly + gap * key.body.scale) / key.body.arm


def _at_midline(key: Key, x: float = 0.0) -> float:
    """Arm's lengths outwards from a shoulder to a point x metres short of the midline."""
    return (x - key.body.shoulder_x) / key.body.arm


def hanging(key: Key) -> Key:
    return key


def folded(key: Key) -> Key:
    for side, gap, down in ((LEFT, 0.02, 0.33), (RIGHT, 0.045, 0.44)):
        key.hand_by_chest(side, (_at_midline(key, -0.1), _before_trunk(key, gap), -down), (0.6, 1.0, -0.8), 0.3)
    return key


def clasped(key: Key) -> Key:
    for side in SIDES:
        key.hand_by_chest(side, (_at_midline(key, 0.03), _before_trunk(key, 0.04), -0.76), ELBOW_OUT, 0.4)
    return key


def tucked_in(key: Key, side: int) -> Key:
    """One hand on the belly, with the elbow at the side."""
    return key.hand_by_chest(side, (_at_midline(key, 0.04), _before_trunk(key, 0.03), -0.55), (0.15, 0.3, -1.0), 0.3)


def behind_back(key: Key) -> Key:
    for side in SIDES:
        behind = -(key.body.back + 0.03) / key.body.arm
        key.hand_by_chest(side, (_at_midline(key, 0.04), behind, -0.8), (1.0, -0.6, 0.0), 1.8)
    return key


def on_hips(key: Key) -> Key:
    for side in SIDES:
        key.hand_by_chest(side, (_at_midline(key, key.body.half_width), 0.07, -0.64), (1.0, -0.5, 0.0), 0.9)
    return key


def in_pockets(key: Key) -> Key:
    for side in SIDES:
        key.hand_by_chest(side, (_at_midline(key, key.body.half_width - 0.035), 0.1, -0.87), (0.7, -1.0, 0.0), 0.5)
    return key


def behind_head(key: Key) -> Key:
    for side in SIDES:
        key.hand_by_head(side, (0.04, -0.115, 0.0), (1.0, 0.35, 0.5))
    return key


def hand_at_chin(key: Key) -> Key:
    return folded(key).hand_by_head(key.body.style.hand, (0.02, 0.1, -0.11), (0.1, 0.5, -1.0), -0.6)


def hand_in_hair(key: Key) -> Key:
    return key.hand_by_head(key.body.style.hand, (0.09, -0.03, 0.06), (1.0, 0.6, -0.2))


def phone_at_ear(key: Key) -> Key:
    hand = key.body.style.hand
    return key.hand_by_head(hand, (0.105, 0.035, -0.035), (0.4, 0.7, -1.0)).head(0.1, tilt=0.12 * hand)


def phone_in_view(key: Key) -> Key:
    hand, ahead = key.body.style.hand, _before_trunk(key, 0.19)
    key.hand_by_chest(hand, (_at_midline(key, 0.03), ahead, -0.26), ELBOW_DOWN, PALM_UP)
    return key.gaze(0.7).idle(glance=0.05)


def texting(key: Key) -> Key:
    other = -key.body.style.hand
    phone_in_view(key).hand_by_chest(other, (_at_midline(key, 0.06), _before_trunk(key, 0.15), -0.27), ELBOW_DOWN)
    return key.fidget(other, tap=0.008)


def gesturing(key: Key, side: int, rng: Rng) -> Key:
    reach = rng.uniform(-0.12, 0.2), _before_trunk(key, rng.uniform(0.15, 0.26)), rng.uniform(-0.42, -0.15)
    return key.hand_by_chest(side, reach, ELBOW_DOWN, rng.uniform(PALM_UP, 0.3)).fidget(side, wave=0.05)


def pointing(key: Key, side: int, rng: Rng) -> Key:
    """With a straight arm, anywhere from ahead to sideways."""
    bearing, rise = rng.uniform(0.0, 1.4), rng.uniform(-0.5, 0.4)
    level = 0.95 * math.cos(rise)
    reach = level * math.sin(bearing), level * math.cos(bearing), 0.95 * math.sin(rise)
    return key.hand_by_chest(side, reach, ELBOW_DOWN, rng.uniform(0.0, PALM_DOWN))


def hand_raised(key: Key) -> Key:
    return key.hand_by_chest(key.body.style.hand, (0.15, 0.3, 0.78), (0.7, 0.7, -1.0), 1.0)


def on_thighs(key: Key, along: float = 0.6) -> Key:
    """For someone who sits, with the hands a share of the way to the knees."""
    body, (x, y, z) = key.body, key.hips
    for side in SIDES:
        point = x + side * 1.3 * body.hip_x, y + along * body.thigh, z + 0.42 * body.half_width - 0.03 * along
        key.hand_at(side, point, (0.7, -1.0, -0.4), PALM_DOWN, level=0.7)
    return key


def in_lap(key: Key) -> Key:
    body, (x, y, z) = key.body, key.hips
    for side in SIDES:
        point = x + side * 0.035, y + body.belly + 0.07 * body.scale, z + 0.55 * body.half_width + 0.01 * side
        key.hand_at(side, point, ELBOW_OUT, 0.7)
    return key


def flung_out(key: Key, ahead: float, up: float) -> Key:
    """For balance, or to break a fall."""
    for side in SIDES:
        lead = 0.12 * side * key.body.style.hand
        key.hand_by_chest(side, (0.35, ahead + lead, up + lead), ELBOW_BACK if up < -0.3 else ELBOW_OUT, PALM_DOWN)
    return key
