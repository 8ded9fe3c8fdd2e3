"""Hair styles."""

import numpy as np

from theodore_gen.arrays import Floats, Point2
from theodore_gen.materials.colours import mix
from theodore_gen.people.wardrobe.coiffure import curtain, dome, tail
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.head import Outline, along
from theodore_gen.people.wardrobe.parts import loft, rigid
from theodore_gen.people.wardrobe.pattern import ramp
from theodore_gen.randomness import chance, pick
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import ellipsoid

_HAIRLINE: Outline = {0: 57, 38: 58, 54: 72, 70: 98, 86: 92, 104: 90, 120: 112, 150: 128, 180: 130}
_THINNEST = 0.0075


def _hair(
    fit: Fitting,
    top: float,
    sides: float,
    brow: float = 57,
    temples: float | None = None,
    quiff: float = 0.0,
    tousle: float = 0.15,
    curls: float = 0.0,
    parting: float | None = None,
    bald_to: Outline | None = None,
    material: Material | None = None,
    whorl: Point2 | None = None,
) -> None:
    """Hair on the skull, `top` and `sides` metres thick.

    `brow` and `temples` are the hairline's polar angles. `tousle` and `curls` are the depths of its furrows and of its
    lumps, as shares of the thickness. `parting` is an azimuth; `whorl` is as for `dome`.
    """
    rng = fit.rng
    edge = {**_HAIRLINE, 0: brow, 38: brow + 1 if temples is None else temples}
    edge[54] = min(edge[38] + 14, 85)

    def full(azimuth: Floats, polar: Floats) -> Floats:
        thickness = sides + (top - sides) * ramp(polar, 85, 35) * ramp(polar, 150, 100)
        thickness = thickness + quiff * ramp(np.abs(azimuth), 70, 10) * ramp(polar, 10, 45)
        if fit.hat_edge:
            thickness = thickness * ramp(polar - along(fit.hat_edge, azimuth), 0, 20)
        return thickness * (1 - 0.6 * ramp(polar, 100, 130))

    def thickness(azimuth: Floats, polar: Floats) -> Floats:
        furrows = tousle * rng.random(len(azimuth)) * ramp(polar, 10, 60) + curls * rng.random(polar.shape)
        rounded = np.array([1, 1, 1, 1, 1, 0.92, 0.55, 0])[:, None]
        return np.maximum(full(azimuth, polar) * (1 - furrows) * rounded, _THINNEST)

    whorl = whorl or ((rng.uniform(150, 210), rng.uniform(30, 55)) if parting is None else (90, 100))
    ruffle = 0.12 + 0.4 * tousle + 0.6 * curls
    points = dome(fit, material or fit.hair, edge, thickness, bald_to, ruffle, ragged=3 + 10 * curls, whorl=whorl)
    if parting is not None and not fit.hat_edge:
        line = points[:-1, len(points[0]) // 2 + round(parting / 19)] + (0, 0.001, 0.0015)
        half_width = np.linspace(0.001, 0.003, len(line))[:, None] * (1, 0, 0)
        scalp = fit.finishes.draw("skin", mix(fit.hair_colour, fit.skin_colour, 0.3))
        fit.add(rigid(loft(np.stack([line - half_width, line + half_width], axis=1), scalp), "head"))


def under_a_wig(fit: Fitting, material: Material) -> None:
    """Hides the scalp between the locks of imported hair."""
    pattern = fit.pattern
    on_scalp = (along(_HAIRLINE, pattern.azimuth) - 4 - pattern.polar) / 600
    fit.cover(Depth.UNDERWEAR, material, on_scalp, 0.02 * (pattern.head - 0.5), ease=0.001, loose=0, folds=0)


def buzz_cut(fit: Fitting) -> None:
    _hair(fit, top=0.006, sides=0.006, temples=52, material=fit.fuzz(fit.rng.uniform(0.02, 0.25)))


def short(fit: Fitting) -> None:
    rng = fit.rng
    top, sides = rng.uniform(0.015, 0.028), rng.uniform(0.007, 0.016)
    _hair(fit, top, sides, brow=rng.uniform(54, 76), tousle=0.25, curls=0.25)


def side_parting(fit: Fitting) -> None:
    rng = fit.rng
    parting, quiff = pick(rng, (-38, 38)), rng.uniform(0.003, 0.016)
    _hair(fit, rng.uniform(0.016, 0.024), 0.011, brow=58, temples=54, quiff=quiff, tousle=0.3, parting=parting)


def mop(fit: Fitting) -> None:
    _hair(fit, top=0.026, sides=0.02, brow=fit.rng.uniform(70, 80), tousle=0.35, curls=0.15, whorl=(180, 20))
    curtain(fit, fit.hair, 0.016, drop=fit.rng.uniform(0.03, 0.06), opening=68, waves=0.005)


def curly(fit: Fitting) -> None:
    size = fit.rng.uniform(0.028, 0.042)
    _hair(fit, top=size, sides=0.85 * size, brow=62, tousle=0, curls=0.45, material=fit.fuzz())


def afro(fit: Fitting) -> None:
    size = fit.rng.uniform(0.04, 0.075)
    _hair(fit, top=size, sides=size, brow=60, tousle=0, curls=0.14, material=fit.fuzz())


def _loose(fit: Fitting, drop: float, flare: float, waves: float, sweep: float, volume: float = 0.016) -> None:
    fringe = chance(fit.rng, 0.3)
    parting = None if fringe else pick(fit.rng, (0, 0, -19, 19, 38))
    brow, temples = (80, 82) if fringe else (56, 70)
    _hair(fit, volume, volume, brow, temples, tousle=0.25, curls=10 * waves, parting=parting, whorl=(180, 12))
    curtain(fit, fit.hair, volume, drop, opening=56, flare=flare, waves=waves, sweep=sweep)


def bob(fit: Fitting) -> None:
    _loose(fit, drop=fit.rng.uniform(0.07, 0.14), flare=fit.rng.uniform(0, 0.015), waves=0.004, sweep=0)


def long(fit: Fitting) -> None:
    rng = fit.rng
    _loose(fit, drop=rng.uniform(0.2, 0.4), flare=rng.uniform(0.01, 0.03), waves=0.007, sweep=rng.uniform(0.5, 0.9))


def long_curly(fit: Fitting) -> None:
    _loose(fit, drop=fit.rng.uniform(0.13, 0.28), flare=0.045, waves=0.018, sweep=0.5, volume=0.03)


def _tied_back(fit: Fitting) -> None:
    _hair(
        fit, top=0.012, sides=0.01, temples=64, tousle=0.3, parting=pick(fit.rng, (None, None, 0, 19)), whorl=(180, 100)
    )


def ponytail(fit: Fitting) -> None:
    _tied_back(fit)
    polar = fit.rng.uniform(60, 110) if fit.hat_edge is None else 112
    tail(fit, 180, polar, length=fit.rng.uniform(0.15, 0.34), radius=fit.rng.uniform(0.022, 0.034))


def bun(fit: Fitting) -> None:
    _tied_back(fit)
    size, polar = fit.rng.uniform(0.07, 0.1), fit.rng.uniform(20, 105) if fit.hat_edge is None else 118
    x, y, z = fit.head.at(180, polar, 0.33 * size)
    fit.add(rigid(ellipsoid((size, 0.9 * size, 0.85 * size), fit.hair, (x, y, z - 0.42 * size)), "head"))


def braids(fit: Fitting) -> None:
    _hair(fit, top=0.012, sides=0.01, temples=64, tousle=0.5, parting=0)
    length = fit.rng.uniform(0.2, 0.34)
    for azimuth in pick(fit.rng, ((180,), (-135, 135))):
        tail(fit, azimuth, 112, length, radius=0.018, plaited=True)


def receding(fit: Fitting) -> None:
    rng = fit.rng
    brow = rng.uniform(30, 50)
    thin_crown = {0: 6.0, 180: rng.uniform(25, 45)} if chance(rng, 0.4) else None
    thinning = fit.fuzz(rng.uniform(0, 0.12))
    _hair(fit, 0.011, 0.011, brow, temples=brow - 12, tousle=0.3, bald_to=thin_crown, material=thinning)


def bald_with_fringe(fit: Fitting) -> None:
    top = fit.rng.uniform(48, 68)
    _hair(fit, top=0.008, sides=0.012, tousle=0.3, bald_to={0: 90, 54: 80, 70: top + 4, 110: top, 180: top + 8})
