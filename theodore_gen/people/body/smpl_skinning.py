"""Posing a dressed SMPL body exactly as SMPL does, so that its stored parameters describe what is drawn.

Skinning twice is not the same as skinning once. So the figure, dressed in our rest pose, is taken back to SMPL's zero
pose, and each frame starts from there. Cloth takes the pose blend shapes of the skin under it.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from theodore_gen.arrays import Floats
from theodore_gen.people.body.model import Body
from theodore_gen.people.body.smpl import OURS_FROM_SMPL, SMPL_PARENTS, into_world, relative_to_parents
from theodore_gen.people.body.smpl_model import REST_POSE, SmplModel
from theodore_gen.people.figure import Figure
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.skinning import skin
from theodore_gen.scene.mesh import NORMAL, POSITION

_DECIMALS = 6
_REST_FROM_ZERO = OURS_FROM_SMPL @ into_world(REST_POSE)[: len(JOINT)]


class SmplSkinning:
    def __init__(self, model: SmplModel, betas: Floats, body: Body, figure: Figure) -> None:
        self.details: dict[str, Any] = {"model": model.name, "gender": model.gender, "betas": betas.tolist()}
        self._smpl = model.smpl
        mesh, zero_joints = figure.mesh, model.smpl.joints(betas)[: len(JOINT)]

        def blended(by_joint: Floats) -> Floats:
            return np.einsum("nk,nk...->n...", figure.weights, by_joint[figure.bones])

        # Matching by the bones too keeps a sleeve from following the trunk that it touches.
        skin_bones = np.einsum("nj,jx->nx", model.body_model.weights, body.joints)
        nearest = KDTree(np.hstack([body.positions, skin_bones]))
        _, self._under = nearest.query(np.hstack([mesh.positions, blended(body.joints)]))
        shifts = figure.joints - np.einsum("jab,jb->ja", _REST_FROM_ZERO, zero_joints)
        both = np.stack([mesh.positions - blended(shifts), mesh.vertices[:, NORMAL]], axis=2)
        positions, normals = np.linalg.solve(blended(_REST_FROM_ZERO), both).transpose(2, 0, 1)
        vertices = mesh.vertices.copy()
        vertices[:, POSITION] = positions - model.smpl.corrections(REST_POSE)[self._under]
        vertices[:, NORMAL] = normals
        self._at_zero = replace(figure, mesh=mesh.with_vertices(vertices), joints=zero_joints)

    def pose(self, rotations: Floats, joints: Floats) -> tuple[Floats, dict[str, list[float]]]:
        turns, at_zero = rotations @ _REST_FROM_ZERO, self._at_zero
        relative = relative_to_parents(turns)
        vertices = at_zero.mesh.vertices.copy()
        vertices[:, POSITION] += self._smpl.corrections(relative)[self._under]
        vectors = np.zeros((len(SMPL_PARENTS), 3))
        vectors[: len(JOINT)] = Rotation.from_matrix(relative).as_rotvec()
        parameters = {"global_orient": vectors[0], "body_pose": vectors[1:], "transl": joints[0] - at_zero.joints[0]}
        posed = skin(replace(at_zero, mesh=at_zero.mesh.with_vertices(vertices)), turns, joints)
        return posed, {name: (values.ravel().round(_DECIMALS) + 0.0).tolist() for name, values in parameters.items()}
