"""Woven, knitted and printed cloth, and wallpaper. Creases are painted in: they are too fine for the meshes."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.patterns.canvas import MAIN, SECOND, THIRD, Canvas
from theodore_gen.materials.patterns.fields import (
    SIZE,
    bands,
    clouds,
    coordinates,
    grid,
    inked,
    noise,
    step,
    toned,
    warped,
)
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.materials.patterns.wrinkles import wrinkles
from theodore_gen.randomness import Rng, pick


def _creases(rng: Rng, across: int = 9, down: int = 4) -> Floats:
    """The light and shade of folds in patches, lit from one side; about as strong as `noise`."""
    tone = np.zeros((SIZE, SIZE), np.float32)
    for axis, counts, strength in ((1, (across, down), 1.0), (0, (down, across + 2), 0.6)):
        ridges = np.sqrt(warped(noise(rng, *counts), 0.04 * noise(rng, 3), 0.04 * noise(rng, 3)) ** 2 + 0.08)
        slope = np.roll(ridges, 2, axis) - np.roll(ridges, -2, axis)
        tone += strength * slope / slope.std() * step(noise(rng, 4), -0.3, 3.0)
    return tone / tone.std()


def _weave(rng: Rng, creased: float, slubs: float = 0.0, flecks: float = 0.0, fading: float = 0.02) -> Floats:
    threads = noise(rng, 10, 110) + noise(rng, 110, 10)
    return toned(creased * _creases(rng) + slubs * threads + flecks * noise(rng, 80) + fading * clouds(rng, 3))


def _worn(rng: Rng, creased: float, **threads: float) -> Floats:
    _, dark, light = _weave(rng, 0.8 * creased, **threads).transpose(2, 0, 1)
    return toned(light - dark + 1.6 * creased * wrinkles(rng))


def _padding(rng: Rng, chambers: int) -> Floats:
    """Puffed chambers, puckered along their seams."""
    puff = np.abs(np.sin(np.pi * chambers * (coordinates()[1] + 0.004 * noise(rng, 5)))) ** 0.6
    return toned(1.1 * (puff - 0.72) + 0.3 * (1.15 - puff) * noise(rng, 44, 2 * chambers) + 0.12 * wrinkles(rng))


def _ridged(rng: Rng, across: int, down: int, depth: float, creased: float = 0.06) -> Floats:
    """Ribs, cords or quilted chambers: so many along u and along v."""
    u, v = coordinates()
    sway = 0.003 * noise(rng, 5)
    tone = creased * _creases(rng)
    for position, count in ((u, across), (v, down)):
        if count:
            tone += depth * (np.abs(np.sin(np.pi * count * (position + sway))) ** 0.6 - 0.75)
    return toned(tone)


def _cables(rng: Rng) -> Floats:
    u, v = coordinates()
    twist = np.sin(2 * np.pi * (12 * v + 16 * u))
    return toned(0.22 * twist * bands(u, 8, 0.55) - 0.35 * bands(u + 1 / 16, 8, 0.2) + 0.06 * _creases(rng))


def stripes(rng: Rng, count: int, share: float, upright: bool = False, pinstripe: float = 0.0) -> Floats:
    position = coordinates()[0 if upright else 1]
    return inked(bands(position, count, share), bands(position + 0.5 / count, count, pinstripe))


def random_stripes(rng: Rng, count: int, upright: bool = False) -> Floats:
    band = np.searchsorted(np.sort(rng.random(count)), coordinates()[0 if upright else 1]) % count
    return np.array([MAIN, MAIN, SECOND, THIRD, (0.5, 0.5, 0.0)], np.float32)[rng.integers(0, 5, count)[band]]


def _check(rng: Rng, count: int, share: float, overcheck: float = 0.0) -> Floats:
    """Warp and weft carry the same stripes, and mix where they cross."""
    weft = stripes(rng, count, share, pinstripe=overcheck)
    return (weft + weft.transpose(1, 0, 2)) / 2


def zigzag(rng: Rng, across: int, down: int, share: float) -> Floats:
    u, v = coordinates()
    position = v + np.abs(u * across % 1 - 0.5) / across
    return inked(bands(position, down, share), bands(position + 0.5 / down, down, share / 4))


def trellis(rng: Rng, count: int, share: float, wave: float = 0.0) -> Floats:
    u, v = coordinates()
    sway = wave / count * np.sin(4 * np.pi * count * v)
    return inked(np.maximum(bands(u + v + sway, count, share), bands(u - v - sway, count, share)))


def _argyle(rng: Rng) -> Floats:
    u, v = coordinates()
    first, second = bands(3 * u + 2 * v, 2, 0.5, SIZE // 4), bands(3 * u - 2 * v, 2, 0.5, SIZE // 4)
    return inked(first * second, (1 - first) * (1 - second))


def _places(rng: Rng, count: int, jitter: float) -> list[list[float]]:
    """`count` staggered rows of `count` points."""
    row, column = np.divmod(np.arange(count * count), count)
    return (
        (np.stack([column + row % 2 / 2, row], axis=1) + rng.uniform(-jitter, jitter, (len(row), 2))) / count
    ).tolist()


def _dots(
    rng: Rng, count: int, radius: float, corners: int = 14, inks: Sequence[tuple[float, float, float]] = (SECOND,)
) -> Floats:
    canvas = Canvas(MAIN, wraps=True)
    for x, y in _places(rng, count, 0):
        canvas.oval(x, y, (radius / count, radius / count), pick(rng, inks), corners=corners)
    return canvas.weights()


def floral(rng: Rng, count: int, blossom: float, leaves: int = 3, jitter: float = 0.25) -> Floats:
    canvas = Canvas(MAIN, wraps=True)
    for x, y in _places(rng, count, jitter):
        for angle in rng.uniform(0, math.tau, leaves):
            across, down = x + 0.33 * math.cos(angle) / count, y + 0.33 * math.sin(angle) / count
            canvas.oval(across, down, (0.26 / count, 0.085 / count), (0.3, 0.7, 0.0), angle, corners=8)
        if blossom:
            petals, heart = pick(rng, ((THIRD, SECOND), (THIRD, SECOND), (SECOND, THIRD)))
            canvas.flower(x, y, blossom / count * rng.uniform(1 - jitter, 1 + jitter), petals, heart, pick(rng, (5, 6)))
    return canvas.weights()


def blotches(rng: Rng, count: int, softness: float = 0.15) -> Floats:
    first, second = (step(clouds(rng, count, roughness=0.35), level, softness) for level in (0.3, 0.7))
    return inked(first, second)


def patchwork(rng: Rng, count: int, triangles: bool = False) -> Floats:
    patch, u = grid(count, count)
    half = (u * count % 1 > coordinates()[1] * count % 1) & triangles
    return rng.dirichlet((0.6, 0.35, 0.3), 2 * count * count)[2 * patch + half]


def _logo(rng: Rng, style: str) -> Floats:
    canvas = Canvas(MAIN)
    if style == "badge":
        canvas.oval(0.5, 0.5, (0.19, 0.19), SECOND)
        canvas.oval(0.5, 0.5, (0.16, 0.16), THIRD)
        canvas.word(rng, 0.37, 0.45, 0.26, 0.1, SECOND)
    elif style == "photo":
        canvas.rectangle(0.32, 0.28, 0.36, 0.38, SECOND)
        for x, y, radius in rng.uniform((0.4, 0.36, 0.02), (0.6, 0.58, 0.08), (9, 3)):
            canvas.oval(x, y, (radius, radius), pick(rng, (MAIN, THIRD)), 9 * x, corners=pick(rng, (3, 5, 12)))
        canvas.word(rng, 0.32, 0.68, 0.36, 0.06, SECOND)
    elif style == "sports":
        canvas.rectangle(0, 0.3, 1, 0.13, THIRD)
        canvas.rectangle(0, 0.45, 1, 0.03, SECOND)
        canvas.word(rng, 0.38, 0.55, 0.24, 0.13, SECOND)
    else:
        canvas.word(rng, 0.27, 0.36, 0.46, 0.12, SECOND)
        canvas.word(rng, 0.34, 0.52, 0.32, 0.07, pick(rng, (SECOND, THIRD)))
    return canvas.weights()


def _rumpled(rng: Rng, design: Callable[[Rng], Floats], depth: float, strength: float) -> Floats:
    """A design as it looks on cloth that is not lying flat. Below `strength` 1 it fades into the main colour."""
    folds = _creases(rng) - (1.5 * wrinkles(rng) if depth > 0.05 else 0)
    weights = warped(design(rng).astype(np.float32), 0.04 * depth * noise(rng, 5), 0.04 * depth * noise(rng, 5))
    faded = strength * weights + (1 - strength) * np.array(MAIN, np.float32)
    return faded * np.clip(1 - depth * (1 + folds), 0.3, 1)[..., None]


def _printed(
    design: Callable[..., Floats], depth: float = 0.08, strength: float = 1.0, **shape: object
) -> Callable[[Rng], Floats]:
    return partial(_rumpled, design=partial(design, **shape), depth=depth, strength=strength)


_paper = partial(_printed, depth=0.0, strength=0.5)
_taut = partial(_printed, depth=0.03, strength=0.7)

PATTERNS = (
    Pattern("cloth", "jersey", partial(_worn, creased=0.15), 0.7, weight=3),
    Pattern("cloth", "poplin", partial(_worn, creased=0.19), 0.55, weight=2),
    Pattern("cloth", "marl", partial(_worn, creased=0.14, flecks=0.07), 0.6, weight=1.5),
    Pattern("cloth", "linen", partial(_worn, creased=0.16, slubs=0.04), 0.6),
    Pattern("cloth", "worsted", partial(_worn, creased=0.11, slubs=0.02), 0.8, weight=1.5),
    Pattern("cloth", "nylon", partial(_worn, creased=0.27, fading=0.06), 0.6),
    Pattern("padding", "narrow", partial(_padding, chambers=10), 0.6),
    Pattern("padding", "broad", partial(_padding, chambers=6), 0.65),
    Pattern("padding", "shell", partial(_worn, creased=0.22, fading=0.05), 0.8),
    Pattern("knit", "ribbed", partial(_ridged, across=36, down=0, depth=0.3, creased=0.13), 0.55),
    Pattern("knit", "waffle", partial(_ridged, across=26, down=26, depth=0.25, creased=0.08), 0.5),
    Pattern("knit", "cabled", _cables, 0.55),
    Pattern("knit", "melange", partial(_worn, creased=0.13, flecks=0.13), 0.55, weight=2),
    Pattern("knit", "fleece", partial(_worn, creased=0.13, flecks=0.04, fading=0.06), 0.7, weight=2),
    Pattern("denim", "raw", partial(_worn, creased=0.12, slubs=0.04, fading=0.04), 0.6),
    Pattern("denim", "washed", partial(_worn, creased=0.15, slubs=0.05, fading=0.14), 0.7),
    Pattern("denim", "stonewashed", partial(_worn, creased=0.13, slubs=0.06, flecks=0.08, fading=0.22), 0.8),
    Pattern("print", "breton", _printed(stripes, count=14, share=0.35), 0.5, "contrast"),
    Pattern("print", "rugby", _printed(stripes, count=4, share=0.45), 0.55, "contrast"),
    Pattern("print", "shirt stripe", _printed(stripes, count=24, share=0.4, upright=True), 0.45, "on_white"),
    Pattern("print", "multistripe", _printed(random_stripes, count=22), 0.55, "harmony"),
    Pattern("print", "gingham", _printed(_check, count=16, share=0.5), 0.45, "on_white"),
    Pattern("print", "tartan", _printed(_check, count=5, share=0.4, overcheck=0.12), 0.5, "contrast", 1.5),
    Pattern("print", "flannel", _printed(_check, count=6, share=0.5, overcheck=0.06), 0.5, "harmony", 1.5),
    Pattern("print", "argyle", _printed(_argyle), 0.55, "harmony", 0.3),
    Pattern("print", "polka dots", _printed(_dots, count=12, radius=0.2), 0.45, "contrast", 0.5),
    Pattern("print", "small floral", _printed(floral, count=10, blossom=0.3, leaves=2), 0.45, "contrast"),
    Pattern("print", "large floral", _printed(floral, count=4, blossom=0.36), 0.5, "contrast", 0.7),
    Pattern("print", "camouflage", _printed(blotches, count=8), 0.55, "harmony", 0.5),
    Pattern("print", "zigzag", _printed(zigzag, across=8, down=10, share=0.4), 0.5, "contrast", 0.3),
    Pattern("print", "lettering", _printed(_logo, style="lettering"), 0.5, "contrast", 1.5),
    Pattern("print", "badge", _printed(_logo, style="badge"), 0.5, "contrast"),
    Pattern("print", "photo", _printed(_logo, style="photo"), 0.5, "contrast"),
    Pattern("print", "sports", _printed(_logo, style="sports"), 0.55, "contrast"),
    Pattern("fabric", "plain weave", partial(_weave, creased=0.03, slubs=0.03), 0.8, weight=4),
    Pattern("fabric", "tweed", partial(_weave, creased=0.02, slubs=0.05, flecks=0.12), 0.7, weight=2),
    Pattern("fabric", "velvet", partial(_weave, creased=0.08, fading=0.12), 0.9, weight=1.5),
    Pattern("fabric", "loose cover", partial(_weave, creased=0.09, slubs=0.025), 1.0, weight=1.5),
    Pattern("fabric", "cord", partial(_ridged, across=40, down=0, depth=0.25, creased=0.04), 0.7),
    Pattern("fabric", "mesh", partial(_ridged, across=42, down=42, depth=0.25, creased=0.01), 0.4),
    Pattern(
        "fabric", "ticking", _taut(stripes, count=10, share=0.3, upright=True, pinstripe=0.08), 0.6, "harmony", 0.3
    ),
    Pattern("fabric", "plaid", _taut(_check, count=4, share=0.35, overcheck=0.08), 0.6, "harmony", 0.3),
    Pattern("fabric", "chintz", _taut(floral, count=4, blossom=0.3), 0.6, "harmony", 0.3),
    Pattern("curtain", "linen", partial(_weave, creased=0.04, slubs=0.04), 1.2, weight=3),
    Pattern("curtain", "pleated", partial(_ridged, across=9, down=0, depth=0.3, creased=0.02), 1.2, weight=2),
    Pattern("curtain", "striped", _taut(random_stripes, count=14, upright=True), 1.0, "harmony", 0.6),
    Pattern("curtain", "leaves", _taut(floral, count=4, blossom=0, leaves=5), 0.9, "harmony", 0.6),
    Pattern("curtain", "ogee", _taut(trellis, count=4, share=0.12, wave=0.07), 0.8, "harmony", 0.5),
    Pattern("bedding", "cotton", partial(_weave, creased=0.09), 1.3, weight=3),
    Pattern("bedding", "slept in", partial(_weave, creased=0.16), 1.1, weight=2),
    Pattern("bedding", "quilted", partial(_ridged, across=5, down=5, depth=0.35), 1.3),
    Pattern("bedding", "striped", _printed(stripes, count=8, share=0.5, pinstripe=0.08), 1.1, "on_white"),
    Pattern("bedding", "checked", _printed(_check, count=6, share=0.45, overcheck=0.05), 1.2, "harmony"),
    Pattern("bedding", "sprigs", _printed(floral, count=8, blossom=0.22, leaves=2), 1.0, "harmony"),
    Pattern("bedding", "patchwork", _printed(patchwork, count=6), 1.3, "harmony", 0.6),
    Pattern("bedding", "spots", _printed(_dots, count=10, radius=0.22, inks=(SECOND, THIRD)), 1.0, "harmony", 0.6),
    Pattern("wallpaper", "grasscloth", partial(_weave, creased=0.0, slubs=0.035), 1.2, weight=2),
    Pattern("wallpaper", "broad stripes", _paper(stripes, count=5, share=0.5, upright=True), 1.0, "harmony"),
    Pattern("wallpaper", "regency", _paper(stripes, count=8, share=0.25, upright=True, pinstripe=0.08), 1.0, "harmony"),
    Pattern("wallpaper", "damask", _paper(floral, count=4, blossom=0.36, leaves=0, jitter=0), 1.1, "harmony"),
    Pattern("wallpaper", "meadow", _paper(floral, count=6, blossom=0.2), 1.0, "harmony"),
    Pattern("wallpaper", "trellis", _paper(trellis, count=5, share=0.1), 1.0, "harmony"),
    Pattern("wallpaper", "diamonds", _paper(_dots, count=8, radius=0.3, corners=4), 0.9, "harmony"),
    Pattern(
        "carpet", "pin dots", _paper(_dots, count=16, radius=0.16, corners=4, inks=(SECOND, THIRD)), 1.3, "harmony", 0.4
    ),
    Pattern("carpet", "swirls", _paper(blotches, strength=0.25, count=20, softness=0.9), 3.0, "harmony", 0.4),
    Pattern("ceramic", "banded", partial(stripes, count=6, share=0.3), 0.25, "harmony", 0.3),
)
