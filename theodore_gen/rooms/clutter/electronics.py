"""Computers, telephones and their cables. What has a front faces its user, who is towards +y."""

import math

import numpy as np

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import DARK, DARK_GLASS, GAP, Parts, card, egg, grounded, handle, upright_card
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box, rounded_box, tube

_CASINGS = ((0.02, 0.02, 0.022),) * 3 + ((0.06, 0.06, 0.065), (0.42, 0.43, 0.44), (0.72, 0.72, 0.7))


def casing(rng: Rng, finishes: Finishes) -> Material:
    """Black, grey, silver or white."""
    return finishes.draw("plastic", pick(rng, _CASINGS))


def _display(rng: Rng, finishes: Finishes, lit: float) -> Material:
    return finishes.draw("screen") if chance(rng, lit) else DARK_GLASS


def laptop(rng: Rng, finishes: Finishes) -> Parts:
    width = rng.uniform(0.29, 0.38)
    depth, thickness, shell = 0.68 * width, 0.016, casing(rng, finishes)
    keys_at = (0.0, -0.14 * depth, thickness + GAP)
    screen = upright_card(width - 0.02, depth - 0.03, _display(rng, finishes, 0.8), (0, 0.003 + GAP, 0.02))
    lid = merge([box((width, 0.006, depth), shell), screen])
    return [
        box((width, depth, thickness), shell),
        card(0.9 * width, 0.48 * depth, finishes.draw("keyboard"), (0, -keys_at[1], keys_at[2])).turned(math.pi),
        card(0.32 * width, 0.26 * depth, casing(rng, finishes), (0, 0.3 * depth, thickness + GAP)),
        lid.pitched(rng.uniform(0.15, 0.55)).moved(0, -depth / 2, thickness),
        Grip(keys_at, math.pi, span=0.16),
    ]


