"""Paper, books and what else lies on a desk."""

import math

from theodore_gen.materials.colours import BRIGHT
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import DARK, GAP, Parts, card, strewn
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box, lathe

_A4 = 0.21, 0.297
_PAGES = plain((0.78, 0.76, 0.7))


def _pen(finishes: Finishes) -> Mesh:
    return box((0.009, 0.14, 0.009), finishes.draw("plastic"))


def papers(rng: Rng, finishes: Finishes) -> Parts:
    pile = pick(rng, (0.0, 0.0, rng.uniform(0.005, 0.05)))
    untidiness = rng.random()
    parts = [box((*_A4, pile), finishes.draw("paper"))] if pile else []
    for layer in range(1, rng.integers(2, 6)):
        sheet = card(*_A4, finishes.draw("page" if chance(rng, 0.85) else "poster"))
        parts.append(strewn(rng, sheet, (0.015 if pile else 0.07) * untidiness, 0.6 * untidiness, pile + layer * GAP))
    return [*parts, Grip((0.0, -0.08, pile / 2), span=0.19)]


def _closed_book(width: float, length: float, thickness: float, binding: Material, cover: Material) -> Mesh:
    return merge(
        [
            box((width - 0.008, length - 0.008, thickness - 0.004), _PAGES, (0.001, 0, 0.001)),
            box((0.004, length, thickness), binding, (-width / 2, 0, 0)),
            card(width, length, cover, (0, 0, thickness)),
        ]
    )


def _open_book(width: float, length: float, thickness: float, finishes: Finishes) -> list[Mesh]:
    leaves = [
        card(width, length, finishes.draw("page"), (side * width / 2, 0, 0))
        .rolled(-0.06 * side)
        .moved(z=thickness + GAP)
        for side in (-1, 1)
    ]
    return [box((2 * width + 0.012, length + 0.012, thickness), finishes.draw("plastic")), *leaves]


def _any_book(rng: Rng, finishes: Finishes, width: float, thickness: float) -> Mesh:
    binding = plain(finishes.colour("label"), gloss=0.2)
    cover = finishes.draw(pick(rng, ("label", "poster", "picture"))) if chance(rng, 0.7) else binding
    return _closed_book(width, 1.42 * width, thickness, binding, cover)


def book(rng: Rng, finishes: Finishes) -> Parts:
    width, thickness = rng.uniform(0.12, 0.19), rng.uniform(0.012, 0.04)
    if chance(rng, 0.35):
        return [*_open_book(width, 1.42 * width, thickness / 2, finishes), Grip((0.0, -0.04, 0.0), span=2 * width)]
    return [_any_book(rng, finishes, width, thickness), Grip((0.0, -0.04, thickness / 2), span=width)]


def book_stack(rng: Rng, finishes: Finishes) -> Parts:
    parts, level, width = [], 0.0, rng.uniform(0.16, 0.21)
    for _ in range(rng.integers(2, 6)):
        thickness = rng.uniform(0.012, 0.04)
        parts.append(strewn(rng, _any_book(rng, finishes, width, thickness), 0.012, 0.25, level))
        level, width = level + thickness + 0.001, width * rng.uniform(0.86, 1.0)
    return parts


def notebook(rng: Rng, finishes: Finishes) -> Parts:
    width = pick(rng, (0.105, 0.148, 0.148, 0.2))
    if chance(rng, 0.4):
        return _open_book(min(width, 0.16), 1.41 * width, 0.005, finishes)
    cover = finishes.draw(pick(rng, ("plastic", "plastic", "page", "cardboard")))
    pen = strewn(rng, _pen(finishes), 0.02, 0.8, 0.012)
    return [_closed_book(width, 1.41 * width, 0.012, DARK, cover), pen]


def folder_stack(rng: Rng, finishes: Finishes) -> Parts:
    count = int(rng.integers(2, 6))
    if chance(rng, 0.35):
        binders = [
            box((0.06, 0.28, 0.315), finishes.draw("plastic"), (0.064 * (k - count / 2 + 0.5), 0, 0))
            for k in range(count)
        ]
        return [*binders, box((0.064 * count - 0.02, 0.284, 0.09), _PAGES, (0, 0, 0.17))]
    parts, level = [], 0.0
    for _ in range(count):
        thickness, cover = (
            rng.uniform(0.008, 0.035),
            plain(finishes.colour(pick(rng, ("label", "plastic", "cardboard")))),
        )
        parts.append(strewn(rng, _closed_book(0.24, 0.315, thickness, cover, cover), 0.015, 0.2, level))
        level += thickness + 0.001
    return parts


def pen_pot(rng: Rng, finishes: Finishes) -> Parts:
    radius, height = rng.uniform(0.035, 0.045), rng.uniform(0.09, 0.11)
    pot = lathe([(radius, 0), (radius, height), (radius - 0.005, height), (0, 0.02)], finishes.draw("plastic"), sides=7)
    pens = [
        box((0.009, 0.009, 0.15), plain(BRIGHT.draw(rng)), (0, 0, 0.02)).pitched(0.25).turned(rng.uniform(0, math.tau))
        for _ in range(rng.integers(2, 6))
    ]
    return [pot, *pens]
