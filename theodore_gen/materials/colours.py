"""The colours that real things have, as weighted swatches, and arithmetic on linear colours."""

import bisect
import functools
import itertools
import math
from dataclasses import dataclass

from theodore_gen.randomness import Rng
from theodore_gen.scene.material import Colour, srgb

BRIGHTEST = 0.92
"""The reflectance of the whitest paint."""


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """From `first` at share 0 to `second` at 1."""
    (a, b, c), (d, e, f) = first, second
    return a + (d - a) * share, b + (e - b) * share, c + (f - c) * share


def tinted(colour: Colour, red: float, green: float, blue: float) -> Colour:
    """Each channel times its factor, but no brighter than paint can be."""
    return min(colour[0] * red, BRIGHTEST), min(colour[1] * green, BRIGHTEST), min(colour[2] * blue, BRIGHTEST)


def shaded(colour: Colour, factor: float) -> Colour:
    return tinted(colour, factor, factor, factor)


def luminance(colour: Colour) -> float:
    return 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2]


@dataclass(frozen=True)
class Swatches:
    """A distribution of colours."""

    weights: dict[str, float]
    """Keys are sRGB codes, separated by spaces, which share the weight."""
    spread: float = 0.15
    """How far a drawn colour's brightness strays from its swatch's; the hue strays a fifth as far."""

    @functools.cached_property
    def _table(self) -> tuple[list[Colour], list[float]]:
        groups = [(codes.split(), weight) for codes, weight in self.weights.items()]
        shares = (weight / len(codes) for codes, weight in groups for _ in codes)
        return [srgb(code) for codes, _ in groups for code in codes], list(itertools.accumulate(shares))

    def draw(self, rng: Rng) -> Colour:
        colours, limits = self._table
        choice, brightness, warmth, greenness = rng.random(4).tolist()
        colour = colours[bisect.bisect_left(limits, choice * limits[-1])]
        gain = min(math.exp(self.spread * (2 * brightness - 1)), 0.97 * BRIGHTEST / max(colour))
        warm, green = 0.4 * self.spread * (warmth - 0.5), 0.2 * self.spread * (greenness - 0.5)
        return tinted(colour, gain * (1 + warm), gain * (1 + green), gain * (1 - warm))


_BLACKS = "#222224 #2a2a2c #303136"
_GREYS = "#4c4e52 #6c6e72 #8e9092 #b0b2b2"
_WHITES = "#ececea #e8e6de #e0e2e4"
_CREAMS = "#e6dcc4 #d8ccb4 #ded8c8 #c8bca4"
_NAVIES = "#232a44 #2a3658 #1f2536"
_BROWNS = "#4a3428 #6a4a32 #3a2c26 #86603c"
_STRONG = "#b42828 #d0402c #e07c24 #e4bc30 #3c8c48 #80b03c #1f8c94 #2860b4 #3c8cd0 #24408c #6c3c8c #d05088 #8c2030"
_MUTED = "#5a6c84 #3f5a6c #66785c #3c5444 #9c6048 #b89448 #78343c #847088 #7c9c9c #a08c74"
_PASTELS = "#b4cce4 #c0d8c4 #ecc8c8 #ece0a8 #ccc0dc #f0ccac #a8d0d4"

