"""Key poses in time, and the pose between them."""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.vectors import clamp
from theodore_gen.people.posing import channels as ch

LINEAR, SMOOTH, STEPPING, SPEEDING, SLOWING = range(5)
"""How a key is approached. `STEPPING` is smooth, and moves one foot after the other."""


class Track(NamedTuple):
    times: Floats
    """(n,), rising."""
    keys: Floats
    """(n, channels)."""
    easings: Ints

    def at(self, time: float) -> Floats:
        """The channels at a time; before the first key and after the last, that key's."""
        index = min(max(int(self.times.searchsorted(time)), 1), len(self.times) - 1)
        start, end = self.times[index - 1], self.times[index]
        return _blend(self.keys[index - 1], self.keys[index], (time - start) / (end - start), self.easings[index])


@helper
def _smooth(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * (3 - 2 * share)


@kernel
def _blend(before: Floats, after: Floats, elapsed: float, easing: int) -> Floats:
    elapsed = clamp(elapsed, 0.0, 1.0)
    share = (elapsed, _smooth(elapsed), _smooth(elapsed), elapsed * elapsed, elapsed * (2 - elapsed))[easing]
    pose = np.empty(ch.COUNT)
    for channel in range(ch.COUNT):
        pose[channel] = before[channel] + share * (after[channel] - before[channel])
    if easing == LINEAR:
        return pose
    for side in range(2):
        first = ch.LEGS + side * ch.LEG_SIZE
        stride = _smooth(2 * elapsed - side) if easing == STEPPING else share
        for channel in range(first, first + ch.LEG_SIZE):
            pose[channel] = before[channel] + stride * (after[channel] - before[channel])
        # Feet and hands that change places are lifted on the way; hands go round the edge of a desk.
        distance = math.hypot(after[first] - before[first], after[first + 1] - before[first + 1])
        pose[first + 2] += min(0.5 * distance, 0.05) * math.sqrt(4 * stride * (1 - stride))
        first = ch.ARMS + side * ch.ARM_SIZE
        detour = abs(after[first + ch.REST] - before[first + ch.REST]) * share * (1 - share)
        pose[first + 1] -= 0.55 * detour
        pose[first + 2] += 0.5 * detour
    return pose
