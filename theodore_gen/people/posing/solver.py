"""From a row of channels to the skeleton's joints and rotations.

The spine follows its angles. Each limb is two bones that reach for a target: the middle joint lies on a circle about
the line from root to target, at the point nearest to a hint that is not below the limb's support. Idle motion is a
smooth function of time, added here so that a held pose needs only one key.
"""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.vectors import (
    Vector,
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    length,
    normalise,
    row,
    scale,
    set_row,
    subtract,
)
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.axes import (
    WORLD,
    Axes,
    across,
    aligned,
    apply,
    load,
    mixed,
    pitched,
    rolled,
    store,
    towards,
    yawed,
)
from theodore_gen.people.posing.rig import Rig
from theodore_gen.people.skeleton import JOINT, PARENTS

_HIP, _KNEE, _ANKLE, _BALL, _COLLAR, _SHOULDER, _ELBOW, _WRIST = (
    JOINT[f"left_{name}"] for name in ("hip", "knee", "ankle", "ball", "collar", "shoulder", "elbow", "wrist")
)
_CHEST, _HEAD = JOINT["chest"], JOINT["head"]
_SPINE = (JOINT["waist"], JOINT["ribs"], _CHEST, JOINT["neck"], _HEAD)
_SHARES = (0.35, 0.35, 0.3, 0.5, 0.5)
_UP = WORLD[2]
# The least distance from a limb's root to its end, as a share of its length: knees and elbows fold to about 150°.
_FOLDED = 0.26


@helper
def _wander(time: float, strand: float) -> float:
    """From -1 to 1, with about one swing in six units of time."""
    return 0.6 * math.sin(time + 2.4 * strand) + 0.4 * math.sin(time * (1.7 + 0.13 * strand) + 5.1 * strand)


@helper
def _bone(rest: Floats, joint: int) -> Vector:
    return subtract(row(rest, joint, 0), row(rest, PARENTS[joint], 0))


@helper
def _attach(rest: Floats, rotations: Floats, joints: Floats, joint: int) -> Vector:
    parent = PARENTS[joint]
    position = add(row(joints, parent, 0), apply(load(rotations, parent), _bone(rest, joint)))
    set_row(joints, joint, 0, position)
    return position


@helper
def _point(pose: Floats, first: int) -> Vector:
    return pose[first], pose[first + 1], pose[first + 2]


@helper
def _reach(
    root: Vector, target: Vector, upper: float, lower: float, hint: Vector, outwards: Vector, lowest: float
) -> tuple[Vector, Vector, Vector]:
    """The directions of a limb's two bones, and of the hinge between them."""
    offset = subtract(target, root)
    axis = normalise(offset)
    distance = clamp(length(offset), _FOLDED * (upper + lower), 0.9995 * (upper + lower))
    along = (distance * distance + upper * upper - lower * lower) / (2 * distance)
    radius = math.sqrt(max(upper * upper - along * along, 1e-8))
    pole, top = across(hint, axis), across(_UP, axis)
    needed = min((lowest - root[2] - along * axis[2]) / (radius * top[2] + 1e-6), 1.0)
    if dot(pole, top) < needed:
        # A joint that would hang straight down gives way outwards, or it would flip from side to side.
        level = cross(axis, top)
        swing = math.copysign(math.sqrt(1 - needed * needed), dot(level, add_scaled(pole, outwards, 0.6)))
        pole = add_scaled(scale(top, needed), level, swing)
    middle = add_scaled(scale(axis, along), pole, radius)
    return normalise(middle), normalise(subtract(scale(axis, distance), middle)), cross(axis, pole)


@helper
def _aim(
    rest: Floats, rotations: Floats, joint: int, child: int, rest_hinge: Vector, bone: Vector, hinge: Vector
) -> None:
    rest_bone = normalise(_bone(rest, child))
    store(rotations, joint, aligned(rest_bone, across(rest_hinge, rest_bone), bone, hinge))


@helper
def _ankle_target(pose: Floats, rig: Rig, side: int) -> Vector:
    """A foot rocks about its heel or its ball, so that what touches the floor stays put."""
    first = ch.LEGS + side * ch.LEG_SIZE
    pitch = pose[first + ch.FOOT_PITCH] * (1 - pose[first + ch.LOOSE])
    ball = _bone(rig.joints, _BALL + side)
    pivot = (0.0, -rig.heel, 0.0) if pitch > 0 else (0.0, math.hypot(ball[0], ball[1]), rig.joints[_BALL + side, 2])
    flat = yawed(WORLD, pose[first + ch.FOOT_YAW])
    ankle = apply(pitched(flat, -pitch), subtract((0.0, 0.0, rig.joints[_ANKLE + side, 2]), pivot))
    return add(add(_point(pose, first + ch.FOOT), apply(flat, pivot)), ankle)


