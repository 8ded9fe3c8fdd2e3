"""What is worn over a top."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.colours import LIGHTS, Swatches
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.headwear import hood_up
from theodore_gen.people.wardrobe.pattern import ARMHOLE, CROTCH, HIP, KNEE, THIGH, WAIST, WRIST
from theodore_gen.people.wardrobe.tops import bodice, ribbed, v_neck
from theodore_gen.people.wardrobe.trimmings import collar, fastening, hood_down, mirrored, skirt, straps
from theodore_gen.randomness import chance
from theodore_gen.scene.material import Material

_SUITS = Swatches({"#222226 #2c2e34": 4, "#232a44 #2a3658": 3, "#4c4e52 #74767a": 2, "#8c7c64 #54402e": 1})
_COATS = Swatches(
    {
        "#18181a #1e1e20 #28282c": 8,
        "#232a44 #4c4e52": 3,
        "#484c34 #a08458 #c8bca4 #54402e": 3,
        "#8c2030 #2860b4 #c89c30 #dcdad4": 2,
    }
)
_FURS = Swatches({"#8c8884 #a8987c #6c5c4c #d0ccc4": 1})
_WARNING = Swatches({"#d4e428 #f07818": 1})


def _open_front(fit: Fitting) -> Floats:
    pattern = fit.pattern
    half_width = fit.rng.uniform(0.04, 0.07) + fit.rng.uniform(-0.03, 0.08) * (1.35 - pattern.level)
    return np.maximum(np.abs(pattern.x) - half_width, -pattern.y)


def _jacket(fit: Fitting, material: Material, hem: float, ease: Floats | float, open_chance: float) -> bool:
    """Returns whether it is worn open."""
    worn_open = chance(fit.rng, open_chance)
    limits = [_open_front(fit)] if worn_open else []
    loose = ribbed(fit, 0)
    bodice(fit, material, *limits, sleeve=WRIST + 0.005, hem=hem, ease=ease, loose=loose, folds=1.3, depth=Depth.OUTER)
    if not worn_open:
        fastening(fit, fit.fabric(_SUITS, cloth=1), max(hem, HIP), 0.012)
    return worn_open


def jacket(fit: Fitting) -> None:
    cloth = fit.fabric(_COATS, cloth=4, leather=1) if chance(fit.rng, 0.6) else fit.fabric(cloth=2, denim=1, print=1)
    hem = HIP + fit.rng.uniform(-0.06, 0.0)
    worn_open = _jacket(fit, cloth, hem, fit.rng.uniform(0.025, 0.038) * ribbed(fit, hem), open_chance=0.6)
    collar(fit, cloth, height=0.035, width=fit.rng.uniform(0.02, 0.05), gap=45 if worn_open else 15)


def _padded(fit: Fitting) -> Material:
    cloth, hem = fit.fabric(_COATS, padding=1), CROTCH + fit.rng.uniform(0.015, 0.07)
    _jacket(fit, cloth, hem, fit.rng.uniform(0.034, 0.052) * ribbed(fit, hem), open_chance=0.35)
    return cloth


def padded_jacket(fit: Fitting) -> None:
    cloth = _padded(fit)
    if chance(fit.rng, 0.65):
        hood = cloth if chance(fit.rng, 0.8) else fit.fabric(knit=1)
        hood_down(fit, hood, trim=fit.finishes.draw("hair", _FURS.draw(fit.rng)) if chance(fit.rng, 0.25) else None)
    else:
        collar(fit, cloth, height=0.05, width=0.03, gap=30, puff=0.008)


def parka_hood_up(fit: Fitting) -> None:
    hood_up(fit, _padded(fit))


def blazer(fit: Fitting) -> None:
    cloth = fit.fabric(_SUITS, cloth=1)
    if fit.traits.sex == "male" and chance(fit.rng, 0.3):
        fastening(fit, fit.fabric(cloth=1, print=1), WAIST + 0.08, 0.05)
    opening = _open_front(fit) if chance(fit.rng, 0.5) else v_neck(fit, 1.08, 0.25)
    bodice(fit, cloth, opening, sleeve=WRIST - 0.01, hem=CROTCH + 0.03, ease=0.021, folds=0.7, depth=Depth.OUTER)
    collar(fit, cloth, height=0.02, width=0.04, gap=55)
    straps(fit, cloth, mirrored([(0.09, 0.06, 1.39), (0.09, 0.12, 1.29), (0.07, 0.15, 1.16)]), 0.045, lift=0.007)


def cardigan(fit: Fitting) -> None:
    opening = _open_front(fit) if chance(fit.rng, 0.65) else v_neck(fit, 1.16, 0.35)
    hem, loose = HIP + fit.rng.uniform(-0.07, 0.0), ribbed(fit, 0)
    bodice(fit, fit.fabric(knit=1), opening, sleeve=WRIST, hem=hem, ease=0.02 * loose, loose=loose, depth=Depth.OUTER)


def gilet(fit: Fitting) -> None:
    cloth = fit.fabric(_WARNING, cloth=1) if chance(fit.rng, 0.2) else fit.fabric(_COATS, padding=1)
    bodice(fit, cloth, v_neck(fit, 1.25, 0.4), sleeve=ARMHOLE, hem=HIP - 0.03, ease=0.03, depth=Depth.OUTER)


def _long_coat(fit: Fitting, material: Material, hem: float) -> None:
    opening, ease = v_neck(fit, fit.rng.uniform(1.1, 1.3), 0.35), 0.022
    bodice(fit, material, opening, sleeve=WRIST, hem=hem + 0.025, ease=ease, loose=0.7, depth=Depth.OUTER)
    skirt(fit, material, hem, flare=0.07, ease=ease + 0.006)
    collar(fit, material, height=0.035, width=0.06, gap=35)


def coat(fit: Fitting) -> None:
    _long_coat(fit, fit.fabric(_COATS, cloth=5, print=0.5), fit.rng.uniform(KNEE, THIGH + 0.04))


def white_coat(fit: Fitting) -> None:
    _long_coat(fit, fit.fabric(LIGHTS, cloth=1), THIGH - 0.05)


def dressing_gown(fit: Fitting) -> None:
    _long_coat(fit, fit.fabric(knit=2, print=1), KNEE - 0.03)
