"""AMASS files: the joint rotations of an SMPL, SMPL-H or SMPL-X body. They play without a body model."""

import zipfile
from collections.abc import Iterator
from typing import IO

import numpy as np
from scipy.spatial.transform import Rotation

from theodore_gen.arrays import Floats
from theodore_gen.assets.kind import Baked, Kind
from theodore_gen.assets.motion.clips import ClipSidecar, bake_clips, draw_clip, load_clip
from theodore_gen.assets.motion.take import Joint, Take, thinned
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError, megabytes
from theodore_gen.people.clips.clip import Clip
from theodore_gen.people.skeleton import JOINT, PARENTS

LIMIT = 512 << 20
_RATE_KEYS = ("mocap_framerate", "mocap_frame_rate", "fps")
# An adult's bones in metres, on the left side, in SMPL's rest pose: y is up, the body faces +z and its left is +x.
_BONES = {
    "pelvis": (0, 0, 0), "waist": (0, 0.11, -0.03), "ribs": (0, 0.14, 0.01), "chest": (0, 0.055, 0.02),
    "neck": (0, 0.21, -0.04), "head": (0, 0.08, 0.05),
    "hip": (0.065, -0.09, -0.01), "knee": (0.04, -0.38, 0), "ankle": (-0.015, -0.41, -0.04),
    "ball": (0.03, -0.06, 0.12), "collar": (0.075, 0.12, -0.03), "shoulder": (0.11, 0.035, -0.01),
    "elbow": (0.26, -0.015, -0.025), "wrist": (0.255, 0.01, 0),
}  # fmt: skip
_JOINTS = [
    Joint(name, parent, np.multiply(_BONES[name.split("_")[-1]], (-1.0 if "right" in name else 1.0, 1, 1)))
    for name, parent in zip(JOINT, PARENTS, strict=True)
]


def parse_amass(file: IO[bytes], rate: float | None = None) -> Take:
    """`rate`, in frames a second, replaces the file's own. Entries that we do not need are never opened."""
    with zipfile.ZipFile(file) as archive:
        keys = {name.removesuffix(".npy") for name in archive.namelist()}
        if "trans" not in keys:
            raise UnreadableError("it has poses but no `trans`")
        if not (rate or keys.intersection(_RATE_KEYS)):
            raise UnreadableError("it has no `mocap_framerate`. Give it as `fps: 120` in a YAML file of the same name")
        rate = rate or float(_array(archive, next(key for key in _RATE_KEYS if key in keys)).item())
        parts = ("trans", "poses") if "poses" in keys else ("trans", "root_orient", "pose_body")
        tables = [np.atleast_2d(_array(archive, key)) for key in parts]
    tables = [table.reshape(len(table), -1)[:, : 3 * len(JOINT)] for table in tables]
    if len(set(map(len, tables))) > 1 or tables[0].shape[1] != 3 or sum(table.shape[1] for table in tables) < 69:
        raise UnreadableError("`trans` must have 3 values and `poses` at least 66 for each frame")
    frames, interval = thinned(np.hstack(tables), rate)

    def motion_of(joint: int) -> tuple[Floats, Floats]:
        positions = np.tile(_JOINTS[joint].offset, (len(frames), 1)) if joint else frames[:, :3]
        return Rotation.from_rotvec(frames[:, 3 * joint + 3 : 3 * joint + 6]).as_matrix(), positions

    return Take(_JOINTS, interval, motion_of, usual_up=2)


def _array(archive: zipfile.ZipFile, key: str) -> Floats:
    if (size := archive.getinfo(f"{key}.npy").file_size) > LIMIT:
        raise UnreadableError(f"its `{key}` unpacks to {megabytes(size)}; the limit is {megabytes(LIMIT)}")
    with archive.open(f"{key}.npy") as member:
        try:
            array: Floats = np.lib.format.read_array(member, allow_pickle=False)
        except (ValueError, MemoryError):
            array = np.array("")
    if array.dtype.kind not in "fiu":
        raise UnreadableError(f"its `{key}` is not a whole array of numbers. Pickled objects are never loaded")
    return array


def _claims(source: Source) -> bool:
    with source.open() as file:
        names = set(zipfile.ZipFile(file).namelist())
    return "poses.npy" in names or {"root_orient.npy", "pose_body.npy"} <= names


def _read(source: Source) -> Iterator[Baked]:
    with source.open() as file:
        return bake_clips(parse_amass(file, source.settings.fps), source)


AMASS = Kind(Clip, _read, load_clip, draw_clip, _claims, ClipSidecar, LIMIT)
