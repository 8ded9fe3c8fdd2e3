"""Equipment that stands on the floor."""

import math

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.containers import tub
from theodore_gen.rooms.clutter.electronics import casing
from theodore_gen.rooms.clutter.forms import DARK, Parts, egg, grounded, handle
from theodore_gen.scene.mesh import merge
from theodore_gen.scene.shapes import box, cylinder, lathe, rounded_box, tube


def umbrella_stand(rng: Rng, finishes: Finishes) -> Parts:
    width = rng.uniform(0.2, 0.26)
    parts = [tub(width, width, rng.uniform(0.42, 0.55), finishes.draw("metal"), pick(rng, (0.0, 0.7)))]
    crook = handle(0.07, 0.05, DARK, (0, 0.035, 0.84), 0.01)
    for place in range(rng.integers(1, 4)):
        furled = lathe([(0.005, 0.02), (0.035, 0.62), (0.008, 0.68), (0.008, 0.85)], finishes.draw("cloth"), sides=5)
        parts.append(merge([furled, crook]).pitched(0.1).moved(y=-0.01).turned(2.1 * place))
    return parts


def fan(rng: Rng, finishes: Finishes) -> Parts:
    """On a pedestal, where its head is as high as a child's, or as a slim tower."""
    shell, height, radius = casing(rng, finishes), rng.uniform(0.85, 1.15), rng.uniform(0.17, 0.22)
    foot = lathe([(0.19, 0), (0.18, 0.025), (0.025, 0.05), (0.018, 0.08), (0.018, height)], shell)
    if chance(rng, 0.25):
        return [
            foot,
            rounded_box((0.15, 0.16, height), 0.04, shell, (0, 0, 0.04)),
            box((0.06, 0.166, 0.6), DARK, (0, 0, 0.25)),
        ]
    guard = lathe([(radius - 0.02, -0.04), (radius, 0), (radius - 0.02, 0.04)], shell, sides=12).two_sided()
    blade = egg((0.13, 0.85 * radius, 0.012), casing(rng, finishes), (0, 0.5 * radius, 0), sides=6).rolled(0.35)
    spokes = [box((2 * radius - 0.04, 0.006, 0.006), shell, (0, 0, 0.036)).turned(k * math.pi / 4) for k in range(4)]
    motor = egg((0.12, 0.12, 0.2), shell, (0, 0, -0.07), sides=6)
    head = merge([guard, motor, *spokes, *(blade.turned(k * math.tau / 3) for k in range(3))])
    return [foot, head.pitched(rng.uniform(0, 0.3) - math.pi / 2).moved(0, 0.08, height)]


def vacuum_cleaner(rng: Rng, finishes: Finishes) -> Parts:
    shell, build = finishes.draw("plastic", finishes.colour(pick(rng, ("plastic", "label")))), rng.random()
    if build < 0.2:
        return [cylinder(0.17, 0.08, casing(rng, finishes), sides=14), cylinder(0.045, 0.018, shell, (0, 0.06, 0.08))]
    nozzle = rounded_box((0.28, 0.12, 0.05), 0.02, DARK)
    if build < 0.55:
        stick = tube([(0, 0, 0.04), (0, -0.05, 1.0), (0, -0.14, 1.08)], 0.017, DARK, sides=4)
        return [grounded(merge([nozzle, stick, egg((0.16, 0.17, 0.48), shell, (0, 0.01, rng.uniform(0.32, 0.7)))]))]
    reach = rng.uniform(0.25, 0.4)
    path = [(0, 0.18, 0.17), (0, 0.3, 0.35), (0.3 * reach, 0.25, 0.62), (0.7 * reach, 0.1, 0.72), (reach, 0.1, 0.6)]
    hose = tube([*path, (reach, 0.3, 0.04)], 0.02, DARK, sides=4)
    wheels = box((0.3, 0.14, 0.14), DARK, (0, -0.1, 0))
    return [grounded(merge([rounded_box((0.27, 0.42, 0.23), 0.08, shell), wheels, hose, nozzle.moved(reach, 0.31)]))]
