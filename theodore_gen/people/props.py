"""Things that move with a person."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from theodore_gen.people.person import Person
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.script import AWAY
from theodore_gen.people.skeleton import JOINT
from theodore_gen.scene.anchors import Grip, Placement
from theodore_gen.scene.mover import Pose
from theodore_gen.scene.piece import Piece

BESIDE_PALM = 0.04
"""How far inwards of the palm the axis of something `upright` is."""


def grip_of(piece: Piece) -> Grip:
    return piece.anchors_of(Grip)[0]


@dataclass(frozen=True)
class Prop:
    piece: Piece
    manner: Literal["rolling", "both_hands", "hanging", "upright", "in_palm"]
    side: int = ch.RIGHT
    ahead: float = 0.0
    """Of what rolls: from the person to its origin."""
    turn: float = 0.0
    cue: str | None = None
    """It is in the hand only during cues that name this prop; with None, always."""
    home: Placement | None = None
    """Where it stands at other times; with None, it is put away."""


class HeldProp:
    def __init__(self, prop: Prop, person: Person) -> None:
        self.class_name, self.name, self.mesh = prop.piece.class_name, prop.piece.name, prop.piece.mesh
        self.details: dict[str, Any] = {}
        self.prop, self.person = prop, person
        x, y, z = (0.0, 0.0, 0.0) if prop.manner == "rolling" else grip_of(prop.piece).position
        self._by_grip = self.mesh.moved(-x, -y, -z).turned(prop.turn)

    def pose(self, time: float) -> Pose | None:
        prop, rig, cue = self.prop, self.person.rig, self.person.cue(time)
        if cue.activity == AWAY or prop.cue not in (None, cue.prop):
            home = prop.home
            return Pose(self.mesh.turned(home.yaw).moved(*home.position).vertices, home.yaw) if home else None
        channels, rotations, joints = self.person.skeleton(time)
        x, y, yaw = channels[: ch.PELVIS].tolist()
        wrists, hand = slice(JOINT["left_wrist"], JOINT["right_wrist"] + 1), int(prop.side > 0)
        palms = joints[wrists] + (rotations[wrists] @ rig.palms[..., None])[..., 0]
        if prop.manner == "in_palm":
            fingers, facing = np.array([rig.fingers[hand], rig.facings[hand]]) @ rotations[wrists][hand].T
            axes = np.array([np.cross(fingers, facing), fingers, facing], np.float32)
            vertices = self._by_grip.vertices.copy()
            vertices[:, :3] = vertices[:, :3] @ axes + palms[hand] + 0.02 * (facing + fingers)
            vertices[:, 3:6] = vertices[:, 3:6] @ axes
            return Pose(vertices, math.atan2(-fingers[0], fingers[1]))
        if prop.manner == "rolling":
            position = Placement((x, y, 0.0), yaw).point(0.0, prop.ahead)
        else:
            x, y, z = (palms.mean(axis=0) if prop.manner == "both_hands" else palms[hand]).tolist()
            position = Placement((x, y, z), yaw).point(-prop.side * BESIDE_PALM * (prop.manner == "upright"))
        return Pose(self._by_grip.turned(yaw).moved(*position).vertices, yaw + prop.turn)
