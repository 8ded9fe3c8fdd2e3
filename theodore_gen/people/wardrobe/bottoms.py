"""What is worn on the hips and the legs."""

from theodore_gen.arrays import Floats
from theodore_gen.materials.colours import DARKS, Swatches
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.pattern import ANKLE, CALF, KNEE, THIGH, WAIST, ramp
from theodore_gen.people.wardrobe.trimmings import skirt
from theodore_gen.randomness import chance
from theodore_gen.scene.material import Material

_TROUSERS = Swatches(
    {"#222224 #2a2a2e": 5, "#232a44 #2c3448": 2.5, "#4c4e52 #74767a": 2.5, "#a89878 #c4b89c #54583c #54402e": 2.5}
)


def legs(fit: Fitting, material: Material, hem: float, loose: Floats | float, folds: float = 1.0) -> None:
    level = fit.pattern.level
    fit.cover(Depth.BOTTOM, material, WAIST - level, level - hem, ease=0.005, loose=loose, folds=folds)


def skirt_to(fit: Fitting, material: Material, hem: float, flare: float | None = None) -> None:
    if flare is None:
        flare = fit.rng.uniform(0, 0.08 if fit.occasion.leans_back else 0.2)
        if chance(fit.rng, 0.35):
            tights = fit.fabric(DARKS, cloth=1)
            fit.cover(Depth.UNDERWEAR, tights, THIGH + 0.05 - fit.pattern.level, ease=0.001, loose=0, folds=0)
    legs(fit, material, hem + 0.025, loose=0.4)
    skirt(fit, material, hem, flare, ease=0.007)


def jeans(fit: Fitting) -> None:
    legs(fit, fit.fabric(denim=1), ANKLE + fit.rng.uniform(0, 0.04), loose=fit.rng.uniform(0.35, 1.25), folds=1.2)


def trousers(fit: Fitting) -> None:
    cloth = fit.fabric(_TROUSERS, cloth=1) if chance(fit.rng, 0.88) else fit.fabric(cloth=3, print=1)
    hem = ANKLE + (0.12 if fit.traits.sex == "female" and chance(fit.rng, 0.2) else 0.005)
    legs(fit, cloth, hem, loose=fit.rng.uniform(0.7, 1.35))


def joggers(fit: Fitting) -> None:
    gathered = 0.2 + ramp(fit.pattern.level, ANKLE + 0.03, CALF)
    legs(fit, fit.fabric(_TROUSERS, cloth=3, knit=1), ANKLE + 0.03, loose=gathered, folds=1.4)


def leggings(fit: Fitting) -> None:
    legs(fit, fit.fabric(DARKS, cloth=1), fit.rng.uniform(ANKLE + 0.03, CALF - 0.05), loose=0.15, folds=0.3)


def shorts(fit: Fitting) -> None:
    cloth = fit.fabric(_TROUSERS, cloth=1) if chance(fit.rng, 0.5) else fit.fabric(denim=2, cloth=2, print=1)
    legs(fit, cloth, fit.rng.uniform(KNEE + 0.02, THIGH), loose=fit.rng.uniform(0.9, 1.5))


def knee_skirt(fit: Fitting) -> None:
    skirt_to(fit, fit.fabric(cloth=4, print=2, denim=1), KNEE + fit.rng.uniform(-0.03, 0.1))


def long_skirt(fit: Fitting) -> None:
    skirt_to(fit, fit.fabric(cloth=1, print=1), fit.rng.uniform(ANKLE + 0.06, CALF + 0.05))
