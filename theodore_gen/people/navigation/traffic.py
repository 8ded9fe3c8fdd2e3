"""Who is where, and when.

A claim is a disc of floor for a span of time: x, y, radius, start, end. People are planned in the order of time, and
each claims the place where they end up for ever, until they leave it. So someone who finds no way can always stay.
"""

import math
from collections.abc import Sequence

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import kernel

Disc = tuple[float, float, float]
RADIUS, START, END, OWNER = 2, 3, 4, 5


def claims_of(discs: Sequence[Disc], start: float, end: float = math.inf) -> Floats:
    return np.array([(*disc, start, end) for disc in discs], float).reshape(-1, OWNER)


def claims_along(points: Floats, radius: float, start: float, interval: float, every: int = 3) -> Floats:
    """For a disc that passes (n, 2) points at even intervals."""
    claims = np.empty((len(points[::every]), OWNER))
    times = start + every * interval * np.arange(len(claims))
    claims[:, :2], claims[:, RADIUS] = points[::every], radius
    claims[:, START], claims[:, END] = times - every * interval, times + every * interval
    return claims


class Traffic:
    def __init__(self) -> None:
        self._claims = np.empty((0, OWNER + 1))

    def allows(self, owner: int, claims: Floats) -> bool:
        return not _clash(self._claims, owner, claims)

    def grant(self, owner: int, claims: Floats) -> None:
        self._claims = np.concatenate([self._claims, np.column_stack([claims, np.full(len(claims), owner)])])

    def release(self, owner: int, time: float) -> None:
        """Ends what the owner had claimed for ever."""
        self._claims[(self._claims[:, OWNER] == owner) & (self._claims[:, END] == math.inf), END] = time

    def forget(self, before: float) -> None:
        self._claims = self._claims[self._claims[:, END] >= before]

    def shift(self, seconds: float) -> None:
        self._claims[:, START : END + 1] += seconds

    def staying(self, but: int, time: float) -> Floats:
        """(n, 3): the discs that other people hold for a long while from about `time`."""
        claims = self._claims
        return claims[(claims[:, END] > time + 3) & (claims[:, START] < time + 3) & (claims[:, OWNER] != but), :START]


@kernel
def _clash(granted: Floats, owner: int, wanted: Floats) -> bool:
    for old in range(len(granted)):
        if granted[old, OWNER] == owner:
            continue
        for new in range(len(wanted)):
            if wanted[new, START] < granted[old, END] and granted[old, START] < wanted[new, END]:
                squared = (wanted[new, 0] - granted[old, 0]) ** 2 + (wanted[new, 1] - granted[old, 1]) ** 2
                if squared < (wanted[new, RADIUS] + granted[old, RADIUS]) ** 2:
                    return True
    return False
