"""Linear blend skinning."""

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.kernels.vectors import ZERO, add, add_scaled, normalise, rotate, row, rows, set_row
from theodore_gen.people.figure import Figure


def skin(figure: Figure, rotations: Floats, joints: Floats) -> Floats:
    """The figure's vertices (n, 8) in the world.

    `rotations` (22, 3, 3) turn each joint's bone from rest into the world; `joints` (22, 3) are where the joints are.
    """
    shifts = joints - np.einsum("jab,jb->ja", rotations, figure.joints)
    return _blend(
        figure.mesh.vertices, figure.bones, figure.weights, rotations.astype(np.float32), shifts.astype(np.float32)
    )


@kernel
def _blend(rest: Floats, bones: Ints, weights: Floats, rotations: Floats, shifts: Floats) -> Floats:
    posed = np.empty_like(rest)
    for vertex in range(len(rest)):
        position = normal = (ZERO, ZERO, ZERO)
        for slot in range(4):
            weight, bone = weights[vertex, slot], bones[vertex, slot]
            if weight == 0:
                break
            rotation = rows(rotations[bone])
            position = add_scaled(position, add(rotate(rotation, row(rest, vertex, 0)), row(shifts, bone, 0)), weight)
            normal = add_scaled(normal, rotate(rotation, row(rest, vertex, 3)), weight)
        set_row(posed, vertex, 0, position)
        set_row(posed, vertex, 3, normalise(normal))
        posed[vertex, 6], posed[vertex, 7] = rest[vertex, 6], rest[vertex, 7]
    return posed
