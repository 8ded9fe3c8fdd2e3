"""What is worn on the trunk, dresses and nightwear included."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.colours import Swatches
from theodore_gen.people.wardrobe.bottoms import legs, skirt_to
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.headwear import hood_up
from theodore_gen.people.wardrobe.pattern import ARMHOLE, CALF, ELBOW, HIP, KNEE, UPPER_ARM, WAIST, WRIST, ramp
from theodore_gen.people.wardrobe.trimmings import collar, fastening, hood_down
from theodore_gen.randomness import chance, pick
from theodore_gen.scene.material import Material

_SHIRTS = Swatches({"#ececea #e4e6ea": 4, "#b4c8e4 #98b4d8 #c8d4e4": 4, "#e4c8c8 #b4b6ba": 1, "#232a44 #2a2a2c": 1.5})
_NIGHTWEAR = Swatches({"#b4cce4 #c0d8c4 #dcc4dc #e8e6de #9cb4cc": 3, "#2a3658 #6c6e72 #78343c": 1})
_SCRUBS = Swatches({"#4c84b4 #2c4474 #3c8c84 #7cb4c4 #ececea #74345c": 1})


def v_neck(fit: Fitting, tip: float, spread: float) -> Floats:
    """A limit that leaves a V open in front from the level `tip`, widening by `spread` metres a metre to the neck."""
    pattern = fit.pattern
    half_width = np.minimum(spread * (pattern.level - tip), 0.065)
    return np.maximum(np.abs(pattern.x) - half_width, -pattern.y)


def bodice(
    fit: Fitting,
    material: Material,
    *limits: Floats,
    sleeve: float,
    hem: float,
    ease: Floats | float,
    scoop: float = 0.0,
    loose: Floats | float = 1.0,
    folds: float = 1.0,
    depth: Depth = Depth.TOP,
) -> None:
    """A trunk with sleeves. `scoop` lowers the neckline, most of all in front."""
    pattern = fit.pattern
    neckline = pattern.neck - scoop * (0.5 + 0.5 * ramp(pattern.y, -0.02, 0.06))
    # Cloth rests on the shoulders and stands off further down.
    ease = ease * (0.45 + 0.55 * ramp(pattern.neck, 0, 0.2)) * (1 - 0.25 * ramp(pattern.arm, -0.04, 0.04))
    cut = neckline, sleeve - pattern.arm, pattern.level - hem
    fit.cover(depth, material, *cut, *limits, ease=ease, loose=loose, folds=folds)


def ribbed(fit: Fitting, hem: float) -> Floats:
    """(n,): 1, falling where cuffs and a waistband gather the cloth."""
    pattern = fit.pattern
    return (1 - 0.7 * ramp(pattern.arm, WRIST - 0.09, WRIST - 0.02)) * (1 - 0.4 * ramp(pattern.level, hem + 0.07, hem))


def _decorate(fit: Fitting) -> None:
    """Now and then a motif, sleeves of another colour or a band across the chest."""
    pattern, rng = fit.pattern, fit.rng
    design = rng.random()
    if design < 0.22:
        half_width, half_height = rng.uniform(0.06, 0.11), rng.uniform(0.04, 0.11)
        side = pattern.y * (1 if chance(rng, 0.7) else -1)
        box = half_width - np.abs(pattern.x), half_height - np.abs(pattern.level - 1.31 + half_height)
        fit.patch(fit.fabric(motifs=True, print=1), side, *box)
    elif design < 0.28:
        fit.patch(fit.fabric(cloth=1), np.abs(pattern.x) - 0.15 + 0.8 * (pattern.level - 1.29), pattern.level - 1.24)
    elif design < 0.33:
        fit.patch(fit.fabric(cloth=1), 0.05 - np.abs(pattern.level - 1.18))


def t_shirt(fit: Fitting) -> None:
    rng = fit.rng
    sleeve = WRIST - 0.02 if chance(rng, 0.6 * fit.occasion.fashion.cold) else UPPER_ARM + rng.uniform(-0.03, 0.07)
    scoop = rng.uniform(0, 0.04) if fit.traits.sex == "female" else 0.0
    hem, ease = HIP + rng.uniform(-0.04, 0.04), rng.uniform(0.009, 0.024)
    bodice(fit, fit.fabric(motifs=True, cloth=4, print=1), sleeve=sleeve, hem=hem, ease=ease, scoop=scoop)
    _decorate(fit)


def vest_top(fit: Fitting) -> None:
    cloth = fit.fabric(motifs=True, cloth=3, print=1)
    bodice(fit, cloth, sleeve=ARMHOLE, hem=HIP + 0.02, ease=0.009, scoop=0.035, loose=0.7)


def polo_shirt(fit: Fitting) -> None:
    cloth = fit.fabric(cloth=4, print=1)
    bodice(fit, cloth, v_neck(fit, 1.34, 0.5), sleeve=UPPER_ARM + 0.02, hem=HIP, ease=0.012)
    collar(fit, cloth if chance(fit.rng, 0.75) else fit.fabric(cloth=1), height=0.025, width=0.03, gap=25)


def shirt(fit: Fitting) -> None:
    rng = fit.rng
    cloth = fit.fabric(_SHIRTS, cloth=1) if chance(rng, 0.4) else fit.fabric(print=3, cloth=1.5, denim=0.3)
    sleeve = pick(rng, (WRIST - 0.015, WRIST - 0.015, WRIST - 0.015, ELBOW + 0.06, UPPER_ARM + 0.05))
    depth = Depth.TUCKED_IN if chance(rng, 0.45) else Depth.TOP
    tucked = ramp(fit.pattern.level, WAIST - 0.03, WAIST + 0.08) if depth == Depth.TUCKED_IN else 1.0
    ease, loose = rng.uniform(0.012, 0.022) * tucked, ribbed(fit, 0) * tucked
    opening = v_neck(fit, 1.33, 0.5)
    bodice(fit, cloth, opening, sleeve=sleeve, hem=HIP - 0.03, ease=ease, loose=loose, folds=1.2, depth=depth)
    collar(fit, cloth, height=0.03, width=0.03, gap=22)


def blouse(fit: Fitting) -> None:
    rng = fit.rng
    sleeve = pick(rng, (0.07, UPPER_ARM, ELBOW + 0.08, WRIST - 0.02))
    opening = v_neck(fit, rng.uniform(1.31, 1.35), 0.9)
    hem = HIP + rng.uniform(-0.05, 0.04)
    bodice(fit, fit.fabric(cloth=1, print=1), opening, sleeve=sleeve, hem=hem, ease=0.013, scoop=0.015, folds=1.3)


def sweater(fit: Fitting) -> None:
    rng = fit.rng
    wool, hem = fit.fabric(motifs=True, knit=5, cloth=2, print=1), HIP + rng.uniform(-0.03, 0.03)
    gathered = ribbed(fit, hem)
    bodice(fit, wool, sleeve=WRIST - 0.005, hem=hem, ease=rng.uniform(0.015, 0.03) * gathered, loose=gathered)
    _decorate(fit)
    neck = rng.random()
    if neck < 0.15:
        collar(fit, wool, height=0.05, width=0.012)
    elif neck < 0.35:
        collar(fit, fit.fabric(_SHIRTS, cloth=1), height=0.028, width=0.025, gap=18)


def hoodie(fit: Fitting) -> None:
    hood_down(fit, _hooded_top(fit))


def hoodie_hood_up(fit: Fitting) -> None:
    hood_up(fit, _hooded_top(fit))


def _hooded_top(fit: Fitting) -> Material:
    """A hoodie but for its hood."""
    rng = fit.rng
    cloth, hem = fit.fabric(motifs=True, cloth=6, knit=1, print=0.5), HIP + rng.uniform(-0.05, 0.01)
    gathered = ribbed(fit, hem)
    bodice(fit, cloth, sleeve=WRIST, hem=hem, ease=rng.uniform(0.022, 0.038) * gathered, loose=gathered, folds=1.3)
    if chance(rng, 0.35):
        fastening(fit, fit.fabric(cloth=1), hem, 0.01)
    else:
        _decorate(fit)
    return cloth


def dress(fit: Fitting) -> None:
    rng = fit.rng
    cloth, sleeve = fit.fabric(print=1, cloth=1), pick(rng, (ARMHOLE, 0.07, UPPER_ARM, ELBOW + 0.08, WRIST - 0.02))
    skirt_to(fit, cloth, hem=rng.uniform(CALF - 0.1, KNEE + 0.08))
    bodice(fit, cloth, sleeve=sleeve, hem=HIP + 0.04, ease=0.007, scoop=rng.uniform(0, 0.04), loose=0.5)


def pyjamas(fit: Fitting) -> None:
    cloth = fit.fabric(_NIGHTWEAR, cloth=1, print=2)
    legs(fit, cloth, hem=0.1, loose=1.3)
    bodice(fit, cloth, v_neck(fit, 1.32, 0.6), sleeve=WRIST - 0.02, hem=HIP - 0.04, ease=0.017, folds=1.4)
    collar(fit, cloth, height=0.015, width=0.04, gap=28)


def gown(fit: Fitting) -> None:
    """A nightgown or a patient's gown. It is soft, so its wearer may lie or fall in it."""
    cloth = fit.fabric(_NIGHTWEAR, cloth=2, print=1)
    skirt_to(fit, cloth, hem=KNEE + fit.rng.uniform(-0.04, 0.04), flare=0.0)
    bodice(
        fit, cloth, sleeve=pick(fit.rng, (UPPER_ARM + 0.05, WRIST - 0.04)), hem=HIP, ease=0.011, scoop=0.015, folds=1.4
    )


def scrubs(fit: Fitting) -> None:
    cloth = fit.fabric(_SCRUBS, cloth=1)
    legs(fit, cloth, hem=0.085, loose=1.2)
    bodice(fit, cloth, v_neck(fit, 1.32, 0.8), sleeve=UPPER_ARM + 0.04, hem=HIP - 0.05, ease=0.017)
