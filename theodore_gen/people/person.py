"""A planned person as a mover."""

import bisect
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people.figure import Figure
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.rig import Rig
from theodore_gen.people.posing.script import AWAY, Cue, Script
from theodore_gen.people.posing.solver import solve
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS
from theodore_gen.people.skinning import skin
from theodore_gen.scene.mover import KEYPOINT_NAMES, BodyPose, Pose

_POINTS = (*KEYPOINT_NAMES, "crown", "left_heel", "right_heel", "left_toe", "right_toe")
_CROWN = len(KEYPOINT_NAMES)


class Skeleton(NamedTuple):
    channels: Floats
    rotations: Floats
    """(22, 3, 3), from rest into the world."""
    joints: Floats
    """(22, 3)."""


class Person:
    class_name = "person"
    name = "person"

    def __init__(self, figure: Figure, rig: Rig, script: Script, seconds: float) -> None:
        self.figure, self.mesh, self.rig = figure, figure.mesh, rig
        traits = {
            name: value if isinstance(value, str) else round(value, 3) for name, value in asdict(figure.traits).items()
        }
        self.details: dict[str, Any] = {"traits": traits, "activities": script.intervals(seconds)}
        if figure.smpl:
            self.details["smpl"] = figure.smpl.details
        self._track, self._cues = script.track(), script.cues
        self._cue_starts = [round(cue.start, 3) for cue in script.cues[1:]]
        self._carriers = np.array([JOINT[LANDMARK_JOINTS.get(name, name)] for name in _POINTS])
        points = [figure.landmarks[name] if name in LANDMARK_JOINTS else figure.joints[JOINT[name]] for name in _POINTS]
        self._offsets = (np.array(points) - figure.joints[self._carriers])[..., None]

    def cue(self, time: float) -> Cue:
        return self._cues[bisect.bisect_right(self._cue_starts, time)]

    def skeleton(self, time: float) -> Skeleton:
        channels = self._track.at(time)
        return Skeleton(channels, *solve(channels, self.rig, float(time)))

    def pose(self, time: float) -> Pose | None:
        cue = self.cue(time)
        if cue.activity == AWAY:
            return None
        channels, rotations, joints = self.skeleton(time)
        points = joints[self._carriers] + (rotations[self._carriers] @ self._offsets)[..., 0]
        smpl, foot = self.figure.smpl, points[_CROWN + 1 :].sum(axis=0) / 4
        vertices, parameters = smpl.pose(rotations, joints) if smpl else (skin(self.figure, rotations, joints), None)
        body = BodyPose(points[:_CROWN], points[_CROWN], foot, cue.activity, cue.posture, parameters)
        return Pose(vertices, float(channels[ch.HEADING]), body)
