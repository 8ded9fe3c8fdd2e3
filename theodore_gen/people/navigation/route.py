"""A way with its timing: turn, speed up, slow down for corners, stop, and turn again."""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats

SAMPLES_PER_STEP = 10

_LEAD, _TAIL = 2, 7
"""The samples at either end in which only the feet move."""
_WINDOW = np.hanning(13)[1:-1] / np.hanning(13).sum()
_TURN_WINDOW = np.hanning(19)[1:-1] / np.hanning(19).sum()


class Route(NamedTuple):
    """Samples at even intervals, from the start to the end of a whole number of steps."""

    interval: float
    points: Floats
    """(n, 2)."""
    headings: Floats
    """(n,), without jumps."""

    @property
    def seconds(self) -> float:
        return self.interval * (len(self.points) - 1)

    def offset(self, right: float, ahead: float) -> Floats:
        """(n, 2): where a point that is carried along passes."""
        cosine, sine = np.cos(self.headings), np.sin(self.headings)
        return self.points + np.array([cosine * right - sine * ahead, sine * right + cosine * ahead]).T


def time_way(way: Floats, headings: tuple[float, float], speed: float, turn_rate: float, step_seconds: float) -> Route:
    """From the first of `headings` to the second. `turn_rate` is in radians a second."""
    nodes = np.concatenate([way[:1], (way[1:] + way[:-1]) / 2, way[-1:]])
    steps = way[1:] - way[:-1]
    yaws = np.concatenate([headings[:1], np.arctan2(-steps[:, 0], steps[:, 1]), headings[1:]])
    turns = (yaws[1:] - yaws[:-1] + math.pi) % math.tau - math.pi
    yaws[1:] = yaws[0] + turns.cumsum()
    times = np.zeros(len(nodes))
    times[1:] = np.hypot(np.hypot(*(nodes[1:] - nodes[:-1]).T) / speed, turns / turn_rate).cumsum()
    interval, margin = step_seconds / SAMPLES_PER_STEP, len(_TURN_WINDOW) // 2
    idle = _LEAD + _TAIL + 2 * margin - 6
    count = SAMPLES_PER_STEP * math.ceil((times[-1] / interval + idle + 1) / SAMPLES_PER_STEP)
    samples = (np.arange(count + 1) - _LEAD - margin + 3) * (times[-1] / (count - idle))

    def smoothed(values: Floats, window: Floats) -> Floats:
        steady = np.interp(samples, times, values)
        padding = len(window) // 2
        return np.convolve(np.concatenate([[steady[0]] * padding, steady, [steady[-1]] * padding]), window, "valid")

    points = np.array([smoothed(nodes[:, 0], _WINDOW), smoothed(nodes[:, 1], _WINDOW)]).T
    return Route(interval, points, smoothed(yaws, _TURN_WINDOW))