@helper
def _pose_spine(pose: Floats, rig: Rig, time: float, frame: Axes, rotations: Floats, joints: Floats) -> None:
    rest, sway, glance = rig.joints, pose[ch.SWAY], pose[ch.GLANCE]
    pelvis = yawed(rolled(pitched(yawed(frame, pose[ch.YAW]), pose[ch.PITCH]), pose[ch.ROLL]), pose[ch.SPIN])
    drift = (sway * _wander(0.7 * time, 1.0), 0.5 * sway * _wander(0.6 * time, 2.0), 0.0)
    hips = add((pose[ch.FRAME], pose[ch.FRAME + 1], 0.0), apply(frame, add(_point(pose, ch.PELVIS), drift)))
    between_hips = scale(add(_bone(rest, _HIP), _bone(rest, _HIP + 1)), 0.5)
    store(rotations, 0, pelvis)
    set_row(joints, 0, 0, subtract(hips, apply(pelvis, between_hips)))
    # Glances dwell at their ends, and take the shoulders along a little.
    look = glance * math.tanh(2.5 * _wander(0.7 * time, 3.0) ** 3 + 0.4 * _wander(0.5 * time, 4.0))
    trunk = (pose[ch.BEND] + 0.012 * math.sin(1.6 * time), pose[ch.SIDE] - 2 * drift[0], pose[ch.TWIST] + 0.15 * look)
    head = (pose[ch.NOD] + 0.25 * glance * _wander(0.9 * time, 5.0), pose[ch.TILT], pose[ch.TURN] + look)
    axes, rise = pelvis, 0.0
    for index in range(5):
        bend, side, twist = scale(trunk if index < 3 else head, _SHARES[index])
        axes = rolled(pitched(yawed(axes, twist), bend), side)
        store(rotations, _SPINE[index], axes)
        # The spine lies nearer to the back than to the chest.
        depth = rig.scale * (0.06 + 0.08 * max(-axes[1][2], 0.0) * (index < 3))
        rise = max(rise, pose[ch.GROUND] + depth - _attach(rest, rotations, joints, _SPINE[index])[2])
    for side in range(2):
        collar = _attach(rest, rotations, joints, _COLLAR + side)
        shoulder = add(collar, apply(load(rotations, _CHEST), _bone(rest, _SHOULDER + side)))
        rise = max(rise, pose[ch.GROUND] + 0.05 * rig.scale - shoulder[2])
    sink = 0.0
    for side in range(2):
        to_hip = subtract(_attach(rest, rotations, joints, _HIP + side), _ankle_target(pose, rig, side))
        leg = 0.997 * (length(_bone(rest, _KNEE + side)) + length(_bone(rest, _ANKLE + side)))
        sink = max(sink, to_hip[2] - math.sqrt(max(leg * leg - to_hip[0] ** 2 - to_hip[1] ** 2, 0.3 * leg * leg)))
    for joint in range(len(joints)):
        joints[joint, 2] += rise - pose[ch.UPRIGHT] * sink


@helper
def _pose_leg(pose: Floats, rig: Rig, side: int, lift: float, rotations: Floats, joints: Floats) -> None:
    rest, first = rig.joints, ch.LEGS + side * ch.LEG_SIZE
    hip, knee, ankle, ball = _HIP + side, _KNEE + side, _ANKLE + side, _BALL + side
    loose, pitch, flat = pose[first + ch.LOOSE], pose[first + ch.FOOT_PITCH], yawed(WORLD, pose[first + ch.FOOT_YAW])
    root, target = row(joints, hip, 0), add_scaled(_ankle_target(pose, rig, side), _UP, lift)
    axis = normalise(subtract(target, root))
    right = across(mixed(load(rotations, 0)[0], flat[0], 0.5 * (1 - loose)), axis)
    hint = towards(cross(right, axis), right, (2 * side - 1) * pose[first + ch.KNEE])
    lengths = length(_bone(rest, knee)), length(_bone(rest, ankle))
    thigh, shin, hinge = _reach(root, target, lengths[0], lengths[1], hint, hint, pose[ch.GROUND] + 0.055 * rig.scale)
    _aim(rest, rotations, hip, knee, WORLD[0], thigh, hinge)
    _aim(rest, rotations, knee, ankle, WORLD[0], shin, hinge)
    _attach(rest, rotations, joints, knee)
    _attach(rest, rotations, joints, ankle)
    up = mixed(_UP, scale(shin, -1.0), loose)
    ahead = across(mixed(flat[1], cross(hinge, shin), loose), up)
    rest_ahead = across(_bone(rest, ball), _UP)
    for joint, angle in ((ankle, pitch), (ball, max(pitch, loose * pitch))):
        foot = pitched((cross(ahead, up), ahead, up), -angle)
        store(rotations, joint, aligned(rest_ahead, _UP, foot[1], foot[2]))
    _attach(rest, rotations, joints, ball)


