"""Caps, hats, hoods and headscarves."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.colours import Swatches
from theodore_gen.people.wardrobe.coiffure import Thickness, curtain, dome
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.head import AROUND, Outline
from theodore_gen.people.wardrobe.parts import loft, rigid
from theodore_gen.people.wardrobe.pattern import ramp
from theodore_gen.people.wardrobe.trimmings import collar, level_directions
from theodore_gen.randomness import chance
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import ellipsoid

_HATS = Swatches({"#222224 #4c4e52 #232a44": 3, "#c8b488 #dcd4bc #6a4a32 #66684c": 3})


def _crown(fit: Fitting, material: Material, edge: Outline, thickness: Thickness) -> Floats:
    fit.hat_edge = edge
    return dome(fit, material, edge, thickness, ruffle=0.1)


def _brim(fit: Fitting, material: Material, ring: Floats, reach: Floats, droop: float) -> None:
    """Reaches out from points (k, 3) on a hat by the level offsets `reach` (k, 3)."""
    lengths = np.linalg.norm(reach, axis=1, keepdims=True)
    rows = [ring + share * reach - droop * share * abs(share) * lengths * (0, 0, 1) for share in (-0.1, 0.55, 1)]
    fit.add(rigid(loft(np.array(rows), material), "head").two_sided())


def _peak(fit: Fitting, material: Material, facing: float, polar: float, length: float) -> None:
    azimuth = np.linspace(-62, 62, 7)
    ring = fit.head.at(facing + azimuth, polar + np.abs(azimuth) / 7, 0.012)
    reach = length * fit.head.scale * np.cos(np.radians(azimuth * 1.35))[:, None] ** 0.6
    _brim(fit, material, ring, reach * level_directions(facing + 0.15 * azimuth), droop=0.2)


def cap(fit: Fitting) -> None:
    cloth = fit.fabric(cloth=1)
    _crown(fit, cloth, {0: 72, 90: 84, 180: 98}, lambda _, polar: 0.013 + 0.004 * ramp(np.abs(polar - 45), 35, 0))
    peak = cloth if chance(fit.rng, 0.7) else fit.fabric(cloth=1)
    if chance(fit.rng, 0.85):
        _peak(fit, peak, facing=fit.rng.normal(0, 4), polar=68, length=0.075)
    else:
        _peak(fit, peak, facing=180, polar=88, length=0.07)


def flat_cap(fit: Fitting) -> None:
    cloth = fit.fabric(_HATS, cloth=1, knit=1)

    def thickness(azimuth: Floats, polar: Floats) -> Floats:
        return 0.015 + ramp(polar, 15, 60) * (0.008 + 0.022 * ramp(np.abs(azimuth), 80, 0))

    _crown(fit, cloth, {0: 72, 90: 80, 180: 92}, thickness)
    _peak(fit, cloth, facing=0, polar=70, length=0.045)


def beanie(fit: Fitting) -> None:
    wool = fit.fabric(knit=1)
    slouch, edge = fit.rng.uniform(0, 0.018), {0: 74, 90: 98, 180: 116}
    _crown(fit, wool, edge, lambda _, polar: 0.014 + slouch * ramp(polar, 50, 0) + 0.005 * (polar > 0.8 * polar[-1]))
    if chance(fit.rng, 0.25):
        x, y, z = fit.head.at(0, 0, slouch + 0.008)
        fit.add(rigid(ellipsoid((0.06, 0.06, 0.055), fit.fabric(knit=1), (x, y, z), sides=6), "head"))


def brimmed_hat(fit: Fitting) -> None:
    felt = fit.fabric(_HATS, cloth=1)
    edge = {0: 72, 90: 76, 180: 84}
    points = _crown(fit, felt, edge, lambda _, polar: 0.016 + 0.022 * ramp(np.abs(polar - 36), 38, 0))
    reach = fit.rng.uniform(0.04, 0.09) * fit.head.scale * level_directions(AROUND)
    _brim(fit, felt, points[-2], reach, droop=fit.rng.uniform(0, 0.5))


def hood_up(fit: Fitting, material: Material) -> None:
    def thickness(azimuth: Floats, polar: Floats) -> Floats:
        peak = 0.015 * ramp(np.abs(azimuth), 120, 180) + 0.01 * ramp(np.abs(azimuth), 60, 0)
        return 0.02 + ramp(polar, 10, 55) * (peak + 0.007 * fit.rng.random(polar.shape))

    dome(fit, material, {0: 66, 38: 70, 54: 84, 180: 84}, thickness)
    curtain(fit, material, 0.027, drop=0.19, opening=42, flare=-0.015, waves=0.005)


def headscarf(fit: Fitting) -> None:
    pattern, cloth = fit.pattern, fit.fabric(cloth=3, print=1)
    dome(fit, cloth, {0: 66, 38: 72, 54: 84, 180: 84}, lambda azimuth, _: 0.01 + 0.014 * ramp(np.abs(azimuth), 90, 180))
    curtain(fit, cloth, 0.016, drop=0.17, opening=52, flare=-0.012, waves=0.003)
    outside_face = np.maximum(np.abs(pattern.azimuth) - 58, pattern.polar - 143) / 600
    bib = 0.06 + fit.rng.uniform(0.03, 0.1) * ramp(np.abs(pattern.x), 0.16, 0) - pattern.neck
    ease = 0.006 + 0.016 * (1 - pattern.head)
    fit.cover(Depth.OUTER, cloth, outside_face, bib, (pattern.polar - 85) / 600, ease=ease)
    collar(fit, cloth, height=0.045, width=0.04, puff=0.004)
