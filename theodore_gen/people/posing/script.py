"""One person's poses and activities, written in the order of time."""

import math
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.track import LINEAR, SMOOTH, Track
from theodore_gen.scene.mover import Interval, Posture

AWAY = "away"
"""The activity of a person who is out of the room and out of sight."""

_HEADINGS = [ch.HEADING, *(ch.leg(side) + ch.FOOT_YAW for side in ch.SIDES)]


class Cue(NamedTuple):
    """What a person does from `start` until the next cue."""

    start: float
    activity: str
    posture: Posture
    prop: str | None = None
    """What is in the hand."""
    cause: str | None = None
    """Of a fall."""
    impact_after: float = 0.0
    clip: str | None = None


class _Passage(NamedTuple):
    """Evenly spaced keys."""

    seconds: float
    keys: Floats
    easing: int


class Script:
    def __init__(self, start: float) -> None:
        self.start = self.clock = start
        self.cues: list[Cue] = []
        self._passages: list[_Passage] = []

    @property
    def begun(self) -> bool:
        return bool(self._passages)

    def cue(self, activity: str, posture: Posture, prop: str | None = None) -> None:
        self.cues.append(Cue(self.clock, activity, posture, prop))

    def move(self, key: Key, seconds: float, easing: int = SMOOTH) -> None:
        self.play(np.array([key.values]), seconds, easing)

    def hold(self, seconds: float) -> None:
        if seconds > 0:
            self.play(self._passages[-1].keys[-1:], seconds)

    def play(self, keys: Floats, seconds: float, easing: int = LINEAR) -> None:
        """Passes through (n, channels) keys at even intervals."""
        if self.begun and (turns := round((self._passages[-1].keys[-1, ch.HEADING] - keys[0, ch.HEADING]) / math.tau)):
            keys[:, _HEADINGS] += turns * math.tau
        self._passages.append(_Passage(seconds, keys, easing))
        self.clock += seconds

    def mark(self) -> tuple[float, int, int]:
        return self.clock, len(self._passages), len(self.cues)

    def rewind(self, mark: tuple[float, int, int]) -> None:
        """Forgets what was written since `mark`."""
        self.clock, passages, cues = mark
        del self._passages[passages:], self.cues[cues:]

    def shift(self, seconds: float) -> None:
        self.start += seconds
        self.clock += seconds
        self.cues = [cue._replace(start=cue.start + seconds) for cue in self.cues]

    def track(self, since: float = -math.inf) -> Track:
        """The keys from the last one before `since` on."""
        first, start = len(self._passages), self.clock
        while first and start >= since - 1e-6:
            first -= 1
            start -= self._passages[first].seconds
        seconds, keys, easings = zip(*self._passages[first:], strict=True)
        counts = [len(part) for part in keys]
        steps = np.repeat(np.divide(seconds, counts), counts)
        return Track(start + steps.cumsum(), np.concatenate(keys), np.repeat(easings, counts))

    def intervals(self, seconds: float) -> list[Interval]:
        """The activities from 0 to `seconds`, without gaps, to the millisecond."""
        starts = [0.0, *(min(max(round(cue.start, 3), 0.0), seconds) for cue in self.cues[1:])]
        intervals: list[Interval] = []
        for cue, start, end in zip(self.cues, starts, [*starts[1:], seconds], strict=True):
            if end <= start:
                continue
            if intervals and (intervals[-1]["activity"], intervals[-1].get("clip")) == (cue.activity, cue.clip):
                intervals[-1]["end"] = end
                continue
            intervals.append({"activity": cue.activity, "start": start, "end": end})
            if cue.clip:
                intervals[-1]["clip"] = cue.clip
            if cue.cause:
                intervals[-1].update({"impact": round(cue.start + cue.impact_after, 3), "cause": cue.cause})
        return intervals
