"""From the MakeHuman files to a light body with shape targets, on our skeleton and with relaxed hands."""

import itertools
import zipfile
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.people.body.decimation import decimate
from theodore_gen.people.body.makehuman_files import MakeHumanFiles
from theodore_gen.people.body.model import BODY_TRIANGLES, body_detail
from theodore_gen.people.body.wheel import body_wheel
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS

ANCESTRIES = ("african", "asian", "caucasian")
SEXES = ("female", "male")
AGES = ("baby", "child", "young", "old")
MUSCLES = ("minmuscle", "averagemuscle", "maxmuscle")
WEIGHTS = ("minweight", "averageweight", "maxweight")
DETAILS = {
    "belly": "stomach/stomach-pregnant-incr",
    "waist": "torso/measure-waist-circ-incr",
    "hips": "torso/measure-hips-circ-incr",
    "shoulders": "torso/measure-shoulder-dist-incr",
    "long_trunk": "torso/measure-napetowaist-dist-incr",
    "long_neck": "neck/measure-neck-height-incr",
    "proportions": "macrodetails/proportions/male-young-averagemuscle-averageweight-idealproportions",
}

_TARGETS = (
    *(f"macrodetails/{kind}-{sex}-{age}" for sex, age, kind in itertools.product(SEXES, AGES, ANCESTRIES)),
    *("macrodetails/universal-" + "-".join(build) for build in itertools.product(SEXES, AGES, MUSCLES, WEIGHTS)),
    *DETAILS.values(),
)
_SIDES = {"left": "l", "right": "r"}
_LIMB_BONES = {
    "thigh": "hip", "calf": "knee", "foot": "ankle", "ball": "ball",
    "clavicle": "collar", "upperarm": "shoulder", "lowerarm": "elbow", "hand": "wrist",
}  # fmt: skip
_BONE_JOINTS = {
    "pelvis": "pelvis", "spine_01": "waist", "spine_02": "ribs", "spine_03": "chest", "neck_01": "neck", "head": "head",
    **{f"{bone}_{s}": f"{side}_{joint}" for bone, joint in _LIMB_BONES.items() for side, s in _SIDES.items()},
}  # fmt: skip
_FINGER_CURLS = {"index": 0.14, "middle": 0.2, "ring": 0.24, "pinky": 0.28}
_LEG_CLOSING = 0.075
_SHOULDER_DROP = 0.1


class _Turn(NamedTuple):
    bone: str
    rotation: Floats
    """(3,): the axis times the angle."""


class _Rested:
    """The files, with their mesh turned into our rest pose."""

    def __init__(self, wheel: zipfile.ZipFile) -> None:
        self.files = files = MakeHumanFiles(wheel, ["joint-l-eye", "joint-r-eye"])
        self.bone_weights = files.weights()
        adults = [files.target(f"macrodetails/{kind}-{sex}-young") for kind in ANCESTRIES for sex in SEXES]
        average = files.base + np.mean(adults, axis=0)
        self._turns = _rest_pose(files, average)
        self.average = _pose(files, self.bone_weights, self._turns, average[None], np.arange(len(average)))[0]
        self.weights = _merged_weights(files, self.bone_weights)

    def targets(self, kept: Ints) -> Floats:
        """(t, k, 3): the base shape of these points, and then their offsets under each of `_TARGETS`."""
        needed = np.unique([*kept, *self.files.point.values()])
        shapes = np.array([self.files.base[needed], *(self.files.target(name)[needed] for name in _TARGETS)])
        turned = _pose(self.files, self.bone_weights, self._turns, shapes, needed)
        return np.ascontiguousarray(turned[:, np.searchsorted(needed, kept)], np.float32)


def bake_makehuman() -> dict[str, Array]:
    """A shape's points are its vertices, then the 22 joints, then the landmarks."""
    with zipfile.ZipFile(body_wheel()) as wheel:
        rested = _Rested(wheel)
        files, weights = rested.files, rested.weights
        detail = body_detail(weights) * ~files.in_cavity()
        triangles = decimate(rested.average, files.body_triangles(), detail, BODY_TRIANGLES)
        vertices, triangles = np.unique(triangles, return_inverse=True)
        joint_points = {joint: files.point[bone] for bone, joint in _BONE_JOINTS.items()}
        landmarks = _landmarks(files, rested.average, weights, rested.bone_weights)
        kept = [*vertices, *(joint_points[name] for name in JOINT), *(landmarks[name] for name in LANDMARK_JOINTS)]
        return {
            "triangles": triangles.reshape(-1, 3).astype(np.int32),
            "weights": weights[vertices].astype(np.float32),
            "source_vertices": vertices.astype(np.int32),
            "targets": rested.targets(np.array(kept)),
        }


def bake_base_mesh() -> dict[str, Array]:
    """All vertices of the base mesh, which MakeHuman's clothes refer to by number."""
    with zipfile.ZipFile(body_wheel()) as wheel:
        rested = _Rested(wheel)
        vertices = np.arange(rested.files.vertex_count)
        return {"targets": rested.targets(vertices), "weights": rested.weights[vertices].astype(np.float32)}


def _lineage(files: MakeHumanFiles, bone: str) -> list[str]:
    """The bone, its parent, and so on up."""
    return [bone, *_lineage(files, files.parents[bone])] if bone in files.parents else []


