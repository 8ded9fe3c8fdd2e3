"""Clothes that nobody wears: dropped, folded and hung up. From above they are easily taken for people."""

import math

import numpy as np

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick, pick_weighted
from theodore_gen.rooms.clutter.forms import DARK, Parts, crumpled, draped, egg, grounded, loft, strewn
from theodore_gen.scene import shapes
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import lathe, rounded_box, tube


def garment_cloth(rng: Rng, finishes: Finishes) -> Material:
    return finishes.draw(pick_weighted(rng, {"cloth": 6, "knit": 1.5, "denim": 1.2, "print": 1.5, "padding": 1}))


def sleeve(rng: Rng, length: float, material: Material, width: float = 0.11, depth: float = 0.08) -> Mesh:
    """An empty sleeve or trouser leg that hangs from the origin."""
    bend = rng.normal(0, 0.015)
    rings = ((0.0, 1.0, 0), (0.75, 1.0, 0), (0.95, 0.55, bend), (1.1, 0.12, 0), (0.0, -0.03, 0))
    return draped(
        rng, [(share * width, share * depth, -z * length, y) for share, z, y in rings], material, 0.12, 6, 0.0
    )


def laundry_heap(rng: Rng, finishes: Finishes) -> Parts:
    size, cloths = rng.uniform(0.45, 0.75), [garment_cloth(rng, finishes) for _ in range(rng.integers(2, 5))]
    parts = [crumpled(rng, (0.8 * size, 0.6 * size, size * rng.uniform(0.25, 0.42)), cloths[0], sides=12)]
    for place in range(rng.integers(3, 7)):
        extent = size * rng.uniform(0.5, 0.8), size * rng.uniform(0.25, 0.45), size * rng.uniform(0.14, 0.34)
        garment = strewn(rng, crumpled(rng, extent, cloths[place % len(cloths)]), 0.03, 0.9)
        parts.append(garment.moved(y=size * rng.uniform(0.12, 0.3)).turned(2.4 * place))
    for _ in range(rng.integers(1, 3)):
        bend = rng.normal(0, 0.25)
        path = size * np.array(
            [(0, 0.1, 0.2), (0, 0.38, 0.1), (bend / 2, 0.52, 0), (bend, 0.58, 0), (1.05 * bend, 0.59, 0)]
        )
        limb = tube(path, np.array((0.06, 0.06, 0.05, 0.04, 0.0)), pick(rng, cloths)).scaled(z=0.4)
        parts.append(limb.moved(z=0.026).turned(rng.uniform(0, math.tau)))
    return [grounded(merge(parts))]


def dropped_coat(rng: Rng, finishes: Finishes) -> Parts:
    """Bundled up small enough for a seat, mostly dark, with a hood or collar that passes for a head."""
    cloth = garment_cloth(rng, finishes)
    if chance(rng, 0.6):
        level = rng.uniform(0.012, 0.05)
        cloth = finishes.draw(pick(rng, ("cloth", "padding")), (level, level, level * rng.uniform(1.0, 1.6)))
    height = rng.uniform(0.16, 0.3)
    parts = [crumpled(rng, (0.33, 0.28, height), cloth, sides=12)]
    for side in (-1, 1):
        fold = crumpled(rng, (0.12, 0.27, 0.6 * height), cloth, sides=8).turned(side * rng.uniform(0.1, 0.5))
        parts.append(fold.moved(side * 0.11, 0.03))
    lining = cloth if chance(rng, 0.6) else garment_cloth(rng, finishes)
    parts.append(egg((0.2, 0.18, 0.14), lining, (rng.normal(0, 0.03), -0.06, 0.75 * height)))
    bundle = grounded(merge(parts))
    shrink = min(1.0, 0.36 / float(bundle.bounds()[1][:2].max() * 2))
    return [bundle.scaled(shrink, shrink)]


def folded_clothes(rng: Rng, finishes: Finishes) -> Parts:
    parts, level, width, depth = [], 0.0, rng.uniform(0.22, 0.3), rng.uniform(0.26, 0.34)
    same = garment_cloth(rng, finishes) if chance(rng, 0.4) else None
    for _ in range(rng.integers(1, 5)):
        thickness = rng.uniform(0.025, 0.05)
        folded = rounded_box((width, depth, thickness), 0.02, same or garment_cloth(rng, finishes))
        parts.append(strewn(rng, folded, 0.012, 0.12, level))
        level += thickness
    return parts


