"""Panoramas as functions of direction."""

import functools

import cv2
import numpy as np

from theodore_gen.arrays import Array, Floats
from theodore_gen.labels.layout import unproject


@functools.cache
def pixel_rays(size: tuple[int, int]) -> Floats:
    """(height, width, 3) unit vectors through the pixels' centres."""
    centres = np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), axis=-1) + 0.5
    return unproject(centres, size).astype(np.float32)


def resized(image: Array, size: tuple[int, int]) -> Array:
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if image.shape[1] > size[0] else cv2.INTER_LINEAR)


def warped(image: Array, new_from_old: Floats) -> Array:
    """The panorama of a world that a (3, 3) linear map has turned, mirrored or stretched about the camera."""
    height, width = image.shape[:2]
    old_from_new = np.linalg.inv(new_from_old).astype(np.float32)
    # The lens projects in double precision, which takes five times as long.
    x, y, z = (old_from_new @ pixel_rays((width, height)).reshape(-1, 3).T).reshape(3, height, width)
    columns = np.arctan2(x, z) * (width / (2 * np.pi)) + (width - 1) / 2
    rows = np.arctan2(y, np.sqrt(x * x + z * z)) * (height / np.pi) + (height - 1) / 2
    return cv2.remap(image, columns, rows.clip(0, height - 1), cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


def upright(plan_map: Floats) -> Floats:
    """The (3, 3) map that does a (2, 2) one to x and z, and leaves heights alone."""
    matrix = np.eye(3)
    matrix[::2, ::2] = plan_map
    return matrix
