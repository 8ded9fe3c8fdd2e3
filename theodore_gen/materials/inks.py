"""The ways in which a main colour grows into the three colours that a pattern weighs."""

from collections.abc import Callable

from theodore_gen.materials import colours
from theodore_gen.materials.colours import luminance, mix, shaded, tinted
from theodore_gen.materials.patterns.pattern import Inks
from theodore_gen.randomness import Rng, chance, pick_weighted
from theodore_gen.scene.material import PHOTO_PALETTE, Colour, Palette

_WHITE = (0.88, 0.88, 0.86)


def _tones(rng: Rng, main: Colour) -> Palette:
    strength = 0.6 + 0.4 * rng.random()
    return main, shaded(main, 1 - 0.8 * strength), mix(shaded(main, 1 + 0.8 * strength), _WHITE, 0.04)


def _grain(rng: Rng, main: Colour) -> Palette:
    strength = 0.65 + 0.35 * rng.random()
    dark, light = tinted(main, 0.12, 0.09, 0.07), tinted(main, 1.8, 1.9, 2.05)
    return main, mix(main, dark, strength), mix(main, light, strength)


def _joints(rng: Rng, main: Colour) -> Palette:
    grey = luminance(main)
    level = grey * (0.12 + 0.4 * rng.random()) if grey > 0.25 else 0.15 + 0.3 * rng.random()
    return main, shaded(main, 0.25), (level, 0.97 * level, 0.9 * level)


def _opposite(rng: Rng, main: Colour) -> Colour:
    return (colours.DARKS if luminance(main) > 0.22 else colours.LIGHTS).draw(rng)


def _contrast(rng: Rng, main: Colour) -> Palette:
    return main, _opposite(rng, main), colours.ACCENTS.draw(rng)


def _harmony(rng: Rng, main: Colour) -> Palette:
    partner = shaded(main, 0.45) if luminance(main) > 0.3 else mix(main, _WHITE, 0.15 + 0.3 * rng.random())
    return main, partner, mix(main, colours.ACCENTS.draw(rng), 0.3 + 0.6 * rng.random())


def _on_white(rng: Rng, main: Colour) -> Palette:
    partner = colours.ACCENTS if luminance(main) > 0.6 else colours.LIGHTS
    return main, partner.draw(rng), (colours.DARKS if chance(rng, 0.5) else colours.BRIGHT).draw(rng)


def _photo(rng: Rng, main: Colour) -> Palette:
    return _faded(PHOTO_PALETTE, 0.25 * rng.random())


def _any_hue(rng: Rng, main: Colour) -> Palette:
    red, green, blue = PHOTO_PALETTE
    order = pick_weighted(
        rng, {PHOTO_PALETTE: 7, (blue, green, red): 2, (green, red, blue): 0.5, (red, blue, green): 0.5}
    )
    return _faded(order, 0.2 * rng.random())


def _faded(primaries: Palette, share: float) -> Palette:
    grey = (1 / 3, 1 / 3, 1 / 3)
    return mix(primaries[0], grey, share), mix(primaries[1], grey, share), mix(primaries[2], grey, share)


INKS: dict[Inks, Callable[[Rng, Colour], Palette]] = {
    "tones": _tones,
    "grain": _grain,
    "joints": _joints,
    "contrast": _contrast,
    "harmony": _harmony,
    "on_white": _on_white,
    "photo": _photo,
    "any_hue": _any_hue,
}


def mean_colour(palette: Palette, weights: Colour) -> Colour:
    red, green, blue = (a * weights[0] + b * weights[1] + c * weights[2] for a, b, c in zip(*palette, strict=True))
    return red, green, blue


def with_mean(palette: Palette, weights: Colour, wanted: Colour) -> Palette:
    """The palette changed so that a pattern with these mean weights has the wanted mean, as nearly as it can.

    A channel that is too bright is scaled down. One that is too dark is scaled up until an ink reaches 1, and then
    all inks fade towards white, so no reflectance exceeds 1.
    """
    total = sum(weights)
    channels = []
    for inks, mean, target in zip(zip(*palette, strict=True), mean_colour(palette, weights), wanted, strict=True):
        gain = min(target / (mean + 1e-9), 1 / (max(inks) + 1e-9))
        fade = min(max((target - gain * mean) / max(total - gain * mean, 1e-9), 0.0), 1.0)
        channels.append([gain * ink * (1 - fade) + fade for ink in inks])
    first, second, third = zip(*channels, strict=True)
    return first, second, third
