"""A recording as its file has it: any skeleton, unit and axes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.stores import UnreadableError

RATE = 30.0
"""Faster takes are thinned to about this many frames a second."""
RATES = (5.0, 2000.0)
MOST_SECONDS = 1800.0
MOST_JOINTS = 1000
_LARGEST_NUMBER = 1e9


class Joint(NamedTuple):
    name: str
    """Empty for the end of a chain."""
    parent: int
    """-1 for a root. A parent comes before its children."""
    offset: Floats


@dataclass(frozen=True)
class Take:
    joints: list[Joint]
    interval: float
    motion_of: Callable[[int], tuple[Floats, Floats]]
    """A joint's rotations (n, 3, 3) and positions (n, 3) in its parent's frame."""
    usual_up: int
    """The axis that is up in most files of the format."""

    def lineage(self, joint: int) -> list[int]:
        """The joint, its parent, and so on to the root."""
        line = [joint]
        while (parent := self.joints[line[-1]].parent) >= 0:
            line.append(parent)
        return line

    def in_world(self, wanted: list[int]) -> tuple[Floats, Floats]:
        """Rotations (1 + n, joints, 3, 3) and positions (1 + n, joints, 3). The first frame is the rest pose."""
        needed = sorted({joint for end in wanted for joint in self.lineage(end)})
        last_child = {self.joints[joint].parent: joint for joint in needed}
        posed: dict[int, tuple[Floats, Floats]] = {}
        for joint in needed:
            _, parent, offset = self.joints[joint]
            rotations, positions = self.motion_of(joint)
            rotations, positions = np.concatenate([[np.eye(3)], rotations]), np.concatenate([[offset], positions])
            if parent >= 0:
                done_with = last_child[parent] == joint and parent not in wanted
                turns, origins = posed.pop(parent) if done_with else posed[parent]
                rotations, positions = turns @ rotations, origins + (turns @ positions[..., None])[..., 0]
            posed[joint] = rotations, positions
        return np.stack([posed[joint][0] for joint in wanted], 1), np.stack([posed[joint][1] for joint in wanted], 1)


def thinned(frames: Floats, rate: float) -> tuple[Floats, float]:
    """A checked table's rows at about `RATE`, and the seconds between them."""
    if not RATES[0] <= rate <= RATES[1]:
        raise UnreadableError(
            f"it claims {rate:g} frames a second, outside {RATES[0]:g} to {RATES[1]:g}. "
            "Give the true rate as `fps: 30` in a YAML file of the same name"
        )
    if len(frames) / rate > MOST_SECONDS:
        raise UnreadableError(f"it lasts {len(frames) / rate:,.0f} s; the limit is {MOST_SECONDS:,.0f} s. Split it")
    if len(bad := np.flatnonzero(~(np.abs(frames) < _LARGEST_NUMBER).all(axis=1))):
        raise UnreadableError(f"frame {bad[0] + 1} has a value that is not a number, or is absurdly large")
    stride = max(round(rate / RATE), 1)
    if len(frames[::stride]) < 3 or len(frames) / rate < 0.5:
        raise UnreadableError("it has under half a second of motion")
    return frames[::stride].astype(float), stride / rate
