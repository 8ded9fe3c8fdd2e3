"""Lamps that hang from the ceiling or sit on it. The top is at z = 0."""

import math

from theodore_gen.rooms.furniture.kit import GREY, WHITE, Kit
from theodore_gen.rooms.furniture.lamps import OPAL, cloth_shade, dome_shade, globe
from theodore_gen.rooms.furniture.members import block, divide, pipe, rod
from theodore_gen.scene.anchors import Bulb
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import cylinder, lathe


def _cord(kit: Kit) -> tuple[float, Material]:
    """A rose and a cord. Returns the level of the cord's end, and its material."""
    end, metal = -kit.between(0.2, 0.42), kit.pick(WHITE, kit.metal())
    kit.add(
        cylinder(0.05, 0.025, metal, (0, 0, -0.025), sides=8),
        rod((0, 0, -0.01), (0, 0, end - 0.01), 0.006, metal, sides=4),
    )
    return end, metal


def dome_pendant(kit: Kit) -> None:
    end, metal = _cord(kit)
    dome_shade(
        kit, kit.between(0.14, 0.25), kit.between(0.14, 0.24), (0, 0, end), kit.pick(metal, kit.fresh(plastic=1))
    )


def drum_pendant(kit: Kit) -> None:
    cloth_shade(kit, kit.between(0.17, 0.27), kit.between(0.16, 0.24), (0, 0, _cord(kit)[0] - 0.01), hanging=True)


def lantern_pendant(kit: Kit) -> None:
    diameter = kit.between(0.22, 0.42)
    height = min(diameter, 0.3)
    globe(kit, diameter, height, (0, 0, _cord(kit)[0] - height))


def chandelier(kit: Kit) -> None:
    (end, metal), reach, count = _cord(kit), kit.between(0.18, 0.27), kit.pick(3, 5, 6)
    arm = pipe([(0, 0, end), (0, 0.6 * reach, end - 0.1), (0, reach, end - 0.07), (0, reach, end)], 0.008, metal)
    cup = lathe([(0, 0), (0.04, 0.02), (0.055, 0.09)], OPAL, (0, reach, end - 0.005), sides=6).two_sided()
    kit.add(*(part.turned(2 * math.pi * index / count) for index in range(count) for part in (arm, cup)))
    kit.mark(Bulb((0, 0, end - 0.13), radius=reach / 2))


def flush_dome(kit: Kit) -> None:
    radius, height = kit.between(0.14, 0.24), kit.between(0.07, 0.12)
    kit.add(cylinder(radius + 0.012, 0.02, kit.pick(WHITE, kit.metal()), (0, 0, -0.02), sides=14))
    kit.add(lathe([(0, -height), (0.65 * radius, -0.8 * height), (radius, -0.02)], OPAL, sides=14))
    kit.mark(Bulb((0, 0, -height), radius=0.6 * radius))


def flush_square(kit: Kit) -> None:
    side, height = kit.between(0.26, 0.42), kit.between(0.06, 0.09)
    kit.add(block(side, side, (-0.02, 0), kit.metal()), block(side - 0.02, side - 0.02, (-height, -0.01), OPAL, 0.015))
    kit.mark(Bulb((0, 0, -height), radius=0.3 * side))


def _luminaire(kit: Kit, width: float, depth: float, height: float, strips: int) -> None:
    kit.add(block(width, depth, (-height, 0), kit.pick(WHITE, WHITE, GREY)))
    kit.add(*(block(width - 0.04, y, (-height - 0.008, -height), OPAL) for y in divide(depth - 0.01, strips, 0.03)))
    kit.mark(Bulb((0, 0, -height - 0.02), radius=0.25 * (width + depth) / 2 + 0.05, downwards=True))


def led_panel(kit: Kit) -> None:
    width, depth = kit.pick((0.6, 0.6), (0.6, 0.6), (1.2, 0.3))
    _luminaire(kit, kit.width(width, width), kit.depth(depth, depth), 0.015, 1)


def louvred_troffer(kit: Kit) -> None:
    width = kit.pick(0.6, 1.2)
    depth = kit.depth(0.6, 0.6)
    _luminaire(kit, kit.width(width, width), depth, 0.03, max(1, round(depth / 0.2)))


def tube_batten(kit: Kit) -> None:
    _luminaire(kit, kit.width(1.2, 1.5), kit.depth(0.12, 0.2), 0.06, 1)


def _downlight(kit: Kit, radius: float, height: float, body: Material) -> None:
    kit.add(
        cylinder(radius, height, body, (0, 0, -height)), cylinder(0.78 * radius, 0.004, OPAL, (0, 0, -height - 0.004))
    )
    kit.mark(Bulb((0, 0, -height - 0.015), radius=0.7 * radius, downwards=True))


def recessed_spot(kit: Kit) -> None:
    _downlight(kit, kit.between(0.045, 0.1), 0.008, kit.pick(WHITE, kit.metal()))


def can_spot(kit: Kit) -> None:
    _downlight(kit, kit.between(0.04, 0.07), kit.between(0.07, 0.13), kit.pick(WHITE, kit.metal()))
