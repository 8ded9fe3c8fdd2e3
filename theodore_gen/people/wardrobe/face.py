"""Eyes, brows and lips; beards; and what is worn on the face."""

import numpy as np

from theodore_gen.materials.colours import DARKS, Swatches, mix, shaded, tinted
from theodore_gen.people.wardrobe.fitting import Depth, Fitting
from theodore_gen.people.wardrobe.head import along
from theodore_gen.people.wardrobe.parts import loft, rigid
from theodore_gen.randomness import chance
from theodore_gen.scene.material import Colour, plain
from theodore_gen.scene.mesh import merge
from theodore_gen.scene.shapes import tube

_MASKS = Swatches({"#a4c8e4 #b4d4e0": 4, "#ececea": 3, "#222224": 2})
_METRES_A_DEGREE = 0.0017


def features(fit: Fitting) -> None:
    """Each is a few pixels at most, so a patch of colour serves."""
    marks: list[tuple[Colour, tuple[float, ...], tuple[float, ...], float]] = [
        (mix((0.02, 0.015, 0.012), fit.skin_colour, 0.08), (10, 18, 26), (94, 93.5, 94), 2.4),
        (mix(shaded(fit.hair_colour, 0.6), fit.skin_colour, 0.08), (6, 19, 32), (85, 82.5, 84.5), 1.9),
        (tinted(fit.skin_colour, 0.72, 0.46, 0.5), (0, 7, 14), (126, 126, 127), 2.3),
    ]
    halves = []
    for colour, azimuth, polar, half_height in marks:
        heights = half_height * np.array([[-1], [1]]) * (0.9 if azimuth[0] == 0 else 0.55, 1, 0.35)
        halves.append(loft(fit.head.at(np.array(azimuth), polar + heights, 0.0055), plain(colour, infrared_lift=0.2)))
    right = merge(halves)
    fit.add(rigid(merge([right, right.mirrored()]), "head"))


def beard(fit: Fitting) -> None:
    pattern, rng = fit.pattern, fit.rng
    length = rng.uniform(0, 1) ** 2
    cheeks = pattern.polar - along({0: 118, 20: 119, 45: 120, 70: 100}, pattern.azimuth)
    width = (76 if chance(rng, 0.8) else 26) - np.abs(pattern.azimuth)
    limits = cheeks * _METRES_A_DEGREE, width * _METRES_A_DEGREE, 0.02 * (pattern.head - 0.5)
    ease = 0.001 + 0.02 * length * np.clip((pattern.polar - 124) / 18, 0, 1)
    fit.cover(Depth.UNDERWEAR, fit.fuzz(0.25 * (1 - length) ** 4), *limits, ease=ease, folds=0)


def face_mask(fit: Fitting) -> None:
    pattern = fit.pattern
    below_eyes = pattern.polar - along({0: 99, 60: 107}, pattern.azimuth)
    limits = (
        below_eyes * _METRES_A_DEGREE,
        (58 - np.abs(pattern.azimuth)) * _METRES_A_DEGREE,
        0.02 * (pattern.head - 0.8),
    )
    fit.cover(Depth.OUTER, fit.fabric(_MASKS, cloth=1), *limits, ease=0.008, folds=0.4)


def glasses(fit: Fitting) -> None:
    landmarks, size = fit.body.landmarks, fit.head.scale
    eye, ear = landmarks["right_eye"], landmarks["right_ear"]
    rim = [
        (-0.029, 0.003, 0.008),
        (-0.02, 0, 0.012),
        (-0.016, 0, -0.016),
        (0.022, -0.005, -0.015),
        (0.032, -0.009, 0.013),
    ]
    lens = eye + size * (np.array(rim) + np.array((0, 0.02, 0)))
    frame = plain(DARKS.draw(fit.rng) if chance(fit.rng, 0.75) else (0.3, 0.26, 0.2), gloss=0.5)
    top = [
        lens[0],
        lens[1],
        lens[4],
        (ear[0] - 0.008, eye[1] - 0.03, eye[2] + 0.012),
        ear + np.array((-0.008, 0, 0.014)),
    ]
    radius = fit.rng.uniform(0.002, 0.0035)
    right = merge([tube(np.array(top), radius, frame, sides=3), tube(lens[1:], radius, frame, sides=3)])
    fit.add(rigid(merge([right, right.mirrored()]), "head"))
