"""Upright boxes in the world, each turned as its object is."""

import math
from collections.abc import Sequence

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import kernel
from theodore_gen.labels.records import Box3d
from theodore_gen.labels.rounding import METRES, RADIANS, rounded
from theodore_gen.scene.mover import Pose
from theodore_gen.scene.piece import Instance


def instance_boxes(instances: Sequence[Instance]) -> list[Box3d]:
    bounds = np.array([instance.piece.bounds for instance in instances]).reshape(-1, 2, 3)
    origins = np.array([instance.placement.position for instance in instances]).reshape(-1, 3)
    return _boxes(bounds, [instance.placement.yaw for instance in instances], origins)


def pose_boxes(poses: Sequence[Pose]) -> list[Box3d]:
    bounds = np.array([_turned_bounds(np.ascontiguousarray(pose.vertices), float(pose.yaw)) for pose in poses])
    return _boxes(bounds.reshape(-1, 2, 3), [pose.yaw for pose in poses], np.zeros(3))


def _boxes(bounds: Floats, yaws: list[float], origins: Floats) -> list[Box3d]:
    """`bounds` (n, 2, 3) are the lowest and highest coordinates in frames that stand at `origins`, turned by `yaws`."""
    x, y, z = (bounds[:, 0] + bounds[:, 1]).T / 2
    cosine, sine = np.cos(yaws), np.sin(yaws)
    centres = rounded(origins + np.array([cosine * x - sine * y, sine * x + cosine * y, z]).T, METRES)
    sizes = rounded(bounds[:, 1] - bounds[:, 0], METRES)
    return [
        {"centre": centre, "size": size, "yaw": yaw}
        for centre, size, yaw in zip(centres, sizes, rounded(np.arctan2(sine, cosine), RADIANS), strict=True)
    ]


@kernel
def _turned_bounds(vertices: Floats, yaw: float) -> tuple[float, float, float, float, float, float]:
    cosine, sine = math.cos(yaw), math.sin(yaw)
    left = back = bottom = math.inf
    right = front = top = -math.inf
    for index in range(len(vertices)):
        x, y, z = vertices[index, 0], vertices[index, 1], vertices[index, 2]
        aside, ahead = cosine * x + sine * y, cosine * y - sine * x
        left, back, bottom = min(left, aside), min(back, ahead), min(bottom, z)
        right, front, top = max(right, aside), max(front, ahead), max(top, z)
    return left, back, bottom, right, front, top
