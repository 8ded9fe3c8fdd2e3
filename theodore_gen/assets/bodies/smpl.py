"""SMPL models as assets: thinned like the default body, and given its landmarks."""

import re
import zipfile
from collections.abc import Iterator
from typing import Literal

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.assets.asset import Asset
from theodore_gen.assets.bodies.display import dressed_mesh
from theodore_gen.assets.bodies.smpl_file import LIMIT, read_smpl
from theodore_gen.assets.kind import Baked, Kind
from theodore_gen.assets.sidecar import Sidecar
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.body.decimation import border_edges, decimate
from theodore_gen.people.body.model import BODY_TRIANGLES, body_detail
from theodore_gen.people.body.smpl import Smpl
from theodore_gen.people.body.smpl_model import SmplModel, on_our_joints
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS

NAMED_VERTICES = {
    "nose": 332, "left_eye": 2800, "right_eye": 6260, "left_ear": 583, "right_ear": 4071,
    "left_thumb": 2746, "right_thumb": 6191, "left_fingertip": 2445, "right_fingertip": 5905,
}  # fmt: skip
"""The same vertices as `smplx` takes for these keypoints."""
_GENDERS = {"female": "female", "f": "female", "male": "male", "m": "male", "neutral": "neutral"}
_CREDIT = "SMPL (Loper et al., 2015), under the user's licence from the Max Planck Society"


class SmplSidecar(Sidecar):
    gender: Literal["female", "male", "neutral"] | None = None


def gender_in_name(source: Source) -> str | None:
    """From the file's name, or else its folder's: the files themselves do not say."""
    for name in (source.stem.lower(), *source.folders[-1:]):
        if len(named := {_GENDERS[word] for word in re.findall("[a-z]+", name) if word in _GENDERS}) == 1:
            return named.pop()
    return None


def _claims(source: Source) -> bool:
    if source.suffix == ".pkl":
        return True
    with source.open() as file:
        return "v_template.npy" in zipfile.ZipFile(file).namelist()


def _read(source: Source) -> Iterator[Baked]:
    smpl, faces = read_smpl(source.read())
    if not (gender := source.settings.gender or gender_in_name(source)):
        raise UnreadableError("its name does not tell its gender. Put female, male or neutral in the name")
    weights = on_our_joints(smpl.weights)
    landmarks = _landmarks(smpl, weights)
    if len(border_edges(faces)[0]):
        raise UnreadableError("its faces do not form a closed surface, as SMPL's do")
    thinned = decimate(smpl.template, faces, body_detail(weights), BODY_TRIANGLES)
    vertices, triangles = np.unique(thinned, return_inverse=True)
    arrays = smpl.only(np.concatenate([vertices, landmarks]))._asdict()
    arrays |= {"triangles": triangles.reshape(-1, 3).astype(np.int32), "source_vertices": vertices}
    yield Baked(arrays, label=gender, summary=f"SMPL, {len(thinned):,} triangles", credit=_CREDIT)


def _landmarks(smpl: Smpl, weights: Floats) -> Ints:
    points, found = smpl.template, dict(NAMED_VERTICES)

    def furthest(direction: tuple[float, float, float], *joints: str) -> int:
        share = weights[:, [JOINT[joint] for joint in joints]].sum(axis=1)
        return int(np.where(share > 0.5, points @ direction, -np.inf).argmax())

    found["crown"] = furthest((0, 1, 0), "head")
    for side in ("left", "right"):
        foot, wrist = (f"{side}_ankle", f"{side}_ball"), smpl.joint_template[JOINT[f"{side}_wrist"]]
        found[f"{side}_heel"], found[f"{side}_toe"] = furthest((0, -0.3, -1), *foot), furthest((0, 0, 1), *foot)
        # In the zero pose the palms face down.
        palm = wrist + 0.3 * (points[found[f"{side}_fingertip"]] - wrist) - (0, 0.02, 0)
        found[f"{side}_palm"] = int(np.linalg.norm(points - palm, axis=1).argmin())
    nose, left_eye, right_eye, crown = (points[found[name]] for name in ("nose", "left_eye", "right_eye", "crown"))
    carried = all(weights[found[name], JOINT[LANDMARK_JOINTS[name]]] > 0.2 for name in NAMED_VERTICES)
    if not (carried and left_eye[0] > right_eye[0] and nose[2] > crown[2] and crown[1] > left_eye[1] > nose[1]):
        raise UnreadableError("its vertices are not in SMPL's order, or it does not stand along y and face along z")
    return np.array([found[name] for name in LANDMARK_JOINTS])


def _load(asset: Asset) -> SmplModel:
    arrays = asset.arrays()
    smpl = Smpl(*(arrays[field] for field in Smpl._fields))
    key = asset.cache_name.removeprefix("assets/").removesuffix(".arrays")
    return SmplModel(asset.name, key, asset.label, smpl, arrays["triangles"], arrays["source_vertices"])


SMPL = Kind(SmplModel, _read, _load, lambda model: dressed_mesh(model.body_model), _claims, SmplSidecar, LIMIT)