def _merged_weights(files: MakeHumanFiles, bone_weights: dict[str, Floats]) -> Floats:
    """(points, 22): the fingers' weights go to the wrist."""
    weights = np.zeros((len(files.base), len(JOINT)))
    for bone, values in bone_weights.items():
        carrier = next(ancestor for ancestor in _lineage(files, bone) if ancestor in _BONE_JOINTS)
        weights[:, JOINT[_BONE_JOINTS[carrier]]] += values
    return weights


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)


def _palm_normal(files: MakeHumanFiles, points: Floats, s: str) -> Floats:
    wrist, index, pinky = (points[files.point[f"{bone}_{s}"]] for bone in ("hand", "index_01", "pinky_01"))
    normal = _unit(np.cross(index - wrist, pinky - wrist))
    return normal if normal[0] * wrist[0] < 0 else -normal


def _rest_pose(files: MakeHumanFiles, points: Floats) -> list[_Turn]:
    """Fingers curled and together, shoulders dropped and legs nearly closed; children come before their parents."""

    def direction(start: str, end: str) -> Floats:
        return _unit(points[files.point[end]] - points[files.point[start]])

    turns = []
    for s, inwards in (("l", -1), ("r", 1)):
        palm = _palm_normal(files, points, s)
        middle = direction(f"middle_01_{s}", f"middle_02_{s}")
        for finger, curl in _FINGER_CURLS.items():
            along = direction(f"{finger}_01_{s}", f"{finger}_02_{s}")
            turns += [_Turn(f"{finger}_0{part}_{s}", curl * _unit(np.cross(along, palm))) for part in (3, 2, 1)]
            turns.append(_Turn(f"{finger}_01_{s}", 0.9 * np.cross(along, middle)))
        turns.append(_Turn(f"thumb_01_{s}", 0.4 * np.cross(direction(f"thumb_01_{s}", f"thumb_03_{s}"), middle)))
        # The arms are modelled half raised; lowering them from there alone would leave a shrug.
        sloping = np.array((0, inwards * _SHOULDER_DROP, 0))
        turns += [_Turn(f"upperarm_{s}", -0.3 * sloping), _Turn(f"clavicle_{s}", sloping)]
        closing = np.array((0, inwards * _LEG_CLOSING, 0))
        turns += [_Turn(f"foot_{s}", -closing), _Turn(f"thigh_{s}", closing)]
    return turns


def _pose(
    files: MakeHumanFiles, bone_weights: dict[str, Floats], turns: list[_Turn], shapes: Floats, points: Ints
) -> Floats:
    """Shapes (k, len(points), 3), turned. This is linear in the shape, so it holds for targets' offsets too."""
    shapes = shapes.copy()
    for bone, rotation in turns:
        follows = np.sum([values[points] for name, values in bone_weights.items() if bone in _lineage(files, name)], 0)
        moved = np.flatnonzero(follows)
        arms = shapes[:, moved] - shapes[:, np.searchsorted(points, files.point[bone]), None]
        angle = np.linalg.norm(rotation)
        sideways = np.cross(rotation / (angle + 1e-30), arms)
        inwards = np.cross(rotation / (angle + 1e-30), sideways)
        shapes[:, moved] += follows[moved, None] * (np.sin(angle) * sideways + (1 - np.cos(angle)) * inwards)
    return shapes


def _landmarks(
    files: MakeHumanFiles, points: Floats, weights: Floats, bone_weights: dict[str, Floats]
) -> dict[str, int]:
    skin = files.group("body")

    def furthest(share: Floats, direction: Floats | tuple[float, float, float]) -> int:
        among = skin[share[skin] > 0.5]
        return int(among[(points[among] @ direction).argmax()])

    def joint(bone: str) -> Floats:
        return points[files.point[bone]]

    head = weights[:, JOINT["head"]]
    found = {"crown": furthest(head, (0, 0, 1)), "nose": furthest(head, (0, 1, 0))}
    for (side, s), outwards in zip(_SIDES.items(), (-1, 1), strict=True):
        eyeball = files.group(f"helper-{s}-eye")
        below_eyes = points[:, 2] < joint(f"joint-{s}-eye")[2]
        palm = (joint(f"hand_{s}") + joint(f"middle_01_{s}")) / 2 + 0.02 * _palm_normal(files, points, s)
        found |= {
            f"{side}_eye": int(eyeball[points[eyeball, 1].argmax()]),
            f"{side}_ear": furthest(head * below_eyes, (outwards, 0.25, 0)),
            f"{side}_heel": furthest(weights[:, JOINT[f"{side}_ankle"]], (0, -1, -0.3)),
            f"{side}_toe": furthest(weights[:, JOINT[f"{side}_ball"]], (0.3 * outwards, 1, 0)),
            f"{side}_palm": int(skin[np.linalg.norm(points[skin] - palm, axis=1).argmin()]),
        }
        for name, finger in (("thumb", "thumb"), ("fingertip", "middle")):
            last = f"{finger}_03_{s}"
            found[f"{side}_{name}"] = furthest(bone_weights[last], joint(last) - joint(f"{finger}_02_{s}"))
    return found
