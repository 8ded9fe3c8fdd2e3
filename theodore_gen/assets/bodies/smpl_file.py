"""What an SMPL file must hold, and the relatives of SMPL that are told apart from it."""

import numpy as np

from theodore_gen.arrays import Array, Ints
from theodore_gen.assets.bodies.inert_pickle import pickled_arrays, zipped_arrays
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.body.smpl import SMPL_PARENTS, Smpl

VERTICES, FACES, BETAS = 6890, 13776, 10
LIMIT = 640 << 20
"""Bytes. It admits SMPL-X, so that this is refused by its name."""

_JOINTS = len(SMPL_PARENTS)
_SHAPES = {
    "v_template": (VERTICES, 3),
    "f": (FACES, 3),
    "shapedirs": (VERTICES, 3, BETAS),
    "posedirs": (VERTICES, 3, 9 * (_JOINTS - 1)),
    "J_regressor": (_JOINTS, VERTICES),
    "weights": (VERTICES, _JOINTS),
    "kintree_table": (2, _JOINTS),
}
_RELATIVES: dict[tuple[int, ...], str] = {
    (6890, 52): "SMPL+H",
    (10475, 55): "SMPL-X",
    (778, 16): "MANO",
    (5023, 5): "FLAME",
}
"""By the shape of their weights."""
_REMEDY = "Use the SMPL models from https://smpl.is.tue.mpg.de"


def read_smpl(content: bytes) -> tuple[Smpl, Ints]:
    """The model, with its first `BETAS` shape components, and its triangles, from a .pkl or an .npz file."""
    zipped = content.startswith(b"PK")
    arrays = zipped_arrays(content, _SHAPES, LIMIT) if zipped else pickled_arrays(content, _SHAPES)
    _check_shapes(arrays)
    arrays["shapedirs"] = arrays["shapedirs"][..., :BETAS]
    for key, array in arrays.items():
        if key not in ("f", "kintree_table") and not (np.abs(array) < 10).all():
            raise UnreadableError(f"its {key} holds values that are not finite, or are not in metres")
    # The root's parent is stored as -1 or as 2**32 - 1.
    if arrays["kintree_table"][0, 1:].tolist() != list(SMPL_PARENTS[1:]):
        raise UnreadableError(f"its joints are not those of SMPL. {_REMEDY}")
    if not ((arrays["f"] >= 0) & (arrays["f"] < VERTICES)).all():
        raise UnreadableError("its faces name vertices that it does not have")
    if not np.allclose(arrays["weights"].sum(axis=1), 1, atol=1e-3):
        raise UnreadableError("the skinning weights of a vertex do not sum to 1")
    template, regressor = arrays["v_template"].astype(float), arrays["J_regressor"].astype(float)
    shapes, correctives = (np.moveaxis(arrays[key], 2, 0) for key in ("shapedirs", "posedirs"))
    smpl = Smpl(
        template,
        np.ascontiguousarray(shapes, float),
        np.ascontiguousarray(correctives, np.float32),
        arrays["weights"].astype(float),
        np.einsum("jn,nx->jx", regressor, template),
        np.einsum("jn,bnx->bjx", regressor, np.ascontiguousarray(shapes, float)),
    )
    return smpl, arrays["f"].astype(np.int64)


def _check_shapes(arrays: dict[str, Array]) -> None:
    if "weights" in arrays and arrays["weights"].shape in _RELATIVES:
        relative = _RELATIVES[arrays["weights"].shape]
        raise UnreadableError(f"it is a model of {relative}, and only SMPL is supported. {_REMEDY}")
    if missing := [key for key in _SHAPES if key not in arrays]:
        raise UnreadableError(f"it is not an SMPL model: it lacks {', '.join(missing)}")
    for key, wanted in _SHAPES.items():
        shape = arrays[key].shape
        if ((*shape[:2], *(min(size, BETAS) for size in shape[2:])) if key == "shapedirs" else shape) != wanted:
            raise UnreadableError(f"its {key} has the shape {shape}, where SMPL's has {wanted}. {_REMEDY}")
