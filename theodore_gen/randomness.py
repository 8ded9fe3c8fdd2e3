"""Random streams keyed by what they serve, so that neither scheduling nor another purpose can shift them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

Option = TypeVar("Option")
Rng = np.random.Generator


@dataclass(frozen=True)
class Streams:
    """The streams of one scene."""

    seed: int
    scene: int

    def __call__(self, *purpose: str | int) -> Rng:
        """A fresh generator for a purpose such as `("person", 3)`; the same purpose gives the same numbers."""
        key = "/".join(str(part) for part in (self.seed, self.scene, *purpose))
        return np.random.default_rng(int.from_bytes(hashlib.sha256(key.encode()).digest()))


def pick(rng: Rng, options: Sequence[Option]) -> Option:
    return options[int(rng.random() * len(options))]


def pick_weighted(rng: Rng, weights: Mapping[Option, float]) -> Option:
    """One key, with a chance in proportion to its weight."""
    remaining = rng.random() * sum(weights.values())
    possible = [option for option, weight in weights.items() if weight > 0]
    for option in possible:
        remaining -= weights[option]
        if remaining < 0:
            return option
    return possible[-1]


def chance(rng: Rng, probability: float) -> bool:
    return rng.random() < probability
