"""The small things of a home."""

import math

from theodore_gen.materials.colours import BRIGHT, FURS
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import DARK, GAP, Parts, card, crumpled, egg, grounded, strewn, upright_card
from theodore_gen.rooms.clutter.plants import bouquet
from theodore_gen.scene.material import plain
from theodore_gen.scene.mesh import merge
from theodore_gen.scene.shapes import box, cylinder, lathe


def vase(rng: Rng, finishes: Finishes) -> Parts:
    height, belly = rng.uniform(0.14, 0.3), rng.uniform(0.045, 0.085)
    neck = belly * rng.uniform(0.4, 0.9)
    profile = [
        (0.65 * belly, 0),
        (belly, rng.uniform(0.25, 0.6) * height),
        (neck, 0.85 * height),
        (1.15 * neck, height),
    ]
    body = lathe([*profile, (0, 0.8 * height)], finishes.draw(pick(rng, ("ceramic", "ceramic", "glass"))), sides=8)
    return [body, bouquet(rng, finishes).moved(z=0.85 * height)] if chance(rng, 0.6) else [body]


def candle(rng: Rng, finishes: Finishes) -> Parts:
    wax = plain(finishes.colour("ceramic"), gloss=0.2)
    if chance(rng, 0.4):
        stick = lathe([(0.045, 0), (0.01, 0.02), (0.018, 0.1), (0, 0.1)], finishes.draw("metal"), sides=6)
        return [stick, cylinder(0.011, rng.uniform(0.1, 0.2), wax, (0, 0, 0.1), sides=5)]
    height = rng.uniform(0.06, 0.16)
    return [cylinder(rng.uniform(0.03, 0.045), height, wax, sides=8), box((0.005, 0.005, 0.012), DARK, (0, 0, height))]


def photo_frame(rng: Rng, finishes: Finishes) -> Parts:
    width, height, frame = rng.uniform(0.12, 0.22), rng.uniform(0.14, 0.22), finishes.draw(pick(rng, ("wood", "metal")))
    photo = upright_card(width - 0.03, height - 0.03, finishes.draw("picture"), (0, 0.006 + GAP, 0.015))
    leaning = merge([box((width, 0.012, height), frame), photo]).pitched(0.25)
    prop = box((0.04, 0.004, 0.6 * height), DARK).pitched(-0.35).moved(y=-0.37 * height)
    return [grounded(merge([leaning, prop]))]


def pill_box(rng: Rng, finishes: Finishes) -> Parts:
    if chance(rng, 0.5):
        days = [box((0.026, 0.05, 0.008), plain(BRIGHT.draw(rng)), (0.029 * day, 0, 0.018)) for day in range(-3, 4)]
        return [box((0.21, rng.uniform(0.056, 0.1), 0.018), finishes.draw("plastic")), *days]
    length, height = rng.uniform(0.08, 0.12), rng.uniform(0.02, 0.04)
    return [
        box((length, 0.055, height), finishes.draw("paper")),
        card(length, 0.055, finishes.draw("label"), (0, 0, height + GAP)),
    ]


def tissue_box(rng: Rng, finishes: Finishes) -> Parts:
    width, height = pick(rng, ((0.23, 0.07), (0.24, 0.09), (0.12, 0.13)))
    tissue = crumpled(rng, (0.45 * width, 0.035, 0.055), plain((0.85, 0.85, 0.85)), sides=6)
    return [box((width, 0.12, height), finishes.draw("wallpaper")), tissue.moved(z=height)]


def soft_toy(rng: Rng, finishes: Finishes) -> Parts:
    fur = finishes.draw("knit", (FURS if chance(rng, 0.65) else BRIGHT).draw(rng))
    ear = pick(rng, (0.14, 0.14, 0.4))
    side = merge(
        [
            egg((0.18, 0.42, 0.18), fur, (0.17, 0.25, 0.09), sides=6),
            egg((0.14, 0.32, 0.15), fur, (0.25, 0.12, 0.42), sides=6),
            egg((0.14, 0.07, ear), fur, (0.15, 0.02, 0.88 + ear / 3), sides=6),
        ]
    )
    trunk = [egg((0.48, 0.42, 0.6), fur, (0, 0, 0.3)), egg((0.42, 0.4, 0.38), fur, (0, 0.03, 0.73))]
    toy = merge([*trunk, egg((0.12, 0.12, 0.1), DARK, (0, 0.22, 0.7), sides=4), side, side.mirrored()])
    size = rng.uniform(0.2, 0.4)
    return [grounded(toy.scaled(size, size, size).pitched(pick(rng, (0.0, 0.0, math.pi / 2))))]


def helmet(rng: Rng, finishes: Finishes) -> Parts:
    """From above, it has the size and the shape of a head. Some are hats, with a brim."""
    radius, height = rng.uniform(0.1, 0.13), rng.uniform(0.12, 0.19)
    shell = DARK if chance(rng, 0.5) else finishes.draw(pick(rng, ("plastic", "cloth", "knit")))
    brim = radius + pick(rng, (0.004, 0.004, 0.02, 0.05))
    profile = [(brim, 0), (radius, 0.012), (0.93 * radius, 0.5 * height), (0.58 * radius, 0.88 * height), (0, height)]
    return [lathe(profile, shell).scaled(y=rng.uniform(1.0, 1.2))]


def toys(rng: Rng, finishes: Finishes) -> Parts:
    """Bricks, a ball and a lorry, each in a place of its own on a ring."""
    count, reach = int(rng.integers(4, 9)), rng.uniform(0.24, 0.36)
    parts = []
    for place in range(count):
        paint, size = plain(BRIGHT.draw(rng), gloss=0.4), rng.uniform(0.04, 0.08)
        if place == 0:
            toy = egg((2.4 * size,) * 3, paint, (0, 0, 1.2 * size))
        elif place == 1:
            cab = box((0.07, 0.06, 0.04), finishes.draw("plastic"), (0, 0.04, 0.05))
            toy = merge([box((0.08, 0.17, 0.035), paint, (0, 0, 0.015)), box((0.095, 0.13, 0.03), DARK), cab])
        else:
            toy = box((size, size * rng.uniform(1, 2), rng.uniform(0.02, 0.05)), paint)
        parts.append(strewn(rng, toy, 0.02).moved(y=reach * rng.uniform(0.7, 1)).turned(math.tau * place / count))
    return [grounded(merge(parts))]
