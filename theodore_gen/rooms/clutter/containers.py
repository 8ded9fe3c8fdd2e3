"""Boxes, bins and baskets."""

import math

from theodore_gen.materials.colours import BRIGHT
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import DARK, GAP, Parts, card, crumpled, handle, loft, open_box, strewn
from theodore_gen.rooms.clutter.laundry import garment_cloth
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box

_TAPES = (plain((0.3, 0.17, 0.06), gloss=0.6), plain((0.55, 0.42, 0.25), gloss=0.6), plain((0.7, 0.7, 0.66), gloss=0.5))


def _parcel(rng: Rng, finishes: Finishes, width: float, depth: float, height: float) -> Mesh:
    body = box((width, depth, height), finishes.draw("cardboard"))
    if chance(rng, 0.2):
        return merge([body, card(width, depth, finishes.draw("label"), (0, 0, height + GAP))])
    tape = box((width + 2 * GAP, 0.05, 0.06), pick(rng, _TAPES), (0, 0, height + GAP - 0.06))
    address = card(0.3 * width, 0.25 * depth, finishes.draw("page"), (0.22 * width, 0.31 * depth, height + GAP))
    return merge([body, tape, address] if chance(rng, 0.6) else [body, tape])


def _contents(rng: Rng, finishes: Finishes, width: float, depth: float, level: float) -> list[Mesh]:
    """Packets that stand at `level` within a rectangle."""
    cells = [(x, y) for x in (-0.24, 0.24) for y in (-0.24, 0.24) if chance(rng, 0.7)]
    return [
        box(
            (0.42 * width, 0.42 * depth, rng.uniform(0.03, 0.12)), finishes.draw("label"), (x * width, y * depth, level)
        )
        for x, y in cells
    ]


def storage_box(rng: Rng, finishes: Finishes) -> Parts:
    size = width, depth, height = rng.uniform(0.28, 0.52), rng.uniform(0.22, 0.38), rng.uniform(0.16, 0.36)
    grip, build = Grip((0.0, 0.0, 0.45 * height), span=width), rng.random()
    if build < 0.55:
        return [_parcel(rng, finishes, *size), grip]
    if build < 0.7:
        lid = box((width + 0.016, depth + 0.016, 0.025), finishes.draw("plastic"), (0, 0, height - 0.02))
        return [box(size, finishes.draw("plastic")), lid, grip]
    material = finishes.draw("cardboard" if build < 0.9 else "plastic")
    parts = [open_box(size, 0.008, material, 0.5), *_contents(rng, finishes, width - 0.02, depth - 0.02, height / 2)]
    if build < 0.9:
        flap = box((width, 0.004, 0.4 * depth), material)
        parts += [flap.pitched(rng.uniform(0.2, 0.9)).moved(0, -depth / 2, height).turned(yaw) for yaw in (0, math.pi)]
    return [*parts, grip]


def box_stack(rng: Rng, finishes: Finishes) -> Parts:
    parts, level, width, depth = [], 0.0, rng.uniform(0.42, 0.6), rng.uniform(0.33, 0.45)
    for _ in range(rng.integers(2, 5)):
        height = rng.uniform(0.18, 0.36)
        parts.append(strewn(rng, _parcel(rng, finishes, width, depth, height), 0.025, 0.2, level))
        level, width, depth = level + height, width * rng.uniform(0.75, 1), depth * rng.uniform(0.8, 1)
    return parts


def tub(width: float, depth: float, height: float, material: Material, squareness: float, filled: float = 0.03) -> Mesh:
    """Open at the top and narrower at the base, with its floor at the fraction `filled` of its height."""
    inner, floor = 0.76 + 0.17 * filled, filled * height
    rings = ((0.82, 0.0), (1.0, height - 0.01), (1.0, height), (0.93, height), (inner, floor), (0.0, floor))
    return loft([(share * width, share * depth, z, 0.0) for share, z in rings], material, 12, squareness)


def waste_bin(rng: Rng, finishes: Finishes) -> Parts:
    width, squareness = rng.uniform(0.24, 0.38), pick(rng, (0.0, 0.65))
    depth, height = width * (1 - 0.3 * squareness), width * rng.uniform(1.15, 2.0)
    shell = finishes.draw(pick(rng, ("plastic", "plastic", "metal")))
    if chance(rng, 0.35):
        rings = ((1.0, height - 0.03), (1.0, height), (0.85, height + 0.025), (0.0, height + 0.04))
        lid = [(share * (width + 0.012), share * (depth + 0.012), z, 0.0) for share, z in rings]
        body = loft([(0.9 * width, 0.9 * depth, 0, 0), (width, depth, height - 0.01, 0)], shell, 12, squareness)
        return [body, loft(lid, finishes.draw("plastic") if chance(rng, 0.5) else shell, 12, squareness)]
    filled = rng.uniform(0.2, 0.7)
    parts = [tub(width, depth, height, shell, squareness, filled)]
    if chance(rng, 0.7):
        rubbish = crumpled(rng, (0.6 * width, 0.6 * depth, 0.08), finishes.draw(pick(rng, ("paper", "label"))), sides=7)
        parts.append(rubbish.moved(z=filled * height))
    return parts


def basket(rng: Rng, finishes: Finishes) -> Parts:
    """A shopping basket, long along y as it is carried."""
    width, depth, height, rise = rng.uniform(0.27, 0.32), rng.uniform(0.4, 0.47), rng.uniform(0.2, 0.24), 0.15
    material = (
        plain(BRIGHT.draw(rng), gloss=0.35) if chance(rng, 0.7) else finishes.draw(pick(rng, ("wicker", "metal")))
    )
    return [
        tub(width, depth, height, material, 0.7),
        handle(width - 0.02, rise, DARK, (0, 0, height), 0.009).turned(math.pi / 2),
        *_contents(rng, finishes, 0.7 * width, 0.7 * depth, 0.03 * height),
        Grip((0.0, 0.0, height + rise), span=0.0),
    ]


def laundry_basket(rng: Rng, finishes: Finishes) -> Parts:
    width, depth, height, squareness = pick(
        rng, ((0.58, 0.4, 0.27, 0.55), (0.42, 0.42, 0.55, 0.0), (0.44, 0.34, 0.55, 0.7))
    )
    height *= rng.uniform(0.9, 1.15)
    material = finishes.draw("wicker") if chance(rng, 0.45) else plain(finishes.colour("ceramic"), gloss=0.3)
    clothes = [
        strewn(
            rng, crumpled(rng, (0.7 * depth, 0.55 * depth, rng.uniform(0.1, 0.2)), garment_cloth(rng, finishes)), 0.03
        )
        for _ in range(3)
    ]
    spread = [cloth.moved(0.5 * (k - 1) * (width - 0.8 * depth), 0, 0.75 * height) for k, cloth in enumerate(clothes)]
    return [tub(width, depth, height, material, squareness, 0.75), *spread]
