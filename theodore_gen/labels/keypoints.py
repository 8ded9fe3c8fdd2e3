"""Which of COCO's keypoints can be seen.

A joint lies inside the body, so it is never the first thing on its ray. It counts as visible when its pixel shows its
own person, and the surface there is no further in front of it than its own flesh and clothes can be.
"""

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.scene.mesh import unit_rows
from theodore_gen.scene.mover import KEYPOINT_NAMES
from theodore_gen.visibility.sight import Sight

OUTSIDE, HIDDEN, VISIBLE = 0, 1, 2
KEYPOINT = {name: index for index, name in enumerate(KEYPOINT_NAMES)}

# Metres along a ray, for an adult. They exceed a limb's radius, since a ceiling camera sees upright limbs at a slant.
_COVER = {
    "nose": 0.05, "eye": 0.05, "ear": 0.06,
    "shoulder": 0.16, "elbow": 0.14, "wrist": 0.11, "hip": 0.28, "knee": 0.19, "ankle": 0.17,
}  # fmt: skip
_COVERS = np.array([_COVER[name.rpartition("_")[2]] for name in KEYPOINT_NAMES])
_ADULT_TRUNK = 0.5
"""From the shoulder to the hip."""

# The way that the nose, eyes and ears face, as parts of the head's forward and left.
_FACING = unit_rows(np.array([(1, 0), (1, 0.35), (1, -0.35), (0, 1), (0, -1)]))
# The least cosine between that and the way to the camera. The nose and ears stick out, so they show from further round.
_LEAST_COSINE = np.array([-0.25, 0.0, 0.0, -0.2, -0.2])


def keypoint_visibility(sight: Sight, instance_mask: Ints, ids: Ints, points: Floats, places: Floats) -> Ints:
    """(people, 17) for camera-frame `points` (people, 17, 3), which land at the image points `places`."""
    lens = sight.lens
    x, y = places[..., 0], places[..., 1]
    in_image = (x >= 0) & (x < lens.width) & (y >= 0) & (y < lens.height)
    pixel = np.where(in_image, y, 0).astype(np.intp), np.where(in_image, x, 0).astype(np.intp)
    distances = np.sqrt((points * points).sum(axis=-1))
    trunks = np.linalg.norm(points[:, KEYPOINT["left_shoulder"]] - points[:, KEYPOINT["left_hip"]], axis=-1)
    covers = _COVERS * np.clip(trunks / _ADULT_TRUNK, 0.6, 1.1)[:, None]
    visible = (instance_mask[pixel] == ids[:, None]) & (sight.nearness[pixel] * (distances - covers) <= 1)
    visible[:, : len(_FACING)] &= _facing_camera(points[:, : len(_FACING)])
    return np.where(in_image & valid_pixels(lens)[pixel], np.where(visible, VISIBLE, HIDDEN), OUTSIDE)


def _facing_camera(face: Floats) -> Bools:
    nose, left_ear, right_ear = (face[:, KEYPOINT[name]] for name in ("nose", "left_ear", "right_ear"))
    axes = unit_rows(np.stack([2 * nose - left_ear - right_ear, left_ear - right_ear], axis=1))
    return -((_FACING @ axes) * unit_rows(face)).sum(axis=-1) > _LEAST_COSINE
