"""Bags. Those carried at a person's side are long along y, the way that person faces."""

import math

from theodore_gen.materials.colours import DARKS
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import DARK, GAP, Parts, draped, grounded, handle, loft
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box, rounded_box


def _canvas(rng: Rng, finishes: Finishes) -> Material:
    return finishes.draw("cloth", DARKS.draw(rng) if chance(rng, 0.4) else None)


def _pouch(
    rng: Rng, width: float, depth: float, height: float, material: Material, top: float = 0.6, slack: float = 0.06
) -> Mesh:
    """A closed, soft bag whose top is `top` times as wide as its middle."""
    rings = ((0, 0, 0), (0.9, 0.85, 0), (1, 1, 0.3), (0.5 + top / 2, 0.85, 0.75), (top, 0.5, 0.96), (0, 0, 1))
    return draped(rng, [(x * width, y * depth, z * height, 0.0) for x, y, z in rings], material, slack, 10, 0.45)


def _rucksack(rng: Rng, finishes: Finishes) -> Mesh:
    """Upright, with its pocket towards +y."""
    width, depth, height = rng.uniform(0.28, 0.35), rng.uniform(0.15, 0.23), rng.uniform(0.38, 0.5)
    cloth = _canvas(rng, finishes)
    trim = cloth if chance(rng, 0.55) else _canvas(rng, finishes)
    strap = handle(0.7 * height, 0.03 + 0.35 * depth, DARK, radius=0.018).pitched(math.pi / 2)
    strap = strap.moved(0.065, -0.15 * depth, height / 2)
    pocket = rounded_box((0.7 * width, 0.09, 0.45 * height), 0.035, trim, (0, depth / 2, 0.04))
    loop = box((0.08, 0.015, 0.035), DARK, (0, -0.01, height - 0.015))
    return merge([_pouch(rng, width, depth, height, cloth), pocket, strap, strap.mirrored(), loop])


def backpack(rng: Rng, finishes: Finishes) -> Parts:
    return [grounded(_rucksack(rng, finishes).pitched(pick(rng, (0.0, 0.1, 0.25, math.pi / 2, -math.pi / 2))))]


def _purse(rng: Rng, finishes: Finishes, rise: float) -> tuple[Mesh, float]:
    """A handbag and the height of its handles' top."""
    length, thickness, height = rng.uniform(0.26, 0.42), rng.uniform(0.1, 0.17), rng.uniform(0.18, 0.3)
    hide = finishes.draw("leather") if chance(rng, 0.65) else _canvas(rng, finishes)
    body = _pouch(rng, length, thickness, height, hide, rng.uniform(0.75, 1.0), 0.03).turned(math.pi / 2)
    strap = handle(0.5 * length, rise + 0.03, hide, radius=0.009).rolled(-0.025 / rise).moved(0.03, 0, height - 0.03)
    return merge([body, strap, strap.mirrored()]), height + rise


def handbag(rng: Rng, finishes: Finishes) -> Parts:
    mesh, top = _purse(rng, finishes, rng.uniform(0.09, 0.16))
    return [mesh, Grip((0.0, 0.0, top), span=0.0)]


def shopping_bag(rng: Rng, finishes: Finishes) -> Parts:
    length, thickness, height, rise = rng.uniform(0.27, 0.42), rng.uniform(0.12, 0.2), rng.uniform(0.27, 0.38), 0.11
    if chance(rng, 0.5):
        material = finishes.draw("plastic", finishes.colour(pick(rng, ("paper", "paper", "label"))))
        body = _pouch(rng, length, 1.2 * thickness, height, material, 0.7, 0.16).turned(math.pi / 2)
    else:
        material = finishes.draw(pick(rng, ("cardboard", "label", "cloth")))
        rings = (
            (0.95, 0.0),
            (1.0, height - 0.005),
            (1.0, height),
            (0.95, height),
            (0.9, height / 2),
            (0.0, height / 2),
        )
        body = loft([(share * thickness, share * length, z, 0.0) for share, z in rings], material, 8, 0.85)
    lean = math.atan2(0.4 * thickness, rise + 0.04)
    strap = handle(0.4 * length, (rise + 0.04) / math.cos(lean), material).rolled(-lean)
    strap = strap.moved(0.42 * thickness, 0, height - 0.04)
    return [body, strap, strap.mirrored(), Grip((0.0, 0.0, height + rise), span=0.0)]


def suitcase(rng: Rng, finishes: Finishes) -> Parts:
    height = rng.uniform(0.45, 0.66)
    length, thickness, wheel = 0.68 * height, rng.uniform(0.19, 0.27), 0.04
    shell, top = finishes.draw("plastic") if chance(rng, 0.5) else _canvas(rng, finishes), height + wheel
    feet = [(x * thickness, y * length, 0.0) for x in (-0.3, 0.3) for y in (-0.36, 0.36)]
    return [
        rounded_box((thickness, length, height), 0.04, shell, (0, 0, wheel)),
        rounded_box((0.1, length + 2 * GAP, height + 2 * GAP), 0.04, DARK, (0, 0, wheel - GAP)).scaled(x=0.2),
        *(box((0.03, 0.045, wheel + 0.01), DARK, foot) for foot in feet),
        handle(0.14, 0.04, DARK, (0.02, 0, top), 0.011),
        Grip((0.02, 0.0, top + 0.04), span=0.0),
    ]


def hanging_bag(rng: Rng, finishes: Finishes) -> Parts:
    if chance(rng, 0.4):
        mesh = _rucksack(rng, finishes)
    else:
        mesh = _purse(rng, finishes, rng.uniform(0.18, 0.4))[0].turned(math.pi / 2)
    low, high = mesh.bounds()
    return [mesh.moved(0, -low[1], -high[2])]