@helper
def _hand_target(
    pose: Floats, rig: Rig, side: int, time: float, frame: Axes, rotations: Floats, joints: Floats, shoulder: Vector
) -> Vector:
    first, head = ch.ARMS + side * ch.ARM_SIZE, load(rotations, _HEAD)
    ears = add(row(joints, _HEAD, 0), apply(head, row(rig.ears, 0, 0)))
    wave, tap, strand = pose[first + ch.WAVE], pose[first + ch.TAP], 6.0 + side
    target = apply(
        frame,
        (
            wave * _wander(2.6 * time, strand) + tap * _wander(7 * time, strand),
            wave * _wander(2.2 * time, strand + 2) + 0.6 * tap * _wander(9 * time, strand + 2),
            wave * _wander(3.1 * time, strand + 4),
        ),
    )
    for channel, origin, axes in (
        (first + ch.IN_FRAME, (pose[ch.FRAME], pose[ch.FRAME + 1], 0.0), frame),
        (first + ch.BY_CHEST, shoulder, load(rotations, _CHEST)),
        (first + ch.BY_HEAD, ears, head),
    ):
        target = add(add_scaled(target, origin, pose[channel + 3]), apply(axes, _point(pose, channel)))
    return target[0], target[1], max(target[2], max(pose[ch.GROUND], pose[first + ch.REST]) + 0.015)


@helper
def _pose_arm(pose: Floats, rig: Rig, side: int, time: float, frame: Axes, rotations: Floats, joints: Floats) -> None:
    rest, first, sign = rig.joints, ch.ARMS + side * ch.ARM_SIZE, 2.0 * side - 1
    collar, shoulder, elbow, wrist = _COLLAR + side, _SHOULDER + side, _ELBOW + side, _WRIST + side
    chest, palm, level = load(rotations, _CHEST), row(rig.palms, side, 0), pose[first + ch.LEVEL]
    upper, lower = length(_bone(rest, elbow)), length(_bone(rest, wrist))
    root = add(_attach(rest, rotations, joints, collar), apply(chest, _bone(rest, shoulder)))
    target = _hand_target(pose, rig, side, time, frame, rotations, joints, root)
    # The shoulder follows a hand that reaches up or ahead.
    pull = scale(subtract(target, root), 1 / (upper + lower))
    shrug, hunch = clamp(0.3 * dot(pull, chest[2]) + 0.12, -0.04, 0.4), clamp(0.2 * dot(pull, chest[1]), -0.1, 0.25)
    store(rotations, collar, rolled(yawed(chest, sign * hunch), -sign * shrug))
    root = _attach(rest, rotations, joints, shoulder)
    hint, lowest = apply(chest, _point(pose, first + ch.ELBOW)), max(pose[ch.GROUND], pose[first + ch.REST]) + 0.035
    outwards = scale(chest[0], sign)
    # The hand's direction comes from an arm that is straight at the wrist; the arm then reaches for that hand's wrist.
    _, forearm, hinge = _reach(root, target, upper, lower + length(palm), hint, outwards, lowest)
    inwards = scale(hinge, sign)
    fingers = normalise((forearm[0], forearm[1], forearm[2] * (1 - 0.97 * level)))
    facing = towards(inwards, cross(forearm, hinge), -pose[first + ch.PALM])
    facing = across(mixed(facing, scale(_UP, -1.0), level), fingers)
    hand = aligned(row(rig.fingers, side, 0), row(rig.facings, side, 0), fingers, facing)
    arm, forearm, hinge = _reach(root, subtract(target, apply(hand, palm)), upper, lower, hint, outwards, lowest)
    rest_hinge = row(rig.elbow_axes, side, 0)
    _aim(rest, rotations, shoulder, elbow, rest_hinge, arm, hinge)
    # The forearm takes part of the hand's twist, or the wrist would wring.
    _aim(
        rest, rotations, elbow, wrist, rest_hinge, forearm, across(mixed(hinge, apply(hand, rest_hinge), 0.4), forearm)
    )
    store(rotations, wrist, hand)
    _attach(rest, rotations, joints, elbow)
    _attach(rest, rotations, joints, wrist)


@kernel
def solve(pose: Floats, rig: Rig, time: float) -> tuple[Floats, Floats]:
    """The rotations (22, 3, 3) from rest into the world, and the joints (22, 3) in the world."""
    rotations, joints = np.zeros((len(PARENTS), 3, 3)), np.zeros((len(PARENTS), 3))
    frame, own_time = yawed(WORLD, pose[ch.HEADING]), time + rig.phase
    _pose_spine(pose, rig, own_time, frame, rotations, joints)
    for side in range(2):
        # A foot that turns with its shin may dip into the ground, and is then posed again that much higher.
        dip = 0.0
        for _ in range(2):
            _pose_leg(pose, rig, side, dip, rotations, joints)
            toes = min(0.065 * rig.scale * rotations[_BALL + side, 2, 1], 0.0)
            dip = pose[ch.GROUND] + 0.004 - joints[_BALL + side, 2] - toes
            if dip <= 0:
                break
        _pose_arm(pose, rig, side, own_time, frame, rotations, joints)
    return rotations, joints
