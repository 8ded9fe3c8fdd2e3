"""Three-vectors as tuples, for use inside kernels."""

import math
from typing import Any

import numpy as np

from theodore_gen.arrays import Array, Floats
from theodore_gen.kernels.jit import exact_helper, helper
from theodore_gen.kernels.lane_memory import load, store

Scalar = Any
Vector = tuple[Scalar, Scalar, Scalar]

f32 = np.float32
ZERO, HALF, ONE, TWO, TINY = f32(0), f32(0.5), f32(1), f32(2), f32(1e-20)
LUMINANCE = (f32(0.2126), f32(0.7152), f32(0.0722))


@helper
def row(table: Array, index: Scalar, column: Scalar) -> Vector:
    """Three neighbouring values of a row."""
    return table[index, column], table[index, column + 1], table[index, column + 2]


@helper
def set_row(table: Array, index: Scalar, column: Scalar, value: Vector) -> None:
    table[index, column], table[index, column + 1], table[index, column + 2] = value


@helper
def add(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@helper
def subtract(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@helper
def scale(a: Vector, factor: Scalar) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@helper
def add_scaled(a: Vector, b: Vector, factor: Scalar) -> Vector:
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor


@helper
def mix(a: Vector, b: Vector, c: Vector, weights: Vector) -> Vector:
    return add_scaled(add_scaled(scale(a, weights[0]), b, weights[1]), c, weights[2])


@helper
def dot(a: Vector, b: Vector) -> Scalar:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@exact_helper
def cross(a: Vector, b: Vector) -> Vector:
    """Strict, so that `cross(a, b)` is exactly the negative of `cross(b, a)`."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@helper
def length(a: Vector) -> Scalar:
    return math.sqrt(dot(a, a))


@helper
def normalise(a: Vector) -> Vector:
    return scale(a, ONE / math.sqrt(dot(a, a) + TINY))


@helper
def rotate(matrix: tuple[Vector, Vector, Vector], a: Vector) -> Vector:
    return dot(matrix[0], a), dot(matrix[1], a), dot(matrix[2], a)


@helper
def rows(matrix: Array) -> tuple[Vector, Vector, Vector]:
    return row(matrix, 0, 0), row(matrix, 1, 0), row(matrix, 2, 0)


@helper
def luminance(colour: Vector) -> Scalar:
    return dot(colour, LUMINANCE)


@helper
def clamp(value: Scalar, low: Scalar, high: Scalar) -> Scalar:
    return min(max(value, low), high)


@helper
def lerp(a: Scalar, b: Scalar, share: Scalar) -> Scalar:
    return a + (b - a) * share


@helper
def load_vector(planes: Floats, first: int, y: int, x: int) -> Vector:
    return load(planes, (first, y, x)), load(planes, (first + 1, y, x)), load(planes, (first + 2, y, x))


@helper
def store_vector(planes: Floats, first: int, y: int, x: int, value: Vector) -> None:
    store(planes, (first, y, x), value[0])
    store(planes, (first + 1, y, x), value[1])
    store(planes, (first + 2, y, x), value[2])
