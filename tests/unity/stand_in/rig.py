"""The faces of a cube that a lens needs, each as rows: right, up and forward."""

import numpy as np

_STRAIGHT = np.array(
    [
        [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
        [(0, 0, -1), (0, 1, 0), (1, 0, 0)],
        [(1, 0, 0), (0, 0, -1), (0, 1, 0)],
        [(1, 0, 0), (0, 0, 1), (0, -1, 0)],
        [(0, 0, 1), (0, 1, 0), (-1, 0, 0)],
        [(-1, 0, 0), (0, 1, 0), (0, 0, -1)],
    ],
    np.float32,
)
_BOURKE = _STRAIGHT @ (np.array([(1, 0, 1), (0, 2**0.5, 0), (-1, 0, 1)], np.float32) / np.float32(2**0.5))
_PREFERENCE = np.arange(6, dtype=np.float32) * np.float32(5e-6)


def face_of(faces, rays):
    return (rays @ faces[:, 2].T - _PREFERENCE[: len(faces)]).argmax(axis=-1)


def rig_for(rays):
    """The faces, and the tangent of half their field of view. `rays` is (..., 3) in the frame of a Unity camera."""
    rays = rays[rays.any(axis=-1)]
    faces = min((cube[np.bincount(face_of(cube, rays), minlength=6) > 0] for cube in (_STRAIGHT, _BOURKE)), key=len)
    return faces, min(1.0, 1.01 * float((np.abs(rays[:, :2]) / np.maximum(rays[:, 2:], 1e-5)).max()))
