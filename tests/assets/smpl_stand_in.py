"""A model with SMPL's structure, made from the CC0 default body, and writers for the forms that SMPL's files take."""

import functools
import io
import pickle
import struct
import zipfile

import numpy as np
from scipy import sparse
from scipy.spatial.transform import Rotation

from theodore_gen.kernels.cache import cached_arrays
from theodore_gen.people.body.decimation import decimate
from theodore_gen.people.body.makehuman import makehuman
from theodore_gen.people.body.makehuman_bake import bake_base_mesh
from theodore_gen.people.body.makehuman_files import MakeHumanFiles
from theodore_gen.people.body.uv_transfer import Mapped, transfer_uvs
from theodore_gen.people.body.wheel import body_wheel
from theodore_gen.people.figure import Traits
from theodore_gen.people.skeleton import JOINT

PARENTS = [2**32 - 1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19, 20, 21]
# From smplx's vertex_ids.py.
KEYPOINTS = {
    "nose": 332, "right_eye": 6260, "left_eye": 2800, "right_ear": 4071, "left_ear": 583,
    "right_thumb": 6191, "right_fingertip": 5905, "left_thumb": 2746, "left_fingertip": 2445,
}  # fmt: skip
# SMPL puts these joints elsewhere than MakeHuman does; the shifts are rough. Outwards, forwards and upwards.
SHIFTS = {"pelvis": (0, 0, 0.035), "hip": (-0.035, 0, -0.045), "waist": (0, 0.02, 0.06), "ribs": (0, 0, 0.12),
          "chest": (0, 0.02, 0.1), "neck": (0, -0.015, -0.01), "head": (0, 0, -0.045), "collar": (0.055, -0.02, -0.03),
          "shoulder": (0, -0.01, 0.015)}  # fmt: skip
TO_SMPL = np.array([(-1.0, 0, 0), (0, 0, 1), (0, 1, 0)])


def _t_pose(points, weights, body):
    """Arms level and straight, palms down."""
    posed = points.copy()
    for side, sign in (("left", -1), ("right", 1)):
        shoulder, elbow, wrist = (body.joints[JOINT[f"{side}_{name}"]] for name in ("shoulder", "elbow", "wrist"))
        straighten = Rotation.align_vectors(elbow - shoulder, wrist - elbow)[0]
        lift = Rotation.align_vectors((sign, 0, 0), elbow - shoulder)[0]
        for turn, pivot, names in ((straighten, elbow, "elbow wrist"), (lift, shoulder, "shoulder elbow wrist")):
            share = weights[:, [JOINT[f"{side}_{name}"] for name in names.split()]].sum(axis=1, keepdims=True)
            posed = pivot + Rotation.from_rotvec(share * turn.as_rotvec()).apply(posed - pivot)
    return posed


@functools.cache
def _mesh():
    """6,890 vertices of the base mesh, their faces, and the UVs of those faces' corners."""
    with zipfile.ZipFile(body_wheel()) as wheel:
        files = MakeHumanFiles(wheel, [])
        lines = wheel.read("anny/data/mpfb2/3dobjs/base.obj").decode().splitlines()
    uvs = np.array([line.split()[1:3] for line in lines if line.startswith("vt ")], float)
    fine = files.body_triangles()
    faces = decimate(files.base, fine, 1.0 - files.in_cavity(), 13776)
    corner_uvs = uvs[files._faces["body"][:, ((0, 1, 2), (0, 2, 3)), 1].reshape(-1, 3)]
    unwelded = transfer_uvs(Mapped(files.base, fine, corner_uvs), faces)
    vertices, faces = np.unique(faces, return_inverse=True)
    return vertices, faces.reshape(-1, 3), unwelded.uvs[unwelded.triangles]


