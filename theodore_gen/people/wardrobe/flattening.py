"""Laying a panel of a surface flat with as little stretch as can be, so that its UVs are metres of cloth."""

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.scene.mesh import unit_rows

_ITERATIONS = 25
_PULL_TO_GUESS = 1e-3


def flatten(positions: Floats, triangles: Ints, guess: Floats) -> tuple[Floats, Floats]:
    """UVs (n, 2), and their gradients (n, 2, 3) along the surface. `guess` (n, 2) says how the panel lies.

    As rigid as possible: in turn, fit a rotation to each triangle, and the vertices to the rotated triangles.
    """
    starts, ends = triangles, triangles[:, (1, 2, 0)]
    sides = positions[ends] - positions[starts]
    first = unit_rows(sides[:, 0])
    second = np.cross(unit_rows(np.cross(sides[:, 0], sides[:, 1])), first)
    true_sides = np.einsum("tsx,tx->ts", sides, first + 1j * second)
    system = _PULL_TO_GUESS * np.eye(len(positions))
    for rows, columns, value in ((starts, starts, 1), (ends, ends, 1), (starts, ends, -1), (ends, starts, -1)):
        np.add.at(system, (rows, columns), value)
    inverse = np.linalg.inv(system)
    flat = start = guess[:, 0] + 1j * guess[:, 1]
    for _ in range(_ITERATIONS):
        turns = np.exp(1j * np.angle(((flat[ends] - flat[starts]) * true_sides.conj()).sum(axis=1)))[:, None]
        pulls = _PULL_TO_GUESS * start
        np.add.at(pulls, ends, turns * true_sides)
        np.add.at(pulls, starts, -turns * true_sides)
        flat = inverse @ pulls
        flat *= np.exp(1j * np.angle(np.vdot(flat - flat.mean(), start - start.mean())))  # Keeps stripes level.
    gradients = np.zeros((len(positions), 3), complex)
    np.add.at(gradients, triangles, (turns * (first + 1j * second))[:, None])
    gradients /= np.bincount(triangles.ravel())[:, None]
    return np.column_stack([flat.real, flat.imag]), np.stack([gradients.real, gradients.imag], axis=1)