def cushion(rng: Rng, finishes: Finishes) -> Parts:
    width = rng.uniform(0.36, 0.48)
    cover = finishes.draw(pick(rng, ("fabric", "fabric", "curtain", "bedding", "knit")))
    return [shapes.cushion((width, width * pick(rng, (1.0, 1.0, 0.7)), rng.uniform(0.1, 0.15)), cover)]


def shoes(rng: Rng, finishes: Finishes) -> Parts:
    length, shaft = rng.uniform(0.23, 0.3), pick(rng, (0.07, 0.08, 0.09, 0.14, 0.28))
    upper = finishes.draw(pick(rng, ("leather", "cloth")))
    heel = -0.26 * length
    cuts = [(0.095, length, 0, 0), (0.095, length, 0.03, 0), (0.08, 0.65 * length, 0.06, -0.15 * length)]
    outside = loft([*cuts, (0.075, 0.42 * length, shaft, heel), (0, 0, shaft, heel)], upper, 8, 0.25)
    opening = loft([(0.055, 0.33 * length, shaft + 0.003, heel), (0, 0, shaft + 0.003, heel)], DARK, 6)
    shoe = merge([outside, opening])
    pair = [strewn(rng, shoe, 0.012, 0.25).moved(side * 0.085, rng.normal(0, 0.025)) for side in (-1, 1)]
    return [grounded(merge(pair))]


def _hung_coat(rng: Rng, finishes: Finishes) -> Mesh:
    """It hangs from the origin, in front of y = 0: gathered at a hook, or spread on a hanger."""
    cloth, length, on_hanger = garment_cloth(rng, finishes), rng.uniform(0.68, 1.1), chance(rng, 0.35)
    width, depth = (rng.uniform(0.42, 0.5), 0.12) if on_hanger else (rng.uniform(0.3, 0.4), rng.uniform(0.14, 0.2))
    shoulders, drop = (0.95, 0.11) if on_hanger else (0.7, 0.18)
    rings = (
        (1.05, 1.0, length),
        (1.0, 1.0, 0.6 * length),
        (0.95, 1.0, 0.32),
        (shoulders, 0.85, drop),
        (0.3, 0.6, 0.03),
    )
    sections = [(x * width, y * depth, -z, 0.6 * y * depth) for x, y, z in rings]
    body = draped(rng, [(0, 0, -length, 0.6 * depth), *sections, (0, 0, 0, 0.02)], cloth, 0.2, 14)
    parts = [body]
    for side in (-1, 1):
        arm = sleeve(rng, rng.uniform(0.52, 0.62), cloth).rolled(-side * rng.uniform(0.08, 0.2))
        parts.append(arm.moved(side * 0.42 * shoulders * width, 0.7 * depth, -drop))
    if chance(rng, 0.45):
        parts.append(egg((0.22, 0.13, 0.27), cloth, (0, 0.85 * depth, -0.17)))
    return merge(parts)


def hanging_coat(rng: Rng, finishes: Finishes) -> Parts:
    coat = _hung_coat(rng, finishes)
    return [coat.moved(y=-coat.bounds()[0][1])]


def coat_stand(rng: Rng, finishes: Finishes) -> Parts:
    height, frame = rng.uniform(1.65, 1.85), finishes.draw(pick(rng, ("wood", "metal")))
    foot = 0.19, 0.025
    pole = lathe([(0.19, 0), foot, foot, (0.02, 0.04), (0.02, 0.05), (0.018, height), (0, height)], frame, sides=8)
    pegs = tube(
        [(0, -0.16, height), (0, -0.08, height - 0.1), (0, 0.08, height - 0.1), (0, 0.16, height)], 0.01, frame, 3
    )
    parts = [pole, pegs, pegs.turned(math.pi / 2)]
    for quarter in rng.permutation(4)[: rng.integers(1, 4)].tolist():
        parts.append(_hung_coat(rng, finishes).moved(0, 0.04, height - 0.06).turned(quarter * math.pi / 2))
    if chance(rng, 0.3):
        hat = [(0.15, 0), (0.09, 0.015), (0.08, 0.09), (0, 0.11)]
        parts.append(lathe(hat, finishes.draw("cloth"), (0, 0, height - 0.02)))
    return parts
