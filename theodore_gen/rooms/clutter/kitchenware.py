"""Crockery and small appliances."""

import math

from theodore_gen.materials.colours import Swatches
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.electronics import casing
from theodore_gen.rooms.clutter.forms import (
    DARK,
    DARK_GLASS,
    GAP,
    Parts,
    card,
    crumpled,
    egg,
    grounded,
    handle,
    strewn,
    upright_card,
)
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box, lathe, rounded_box

_DRINKS = Swatches({"#2c1a10 #4c2c14": 2, "#a87848 #d89c30": 1})
_FOODS = Swatches({"#c89848 #e0c880 #84502c #b44828 #588434 #e4dcc0": 1})
_FRUITS = Swatches({"#b42c20 #e48418 #e0c030 #80a830": 1})
_BOTTLES = Swatches({"#a4c0d0 #c0d0d4": 3, "#24502c #48280c": 2})


def _disc(radius: float, z: float, material: Material, sides: int) -> Mesh:
    return lathe([(radius, z), (0, z)], material, sides=sides)


def _dish(radius: float, height: float, foot: float, material: Material, sides: int = 10) -> Mesh:
    """A vessel whose base is `foot` times as wide as its rim."""
    rim, floor = (radius, height), (foot * radius - 0.005, 0.006)
    return lathe([(foot * radius, 0), rim, rim, (radius - 0.006, height), floor, (0, 0.006)], material, sides=sides)


def cup(rng: Rng, finishes: Finishes) -> Parts:
    radius, height = rng.uniform(0.036, 0.046), rng.uniform(0.075, 0.125)
    is_mug = height < 0.105
    material = finishes.draw("ceramic" if is_mug else pick(rng, ("glass", "paper", "cardboard")))
    parts = [_dish(radius, height, 0.92 if is_mug else 0.72, material, sides=8)]
    if chance(rng, 0.6):
        parts.append(_disc(0.85 * radius, 0.8 * height, plain(_DRINKS.draw(rng), gloss=0.8), 8))
    if is_mug:
        parts.append(box((0.035, 0.012, 0.55 * height), material, (radius + 0.008, 0, 0.25 * height)))
    return [*parts, Grip((0.0, 0.0, height / 2), span=0.0)]


def bottle(rng: Rng, finishes: Finishes) -> Parts:
    radius, height = rng.uniform(0.03, 0.045), rng.uniform(0.19, 0.32)
    shoulder, neck = rng.uniform(0.58, 0.8) * height, rng.uniform(0.014, 0.022)
    body = plain(_BOTTLES.draw(rng), gloss=0.9) if chance(rng, 0.65) else finishes.draw("plastic")
    band, cap = radius + GAP, neck + GAP
    return [
        lathe([(radius, 0), (radius, shoulder), (neck, shoulder + 0.04), (neck, height - 0.005)], body, sides=7),
        lathe([(band, 0.35 * shoulder), (band, 0.85 * shoulder)], plain(finishes.colour("label")), sides=7),
        lathe([(cap, height - 0.02), (cap, height), (0, height)], plain(finishes.colour("label")), sides=7),
        Grip((0.0, 0.0, 0.45 * height), span=0.0),
    ]


def plate(rng: Rng, finishes: Finishes) -> Parts:
    radius = rng.uniform(0.09, 0.135)
    parts = [_dish(radius, 0.02, 0.65, finishes.shared("ceramic"), sides=12)]
    if chance(rng, 0.5):
        parts.append(crumpled(rng, (1.1 * radius, 0.9 * radius, 0.035), plain(_FOODS.draw(rng)), sides=6))
    if chance(rng, 0.5):
        steel = plain((0.5, 0.5, 0.5), gloss=0.9)
        parts += [box((0.016, 0.19, 0.004), steel, (side * (radius + 0.02), 0, 0)) for side in (-1, 1)]
    return parts


def pizza_boxes(rng: Rng, finishes: Finishes) -> Parts:
    """The topmost may stand open."""
    side, height, count = rng.uniform(0.28, 0.38), 0.04, int(rng.integers(1, 4))
    board = finishes.draw("cardboard", (0.75, 0.73, 0.68) if chance(rng, 0.5) else None)
    base = box((side, side, height), board)
    if chance(rng, 0.5):
        crust = _disc(0.45 * side, height + GAP, plain((0.55, 0.3, 0.1)), 12)
        topping = crumpled(rng, (0.68 * side, 0.68 * side, 0.012), plain((0.5, 0.13, 0.04), gloss=0.3))
        lid = box((side, side, 0.004), board, (0, side / 2, 0)).pitched(rng.uniform(1.55, 1.9))
        top = [base, crust, topping.moved(z=height + GAP), lid.moved(0, -side / 2, height)]
    else:
        top = [base, card(0.7 * side, 0.7 * side, finishes.draw("label"), (0, 0, height + GAP))]
    layers = [*[base] * (count - 1), merge(top)]
    return [grounded(merge(strewn(rng, layer, 0.015, 0.2, place * height) for place, layer in enumerate(layers)))]


