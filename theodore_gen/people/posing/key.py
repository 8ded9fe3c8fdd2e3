"""The vocabulary of key poses.

A pose is given in a frame on the floor: x to the right, y ahead and z up, in metres. Angles are radians, and `side` is
`LEFT` (-1) or `RIGHT` (+1).
"""

import copy
import math
from typing import Self

from theodore_gen.arrays import Point3
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.physique import Physique
from theodore_gen.scene.anchors import Placement

ELBOW_BACK, ELBOW_DOWN, ELBOW_OUT = (0.3, -1.0, -0.4), (0.4, -0.2, -1.0), (1.0, -0.2, -0.4)
"""Where an elbow points, as outwards, ahead and up from the chest."""

PALM_DOWN, PALM_UP = 1.3, -1.1

_DEEPEST_LEAN = 1.15


class Key:
    """A key pose. It starts as standing at ease, and each method changes one part and returns the key."""

    def __init__(self, body: Physique, frame: Placement) -> None:
        self.body, self.frame = body, frame
        self.values = [0.0] * ch.COUNT
        self.values[: ch.PELVIS] = *frame.position[:2], frame.yaw
        self.pelvis(z=body.hip_height).support(upright=1).trunk().head().idle()
        hanging = (max(body.half_width + 0.035 - body.shoulder_x, 0.04) / body.arm, 0.09, -0.96)
        for side in ch.SIDES:
            self.foot(side, side * body.hip_x * body.style.stance, -0.02).hand_by_chest(side, hanging, palm=0.2)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.values = self.values.copy()
        return twin

    def _set(self, first: int, *values: float) -> Self:
        self.values[first : first + len(values)] = values
        return self

    def pelvis(
        self,
        x: float = 0.0,
        y: float = 0.0,
        z: float = 0.0,
        yaw: float = 0.0,
        pitch: float = 0.0,
        roll: float = 0.0,
        spin: float = 0.0,
    ) -> Self:
        """The point between the hip joints. It turns left, tips forward, tips right, then spins about the spine."""
        return self._set(ch.PELVIS, x, y, z, yaw, pitch, roll, spin)

    def support(self, upright: float = 0.0, ground: float = 0.0) -> Self:
        """With `upright`, the pelvis sinks until both feet reach their places. No joint goes below `ground`."""
        return self._set(ch.UPRIGHT, upright, ground)

    def trunk(self, bend: float = 0.0, side: float = 0.0, twist: float = 0.0) -> Self:
        """The chest against the pelvis: forward, to the right, and turned left."""
        return self._set(ch.BEND, bend + self.body.style.stoop, side, twist)

    def head(self, nod: float = 0.0, turn: float = 0.0, tilt: float = 0.0) -> Self:
        """The head against the chest: down, turned left, and tipped right."""
        return self._set(ch.NOD, nod - 0.5 * self.body.style.stoop, turn, tilt)

    def gaze(self, down: float = 0.0, turn: float = 0.0, tilt: float = 0.0) -> Self:
        """Looks `down` from the horizon however the trunk leans, as far as a neck allows."""
        nod = down - self.values[ch.PITCH] - self.values[ch.BEND]
        return self._set(ch.NOD, min(max(nod, -0.75), 0.8), turn, tilt)

    def idle(self, glance: float = 0.35, sway: float = 0.012) -> Self:
        """How far the head wanders, and how many metres the pelvis does."""
        return self._set(ch.GLANCE, glance, sway)

    def foot(
        self,
        side: int,
        x: float,
        y: float,
        z: float = 0.0,
        yaw: float = 0.0,
        pitch: float = 0.0,
        knee: float = 0.0,
        loose: float = 0.0,
    ) -> Self:
        """The sole under the ankle. `pitch` rocks it onto the heel or, below 0, the ball; `knee` swings outwards.

        A `loose` foot turns with its shin instead of lying level.
        """
        heading = self.frame.yaw + yaw - side * self.body.style.toe_out
        return self._set(ch.leg(side), *self.frame.point(x, y, z), heading, pitch, knee, loose)

    def hand_at(
        self, side: int, point: Point3, elbow: Point3 = ELBOW_BACK, palm: float = PALM_DOWN, level: float = 0.0
    ) -> Self:
        """The palm at a point of the frame. `palm` 0 has the thumb up; a `level` hand lies flat, palm down."""
        return self._hand(side, ch.IN_FRAME, point, elbow, palm, level)

    def hand_by_chest(self, side: int, reach: Point3, elbow: Point3 = ELBOW_BACK, palm: float = 0.0) -> Self:
        """The palm outwards, ahead and up from its shoulder, in arm's lengths."""
        arm = self.body.arm
        return self._hand(side, ch.BY_CHEST, (side * reach[0] * arm, reach[1] * arm, reach[2] * arm), elbow, palm)

    def hand_by_head(self, side: int, offset: Point3, elbow: Point3 = ELBOW_DOWN, palm: float = 0.0) -> Self:
        """The palm outwards, ahead and up from the point between the ears."""
        return self._hand(side, ch.BY_HEAD, (side * offset[0], offset[1], offset[2]), elbow, palm)

    def _hand(self, side: int, target: int, point: Point3, elbow: Point3, palm: float, level: float = 0.0) -> Self:
        first = ch.arm(side)
        self.values[first : first + ch.ARM_SIZE] = [0.0] * ch.ARM_SIZE
        self._set(first + target, *point, 1.0)
        return self._set(first + ch.ELBOW, side * elbow[0], elbow[1], elbow[2], palm, level)

    def rest_arm(self, side: int, height: float) -> Self:
        """Keeps the elbow above a table's top."""
        return self._set(ch.arm(side) + ch.REST, height)

    def fidget(self, side: int, wave: float = 0.0, tap: float = 0.0) -> Self:
        """The metres by which a hand wanders: slowly in all directions, and quickly across a surface."""
        return self._set(ch.arm(side) + ch.WAVE, wave, tap)

    def lean_to(self, point: Point3, reach: float = 0.9) -> Self:
        """Leans forward until the shoulders are within `reach` arm's lengths of a point, or as near as they get."""
        values, nearest = self.values, math.inf
        while values[ch.PITCH] + 0.5 * values[ch.BEND] < _DEEPEST_LEAN:
            distance = math.dist(self.shoulders[1:], point[1:])
            if distance < reach * self.body.arm or distance > nearest:
                break
            nearest = distance
            values[ch.PITCH] += 0.04
            values[ch.BEND] += 0.04 * (values[ch.BEND] < 0.65)
        return self

    @property
    def hips(self) -> Point3:
        x, y, z = self.values[ch.PELVIS : ch.YAW]
        return x, y, z

    @property
    def shoulders(self) -> Point3:
        """Roughly, the point between the shoulder joints."""
        angle, trunk = 0.5 * self.values[ch.BEND], self.body.trunk
        return self.by_pelvis(0.0, trunk * math.sin(angle), trunk * math.cos(angle))

    def by_pelvis(self, x: float, y: float, z: float) -> Point3:
        """The point of the frame that lies right, ahead and up from the pelvis, as the pelvis is turned."""
        values = self.values
        x, y = _turned(x, y, values[ch.SPIN])
        z, x = _turned(z, x, values[ch.ROLL])
        z, y = _turned(z, y, values[ch.PITCH])
        x, y = _turned(x, y, values[ch.YAW])
        return x + values[ch.PELVIS], y + values[ch.PELVIS + 1], z + values[ch.PELVIS + 2]


def _turned(a: float, b: float, angle: float) -> tuple[float, float]:
    cosine, sine = math.cos(angle), math.sin(angle)
    return cosine * a - sine * b, sine * a + cosine * b