ACCENTS = Swatches({_STRONG: 3, _MUTED: 2})
BRIGHT = Swatches({_STRONG: 5, _PASTELS: 1})
NEUTRALS = Swatches({_WHITES: 4, _CREAMS: 2, _BLACKS: 2, _GREYS: 2})
LIGHTS = Swatches({_WHITES: 3, _CREAMS: 1}, 0.08)
DARKS = Swatches({_BLACKS: 3, _NAVIES: 1})
BLACKS = Swatches({_BLACKS: 1})
WOODS = Swatches(
    {
        "#d8c09c #d4b488 #dcc8a8": 3,
        "#c49c6c #b88c5c #c8a070 #ac8458": 4,
        "#a06c40 #94603c #8c6848": 2,
        "#644630 #503828 #3c2c24": 1.5,
        "#a09484 #847a6e #c4bcb0": 1.2,
    }
)
TILES = Swatches({_WHITES: 3, _CREAMS: 3, "#b4b4b0 #9c9c9a #c4c2bc": 4, "#58585a #74726e": 1, "#ac7454 #b49c7c": 0.7})
CARPETS = Swatches(
    {"#66686c #7c7e82 #949494 #505256": 5, "#56647c #6c7c90 #4c5470": 2, "#a89c88 #8c8070 #bcb4a4": 2.5, _MUTED: 1}
)
VINYLS = Swatches({"#b8b8b4 #a0a2a2 #ccccc6 #868a8c": 5, _CREAMS: 3, "#8c9cac #94a494 #b8a47c #a8785c #62707c": 1.5})
CONCRETES = Swatches({"#a4a4a0 #908e8a #b8b6b0 #787878 #aca69c": 1})
STONES = Swatches({_WHITES: 3, _CREAMS: 3, "#a8a6a2 #8a8884": 3, "#3a3a3c #505254": 1.5, "#a48878": 0.4})
BRICKS = Swatches({"#9c5840 #88483a #ac7050 #74483c": 4, "#c4a878 #8c8884": 1.5, _WHITES: 2.5})
WALLS = Swatches(
    {"#e2e2e0 #dedcd6 #d6d8da": 12, "#e0d8c4 #d8d0c0 #e0dac0": 4, "#c8c8c6 #b4b6b8": 2.5, _PASTELS: 1.5, _MUTED: 0.3},
    0.08,
)
WALLPAPERS = Swatches({_CREAMS: 4, _WHITES: 2, _PASTELS: 2, _MUTED: 1}, 0.1)
CEILINGS = Swatches({_WHITES: 12, "#d0d0cc": 2, "#48484a": 0.4}, 0.05)
PAINTS = Swatches({_WHITES: 6, _CREAMS: 1.2, _GREYS: 2, _BLACKS: 1, _MUTED: 0.8, _PASTELS: 0.4}, 0.1)
LAMINATES = Swatches({_WHITES: 6, "#cccdcb #b8bab8": 2.5, _CREAMS: 2, "#55575a #2c2c2e": 1}, 0.08)
PLASTICS = Swatches({_BLACKS: 5, _GREYS: 2.5, _WHITES: 2.5, _STRONG: 1.2, _CREAMS: 0.3})
METALS = Swatches({"#b4b6b8 #9a9c9e #c8c8c8": 6, _BLACKS: 3, "#5c5e62": 1, _WHITES: 1, "#b09458": 0.2})
GLASSES = Swatches({"#a8bcbc #98acb4 #bcc8c8": 4, "#4c585c #30383c": 1})
CERAMICS = Swatches({_WHITES: 7, _CREAMS: 1, _PASTELS: 1, _MUTED: 1, _BLACKS: 0.7, _STRONG: 0.7}, 0.08)
UPHOLSTERY = Swatches({_GREYS: 4, _BLACKS: 2.5, _CREAMS: 2, _NAVIES: 1, _MUTED: 2.2, _BROWNS: 0.8, _STRONG: 0.7})
LEATHERS = Swatches({_BLACKS: 5, _BROWNS: 4, _CREAMS: 1, "#6c2428 #9c6434": 1})
WICKERS = Swatches({"#c0a070 #a88454 #d0b88c": 4, _BROWNS: 1, "#8c8880 #dcd8cc": 1})
RUGS = Swatches({_CREAMS: 3, _GREYS: 3, _MUTED: 3, "#842c2c #6c2428 #2c385c": 2})
CURTAINS = Swatches({_WHITES: 3, _CREAMS: 3, _GREYS: 2, _MUTED: 2, _PASTELS: 1})
BEDDING = Swatches({_WHITES: 5, _PASTELS: 3, _GREYS: 1.5, _CREAMS: 1, _MUTED: 1.5})
CARDBOARDS = Swatches({"#b48c5c #a88054 #c09c70 #9c7850": 6, _WHITES: 1})
PAPERS = Swatches({"#f0f0ee #eceef0": 10, "#ece4cc": 1, _PASTELS: 1}, 0.04)
LEAVES = Swatches({"#3c6430 #2c5028 #4c7434 #34583c": 5, "#6c8c3c #5c7c58": 2, "#583c40": 0.2}, 0.25)
SOILS = Swatches({"#3a2c22 #4a3828 #2c241e": 5, "#8c5c40 #a8a49c": 1})
SKINS = Swatches({"#e8c0a8 #e0b090 #d8a888": 4, "#c8966c #b8845c": 3, "#946440 #744c34 #503426": 2.5}, 0.1)
HAIRS = Swatches(
    {"#1c1816 #241e1a": 5, "#38281e #4c3626 #644830": 4, "#9c7c50 #c0a070": 1.4, "#8c8a88 #c8c6c2": 1, "#88482a": 0.3}
)
CLOTHES = Swatches(
    {
        _BLACKS: 5,
        _NAVIES: 2.5,
        _GREYS: 3,
        _WHITES: 2.5,
        _CREAMS: 1,
        _MUTED: 2.5,
        _STRONG: 2,
        _PASTELS: 1.3,
        _BROWNS: 0.6,
    }
)
DENIMS = Swatches({"#2c3854 #242c40": 3, "#405478 #4c6488": 3, "#7c94b0 #98acc0": 1.3, "#2a2a2e #56585c": 1.7})
PACKETS = Swatches({_WHITES: 4, _STRONG: 6, _PASTELS: 1.5, _BLACKS: 0.8, _NAVIES: 0.5})
KEYS = Swatches({_BLACKS: 5, _WHITES: 1.2, "#a8aaac": 0.6})
FURS = Swatches({_BLACKS: 3, _BROWNS: 2, "#c09860 #b07438 #d8c098": 3, _WHITES: 1.5, "#78787a": 1.5})
