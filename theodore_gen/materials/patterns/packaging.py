"""Labels, and whole shelves of packets or book spines."""

from functools import partial

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials import colours
from theodore_gen.materials.colours import Swatches, mix, shaded
from theodore_gen.materials.patterns.canvas import INK, MAIN, SECOND, THIRD, WHITE, Canvas, other_than
from theodore_gen.materials.patterns.fields import LARGE
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.randomness import Rng, chance, pick

_SHADOW = (0.025, 0.023, 0.02)
_MEDICINES = Swatches({"#f0f0ee": 5, "#3c8cd0 #48a060 #e0a030 #c84048 #b4cce4": 3})
_SWEETS = Swatches({"#d02820 #e88018 #f0c820 #70b030": 5, "#5c3018 #2850b0 #d04890 #f0f0ee": 3})
_TOILETRIES = Swatches({"#f0f0ee": 3, "#e890b8 #58b8d8 #9068b8 #80c8a0 #2858b0 #d04080": 5, "#282830": 0.7})
_GROCERIES = Swatches(
    {"#dc2820 #f08018 #f4cc20 #48a838 #2060c8 #30a0e0": 7, "#f0f0ee": 2, "#70381c #7838a0 #e04890": 1.5}
)
_OLD_BINDINGS = Swatches({"#582820 #30402c #283048 #6c4c2c #8c7450 #242424": 4, "#d8ccb0": 1})
_PAPERBACKS = Swatches({"#e8e4dc #d8d0bc": 4, "#28282c": 2, "#b03028 #d88028 #305890 #487858 #d8b840 #68a0b8": 4})


def _label(rng: Rng, design: str, on_white: bool = False) -> Floats:
    ground, mark = (SECOND, MAIN) if on_white else (MAIN, SECOND)
    canvas = Canvas(ground)
    if design == "band":
        canvas.rectangle(0, 0.55, 1, 0.22, mark)
        canvas.rectangle(0, 0.79, 1, 0.05, THIRD)
    elif design == "wave":
        canvas.oval(0.75, 1.05, (0.9, 0.55), mark)
        canvas.oval(0.9, 1.15, (0.7, 0.45), THIRD)
    elif design == "emblem":
        canvas.oval(0.5, 0.66, (0.32, 0.25), mark)
        canvas.flower(0.5, 0.66, 0.18, THIRD, ground, 6)
    else:
        canvas.rectangle(0.1, 0.48, 0.8, 0.44, mark)
        for x, y in rng.uniform((0.22, 0.6), (0.78, 0.8), (9, 2)):
            canvas.oval(x, y, (0.09, 0.08), mix(THIRD, ground, 0.6 * rng.random()))
    canvas.word(rng, 0.12, 0.12, 0.76, 0.19, mark)
    canvas.text(rng, 0.15, 0.36, 0.7, 0.1, 0.05, mark)
    return canvas.weights()


def _spines(rng: Rng, bindings: Swatches, count: int, run: int) -> Floats:
    """Spines span all of v, so that a row looks right at any height and from above. A set has up to `run` volumes."""
    canvas, edges = Canvas(_SHADOW, wraps=True), np.cumsum(np.r_[0.4 / count, rng.dirichlet(np.full(count, 9.0 * run))])
    for first in range(0, count, run):
        binding, offset = bindings.draw(rng), 0.25 * rng.random()
        lettering = mix(other_than(rng, colours.NEUTRALS, binding), binding, 0.25)
        for left, right in zip(edges[first : first + run], edges[first + 1 :], strict=False):
            width = right - left - 0.004
            canvas.rectangle(left, 0, width, 1, shaded(binding, rng.uniform(0.8, 1.1)))
            for top in offset + np.arange(4) / 4:
                canvas.rectangle(left + 0.3 * width, top, 0.35 * width, rng.uniform(0.05, 0.11), lettering)
                canvas.rectangle(left, top + 0.15, width, 0.012, lettering)
    return canvas.weights()


