"""How cloth looks to a camera in night mode, where only its grey and its creases tell it from skin."""

import dataclasses

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.bake import mean_weights
from theodore_gen.materials.colours import luminance
from theodore_gen.scene.material import INFRARED_GREY, Material

LIFTS = {(0.0, 0.06): 0.42, (0.08, 0.35): 0.38, (0.85, 1.0): 0.2}
"""Many dyes let infrared through, while carbon and sulphur blacks stay dark."""
_DARKER, _BRIGHTER = 0.5, 1.6
"""Cloth whose reflectance is between these multiples of the skin's looks bare."""
_INK_RATIOS = (0.2, 1.6)
"""To the cloth's mean. Lifted from black, a faint highlight or a white stripe would otherwise glare."""


def _inks(material: Material) -> tuple[Floats, Floats]:
    """The visible grey of each, and its mean weight."""
    greys = np.array([luminance(colour) for colour in material.palette])
    # An odd stride keeps out of step with stripes.
    return greys, mean_weights(material.texture.texels[::7, ::7]) if material.texture else np.eye(3)[0]


def _lifted(visible: float, lift: float) -> float:
    return visible + lift * (INFRARED_GREY - visible)


def reflectance(skin: Material) -> float:
    """Its mean in near infrared."""
    greys, weights = _inks(skin)
    return _lifted(float(greys @ weights), skin.infrared_lift)


def set_apart(cloth: Material, skin_reflectance: float) -> Material:
    """The cloth, clearly darker or brighter than the skin in infrared. By day it is the same.

    Its inks are scaled together, since a lift would bring them all to one grey and so iron out the creases.
    """
    greys, weights = _inks(cloth)
    visible = float(greys @ weights)
    ratio = _lifted(visible, cloth.infrared_lift) / skin_reflectance
    ratio = max(ratio, _BRIGHTER) if ratio > 1.1 else min(ratio, _DARKER)
    shape = np.clip(greys * weights.sum() / max(visible, 1e-6), *_INK_RATIOS)
    first, second, third = (shape * ratio * skin_reflectance / max(shape @ weights, 1e-6)).tolist()
    return dataclasses.replace(cloth, infrared_greys=(first, second, third))
