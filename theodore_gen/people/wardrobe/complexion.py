"""The colours of skin and hair."""

import numpy as np

from theodore_gen.materials.colours import Swatches, mix, tinted
from theodore_gen.people.figure import Traits
from theodore_gen.randomness import Rng, chance, pick_weighted
from theodore_gen.scene.material import Colour, srgb

_SKINS = ("#e4bca6", "#d6a88a", "#c4936e", "#a87650", "#7c5238", "#4a3026")
_DARK_HAIR = Swatches({"#171413 #1d1917": 3, "#271e19": 1})
_BROWN_HAIR = Swatches({"#33251c #453022": 3, "#5c422c #6c5238": 2})
_FAIR_HAIR = Swatches({"#8c7048 #a8885a": 3, "#c4a874": 1.5, "#84452a #9c5830": 1})
_DYED_HAIR = Swatches({"#6c2024 #7c3820 #a07c48 #d0c098": 5, "#c06c90 #34548c #5c3478 #3c8078": 1})
_GREY_HAIR = Swatches({"#8e8c8a #b0aeaa #d4d2cc": 1})


def skin_colour(rng: Rng, traits: Traits) -> Colour:
    place = min(max(traits.skin_tone, 0), 0.9999) * (len(_SKINS) - 1)
    colour = mix(srgb(_SKINS[int(place)]), srgb(_SKINS[int(place) + 1]), place % 1)
    ruddiness = rng.uniform(-0.05, 0.05)
    return tinted(colour, 1 + ruddiness, 1 - ruddiness / 2, rng.uniform(0.92, 1.12))


def hair_colour(rng: Rng, traits: Traits) -> Colour:
    if traits.age > 14 and chance(rng, 0.07 if traits.sex == "female" else 0.015):
        return _DYED_HAIR.draw(rng)
    fairness = max(1 - traits.skin_tone / 0.5, 0)
    shades = (_DARK_HAIR, _BROWN_HAIR, _FAIR_HAIR)
    natural = shades[pick_weighted(rng, {0: 1.4 - fairness, 1: 0.08 + fairness, 2: 0.7 * fairness**2})].draw(rng)
    greyness = float(np.clip((traits.age - rng.uniform(40, 68)) / 25, 0, 1))
    return mix(natural, _GREY_HAIR.draw(rng), greyness**2)
