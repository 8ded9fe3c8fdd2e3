"""Shop dummies: dressed, stiff and faceless, on a plate, a plinth or a pole."""

import math

from theodore_gen.materials.colours import Swatches
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import Parts, draped, egg, loft
from theodore_gen.rooms.clutter.laundry import garment_cloth
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import box, cylinder, lathe

_SHELLS = Swatches({"#eeeeea": 6, "#242426": 2, "#a4a6a8 #dccfb8": 1.5}, 0.05)
_HIP, _SHOULDER, _NECK = 0.9, 1.44, 1.57


def _torso(rng: Rng, breadth: float, cloth: Material) -> Mesh:
    """In a top or a dress."""
    hem, flare = pick(rng, ((0.84, 1.0), (0.8, 1.05), (0.55, 1.25), (0.42, 1.45)))
    sections = [
        (0, 0, hem, 0),
        (0.38 * flare, 0.26 * flare, hem, 0),
        (0.36, 0.24, _HIP + 0.05, 0),
        (0.76 * breadth, 0.19, 1.1, 0),
        (0.9 * breadth, 0.25, 1.3, 0.015),
        (breadth, 0.16, _SHOULDER, 0),
        (0.13, 0.11, _SHOULDER + 0.06, 0),
        (0, 0, _SHOULDER + 0.06, 0),
    ]
    return draped(rng, sections, cloth, 0.05 * flare, 14)


def _limb(length: float, upper: float, lower: float, material: Material) -> Mesh:
    """It hangs from the origin; `upper` and `lower` are its radii."""
    return lathe([(0, -length), (lower, -length), (upper, -0.06), (0.7 * upper, 0), (0, 0.015)], material, sides=6)


def _arm(rng: Rng, sleeve: Material, shell: Material, long_sleeved: bool) -> Mesh:
    forearm = merge(
        [
            _limb(0.26, 0.04, 0.028, sleeve if long_sleeved else shell),
            egg((0.035, 0.075, 0.17), shell, (0, 0, -0.32), 6),
        ]
    )
    bent = forearm.pitched(pick(rng, (0.1, 0.2, 0.3, 1.2))).moved(z=-0.27)
    return merge([_limb(0.29, 0.052, 0.043, sleeve), bent]).rolled(-rng.uniform(0.1, 0.25))


def _legs(rng: Rng, finishes: Finishes, shell: Material) -> list[Mesh]:
    trousers = finishes.draw(pick(rng, ("denim", "cloth")))
    foot = egg((0.085, 0.24, 0.08), shell, (0, 0.05, 0.04 - _HIP), 6)
    leg = merge([_limb(_HIP - 0.06, 0.088, 0.05, trousers), foot])
    return [leg.pitched(rng.uniform(-0.04, 0.1)).moved(side * 0.085, 0, _HIP) for side in (-1, 1)]


def mannequin(rng: Rng, finishes: Finishes) -> Parts:
    shell, top, steel = plain(_SHELLS.draw(rng), gloss=0.7), garment_cloth(rng, finishes), finishes.draw("metal")
    breadth, has_legs = rng.uniform(0.36, 0.44), chance(rng, 0.6)
    neck = loft([(0.1, 0.1, _SHOULDER, 0), (0.09, 0.09, _NECK, 0.01), (0, 0, _NECK, 0.01)], shell)
    figure = [_torso(rng, breadth, top), neck]
    if has_legs or chance(rng, 0.35):
        long_sleeved = chance(rng, 0.6)
        right, left = (_arm(rng, top, shell, long_sleeved).moved(breadth / 2 - 0.01, 0, _SHOULDER) for _ in range(2))
        figure += [right, left.mirrored()]
    if has_legs and chance(rng, 0.55):
        figure.append(egg((0.15, 0.185, 0.23), shell, (0, 0.015, _NECK + 0.08), sides=10))
    figure += _legs(rng, finishes, shell) if has_legs else [cylinder(0.015, _HIP, steel, sides=5)]
    if has_legs and chance(rng, 0.45):
        level = rng.uniform(0.1, 0.25)
        stand = box((0.52, 0.52, level), finishes.draw("laminate"))
    else:
        level = 0.015
        stand = cylinder(0.24 if has_legs else 0.18, level, steel, sides=12)
    size = rng.uniform(0.93, 1.04)
    return [stand, merge(figure).scaled(size, size, size).turned(rng.uniform(-1, 1) * math.pi / 12).moved(z=level)]
