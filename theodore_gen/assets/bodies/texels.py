"""Pictures that are laid out in charts."""

import cv2
import numpy as np
from scipy import ndimage

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.assets.pictures import as_texture


def padded(picture: Bytes, corner_uvs: Floats, size: int) -> Bytes:
    """A texture's texels from an sRGB or sRGBA picture, with the charts' colours spread over all that lies between.

    Thinned triangles and small mipmaps reach past the charts' edges.
    """
    small = np.asarray(cv2.resize(picture, (2 * size, 2 * size), interpolation=cv2.INTER_AREA), np.uint8)
    used = np.full(small.shape[:2], corner_uvs.min() < -0.01 or corner_uvs.max() > 1.01, np.uint8)
    for triangle in (2 * size * corner_uvs.clip(0, 1)).astype(np.int32):
        cv2.fillConvexPoly(used, triangle, (1,))
    sound = (cv2.erode(used, np.ones((3, 3), np.uint8)) > 0) & (small[..., 3:] >= 128).all(axis=2)
    if sound.any():
        small = small[tuple(ndimage.distance_transform_edt(~sound, return_distances=False, return_indices=True))]
    return as_texture(small[..., :3], size).texels
