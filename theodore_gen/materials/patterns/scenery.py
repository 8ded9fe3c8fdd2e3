"""Landscapes, streets and paintings, for windows and frames."""

from functools import partial

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials import colours
from theodore_gen.materials.colours import Swatches, mix, shaded
from theodore_gen.materials.patterns import cloth
from theodore_gen.materials.patterns.canvas import INK, WHITE, Canvas, gradient
from theodore_gen.materials.patterns.fields import clouds, coordinates, noise, step
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.scene.material import Colour

BLUE_SKY, GREY_SKY, DUSK = (0.3, 0.5, 0.9), (0.72, 0.76, 0.82), (0.75, 0.28, 0.1)
_HAZE = (0.82, 0.86, 0.9)
_FACADES = Swatches({"#b8b0a0 #9c9c9c #d0ccc4 #8c5c48 #70787c": 1})


def _laid_over(image: Floats, colour: Colour, cover: Floats, shade: Floats | float = 1.0) -> Floats:
    painted = np.array(colour, np.float32) * np.asarray(shade, np.float32)[..., None]
    return image + cover[..., None] * (painted - image)


def _sky(rng: Rng, colour: Colour, horizon: float) -> Floats:
    return _laid_over(gradient(colour, _HAZE, horizon), WHITE, 0.8 * step(clouds(rng, 3, 7), 0.6, 1.5))


def landscape(rng: Rng, sky: Colour, land: Colour, relief: float, leafy: float = 0.0) -> Floats:
    """Ridges or rows of trees, paler the farther they are."""
    v, image = coordinates()[1], _sky(rng, sky, 0.6)
    for ridge, level in enumerate((0.45, 0.56, 0.7, 0.86)):
        outline = level + relief * clouds(rng, 3 + ridge, roughness=0.45)[:1] + 0.03 * leafy * clouds(rng, 14)
        shade = np.exp((0.15 + 0.3 * leafy) * clouds(rng, 10 + 3 * ridge, roughness=0.8))
        colour = mix(shaded(land, rng.uniform(0.6, 1.4)), _HAZE, 0.3 * (1 - ridge / 3) ** 2)
        image = _laid_over(image, colour, step(v - outline, 0, 0.008), shade)
    return image


def street(rng: Rng, sky: Colour, tallest: float, trees: float) -> Floats:
    ground, canvas, left = 0.8, Canvas(_sky(rng, sky, 0.7)), 0.0
    for width in rng.dirichlet(np.full(5, 6.0)):
        top, wall = ground - tallest * rng.uniform(0.5, 1), _FACADES.draw(rng)
        canvas.rectangle(left, top, width, ground - top, wall)
        for y in np.arange(top + 0.025, ground - 0.04, 0.065):
            for x in np.arange(left + 0.015, left + width - 0.03, 0.045):
                canvas.rectangle(x, y, 0.024, 0.035, shaded((0.06, 0.08, 0.11), rng.uniform(0.5, 3)))
        left += width
    canvas.rectangle(0, ground, 1, 1, (0.32, 0.31, 0.29))
    canvas.rectangle(0, ground + 0.05, 1, 0.11, (0.14, 0.14, 0.15))
    for x in np.arange(0.03, 0.9, 0.19):
        if chance(rng, 0.6):
            canvas.oval(x + 0.06, ground + 0.04, (0.045, 0.025), INK)
            canvas.rectangle(x, ground + 0.04, 0.13, 0.035, colours.PLASTICS.draw(rng))
    crowns = step(0.6 * noise(rng, 6, 3) + 0.3 * clouds(rng, 20) - 9 * np.abs(coordinates()[1] - 0.66) + trees, 0, 0.2)
    return _laid_over(canvas.weights(), (0.06, 0.12, 0.035), crowns, np.exp(0.5 * clouds(rng, 24)))


def _abstract(rng: Rng, corners: int, count: int) -> Floats:
    canvas = Canvas(colours.LIGHTS.draw(rng))
    paints = [colours.ACCENTS.draw(rng) for _ in range(3)] + [INK, colours.NEUTRALS.draw(rng)]
    for x, y, width, height in rng.uniform((0.15, 0.15, 0.06, 0.06), (0.85, 0.85, 0.3, 0.3), (count, 4)):
        canvas.oval(x, y, (width, width if corners == 4 else height), pick(rng, paints), np.pi / 4, corners)
    return canvas.weights() * (0.93 + 0.035 * clouds(rng, 8, 20))[..., None]


def _still_life(rng: Rng) -> Floats:
    canvas = Canvas(gradient((0.03, 0.03, 0.025), (0.2, 0.15, 0.08)))
    canvas.oval(0.5, 0.76, (0.14, 0.18), (0.3, 0.4, 0.55))
    for x, y in rng.normal((0.5, 0.38), (0.15, 0.11), (22, 2)):
        canvas.line([(0.5, 0.62), (x, y)], 0.012, (0.05, 0.12, 0.03))
        canvas.flower(x, y, rng.uniform(0.04, 0.08), pick(rng, (WHITE, (0.7, 0.08, 0.06), (0.8, 0.55, 0.05))), INK, 6)
    return canvas.weights()


_view = partial(Pattern, "view", inks="photo")
_GREEN = (0.07, 0.14, 0.04)

PATTERNS = (
    _view("park", partial(landscape, sky=BLUE_SKY, land=_GREEN, relief=0.05, leafy=1.0)),
    _view("overcast fields", partial(landscape, sky=GREY_SKY, land=(0.14, 0.18, 0.07), relief=0.02, leafy=0.5)),
    _view("winter", partial(landscape, sky=GREY_SKY, land=(0.3, 0.28, 0.26), relief=0.04, leafy=1.0), weight=0.5),
    _view("city", partial(street, sky=BLUE_SKY, tallest=0.72, trees=-0.3)),
    _view("grey street", partial(street, sky=GREY_SKY, tallest=0.55, trees=0.2)),
    _view("suburb", partial(street, sky=BLUE_SKY, tallest=0.3, trees=0.8)),
    Pattern(
        "picture", "mountains", partial(landscape, sky=BLUE_SKY, land=(0.06, 0.09, 0.12), relief=0.09), inks="photo"
    ),
    Pattern("picture", "sunset", partial(landscape, sky=DUSK, land=(0.06, 0.03, 0.04), relief=0.04), inks="any_hue"),
    Pattern("picture", "forest", partial(landscape, sky=GREY_SKY, land=_GREEN, relief=0.1, leafy=1.3), inks="photo"),
    Pattern("picture", "town", partial(street, sky=DUSK, tallest=0.6, trees=-1), inks="any_hue"),
    Pattern("picture", "blocks", partial(_abstract, corners=4, count=9), inks="any_hue"),
    Pattern("picture", "ovals", partial(_abstract, corners=24, count=7), inks="any_hue"),
    Pattern("picture", "still life", _still_life, inks="photo"),
    Pattern("picture", "wash", partial(cloth.blotches, count=3, softness=1.0), inks="contrast"),
    Pattern("picture", "botanical", partial(cloth.floral, count=2, blossom=0.25, leaves=6), inks="harmony"),
)