def _facing(
    rng: Rng, canvas: Canvas, packs: Swatches, span: tuple[float, float, float, float], shape: str, count: int
) -> None:
    """Several of one product, side by side in a rectangle of left, top, width and height."""
    left, top, width, height = span
    body, pitch, tall = packs.draw(rng), width / count, height * rng.uniform(0.87, 0.97)
    band, mark = other_than(rng, packs, body), pick(rng, (WHITE, WHITE, INK, colours.BRIGHT.draw(rng)))
    level, share, has_emblem = rng.uniform(0.3, 0.55), rng.uniform(0.12, 0.3), chance(rng, 0.6)
    for x in left + pitch * np.arange(count):
        light = 0.3 if chance(rng, 0.07) else rng.uniform(0.8, 1.05)
        y, across = top + height - tall, 0.9 * pitch
        neck = 0.25 * tall if shape == "bottles" else 0.0
        canvas.rectangle(x, y + neck, across, tall - neck, shaded(body, light))
        if shape == "bottles":
            canvas.oval(x + across / 2, y + neck, (across / 2, 0.12 * tall), shaded(body, light))
            canvas.rectangle(x + 0.28 * across, y, 0.44 * across, 0.15 * tall, shaded(mark, light))
        canvas.rectangle(x, y + level * tall, across, share * tall, shaded(band, light))
        if has_emblem:
            canvas.oval(
                x + across / 2,
                y + (level + share / 2) * tall,
                (0.3 * across, 0.1 * tall),
                shaded(mark, light),
                corners=10,
            )
        if shape == "boxes":
            canvas.rectangle(x + 0.15 * across, y + 0.12 * tall, 0.7 * across, 0.08 * tall, shaded(band, light))
        else:
            canvas.rectangle(x + 0.2 * across, y + neck, 0.1 * across, 0.8 * (tall - neck), mix(body, WHITE, 0.4))


def _shelves(rng: Rng, packs: Swatches, rows: int, products: int, shapes: tuple[str, ...], width: float) -> Floats:
    canvas = Canvas(_SHADOW, LARGE)
    for row in range(rows):
        shares = rng.dirichlet(np.full(products, 6.0))
        for right, share in zip(np.cumsum(shares), shares, strict=True):
            count = max(round(share / (width * rng.uniform(0.7, 1.4))), 1)
            _facing(rng, canvas, packs, (right - share, row / rows, share, 1 / rows), pick(rng, shapes), count)
    # On furniture v grows upwards.
    return canvas.weights()[::-1]


_goods = partial(Pattern, "goods", tile_size=2.0, inks="any_hue")

PATTERNS = (
    *(
        Pattern(
            "label",
            f"{design} on {ground}",
            partial(_label, design=design, on_white=ground == "white"),
            0.3,
            "on_white",
        )
        for design in ("band", "wave", "emblem", "window")
        for ground in ("colour", "white")
    ),
    Pattern("books", "paperbacks", partial(_spines, bindings=_PAPERBACKS, count=40, run=1), 1.1, "any_hue", 2),
    Pattern("books", "textbooks", partial(_spines, bindings=colours.PACKETS, count=30, run=1), 1.1, "any_hue"),
    Pattern("books", "old sets", partial(_spines, bindings=_OLD_BINDINGS, count=30, run=3), 1.1, "photo"),
    Pattern("books", "binders", partial(_spines, bindings=colours.PLASTICS, count=18, run=2), 1.2, "any_hue"),
    _goods(
        "groceries",
        partial(_shelves, packs=_GROCERIES, rows=9, products=6, shapes=("boxes", "tins"), width=0.045),
    ),
    _goods("cereals", partial(_shelves, packs=_GROCERIES, rows=7, products=5, shapes=("boxes",), width=0.085)),
    _goods(
        "medicines",
        partial(_shelves, packs=_MEDICINES, rows=14, products=9, shapes=("boxes",), width=0.04),
        weight=1.5,
    ),
    _goods("sweets", partial(_shelves, packs=_SWEETS, rows=10, products=5, shapes=("boxes", "tins"), width=0.055)),
    _goods("tins", partial(_shelves, packs=_SWEETS, rows=14, products=5, shapes=("tins",), width=0.037)),
    _goods("drinks", partial(_shelves, packs=_GROCERIES, rows=7, products=5, shapes=("bottles",), width=0.042)),
    _goods(
        "toiletries",
        partial(_shelves, packs=_TOILETRIES, rows=9, products=7, shapes=("bottles", "boxes"), width=0.035),
    ),
)
