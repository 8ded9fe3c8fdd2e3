"""Bags, scarves and lanyards."""

import math

from theodore_gen.materials.colours import ACCENTS, DARKS, LIGHTS
from theodore_gen.people.wardrobe.fitting import Fitting
from theodore_gen.people.wardrobe.parts import bound, rigid
from theodore_gen.people.wardrobe.pattern import CHEST, WAIST
from theodore_gen.people.wardrobe.trimmings import collar, mirrored, straps
from theodore_gen.randomness import chance, pick
from theodore_gen.scene.mesh import merge
from theodore_gen.scene.shapes import cushion, rounded_box


def backpack(fit: Fitting) -> None:
    rng, level = fit.rng, fit.pattern.level
    cloth = fit.fabric(DARKS, cloth=1) if chance(rng, 0.45) else fit.fabric(cloth=4, print=1)
    width, height, depth = (fit.scale * rng.uniform(*span) for span in ((0.27, 0.33), (0.38, 0.46), (0.14, 0.22)))
    back = float(fit.outer[(level > WAIST + 0.1) & (level < CHEST + 0.1), 1].min()) + 0.035
    bag = cushion((width, height, depth), cloth)
    pocket = rounded_box((0.7 * width, 0.45 * height, 0.07), 0.025, cloth, (0, -0.15 * height, depth - 0.045))
    upright = merge([bag, pocket]).pitched(math.pi / 2 + 0.06)
    fit.add(bound(upright.moved(0, back, fit.height_of(1.38) - height / 2), chest=0.7, ribs=0.3))
    path = [(0.07, -0.11, 1.34), (0.105, -0.04, 1.42), (0.115, 0.04, 1.4), (0.115, 0.12, 1.29), (0.15, 0.09, 1.15)]
    straps(fit, cloth if chance(rng, 0.5) else fit.fabric(DARKS, cloth=1), mirrored(path), 0.05, lift=0.012)


def shoulder_bag(fit: Fitting) -> None:
    """Its strap crosses the trunk, and it rests behind the hip, out of the arm's way."""
    rng = fit.rng
    material, side = fit.fabric(leather=2, cloth=1), pick(rng, (-1, 1))
    paths = [
        [(-0.11, 0, 1.42), (-0.095, 0.08, 1.37), (-0.02, 0.14, 1.24), (0.09, 0.12, 1.09), (0.17, 0.02, 0.98)],
        [(-0.11, 0, 1.42), (-0.095, -0.08, 1.37), (-0.02, -0.11, 1.24), (0.06, -0.1, 1.1), (0.11, -0.1, 0.98)],
    ]
    ends = straps(fit, material, [[(side * x, y, z) for x, y, z in path] for path in paths], 0.028, lift=0.01)
    width, height, depth = (fit.scale * rng.uniform(*span) for span in ((0.2, 0.33), (0.16, 0.26), (0.07, 0.11)))
    bag = rounded_box((width, depth, height), 0.025, material, (0, 0.005 - depth / 2, -height)).turned(side * 0.9)
    fit.add(rigid(bag.moved(*ends.mean(axis=0)), "pelvis"))


def scarf(fit: Fitting) -> None:
    wool, side = fit.fabric(knit=2, print=1), pick(fit.rng, (-1, 1))
    collar(fit, wool, height=0.05, width=0.055, puff=0.02)
    end = fit.rng.uniform(1.0, 1.15)
    straps(
        fit, wool, [[(side * 0.04, 0.09, 1.37), (side * 0.05, 0.14, 1.25), (side * 0.05, 0.15, end)]], 0.1, lift=0.02
    )


def lanyard(fit: Fitting) -> None:
    path = [(0.078, -0.02, 1.43), (0.06, 0.06, 1.38), (0.03, 0.13, 1.27), (0.0, 0.15, 1.14)]
    straps(fit, fit.fabric(ACCENTS, cloth=1), mirrored(path), 0.016)
    straps(fit, fit.fabric(LIGHTS, cloth=1), [[(0, 0.15, 1.14), (0, 0.15, 1.04)]], 0.06, lift=0.012)
