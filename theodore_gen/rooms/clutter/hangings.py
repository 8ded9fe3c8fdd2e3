"""What hangs flat on a wall: its back is at y = 0 and its bottom at z = 0."""

import math

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import DARK, GAP, Parts, upright_card
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box, cylinder

_THICKNESS = 0.025
_WHITE = plain((0.82, 0.82, 0.8), gloss=0.3)


def _frame(rng: Rng, finishes: Finishes) -> Material:
    return DARK if chance(rng, 0.3) else finishes.shared(pick(rng, ("wood", "metal", "paint")))


def _panel(width: float, height: float, frame: Material, *layers: tuple[float, Material]) -> list[Mesh]:
    """A board with faces on it, each given by its distance from the board's edge."""
    faces = [
        upright_card(width - 2 * margin, height - 2 * margin, material, (0, _THICKNESS + GAP * (1 + layer), margin))
        for layer, (margin, material) in enumerate(layers)
    ]
    return [box((width, _THICKNESS, height), frame, (0, _THICKNESS / 2, 0)), *faces]


def _dial(radius: float, frame: Material, face: Material) -> Mesh:
    """Like a `_panel`, but round and centred on the origin."""
    discs = [cylinder(radius, _THICKNESS, frame, sides=14), cylinder(radius - 0.018, _THICKNESS + GAP, face, sides=14)]
    return merge(discs).pitched(-math.pi / 2)


def picture(rng: Rng, finishes: Finishes) -> Parts:
    height = rng.uniform(0.3, 0.75)
    width, border, art = height * pick(rng, (0.72, 1.0, 1.35, 1.5)), rng.uniform(0.012, 0.04), finishes.draw("picture")
    layers = pick(rng, ([(0.0, art)], [(border, art)], [(border, _WHITE), (border + 0.12 * min(width, height), art)]))
    return _panel(width, height, _frame(rng, finishes), *layers)


def poster(rng: Rng, finishes: Finishes, category: str = "poster") -> Parts:
    width = pick(rng, (0.3, 0.42, 0.5, 0.6, 0.6, 0.84))
    height, sheet = 1.41 * width, finishes.draw(category)
    if chance(rng, 0.3):
        return _panel(width, height, _frame(rng, finishes), (0.015, sheet))
    return [box((width, GAP, height), _WHITE, (0, GAP / 2, 0)), upright_card(width, height, sheet, (0, 2 * GAP, 0))]


def advert(rng: Rng, finishes: Finishes) -> Parts:
    return poster(rng, finishes, "advert")


def clock(rng: Rng, finishes: Finishes) -> Parts:
    radius, front = rng.uniform(0.12, 0.19), (0.0, _THICKNESS + 2 * GAP, 0.0)
    hands = [upright_card(0.012, share * radius, DARK, front).rolled(rng.uniform(0, math.tau)) for share in (0.5, 0.75)]
    mark = upright_card(0.012, 0.14 * radius, DARK, (0, front[1], 0.68 * radius))
    marks = [mark.rolled(quarter * math.pi / 2) for quarter in range(4)]
    dial = merge(
        [_dial(radius, _frame(rng, finishes), _WHITE), hands[0].moved(y=GAP), hands[1].moved(y=2 * GAP), *marks]
    )
    return [dial.moved(z=-dial.bounds()[0][2])]


def mirror(rng: Rng, finishes: Finishes) -> Parts:
    """Nothing is reflected: the glass is a glossy, clouded grey, as a mirrored wall and floor are from far off."""
    level = rng.uniform(0.3, 0.55)
    glass, frame = finishes.draw("glass", (0.95 * level, level, level)), _frame(rng, finishes)
    if chance(rng, 0.3):
        dial = _dial(rng.uniform(0.22, 0.38), frame, glass)
        return [dial.moved(z=-dial.bounds()[0][2])]
    return _panel(rng.uniform(0.35, 0.7), rng.uniform(0.55, 1.1), frame, (rng.uniform(0.01, 0.05), glass))


def notice_board(rng: Rng, finishes: Finishes) -> Parts:
    columns, rows, cell_width, cell_height = int(rng.integers(3, 6)), int(rng.integers(2, 4)), 0.26, 0.33
    width, height = columns * cell_width + 0.06, rows * cell_height + 0.06
    backing = finishes.draw("cardboard", (0.42, 0.25, 0.11)) if chance(rng, 0.55) else finishes.draw("fabric")
    parts = _panel(width, height, _frame(rng, finishes), (0.02, backing))
    for cell in range(columns * rows):
        if chance(rng, 0.7):
            size, sheet = (
                pick(rng, (0.45, 0.7, 1.0, 1.0)),
                finishes.draw(pick(rng, ("page", "page", "page", "poster"))),
            )
            slack = (1.05 - size) * rng.random(2)
            x = (cell % columns - (columns - 1) / 2) * cell_width + 0.2 * (slack[0] - (1.05 - size) / 2)
            z = 0.04 + cell // columns * cell_height + 0.28 * slack[1]
            parts.append(upright_card(0.21 * size, 0.297 * size, sheet, (x, _THICKNESS + 2 * GAP, z)))
    return parts
