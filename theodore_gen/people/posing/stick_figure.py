"""A body as rods along its bones, which is enough to tell whether it is inside something."""

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.kernels.vectors import add, dot, rotate, row, rows, set_row, subtract
from theodore_gen.people.figure import Figure
from theodore_gen.people.posing.rig import make_rig
from theodore_gen.people.posing.solver import solve
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS, PARENTS

_ENDS = ("crown", "nose", "left_palm", "right_palm")
_CARRIERS = np.array([*PARENTS[1:], *(JOINT[LANDMARK_JOINTS[name]] for name in _ENDS)])
_SLIGHT = ("ball", "palm", "wrist", "ankle")
GRAVITY = np.array([1.0 if name.endswith(_SLIGHT) else 3.0 for name in (*list(JOINT)[1:], *_ENDS)])
"""How much it shows when each rod is inside something."""
LIMBS = [JOINT[name] - 1 for name in JOINT if name.endswith(("head", "wrist", "knee", "ankle"))]
"""The rods whose ends bound the body."""
_GIRTH = 0.13


class StickFigure:
    def __init__(self, figure: Figure, phase: float) -> None:
        self.rig = make_rig(figure, phase)
        self._offsets = np.array([*figure.joints[1:], *(figure.landmarks[name] for name in _ENDS)], float)
        self._offsets -= figure.joints[_CARRIERS]

    def rods(self, pose: Floats, time: float) -> Floats:
        """(rods, 6): the two ends of each, in the world."""
        return _rods(*solve(pose, self.rig, float(time)), _CARRIERS, self._offsets)


@kernel
def _rods(rotations: Floats, joints: Floats, carriers: Ints, offsets: Floats) -> Floats:
    rods = np.empty((len(carriers), 6))
    for rod, joint in enumerate(carriers):
        set_row(rods, rod, 0, row(joints, joint, 0))
        set_row(rods, rod, 3, add(row(joints, joint, 0), rotate(rows(rotations[joint]), row(offsets, rod, 0))))
    return rods


@kernel
def touching(rods: Floats, others: Floats) -> Bools:
    """Which of one body's rods come too near to another's, judged at their ends and middles."""
    near = np.zeros(len(rods), np.bool_)
    for rod in range(len(rods)):
        for other in range(len(others)):
            for mine in (0, 3):
                for theirs in (0, 3):
                    twice = subtract(
                        add(row(rods, rod, mine), row(rods, rod, 3)),
                        add(row(others, other, theirs), row(others, other, 3)),
                    )
                    near[rod] |= dot(twice, twice) < 4 * _GIRTH**2
    return near
