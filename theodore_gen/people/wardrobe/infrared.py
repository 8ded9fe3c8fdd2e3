"""How cloth looks to a camera in night mode, which has no colour to tell it from skin."""

import dataclasses

from theodore_gen.materials.bake import mean_weights
from theodore_gen.materials.colours import luminance
from theodore_gen.materials.inks import mean_colour
from theodore_gen.scene.material import Material

LIFTS = {(0.0, 0.06): 0.42, (0.08, 0.35): 0.38, (0.85, 1.0): 0.2}
"""Many dyes let infrared through, while carbon and sulphur blacks stay dark."""
_DARKER, _BRIGHTER = 0.5, 1.6
"""Cloth whose reflectance is between these multiples of the skin's looks bare."""
_FORCED_LIFT = 0.85


def _visible_grey(material: Material) -> float:
    if material.texture is None:
        return luminance(material.palette[0])
    # An odd stride keeps out of step with stripes.
    red, green, blue = mean_weights(material.texture.texels[::7, ::7]).tolist()
    return luminance(mean_colour(material.palette, (red, green, blue)))


def _grey(material: Material, visible: float) -> float:
    return visible + material.infrared_lift * (material.infrared_grey - visible)


def reflectance(material: Material) -> float:
    """Its mean in near infrared."""
    return _grey(material, _visible_grey(material))


def set_apart(cloth: Material, skin_reflectance: float) -> Material:
    """The cloth, made clearly darker or brighter than the skin in infrared if it is not. By day it is the same."""
    visible = _visible_grey(cloth)
    ratio = _grey(cloth, visible) / skin_reflectance
    if not _DARKER < ratio < _BRIGHTER:
        return cloth
    wanted = skin_reflectance * (_BRIGHTER if ratio > 1.1 else _DARKER)
    goal = visible + (wanted - visible) / _FORCED_LIFT
    return dataclasses.replace(cloth, infrared_lift=_FORCED_LIFT, infrared_grey=goal)
