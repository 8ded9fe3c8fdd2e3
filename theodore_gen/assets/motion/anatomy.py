"""Finding a human body in any skeleton.

Only the wrists, ankles and head are found by name. Elbows, shoulders, knees and hips are the joints above them, so it
does not matter that `LeftShoulder` is a collar bone in one skeleton and an upper arm in the next.
"""

import itertools
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.motion.take import Take
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.scene.mesh import unit_rows

Role = Literal["left_wrist", "right_wrist", "left_ankle", "right_ankle", "head"]
PELVIS, CHEST, HEAD = range(3)
HIPS, KNEES, ANKLES, BALLS, SHOULDERS, ELBOWS, WRISTS = (slice(first, first + 2) for first in range(3, 17, 2))
"""Into `Performer.points`: left, then right."""

_WORDS = {"wrist": "hand|wrist", "ankle": "foot|ankle"}
_WITHIN_A_BONE = re.compile(r"(?<![a-z])(twist|roll|share)|(arm|leg)0[2-9]|\.0*1$")
_CONTROL = re.compile(r"(?<![a-z])(ik|pole|target|ctrl)(?![a-z])")
_STRAIGHT = 0.3


class Performer(NamedTuple):
    """In leg lengths."""

    points: Floats
    """(n, 17, 3)."""
    axes: Floats
    """(n, 3, 3, 3): for pelvis, chest and head, the columns right, ahead and up."""
    foot_slope: float
    """Radians by which the line from ankle to ball points down in a level foot."""


def performer_of(take: Take, named: Mapping[Role, str]) -> Performer:
    rotations, points = take.in_world(_find_joints(take, named))
    leg = np.median(sum(_lengths(points[1:], *bone) for bone in ((HIPS, KNEES), (KNEES, ANKLES))))
    arm = np.median(sum(_lengths(points[1:], *bone) for bone in ((SHOULDERS, ELBOWS), (ELBOWS, WRISTS))))
    hips_apart = np.linalg.norm(points[:, HIPS.start] - points[:, HIPS.start + 1], axis=1).min()
    if not (leg > 1e-6 and 0.35 < arm / leg < 1.2 and 0.02 < hips_apart / leg < 1):
        raise UnreadableError("its limbs do not have a person's proportions. Check the joints that it is read by")
    points, rotations = points / leg, rotations[:, : HEAD + 1]
    straight = _straightest(points)
    body = _body_axes(points[straight])
    feet = np.einsum("nfa,nab->b", points[straight, BALLS] - points[straight, ANKLES], body)
    if feet[1] < 0:
        # Toes that point backwards show left-handed axes.
        mirror = np.array((-1.0, 1.0, 1.0))
        points, rotations = points * mirror, rotations * np.outer(mirror, mirror)
        body = _body_axes(points[straight])
    left, _, right = np.linalg.svd((rotations[straight].swapaxes(2, 3) @ body[:, None]).mean(axis=0))
    slope = float(np.clip(np.arctan2(-feet[2], abs(feet[1])), 0.0, 0.75))
    # Many files begin with one frame of the rest pose.
    steps = np.linalg.norm(np.diff(points[1:4], axis=0), axis=2).max(axis=1)
    first = 2 if steps[0] > max(0.15, 3 * steps[1]) else 1
    return Performer(points[first:], rotations[first:] @ (left @ right), slope)


def _lengths(points: Floats, upper: slice, lower: slice) -> Floats:
    return np.linalg.norm(points[:, upper] - points[:, lower], axis=2)


def _body_axes(points: Floats) -> Floats:
    up = unit_rows(points[:, SHOULDERS].mean(axis=1) - points[:, ANKLES].mean(axis=1))
    ahead = unit_rows(np.cross(up, points[:, HIPS.start + 1] - points[:, HIPS.start]))
    return np.stack([np.cross(ahead, up), ahead, up], axis=2)


def _straightest(points: Floats) -> list[int]:
    """The frames that show which way each bone's own axes lie: the rest pose, unless it is a tangle."""
    chain = [points[:, part].mean(axis=1) for part in (ANKLES, KNEES, HIPS, SHOULDERS)] + [points[:, HEAD]]
    up, right = unit_rows(chain[3] - chain[0]), unit_rows(points[:, HIPS.start + 1] - points[:, HIPS.start])
    bends = np.linalg.norm(unit_rows(np.diff(chain, axis=0)) - up, axis=2).T @ (0.5, 0.5, 1.0, 0.2)
    bends += np.linalg.norm(unit_rows(points[:, SHOULDERS.start + 1] - points[:, SHOULDERS.start]) - right, axis=1)
    return [0] if bends[0] < _STRAIGHT else (1 + np.argsort(bends[1:])[: len(points) // 8 + 1]).tolist()


def _plain(name: str) -> str:
    """In lower case, without a namespace, and with a space before each capital of camel case."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.rpartition(":")[2][:100]).lower()


def _find(take: Take, role: str, named: Mapping[str, str]) -> int:
    names = [joint.name for joint in take.joints]
    if role in named:
        if named[role] not in names:
            raise UnreadableError(f"it has no joint {named[role]!r}, which its YAML file gives as the {role}")
        return names.index(named[role])
    side, _, part = role.rpartition("_")
    patterns = ["head", "neck"]
    if side:
        which, word = f"({side}|{side[0]})", f"({_WORDS[part]})"
        patterns = [f"(?<![a-z]){which}[^a-z]*{word}|{word}[^a-z]*{which}(?![a-z])"]
    for pattern in patterns:
        for joint, name in enumerate(map(_plain, names)):
            if re.search(pattern, name) and not _CONTROL.search(name) and len(take.lineage(joint)) > 2:
                return joint
    raise UnreadableError(
        f"no joint's name shows it to be the {role.replace('_', ' ')}. "
        f"Name it as `joints: {{{role}: NAME}}` in a YAML file of the same name"
    )


def _limb(take: Take, end: int) -> list[int]:
    """Root, middle and end."""
    line = take.lineage(end)
    above = [
        joint
        for child, joint in itertools.pairwise(line)
        if take.joints[child].offset.any() and not _WITHIN_A_BONE.search(_plain(take.joints[joint].name))
    ]
    if len(above) < 3:
        raise UnreadableError(f"{take.joints[end].name[:60]} does not hang from a limb of two bones")
    return [above[1], above[0], end]


def _ball(take: Take, ankle: int) -> int:
    below, joint = [], ankle
    while children := [index for index, child in enumerate(take.joints) if child.parent == joint]:
        joint = min(children, key=lambda child: "heel" in take.joints[child].name.lower())
        below.append(joint)
    return next((joint for joint in below if take.joints[joint].offset.any()), ankle)


def _find_joints(take: Take, named: Mapping[Role, str]) -> list[int]:
    """In the order of `Performer.points`."""
    names: dict[str, str] = {str(role): name for role, name in named.items()}
    legs, arms = (
        [_limb(take, _find(take, f"{side}_{end}", names)) for side in ("left", "right")] for end in ("ankle", "wrist")
    )
    forks = [set(take.lineage(left[0])) & set(take.lineage(right[0])) for left, right in (legs, arms)]
    if not forks[0] & forks[1]:
        raise UnreadableError("its limbs belong to different skeletons")
    legs = [[*leg, _ball(take, leg[2])] for leg in legs]
    limbs = [joint for pair in (*zip(*legs, strict=True), *zip(*arms, strict=True)) for joint in pair]
    return [max(forks[0]), max(forks[1]), _find(take, "head", names), *limbs]
