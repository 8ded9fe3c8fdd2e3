"""An entry in the catalogue of patterns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from theodore_gen.arrays import Floats
from theodore_gen.randomness import Rng

Inks = Literal["tones", "grain", "joints", "contrast", "harmony", "on_white", "photo", "any_hue"]
"""What a pattern's three channels stand for.

tones: the main colour, a darker and a lighter one. grain: the same, but warmer where darker, as in wood.
joints: the main colour, a darker one, and grout. contrast: the main colour, black or white against it, and an accent.
harmony: the main colour and two quiet partners. on_white: the main colour, white, and a dark or strong colour.
photo: red, green and blue. any_hue: red, green and blue in any order.
"""


@dataclass(frozen=True)
class Pattern:
    category: str
    name: str
    paint: Callable[[Rng], Floats]
    """Gives (size, size, 3) weights from 0 to 1."""
    tile_size: float = 1.0
    """The metres that one repeat covers."""
    inks: Inks = "tones"
    weight: float = 1.0
    """How common it is within its category."""