def dish_pile(rng: Rng, finishes: Finishes) -> Parts:
    """Used plates on each other, with a bowl and a napkin on top and cups beside them."""
    china, radius, count = finishes.shared("ceramic"), rng.uniform(0.1, 0.13), int(rng.integers(2, 5))
    parts = [strewn(rng, _dish(radius, 0.02, 0.65, china), 0.012, z=0.016 * place) for place in range(count)]
    parts.append(strewn(rng, _dish(0.07, 0.06, 0.5, finishes.draw("ceramic"), 8), 0.02, z=0.016 * count))
    parts.append(strewn(rng, crumpled(rng, (0.09, 0.06, 0.04), finishes.draw("paper"), 6), 0.06, z=0.016 * count))
    for place in range(rng.integers(1, 4)):
        mug = merge(part for part in cup(rng, finishes) if isinstance(part, Mesh))
        parts.append(mug.moved(radius + 0.06).turned(0.75 * place))
    return [grounded(merge(parts))]


def bowl(rng: Rng, finishes: Finishes) -> Parts:
    radius, height = rng.uniform(0.065, 0.12), rng.uniform(0.05, 0.08)
    parts = [_dish(radius, height, 0.5, finishes.draw("ceramic"))]
    if chance(rng, 0.5):
        parts.append(_disc(0.82 * radius, 0.7 * height, plain(_FOODS.draw(rng)), 10))
    return parts


def fruit_bowl(rng: Rng, finishes: Finishes) -> Parts:
    radius, count = rng.uniform(0.12, 0.15), int(rng.integers(3, 6))
    skins = [plain(_FRUITS.draw(rng), gloss=0.4) for _ in range(2)]
    angles = [math.tau * k / count for k in range(count)]
    fruits = [
        egg((0.07, 0.07, 0.075), pick(rng, skins), (0.058 * math.cos(a), 0.058 * math.sin(a), 0.045), sides=6)
        for a in angles
    ]
    return [_dish(radius, 0.06, 0.6, finishes.draw(pick(rng, ("ceramic", "wood", "wicker")))), *fruits]


def pot(rng: Rng, finishes: Finishes) -> Parts:
    radius, steel = rng.uniform(0.09, 0.13), finishes.draw("metal")
    if chance(rng, 0.4):
        return [_dish(radius + 0.01, 0.045, 0.8, DARK), box((0.025, 0.17, 0.015), DARK, (0, radius + 0.085, 0.03))]
    height = rng.uniform(0.09, 0.17)
    ears = [box((0.04, 0.07, 0.012), DARK, (side * (radius + 0.012), 0, height - 0.03)) for side in (-1, 1)]
    if chance(rng, 0.5):
        return [_dish(radius, height, 0.97, steel), *ears]
    rim = radius, height
    lidded = lathe([(radius, 0), rim, rim, (0, height + 0.02)], steel)
    return [lidded, box((0.035, 0.035, 0.025), DARK, (0, 0, height + 0.012)), *ears]


def kettle(rng: Rng, finishes: Finishes) -> Parts:
    radius, height = rng.uniform(0.07, 0.085), rng.uniform(0.18, 0.24)
    shell, top = finishes.draw(pick(rng, ("metal", "plastic"))), radius * rng.uniform(0.65, 0.9)
    return [
        lathe([(radius, 0), (radius, 0.3 * height), (top, height), (0, height + 0.012)], shell),
        handle(0.7 * height, 0.06, DARK, radius=0.013).pitched(math.pi / 2).moved(0, 0.01 - top, 0.55 * height),
        box((0.03, 0.04, 0.03), shell, (0, top + 0.005, height - 0.035)),
        _disc(0.6 * top, height + 0.014, DARK, 8),
    ]


def microwave(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, height = rng.uniform(0.44, 0.52), rng.uniform(0.32, 0.38), rng.uniform(0.25, 0.3)
    front = depth / 2 + GAP
    return [
        rounded_box((width, depth, height), 0.008, casing(rng, finishes)),
        upright_card(0.66 * width, height - 0.07, DARK_GLASS, (0.12 * width, front, 0.035)),
        upright_card(0.16 * width, height - 0.07, finishes.draw("keyboard"), (-0.37 * width, front, 0.035)),
    ]


def toaster(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, height = rng.uniform(0.24, 0.32), rng.uniform(0.15, 0.18), rng.uniform(0.17, 0.2)
    slots = [card(0.62 * width, 0.028, DARK, (0, side * 0.03, height + GAP)) for side in (-1, 1)]
    body = rounded_box((width, depth, height), 0.03, finishes.draw(pick(rng, ("metal", "plastic"))))
    return [body, *slots, box((0.025, 0.035, 0.012), DARK, (width / 2 + 0.01, 0, 0.65 * height))]
