"""The whole way from a panorama to its room, given anything that makes maps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.labels.layout import SIZE, Layout
from theodore_gen.panoroom.recovery.evidence import Maps
from theodore_gen.panoroom.recovery.lines import find_lines
from theodore_gen.panoroom.recovery.recover import recover
from theodore_gen.panoroom.recovery.vanishing import find_axes
from theodore_gen.panoroom.sphere import resized, warped

LEAST_TILT = np.radians(3)
"""A panorama that leans less counts as level, as it does in the public sets of labels."""


class Estimate(NamedTuple):
    layout: Layout
    """In the level panorama."""
    manhattan: Layout
    """The same room with right angles and one ceiling."""
    maps: Maps
    level_from_camera: Floats
    """(3, 3); exactly the identity for a panorama that was level."""
    level_panorama: Bytes
    """(512, 1024, 3)."""

    @property
    def was_levelled(self) -> bool:
        return not np.array_equal(self.level_from_camera, np.eye(3))


def estimate(panorama: Bytes, make_maps: Callable[[Bytes], Maps]) -> Estimate:
    """`make_maps` gets the level panorama."""
    panorama = resized(panorama, SIZE)
    level_from_camera: Floats = np.eye(3)
    lines = find_lines(panorama)
    axes = find_axes(lines)
    if axes and axes.tilt > LEAST_TILT:
        level_from_camera = axes.level_from_camera
        panorama, lines = warped(panorama, level_from_camera), lines.turned(level_from_camera)
    maps = make_maps(panorama)
    layout, manhattan = recover(maps, lines, axes.yaw if axes else None)
    return Estimate(layout, manhattan, maps, level_from_camera, panorama)
