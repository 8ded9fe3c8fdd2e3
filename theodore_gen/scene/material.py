"""How a surface looks. Colours are linear RGB reflectances from 0 to 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from theodore_gen.arrays import Bytes, Floats

Colour = tuple[float, float, float]
Palette = tuple[Colour, Colour, Colour]

BLACK: Colour = (0.0, 0.0, 0.0)
INFRARED_GREY = 0.55
PHOTO_PALETTE: Palette = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


@dataclass(frozen=True, eq=False)
class Texture:
    """A tiling pattern whose three channels weigh the three colours of a material's palette.

    A texel t stands for the weight (t / 255)². So one pattern takes any colours at no cost, and a photograph is a
    pattern under `PHOTO_PALETTE`. Renderers keep filtered copies for as long as this object lives: share it.
    """

    name: str
    texels: Bytes
    """(size, size, 3), with a power of two as size. u runs along a row; v runs from the first row to the last."""


def encode_weights(weights: Floats) -> Bytes:
    return np.rint(255 * np.sqrt(np.clip(weights, 0, 1))).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Material:
    palette: Palette
    texture: Texture | None = None
    """Without one, the surface has the palette's first colour."""
    tile_size: float = 1.0
    """The metres of a mesh's UV coordinates that one repeat of the texture covers."""
    gloss: float = 0.0
    """0 is matt, 0.3 satin, 1 polished."""
    emission: float = 0.0
    """The surface glows with its colour times this, where 1 is white paper in a well-lit room. It lights nothing."""
    casts_shadow: bool = True
    """False for what light passes: window panes, the view behind them, lamp shades and bulbs."""
    infrared_lift: float = 0.0
    """How far from its visible brightness towards `INFRARED_GREY` it appears in near infrared. Dyed cloth has 0.8."""
    infrared_greys: tuple[float, float, float] | None = None
    """What the palette's colours reflect there, in place of the lift."""


def plain(colour: Colour, **properties: Any) -> Material:
    return Material((colour, BLACK, BLACK), **properties)


def srgb(code: str) -> Colour:
    """The linear colour of a code such as `#c08040`."""
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (byte / 255 for byte in bytes.fromhex(code.removeprefix("#")))
    )
    return red, green, blue
