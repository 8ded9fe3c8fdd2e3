"""The measurements and habits that poses are fitted to. Lengths are metres."""

import math
from dataclasses import dataclass

import numpy as np

from theodore_gen.people.figure import Figure, Traits
from theodore_gen.people.skeleton import JOINT
from theodore_gen.randomness import Rng, chance


@dataclass(frozen=True)
class Style:
    speed: float
    """Of walking, in metres a second."""
    step_seconds: float
    stoop: float
    """Radians by which the back is always bent."""
    arm_swing: float
    toe_out: float
    stance: float
    """Each foot's distance from the midline, as a share of the hip joint's."""
    hand: int
    """The side of the writing hand."""


@dataclass(frozen=True)
class Physique:
    scale: float
    """The height over 1.72 m."""
    hip_height: float
    hip_x: float
    """Each hip joint's distance from the midline."""
    thigh: float
    shank: float
    ankle_height: float
    trunk: float
    """From the hip joints up to the shoulder joints."""
    shoulder_x: float
    arm: float
    """From the shoulder joint to the palm."""
    half_width: float
    """At the hips, with clothes."""
    back: float
    """From the hip joints to the back of the buttocks."""
    belly: float
    """From the hip joints to the front of the trunk."""
    style: Style
    skirted: bool = False
    """Their knees stay near each other and do not cross."""

    @property
    def leg(self) -> float:
        return self.thigh + self.shank

    @property
    def seated_hip(self) -> float:
        """The hip joints' height above a seat, into which the body sinks a little."""
        return 0.045 * self.scale + 0.3 * self.back

    @property
    def radius(self) -> float:
        """Of the disc that others keep out of."""
        return max(self.shoulder_x + 0.06, self.half_width + 0.03)


def measure(figure: Figure, rng: Rng) -> Physique:
    hip, knee, ankle, shoulder, elbow, wrist = (
        figure.joints[JOINT[f"right_{name}"]].tolist()
        for name in ("hip", "knee", "ankle", "shoulder", "elbow", "wrist")
    )
    scale = figure.traits.height / 1.72
    thigh, shank, trunk = math.dist(hip, knee), math.dist(knee, ankle), shoulder[2] - hip[2]
    x, y, z = figure.mesh.positions[figure.bones[:, 0] <= JOINT["chest"]].T
    at_hips, at_trunk = np.abs(z - hip[2]) < 0.09 * scale, (z > hip[2]) & (z < hip[2] + 0.8 * trunk)
    return Physique(
        scale=scale,
        hip_height=ankle[2] + 0.994 * (thigh + shank),
        hip_x=hip[0],
        thigh=thigh,
        shank=shank,
        ankle_height=ankle[2],
        trunk=trunk,
        shoulder_x=shoulder[0],
        arm=math.dist(shoulder, elbow) + math.dist(elbow, wrist) + math.dist(wrist, figure.landmarks["right_palm"]),
        half_width=float(x[at_hips].max(initial=0.15 * scale)),
        back=min(hip[1] - float(y[at_hips].min(initial=hip[1] - 0.09 * scale)), 0.2),
        belly=float(y[at_trunk].max(initial=hip[1] + 0.09 * scale)) - hip[1],
        style=_draw_style(rng, figure.traits, thigh + shank),
        skirted=figure.skirted,
    )


def _draw_style(rng: Rng, traits: Traits, leg: float) -> Style:
    frailty = min(max((traits.age - 62) / 28, 0.0), 1.0) * rng.uniform(0.5, 1.0)
    step_length = leg * rng.uniform(0.6, 0.78) * (1 - 0.42 * frailty)
    # A leg swings as a pendulum does, so short legs step faster.
    step_seconds = 0.6 * math.sqrt(leg) * rng.uniform(0.94, 1.08) * (1 + 0.2 * frailty)
    return Style(
        speed=step_length / step_seconds,
        step_seconds=step_seconds,
        stoop=rng.uniform(0.0, 0.1) + 0.4 * frailty,
        arm_swing=rng.uniform(0.18, 0.4) * (1 - 0.5 * frailty),
        toe_out=rng.uniform(0.04, 0.2),
        stance=rng.uniform(0.9, 1.15) + 0.15 * traits.weight,
        hand=1 if chance(rng, 0.9) else -1,
    )
