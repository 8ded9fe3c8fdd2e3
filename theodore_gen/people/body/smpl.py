"""The SMPL function (Loper et al., 2015), in the model's own axes: metres, y up, z to the front, x to the left.

    vertices = sum over joints j of weight_j (G_j (template + shapes · betas + correctives · (R - I) - J_j) + P_j)

R are the joints' rotations relative to their parents, G those into the world, J the shaped joints and P the posed ones.
"""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.people.skeleton import JOINT, PARENTS

SMPL_PARENTS = (*PARENTS, JOINT["left_wrist"], JOINT["right_wrist"])
"""Our skeleton's, and those of the two hands."""
OURS_FROM_SMPL = np.array([(-1.0, 0, 0), (0, 0, 1), (0, 1, 0)])


class Smpl(NamedTuple):
    template: Floats
    """(n, 3)."""
    shapes: Floats
    """(betas, n, 3)."""
    correctives: Floats
    """(207, n, 3): the pose blend shapes."""
    weights: Floats
    """(n, 24)."""
    joint_template: Floats
    """(24, 3)."""
    joint_shapes: Floats
    """(betas, 24, 3)."""

    def only(self, vertices: Ints) -> "Smpl":
        """The same function for some of the vertices."""
        return self._replace(
            template=self.template[vertices],
            shapes=self.shapes.take(vertices, axis=1),
            correctives=self.correctives.take(vertices, axis=1),
            weights=self.weights[vertices],
        )

    def joints(self, betas: Floats) -> Floats:
        """(24, 3) in the zero pose."""
        return self.joint_template + np.einsum("b,bjx->jx", betas, self.joint_shapes)

    def corrections(self, rotations: Floats) -> Floats:
        """(n, 3) for the first so many joints' rotations relative to their parents; the other joints are straight."""
        features = (rotations[1:] - np.eye(3)).ravel().astype(self.correctives.dtype)
        # Not a BLAS product, whose rounding may depend on the number of threads.
        return np.einsum("f,fnx->nx", features, self.correctives[: len(features)])

    def posed(self, betas: Floats, rotations: Floats) -> tuple[Floats, Floats]:
        """The vertices and the joints for rotations (24, 3, 3) relative to the parents."""
        rest, turns = self.joints(betas), into_world(rotations)
        joints = rest.copy()
        for joint, parent in enumerate(SMPL_PARENTS[1:], 1):
            joints[joint] = joints[parent] + turns[parent] @ (rest[joint] - rest[parent])
        shaped = self.template + np.einsum("b,bnx->nx", betas, self.shapes) + self.corrections(rotations)
        shifts = joints - np.einsum("jab,jb->ja", turns, rest)
        blended = np.einsum("nj,jab->nab", self.weights, np.concatenate([turns, shifts[..., None]], axis=2))
        return np.einsum("nab,nb->na", blended[..., :3], shaped) + blended[..., 3], joints


def into_world(rotations: Floats) -> Floats:
    """From rotations relative to the parents."""
    turns = rotations.copy()
    for joint, parent in enumerate(SMPL_PARENTS[1 : len(turns)], 1):
        turns[joint] = turns[parent] @ rotations[joint]
    return turns


def relative_to_parents(turns: Floats) -> Floats:
    rotations = turns[list(SMPL_PARENTS[: len(turns)])].transpose(0, 2, 1) @ turns
    rotations[0] = turns[0]
    return rotations
