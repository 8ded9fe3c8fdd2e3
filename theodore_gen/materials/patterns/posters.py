"""Posters and portraits. Many show people, whom a detector must learn to pass over."""

from functools import partial
from typing import Any

import numpy as np

from theodore_gen.arrays import Floats, Point2
from theodore_gen.materials import colours
from theodore_gen.materials.colours import luminance, mix, shaded
from theodore_gen.materials.patterns import scenery
from theodore_gen.materials.patterns.canvas import INK, WHITE, Canvas, gradient, other_than
from theodore_gen.materials.patterns.fields import clouds
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.scene.material import Colour


def legible_on(ground: Colour) -> Colour:
    return INK if luminance(ground) > 0.35 else WHITE


def draw_person(
    rng: Rng, canvas: Canvas, x: float, top: float, height: float, ground: Colour, widen: float = 1.4
) -> None:
    """A standing figure. `widen` undoes the squeeze of a square texture on a sheet that is not square."""
    skin, hair = colours.SKINS.draw(rng), colours.HAIRS.draw(rng)
    shirt, trousers = other_than(rng, colours.CLOTHES, ground), colours.DENIMS.draw(rng)

    def at(*points: Point2) -> Floats:
        return np.array(points) * (height * widen, height) + (x, top)

    def oval(across: float, down: float, width: float, tall: float, colour: Colour) -> None:
        canvas.oval(x + across * height * widen, top + down * height, (width * height * widen, tall * height), colour)

    if chance(rng, 0.45):
        oval(0, 0.11, 0.066, 0.105, hair)
    for side in (-1, 1):
        stride, elbow = side * rng.uniform(0.045, 0.13), side * rng.uniform(0.14, 0.19)
        hand = pick(rng, ((0.9 * elbow, 0.5), (side * 0.09, 0.47), (1.25 * elbow, 0.2)))
        canvas.line(at((side * 0.045, 0.52), (0.85 * stride, 0.73), (stride, 0.94)), 0.075 * height * widen, trousers)
        oval(1.1 * stride, 0.98, 0.042, 0.022, INK)
        canvas.line(at((elbow, 0.35), hand), 0.038 * height * widen, skin)
        canvas.line(at((side * 0.1, 0.205), (elbow, 0.34)), 0.05 * height * widen, shaded(shirt, 0.8))
    canvas.polygon(
        at(
            (-0.03, 0.155),
            (0.03, 0.155),
            (0.115, 0.185),
            (0.085, 0.38),
            (0.095, 0.53),
            (-0.095, 0.53),
            (-0.085, 0.38),
            (-0.115, 0.185),
        ),
        shirt,
    )
    oval(0, 0.145, 0.024, 0.035, shaded(skin, 0.75))
    oval(0, 0.055, 0.053, 0.055, hair)
    oval(0, 0.084, 0.043, 0.055, skin)
    oval(0.008, 0.035, 0.042, 0.02, hair)
    for side in (-1, 1):
        oval(side * 0.018, 0.075, 0.008, 0.004, INK)
    oval(0, 0.113, 0.014, 0.004, mix(skin, (0.35, 0.04, 0.04), 0.7))


def _with_people(rng: Rng, count: int, height: float, titled: bool = True, outdoors: bool = False) -> Floats:
    """Figures taller than 1 are cut off, as in a portrait."""
    ground = pick(rng, (colours.PACKETS, colours.NEUTRALS)).draw(rng)
    backdrop = gradient(ground, mix(ground, WHITE, 0.35))
    canvas = Canvas(scenery.landscape(rng, scenery.BLUE_SKY, (0.2, 0.22, 0.08), 0.03) if outdoors else backdrop)
    for place in range(count):
        x = (place + 0.5) / count + rng.uniform(-0.1, 0.1) / count
        draw_person(
            rng, canvas, x, rng.uniform(0.15, 0.2), height * rng.uniform(0.92, 1), ground, 1.4 if titled else 1.0
        )
    if titled:
        canvas.word(rng, 0.12, 0.03, 0.76, 0.1, legible_on(ground))
        canvas.rectangle(0, 0.92, 1, 0.08, colours.ACCENTS.draw(rng))
        canvas.text(rng, 0.08, 0.94, 0.8, 0.05, 0.03, WHITE)
    return canvas.weights() * (0.92 + 0.04 * clouds(rng, 7))[..., None]


def _offer(rng: Rng, ground: Colour) -> Floats:
    canvas, lettering = Canvas(ground), legible_on(ground)
    canvas.word(rng, 0.08, 0.08, 0.84, 0.2, lettering)
    badge = other_than(rng, colours.BRIGHT, ground)
    canvas.oval(0.5, 0.55, (0.32, 0.22), badge, corners=pick(rng, (8, 24)))
    canvas.word(rng, 0.27, 0.47, 0.46, 0.16, legible_on(badge))
    canvas.text(rng, 0.12, 0.83, 0.76, 0.12, 0.045, lettering)
    return canvas.weights()


def _notice(rng: Rng, columns: int) -> Floats:
    canvas, band, width = Canvas(WHITE), colours.ACCENTS.draw(rng), 0.92 / columns
    canvas.rectangle(0, 0, 1, 0.15, band)
    canvas.word(rng, 0.2, 0.035, 0.6, 0.08, legible_on(band))
    for left in 0.06 + width * np.arange(columns):
        canvas.text(rng, left, 0.2, width - 0.04, 0.75, 0.028, (0.15, 0.15, 0.15))
        for top in rng.uniform((0.2, 0.55), (0.35, 0.75)):
            canvas.rectangle(left, top, width - 0.04, 0.17, mix(colours.ACCENTS.draw(rng), WHITE, 0.4 * rng.random()))
            canvas.oval(left + 0.4 * width, top + 0.085, (0.2 * width, 0.06), colours.PACKETS.draw(rng))
    return canvas.weights()


_DESIGNS: dict[str, dict[str, Any]] = {
    "model": {"count": 1, "height": 0.74},
    "half figure": {"count": 1, "height": 1.4},
    "face": {"count": 1, "height": 3.0},
    "couple": {"count": 2, "height": 0.72},
    "walkers": {"count": 3, "height": 0.6, "outdoors": True},
    "traveller": {"count": 1, "height": 0.9, "outdoors": True},
}
_poster = partial(Pattern, "poster", inks="photo")
_advert = partial(Pattern, "advert")

PATTERNS = (
    # Photographs keep their colours, so each design comes with several casts.
    *(
        _poster(f"{name} {cast}", partial(_with_people, **design), weight=0.3)
        for name, design in _DESIGNS.items()
        for cast in (1, 2, 3)
    ),
    _advert("red offer", partial(_offer, ground=(0.6, 0.03, 0.03)), inks="any_hue"),
    _advert("yellow offer", partial(_offer, ground=(0.85, 0.65, 0.05)), inks="any_hue"),
    _advert("dark offer", partial(_offer, ground=(0.02, 0.03, 0.07)), inks="any_hue"),
    _poster("notice", partial(_notice, columns=2), inks="any_hue", weight=1.5),
    _poster("conference", partial(_notice, columns=3), inks="any_hue", weight=1.5),
    Pattern("picture", "portrait", partial(_with_people, count=1, height=2.6, titled=False), inks="photo"),
    Pattern("picture", "family", partial(_with_people, count=3, height=1.0, titled=False, outdoors=True), inks="photo"),
)
