"""Cats and dogs, standing, sitting, stretched out or curled up. They are modelled one unit long, then scaled."""

import math
from dataclasses import replace

import numpy as np

from theodore_gen.materials.colours import FURS, shaded
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import DARK, Parts, egg, grounded, loft
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import tube

_TAIL_RADII = np.array((0.05, 0.045, 0.035, 0.004))


def _head(fur: Material, is_cat: bool) -> Mesh:
    snout, ears = (0.1 if is_cat else 0.26), plain(shaded(fur.palette[0], 0.6))
    if is_cat:
        ear = loft([(0.11, 0.06, 0.08, 0), (0, 0, 0.23, 0)], ears, sides=4).moved(x=0.085)
    else:
        ear = egg((0.07, 0.13, 0.22), ears, (0.15, -0.02, 0.0), sides=6)
    muzzle = egg((0.15, snout + 0.06, 0.13), fur, (0, 0.13, -0.04), sides=6)
    nose = egg((0.05, 0.05, 0.05), DARK, (0, 0.15 + snout / 2, -0.02), sides=4)
    return merge([egg((0.29, 0.3, 0.27), fur), muzzle, nose, ear, ear.mirrored()])


def _body(fur: Material) -> Mesh:
    """About the origin, with the chest towards +y."""
    cuts = ((0.0, -0.5), (0.3, -0.43), (0.37, -0.25), (0.33, 0.0), (0.4, 0.25), (0.3, 0.43), (0.0, 0.52))
    return loft([(girth, 1.08 * girth, along, 0.0) for girth, along in cuts], fur).pitched(-math.pi / 2)


def _leg(fur: Material, length: float) -> Mesh:
    return loft(
        [
            (0, 0, -length, 0.02),
            (0.1, 0.14, -length, 0.02),
            (0.08, 0.09, -0.7 * length, 0),
            (0.16, 0.22, 0, 0),
            (0, 0, 0.1, 0),
        ],
        fur,
        5,
    )


def _standing(rng: Rng, fur: Material, head: Mesh) -> list[Mesh]:
    height, swing = rng.uniform(0.45, 0.65), rng.normal(0, 0.15)
    leg = _leg(fur, height)
    tail = [(0, -0.44, 0.08), (0.3 * swing, -0.6, 0.12), (swing, -0.74, 0.2), (1.5 * swing, -0.82, 0.32)]
    legs = [leg.moved(x, y) for x in (-0.1, 0.1) for y in (-0.3, 0.3)]
    return [_body(fur), *legs, head.moved(0, 0.56, 0.2), tube(tail, _TAIL_RADII, fur, 4)]


def _sitting(rng: Rng, fur: Material, head: Mesh) -> list[Mesh]:
    curl = rng.normal(0, 0.25)
    tail = [(0, -0.25, 0.08), (0.2 * curl, -0.48, 0.05), (curl, -0.65, 0.05), (1.6 * curl, -0.7, 0.05)]
    side = merge([_leg(fur, 0.55).moved(0.1, 0.2, 0.55), egg((0.2, 0.42, 0.32), fur, (0.16, -0.1, 0.16), sides=6)])
    trunk = _body(fur).pitched(1.0).moved(0, 0, 0.45)
    return [trunk, side, side.mirrored(), head.moved(0, 0.3, 0.95), tube(tail, _TAIL_RADII, fur, 4)]


def _lying(rng: Rng, fur: Material, head: Mesh) -> list[Mesh]:
    """On its side, with its legs out."""
    leg = _leg(fur, 0.52).rolled(-math.pi / 2)
    legs = [leg.turned(rng.normal(0, 0.3)).moved(0.05, y, -0.1) for y in (-0.33, -0.22, 0.22, 0.33)]
    tail = [(0, -0.44, -0.05), (0, -0.62, -0.13), (0.1, -0.78, -0.14), (0.25, -0.86, -0.14)]
    return [_body(fur), *legs, head.turned(-0.6).moved(0.06, 0.58, -0.03), tube(tail, _TAIL_RADII, fur, 4)]


def _curled(rng: Rng, fur: Material, head: Mesh) -> list[Mesh]:
    tail = [(-0.25, -0.12, -0.08), (-0.37, 0.12, -0.11), (-0.22, 0.33, -0.11), (0.02, 0.36, -0.11)]
    back = egg((0.78, 0.62, rng.uniform(0.32, 0.38)), fur, sides=10)
    haunch = egg((0.36, 0.42, 0.3), fur, (-0.17, 0.12, 0), sides=6)
    return [back, haunch, head.turned(0.5).moved(0.22, 0.3, 0.04), tube(tail, _TAIL_RADII, fur, 4)]


def pet(rng: Rng, finishes: Finishes) -> Parts:
    is_cat = chance(rng, 0.45)
    size = rng.uniform(0.34, 0.42) if is_cat else rng.uniform(0.38, 0.72)
    fur = replace(finishes.draw("hair", FURS.draw(rng)), tile_size=0.12)
    pose = pick(rng, (_standing, _sitting, _lying, _curled))
    animal = merge(pose(rng, fur, _head(fur, is_cat).turned(rng.normal(0, 0.35))))
    return [grounded(animal.scaled(pick(rng, (-size, size)), size, size))]
