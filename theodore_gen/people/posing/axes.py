"""Rotations as the three axes that they lead to (right, ahead, up), for use inside kernels."""

import math

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper
from theodore_gen.kernels.vectors import Vector, add_scaled, cross, dot, normalise, scale

Axes = tuple[Vector, Vector, Vector]
WORLD = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


@helper
def towards(a: Vector, b: Vector, angle: float) -> Vector:
    """The unit vector `a` turned towards the unit vector `b` at right angles to it."""
    return add_scaled(scale(a, math.cos(angle)), b, math.sin(angle))


@helper
def mixed(a: Vector, b: Vector, share: float) -> Vector:
    return normalise(add_scaled(scale(a, 1.0 - share), b, share))


@helper
def across(a: Vector, axis: Vector) -> Vector:
    """The direction of `a` at right angles to a unit axis."""
    return normalise(add_scaled(a, axis, -dot(a, axis)))


@helper
def yawed(axes: Axes, angle: float) -> Axes:
    right = towards(axes[0], axes[1], angle)
    return right, cross(axes[2], right), axes[2]


@helper
def pitched(axes: Axes, angle: float) -> Axes:
    """Tipped forward."""
    up = towards(axes[2], axes[1], angle)
    return axes[0], cross(up, axes[0]), up


@helper
def rolled(axes: Axes, angle: float) -> Axes:
    """Tipped to the right."""
    up = towards(axes[2], axes[0], angle)
    return cross(axes[1], up), axes[1], up


@helper
def apply(axes: Axes, a: Vector) -> Vector:
    return add_scaled(add_scaled(scale(axes[0], a[0]), axes[1], a[1]), axes[2], a[2])


@helper
def aligned(first: Vector, second: Vector, new_first: Vector, new_second: Vector) -> Axes:
    """The rotation that takes two orthogonal unit vectors to two others."""
    third, new = cross(first, second), (new_first, new_second, cross(new_first, new_second))
    return (
        apply(new, (first[0], second[0], third[0])),
        apply(new, (first[1], second[1], third[1])),
        apply(new, (first[2], second[2], third[2])),
    )


@helper
def load(rotations: Floats, joint: int) -> Axes:
    return (
        (rotations[joint, 0, 0], rotations[joint, 1, 0], rotations[joint, 2, 0]),
        (rotations[joint, 0, 1], rotations[joint, 1, 1], rotations[joint, 2, 1]),
        (rotations[joint, 0, 2], rotations[joint, 1, 2], rotations[joint, 2, 2]),
    )


@helper
def store(rotations: Floats, joint: int, axes: Axes) -> None:
    for column in range(3):
        rotations[joint, 0, column], rotations[joint, 1, column], rotations[joint, 2, column] = axes[column]
