"""The baked textures, mapped from the cache once in each process."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from theodore_gen.kernels.cache import cached_arrays
from theodore_gen.materials.bake import bake_patterns
from theodore_gen.materials.patterns.catalogue import PATTERNS
from theodore_gen.materials.patterns.pattern import Inks
from theodore_gen.scene.material import Colour, Texture


@dataclass(frozen=True, eq=False)
class Sample:
    """A texture, with what is needed to colour and place it."""

    texture: Texture
    mean_weights: Colour
    tile_size: float
    inks: Inks


@dataclass(frozen=True, eq=False)
class Photo:
    """A texture of the user's."""

    category: str
    sample: Callable[[], Sample]
    """Gives the same object while it is in use."""


@functools.cache
def texture_library() -> dict[str, dict[Sample, float]]:
    """Each category's samples, and how common each is."""
    baked = cached_arrays("textures", bake_patterns)
    library: dict[str, dict[Sample, float]] = {}
    start = 0
    for pattern, size, mean in zip(PATTERNS, baked["sizes"].tolist(), baked["means"].tolist(), strict=True):
        end = start + 3 * size * size
        texture = Texture(f"{pattern.category}/{pattern.name}", baked["texels"][start:end].reshape(size, size, 3))
        sample = Sample(texture, tuple(mean), pattern.tile_size, pattern.inks)
        library.setdefault(pattern.category, {})[sample] = pattern.weight
        start = end
    return library
