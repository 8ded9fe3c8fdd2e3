"""Shoes, boots and socks."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.colours import LIGHTS, NEUTRALS, Swatches
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.parts import bound, loft, repainted
from theodore_gen.people.wardrobe.pattern import ANKLE, CALF, ramp
from theodore_gen.people.wardrobe.trimmings import level_directions
from theodore_gen.randomness import chance
from theodore_gen.scene.material import Material

_LEATHERS = Swatches({"#1c1c1e #242426": 5, "#3c2a20 #5c3c28 #8c6440": 3})
_TRAINERS = Swatches({"#e8e8e4": 4, "#222224": 4, "#6c6e72 #a4a6a8 #232a44": 3, "#b42828 #2860b4 #d08ca0 #b89448": 1})
_SOLES = Swatches({"#1c1c1e #3a3028": 1})
# Rings from the top down: middle and half length as shares of the foot, half width, heights behind and in front.
_LAST = np.array(
    [
        (0.30, 0.00, 0.000, 0.085, 0.085),
        (0.29, 0.26, 0.036, 0.080, 0.078),
        (0.45, 0.5, 0.043, 0.050, 0.040),
        (0.50, 0.565, 0.051, 0.024, 0.020),
        (0.50, 0.565, 0.052, 0.000, 0.002),
        (0.50, 0.00, 0.000, 0.000, 0.000),
    ]
)
_SOLE_FROM_ROW = 3


def _socks(fit: Fitting, material: Material, top: float, ease: Floats | float) -> None:
    fit.cover(Depth.SHOES, material, top - fit.pattern.level, ease=ease, loose=0, folds=0)


def _shoes(fit: Fitting, upper: Material, sole: Material, top: float = ANKLE + 0.01, width: float = 1.0) -> None:
    """A rounded last on each foot. The foot takes the same material, for it may not be all inside."""
    _socks(fit, upper, top, 0.001 + 0.005 * ramp(fit.pattern.level, ANKLE, ANKLE + 0.05))
    heel, toe = fit.body.landmarks["right_heel"], fit.body.landmarks["right_toe"]
    length = toe[1] - heel[1]
    size = length / 0.24
    across, forwards, _ = level_directions(np.array([-180, -145, -95, -50, -20, 0, 20, 50, 95, 145, 180.0])).T
    middle, half_length, half_width, behind, ahead = _LAST.T[:, :, None]
    x = heel[0] + (toe[0] - heel[0]) * middle + size * width * half_width * across * (1.05 + 0.28 * forwards)
    y = heel[1] + length * (middle + half_length * forwards)
    z = size * (behind + (ahead - behind) * (1 + forwards) / 2)
    last = loft(np.stack([x, y, z], axis=-1), upper, closed=True)
    mesh = repainted(last, sole, last.triangles[:, 0] >= _SOLE_FROM_ROW * len(across))
    ball = fit.body.joints[JOINT["right_ball"], 1]
    toes = ramp(mesh.positions[:, 1], ball - 0.02, ball + 0.02)
    fit.add(
        bound(mesh, right_ankle=1 - toes, right_ball=toes), bound(mesh.mirrored(), left_ankle=1 - toes, left_ball=toes)
    )


def trainers(fit: Fitting) -> None:
    if chance(fit.rng, 0.4):
        _socks(fit, fit.fabric(NEUTRALS, cloth=1), ANKLE + 0.08, 0.002)
    _shoes(fit, fit.fabric(_TRAINERS, cloth=1), fit.fabric(LIGHTS if chance(fit.rng, 0.7) else _SOLES, cloth=1))


def leather_shoes(fit: Fitting) -> None:
    _shoes(fit, fit.fabric(_LEATHERS, leather=1), fit.fabric(_SOLES, cloth=1))


def boots(fit: Fitting) -> None:
    top = CALF + 0.05 if fit.traits.sex == "female" and chance(fit.rng, 0.3) else ANKLE + 0.08
    _shoes(fit, fit.fabric(_LEATHERS, leather=1), fit.fabric(_SOLES, cloth=1), top)


def slippers(fit: Fitting) -> None:
    _shoes(fit, fit.fabric(knit=1, cloth=1), fit.fabric(_SOLES, cloth=1), ANKLE - 0.01)


def socks(fit: Fitting) -> None:
    wool = fit.fabric(cloth=1, knit=1)
    _shoes(fit, wool, wool, ANKLE + 0.09, width=0.88)