def keyboard(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, height = pick(rng, (0.3, 0.43, 0.45, 0.47)), rng.uniform(0.12, 0.17), rng.uniform(0.012, 0.025)
    keys = finishes.draw("keyboard")
    return [
        box((width, depth, height), plain(keys.palette[0], gloss=0.3)),
        card(width - 0.015, depth - 0.02, keys, (0, 0, height + GAP)).turned(math.pi),
        Grip((0.0, 0.0, height + GAP), math.pi, span=0.18),
    ]


def mouse(rng: Rng, finishes: Finishes) -> Parts:
    height = rng.uniform(0.028, 0.04)
    body = egg((0.062, rng.uniform(0.095, 0.12), height), casing(rng, finishes), (0, 0, height / 2))
    if chance(rng, 0.55):
        return [body]
    return [box((rng.uniform(0.18, 0.24), 0.19, 0.003), finishes.draw("plastic")), body.turned(rng.normal(0, 0.3))]


def phone(rng: Rng, finishes: Finishes) -> Parts:
    width = rng.uniform(0.068, 0.08)
    return [
        box((width, 2.05 * width, 0.008), finishes.draw("plastic")),
        card(width - 0.006, 2.05 * width - 0.01, _display(rng, finishes, 0.5), (0, 0, 0.008 + GAP)),
        Grip((0.0, -0.015, 0.004), span=0.0),
    ]


def desk_phone(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, shell = rng.uniform(0.17, 0.23), rng.uniform(0.17, 0.2), casing(rng, finishes)
    console = [
        box((width, depth, 0.025), shell),
        rounded_box((0.05, depth + 0.02, 0.035), 0.012, shell, (width / 2 - 0.03, 0, 0.025)),
        card(0.5 * width, 0.05, plain((0.3, 0.36, 0.32), gloss=0.6), (-0.03, -0.05, 0.025 + GAP)),
        card(0.5 * width, 0.08, finishes.draw("keyboard"), (-0.03, 0.035, 0.025 + GAP)),
    ]
    return [
        grounded(merge(console).pitched(-rng.uniform(0.15, 0.4))),
        box((0.7 * width, 0.1, 0.03), shell, (0, -0.03, 0)),
    ]


def remote(rng: Rng, finishes: Finishes) -> Parts:
    length = rng.uniform(0.14, 0.22)
    buttons = card(0.036, length - 0.03, finishes.draw("keyboard"), (0, 0, 0.018 + GAP))
    return [box((0.046, length, 0.018), casing(rng, finishes)), buttons]


def headphones(rng: Rng, finishes: Finishes) -> Parts:
    shell, span = finishes.draw("plastic"), rng.uniform(0.11, 0.15)
    band = handle(span, 0.12, shell, radius=0.012).rolled(math.pi / 2).moved(z=0.035)
    cups = [egg((0.09, 0.045, 0.07), DARK, (-0.02, side * span / 2, 0.035), sides=6) for side in (-1, 1)]
    return [grounded(merge([band, *cups]))]


def _lead(rng: Rng, length: float, radius: float, material: Material) -> Mesh:
    """A cable that wanders from the origin."""
    steps = 14
    headings = np.cumsum(rng.normal(rng.normal(0, 0.3), 0.4, steps))
    moves = np.stack([np.cos(headings), np.sin(headings), np.zeros(steps)], axis=1) * (length / steps)
    # It rises a little, so that it passes over itself and not through.
    rise = np.linspace(radius, 1.6 * radius, steps)[:, None] * (0, 0, 1)
    return tube(np.cumsum(moves, axis=0) - moves[0] + rise, radius, material, sides=3)


def cable(rng: Rng, finishes: Finishes) -> Parts:
    shell = casing(rng, finishes)
    plug = box((rng.uniform(0.04, 0.1), 0.04, 0.025), shell)
    return [grounded(merge([_lead(rng, rng.uniform(0.35, 0.6), 0.004, shell), plug]))]


def floor_cable(rng: Rng, finishes: Finishes) -> Parts:
    parts = [_lead(rng, rng.uniform(0.8, 1.6), 0.006, casing(rng, finishes)) for _ in range(rng.integers(1, 3))]
    if chance(rng, 0.7):
        parts.append(box((0.3, 0.055, 0.04), casing(rng, finishes), (-0.13, 0, 0)))
        parts += [box((0.036, 0.036, 0.03), DARK, (-0.05 - 0.065 * slot, 0, 0.04)) for slot in range(rng.integers(4))]
    return [grounded(merge(parts))]


def computer_tower(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, height = rng.uniform(0.12, 0.21), rng.uniform(0.33, 0.46), rng.uniform(0.32, 0.46)
    return [
        box((width, depth, height), casing(rng, finishes)),
        upright_card(width - 0.03, 0.09, casing(rng, finishes), (0, depth / 2 + GAP, height - 0.12)),
        upright_card(width - 0.04, 0.1, DARK, (0, depth / 2 + GAP, 0.04)),
    ]


def printer(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, height = rng.uniform(0.36, 0.46), rng.uniform(0.3, 0.38), rng.uniform(0.16, 0.32)
    parts = [
        rounded_box((width, depth, height), 0.02, casing(rng, finishes)),
        box((0.26, 0.62 * depth, 0.006), casing(rng, finishes), (0.02, -0.02, height)),
        card(0.1, 0.035, DARK_GLASS, (-width / 4, depth / 2 - 0.04, height + GAP)),
        box((0.25, 0.09, 0.012), DARK, (0, depth / 2 + 0.04, 0.3 * height)),
    ]
    if chance(rng, 0.6):
        parts.append(card(0.2, 0.58 * depth, finishes.draw("page"), (0.02, -0.02, height + 0.006 + GAP)))
    return parts


def cash_register(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, shell = rng.uniform(0.33, 0.42), rng.uniform(0.33, 0.4), casing(rng, finishes)
    screen_width = rng.uniform(0.18, 0.32)
    screen = upright_card(screen_width - 0.02, 0.7 * screen_width, finishes.draw("screen"), (0, 0.012 + GAP, 0.01))
    display = merge([box((screen_width, 0.024, 0.7 * screen_width + 0.02), shell), screen])
    return [
        box((width, depth, 0.1), shell),
        box((0.06, 0.05, 0.1), shell, (0, -0.1, 0.1)),
        display.pitched(rng.uniform(0.3, 0.7)).moved(0, -0.05, 0.15),
        card(0.2, 0.12, finishes.draw("keyboard"), (0.04, depth / 2 - 0.08, 0.1 + GAP)),
        box((0.08, 0.14, 0.06), casing(rng, finishes), (0.05 - width / 2, 0.07, 0.1)),
    ]
