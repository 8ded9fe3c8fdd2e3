"""A figure's rest pose in the form that the solver reads."""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people.figure import Figure
from theodore_gen.people.skeleton import JOINT
from theodore_gen.scene.mesh import unit_rows


class Rig(NamedTuple):
    """Arrays of two rows hold the left side and then the right."""

    joints: Floats
    """(22, 3)."""
    fingers: Floats
    """(2, 3): the unit vector along each hand."""
    facings: Floats
    """(2, 3): the unit vector that each palm faces."""
    palms: Floats
    """(2, 3): from the wrist to the palm."""
    elbow_axes: Floats
    """(2, 3): the hinges of the elbows."""
    ears: Floats
    """(1, 3): from the head's joint to the point between the ears."""
    heel: float
    """How far the heel ends behind the ankle."""
    scale: float
    phase: float
    """Sets this person's breathing and fidgeting apart from other people's."""


def make_rig(figure: Figure, phase: float) -> Rig:
    joints = figure.joints.astype(float)

    def pair(name: str) -> Floats:
        names = f"left_{name}", f"right_{name}"
        return np.array([joints[JOINT[name]] if name in JOINT else figure.landmarks[name] for name in names], float)

    shoulders, elbows, wrists = pair("shoulder"), pair("elbow"), pair("wrist")
    fingers = unit_rows(pair("fingertip") - wrists)
    upper_arms, forearms = unit_rows(elbows - shoulders), unit_rows(wrists - elbows)
    # An arm that rests straight shows no hinge; it bends forward.
    elbow_axes = unit_rows(np.cross(forearms + np.array((0.0, 0.3, 0.0)), upper_arms))
    return Rig(
        joints,
        fingers,
        unit_rows(np.cross(fingers, pair("thumb") - wrists)) * [[1.0], [-1.0]],
        pair("palm") - wrists,
        elbow_axes,
        pair("ear").mean(axis=0, keepdims=True) - joints[JOINT["head"]],
        float(pair("ankle")[0, 1] - pair("heel")[0, 1]),
        figure.traits.height / 1.72,
        phase,
    )
