"""Poses on the feet, over the frame's origin."""

from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import ELBOW_OUT, Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.postures import arms
from theodore_gen.randomness import Rng, chance, pick, pick_weighted
from theodore_gen.scene.anchors import Placement

_ARMS = {
    arms.hanging: 3.0,
    arms.folded: 2.0,
    arms.in_pockets: 1.5,
    arms.clasped: 1.5,
    arms.on_hips: 1.0,
    arms.behind_back: 0.8,
    arms.hand_at_chin: 0.5,
    arms.hand_in_hair: 0.2,
}


def at_ease(body: Physique, frame: Placement, rng: Rng) -> Key:
    """With the weight on one leg."""
    side, shift = pick(rng, SIDES), rng.uniform(0.0, 0.04) * body.scale
    key = Key(body, frame).pelvis(side * shift, 0.0, body.hip_height, roll=-side * shift)
    key.foot(-side, -side * (body.hip_x + 1.5 * shift), 2 * shift, yaw=5 * side * shift)
    key.trunk(side=1.2 * side * shift, twist=rng.uniform(-0.15, 0.15))
    return key.head(rng.uniform(-0.05, 0.3), rng.uniform(-0.3, 0.3)).idle(glance=0.5)


def waiting(body: Physique, frame: Placement, rng: Rng) -> Key:
    key = at_ease(body, frame, rng)
    return arms.pointing(key, pick(rng, SIDES), rng) if chance(rng, 0.12) else pick_weighted(rng, _ARMS)(key)


def bent_over(body: Physique, frame: Placement, depth: float) -> Key:
    """From the hips; at a `depth` of 1, a hand reaches the floor."""
    key = Key(body, frame).pelvis(
        0, -0.2 * depth * body.leg, body.hip_height - 0.17 * depth * body.leg, pitch=1.3 * depth
    )
    key.trunk(0.65 * depth - body.style.stoop * depth).gaze(0.5 + 0.7 * depth).idle(0.15, 0.0)
    return hands_on_knees(key)


def hands_on_knees(key: Key) -> Key:
    body = key.body
    for side in SIDES:
        knee = side * 1.3 * body.hip_x, 0.13 * body.scale, body.ankle_height + 1.1 * body.shank
        key.hand_at(side, knee, ELBOW_OUT)
    return key


def squatting(body: Physique, frame: Placement) -> Key:
    """On the balls of the feet."""
    key = Key(body, frame).pelvis(0, -0.1 * body.leg, body.ankle_height + 0.37 * body.leg, pitch=0.35)
    key.trunk(0.45 - body.style.stoop).gaze(0.55).idle(0.25, 0.0)
    for side in SIDES:
        key.foot(side, side * body.hip_x * body.style.stance, -0.02, pitch=-0.5, knee=0.3)
        key.hand_at(side, (side * 0.08, 0.5 * body.leg, 0.55 * body.leg), ELBOW_OUT, 0.8)
    return key


def on_one_knee(body: Physique, frame: Placement) -> Key:
    side = body.style.hand
    key = squatting(body, frame).pelvis(0, -0.15 * body.leg, 0.06 + 0.88 * body.thigh, pitch=0.35)
    key.foot(side, side * body.hip_x, -0.55 * body.leg, pitch=-1.1).foot(
        -side, -side * 1.3 * body.hip_x, 0.15 * body.leg
    )
    return key.hand_at(-side, (-side * body.hip_x, 0.3 * body.leg, body.shank + body.ankle_height + 0.05), ELBOW_OUT)
