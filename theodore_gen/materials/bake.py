"""Paints every pattern. The cache is keyed by the source of this module and of what it imports."""

import zlib

import numpy as np

from theodore_gen.arrays import Array, Bytes
from theodore_gen.materials.patterns.catalogue import PATTERNS
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.scene.material import encode_weights


def paint_texels(pattern: Pattern) -> Bytes:
    """Seeded by the pattern's name, so that adding one changes no other."""
    rng = np.random.default_rng(zlib.crc32(f"{pattern.category}/{pattern.name}".encode()))
    return encode_weights(pattern.paint(rng))


def mean_weights(texels: Bytes) -> Array:
    counts = [np.bincount(texels[..., channel].ravel(), minlength=256) for channel in range(3)]
    return (np.array(counts) * np.arange(256) ** 2).sum(axis=1) / (255**2 * len(texels) ** 2)


def bake_patterns() -> dict[str, Array]:
    """In the order of `PATTERNS`: all texels in one run, each pattern's size, and its mean weights."""
    painted = [paint_texels(pattern) for pattern in PATTERNS]
    return {
        "texels": np.concatenate([texels.ravel() for texels in painted]),
        "sizes": np.array([len(texels) for texels in painted]),
        "means": np.array([mean_weights(texels) for texels in painted]),
    }
