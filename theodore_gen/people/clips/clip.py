"""A stretch of captured motion in terms that hold for any body."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from theodore_gen.arrays import Floats, Ints
from theodore_gen.scene.library import Library
from theodore_gen.scene.mover import Posture

Use = Literal["floor", "seat", "fall"]
POSTURES: tuple[Posture, ...] = ("standing", "crouching", "sitting", "lying")
STANDING, CROUCHING, SITTING, LYING = range(4)


class Motion(NamedTuple):
    """One row a frame; an axis of 2 is left and right. Angles are those of `Key`, and have no jumps.

    Points are in leg lengths, from hip to ankle, with z = 0 at the ankle of a foot that stands on the floor.
    """

    hips: Floats
    """(n, 3)."""
    headings: Floats
    angles: Floats
    """(n, 9): pitch, roll and spin of the pelvis; bend, side and twist of the trunk; nod, turn and tilt of the head."""
    ankles: Floats
    """(n, 2, 3)."""
    feet: Floats
    """(n, 2, 4): yaw, pitch, knee and loose."""
    planted: Ints
    """(n, 2): whether a foot stands on the floor."""
    reaches: Floats
    """(n, 2, 3): from shoulder to palm along the chest's axes, in arm's lengths."""
    elbows: Floats
    """(n, 2, 3): where they point, along the chest's axes."""
    palms: Floats
    """(n, 2, 3)."""
    head: Floats
    """(n, 3)."""
    postures: Ints
    """Into `POSTURES`."""

    def cut(self, first: int, end: int) -> "Motion":
        return Motion._make(array[first:end] for array in self)


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    activity: str
    """What its intervals are called."""
    use: Use
    interval: float
    """Seconds from frame to frame."""
    read: Callable[[], Motion]
    onset: int = 0
    impact: int = 0
    """Frames of a fall."""


@functools.lru_cache(maxsize=8)
def clips_for(library: Library, use: Use) -> Sequence[Clip]:
    return [clip for clip in library.of(Clip) if clip.use == use]