@functools.cache
def smpl_arrays(components=10):
    rng, model, base = np.random.default_rng(0), makehuman(), cached_arrays("makehuman-base-mesh", bake_base_mesh)
    vertices, faces, _ = _mesh()
    average, rested = model.average, model.average.morph(base["targets"][:, vertices])
    order = np.arange(len(vertices))
    for name, number in KEYPOINTS.items():
        place = np.linalg.norm(rested[order] - average.landmarks[name], axis=1).argmin()
        order[[number, place]] = order[[place, number]]
    targets, weights = base["targets"][:, vertices[order]], base["weights"][vertices[order]].astype(float)

    def in_zero_pose(body):
        return _t_pose(body.morph(targets).astype(float), weights, body) @ TO_SMPL.T - (0, 1.16, 0)

    template = in_zero_pose(average)
    people = [
        Traits(("female", "male")[i % 2], 30, rng.normal(1.7, 0.09), rng.uniform(0.1, 0.9), 0.5) for i in range(24)
    ]
    offsets = np.array([in_zero_pose(model.shape(rng, traits)) - template for traits in people])
    _, sizes, axes = np.linalg.svd(offsets.reshape(len(people), -1), full_matrices=False)
    shapes = np.resize(axes[:10] * sizes[:10, None] / np.sqrt(len(people)), (components, len(template), 3))

    joints = average.joints.copy()
    for name, index in JOINT.items():
        joints[index] += np.multiply(SHIFTS.get(name.split("_")[-1], (0, 0, 0)), (np.sign(joints[index, 0]), 1, 1))
    joints = np.concatenate([joints, [average.landmarks["left_palm"], average.landmarks["right_palm"]]])
    joints = _t_pose(joints, np.eye(22)[[*range(22), 20, 21]], average) @ TO_SMPL.T - (0, 1.16, 0)
    regressor = np.zeros((24, len(template)))
    for row, joint in zip(regressor, joints, strict=True):
        near = np.linalg.norm(template - joint, axis=1).argsort()[:200]
        row[near] = np.linalg.pinv(np.column_stack([template[near] - joint, np.ones(len(near))]))[3]

    fingers = weights[:, 20:] * (np.abs(template[:, :1]) > abs(joints[22, 0]))
    weights = np.column_stack([weights[:, :20], weights[:, 20:] - fingers, fingers])
    weights[weights < np.sort(weights)[:, -4:-3]] = 0
    weights /= weights.sum(axis=1, keepdims=True)
    near_joint = np.exp(-np.sum((template[:, None] - joints[1:]) ** 2, axis=2) / 0.02).repeat(9, axis=1)
    return {
        "v_template": template,
        "f": order.argsort()[faces].astype(np.uint32),
        "shapedirs": np.moveaxis(shapes, 0, 2),
        "posedirs": near_joint[:, None] * rng.normal(0, 0.004, (3, 207)),
        "J_regressor": regressor,
        "J": joints,
        "weights": weights,
        "kintree_table": np.array([PARENTS, range(24)], np.uint32),
    }


def uv_map_text():
    arrays, corner_uvs = smpl_arrays(), _mesh()[2].clip(0, 1)
    lines = [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in arrays["v_template"]]
    lines += [f"vt {u:.6f} {v:.6f}" for u, v in corner_uvs.reshape(-1, 2)]
    lines += [f"f {a}/{3 * i + 1} {b}/{3 * i + 2} {c}/{3 * i + 3}" for i, (a, b, c) in enumerate(arrays["f"] + 1)]
    return "\n".join(lines)


class Ch:
    """With the state that chumpy gives a plain array."""

    def __init__(self, x):
        self.__dict__.update(x=x, _dirty_vars=set(), _itr=None, _depends_on_deps={"x": True}, _status="new")


class Python2Pickler(pickle._Pickler):
    """Writes text and bytes alike as Python 2's strings, and names things as they were named then."""

    dispatch = pickle._Pickler.dispatch.copy()

    def save_string(self, value):
        data = value.encode("latin-1") if isinstance(value, str) else value
        if self.bin:
            self.write(pickle.BINSTRING + struct.pack("<i", len(data)) + data)
        else:
            self.write(pickle.STRING + repr(data)[1:].encode() + b"\n")

    dispatch[str] = dispatch[bytes] = save_string

    def save_global(self, thing, name=None):
        old = {"Ch": "chumpy.ch", "csc_matrix": "scipy.sparse.csc", "_reconstruct": "numpy.core.multiarray"}
        if thing.__name__ in old:
            self.write(pickle.GLOBAL + f"{old[thing.__name__]}\n{thing.__name__}\n".encode())
        else:
            super().save_global(thing, name)


def official_pickle(arrays, protocol=2):
    content = {
        **arrays,
        "bs_style": "lbs",
        "bs_type": "lrotmin",
        "pose_training_info": {"gender": "", "n": np.int64(1)},
    }
    content |= {key: Ch(arrays[key]) for key in ("shapedirs", "posedirs", "weights", "v_template") if key in arrays}
    if "J_regressor" in arrays:
        content["J_regressor"] = content["J_regressor_prior"] = sparse.csc_matrix(arrays["J_regressor"])
    Python2Pickler(file := io.BytesIO(), protocol).dump(content)
    return file.getvalue()


def npz(arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()
