"""Square fields of numbers that wrap round at their edges, and the steps from fields to a pattern's weights."""

import functools

import cv2
import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.randomness import Rng

SIZE = 256
LARGE = 512


@functools.cache
def coordinates(size: int = SIZE) -> tuple[Floats, Floats]:
    """u and v of every texel's centre, from 0 to 1."""
    steps = (np.arange(size, dtype=np.float32) + 0.5) / size
    u, v = np.meshgrid(steps, steps)
    return u, v


def noise(rng: Rng, across: int, down: int | None = None, size: int = SIZE) -> Floats:
    """Smooth noise with this many random values along u and v; its mean is 0 and its deviation 1."""
    down = down or across
    values = rng.standard_normal((down, across), np.float32)
    u, v = coordinates(size)
    field = cv2.remap(values, u * across, v * down, cv2.INTER_CUBIC, borderMode=cv2.BORDER_WRAP)
    return (field - field.mean()) / field.std()


def clouds(rng: Rng, across: int, down: int | None = None, size: int = SIZE, roughness: float = 0.6) -> Floats:
    """Four octaves of `noise`, each `roughness` times as strong as the last."""
    down = down or across
    octaves = [
        roughness**octave * noise(rng, min(across << octave, size), min(down << octave, size), size)
        for octave in range(4)
    ]
    field = np.sum(octaves, axis=0)
    return field / field.std()


def step(field: Floats, level: float = 0.0, softness: float = 0.1) -> Floats:
    """From 0 below `level` to 1 above it, over a span of `softness`."""
    return np.clip((field - level) / softness + 0.5, 0, 1)


def bands(position: Floats, count: float, share: float, size: int = SIZE) -> Floats:
    """The coverage of `count` bands to a unit of `position`, each filling `share` of its period around the start."""
    distance = np.abs((position * count + 0.5) % 1 - 0.5)
    texel = count / size
    return np.clip((share / 2 - distance) / texel + 0.5, 0, min(1.0, share / texel))


def toned(tone: Floats) -> Floats:
    """Weights for the inks main, dark and light, from a tone between -1 (dark) and 1 (light)."""
    tone = np.clip(tone, -1, 1).astype(np.float32)
    return np.dstack([1 - np.abs(tone), np.maximum(-tone, 0), np.maximum(tone, 0)])


def inked(second: Floats, third: Floats | None = None, shade: Floats | None = None) -> Floats:
    """The first ink, covered by the second and then the third where their fields are 1, darkened by `shade`."""
    third = np.zeros_like(second) if third is None else third
    weights = np.dstack([(1 - second) * (1 - third), second * (1 - third), third])
    return weights if shade is None else weights * np.clip(1 - shade, 0, 1)[..., None]


def mottled(rng: Rng, strength: float, across: int = 4, down: int | None = None, speckle: float = 0.0) -> Floats:
    """An almost even surface: cloudy tones, and a fine grain on them."""
    return toned(strength * clouds(rng, across, down) + speckle * noise(rng, 96))


def shuffled(rng: Rng, field: Floats, piece: Ints, turned: Bools | None = None) -> Floats:
    """The field cut into numbered pieces, each from another place in it, and a quarter turned where `turned`."""
    size = len(field)
    rows, columns = np.indices((size, size), np.int32)
    if turned is not None:
        rows, columns = np.where(turned, columns, rows), np.where(turned, rows, columns)
    down, across = rng.integers(0, size, (2, piece.max() + 1), np.int32)
    return field[(rows + down[piece]) & (size - 1), (columns + across[piece]) & (size - 1)]


def per_piece(rng: Rng, piece: Ints) -> Floats:
    """One normal random value for each numbered piece."""
    return rng.standard_normal(piece.max() + 1, np.float32).clip(-2, 2)[piece]


def seams(piece: Ints) -> Floats:
    """1 on the texels where one piece meets the next."""
    return ((piece != np.roll(piece, 1, axis=0)) | (piece != np.roll(piece, 1, axis=1))).astype(np.float32)


def grid(columns: int, rows: int, stagger: float = 0.0, size: int = SIZE) -> tuple[Ints, Floats]:
    """Each texel's cell, and its u from the shifted start of its row. Every other row shifts by `stagger` cells."""
    u, v = coordinates(size)
    row = (v * rows).astype(np.int32)
    shifted = (u + (row % 2).astype(np.float32) * (stagger / columns)) % 1
    return row * columns + (shifted * columns).astype(np.int32), shifted


def warped(field: Floats, across: Floats, down: Floats) -> Floats:
    """The field read at places shifted by these fractions of its size."""
    size = len(field)
    u, v = coordinates(size)
    x, y = (((start + shift) * size - 0.5).astype(np.float32) for start, shift in ((u, across), (v, down)))
    return np.asarray(cv2.remap(field, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP), np.float32)
