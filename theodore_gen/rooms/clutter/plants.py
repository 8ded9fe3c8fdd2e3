"""Pot plants of several habits, built leaf by leaf in one pass over arrays."""

import math
from collections.abc import Callable

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.colours import BRIGHT, shaded
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import Parts, egg
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, make_mesh, merge
from theodore_gen.scene.shapes import lathe, tube

_BARK = plain((0.12, 0.08, 0.045), infrared_lift=0.5)
_GOLDEN_ANGLE = 2.39996
# A leaf has a root, two pairs of side points and a tip: which joint of the midrib each lies at, and how far aside.
_JOINT = np.array([0, 1, 1, 2, 2, 3])
_ASIDE = np.array([0, 0.5, -0.5, 0.45, -0.45, 0])
_LEAF_TRIANGLES = np.array([(0, 1, 2), (1, 3, 4), (1, 4, 2), (3, 5, 4)])


def _leaves(
    rng: Rng, roots: Floats, rise: Floats, length: float, width: float, droop: float, material: Material
) -> Mesh:
    """Leaves that spiral out from (n, 3) roots, start `rise` radians above level, and bend down by `droop`."""
    count = len(rise)
    yaw = _GOLDEN_ANGLE * np.arange(count) + rng.uniform(0, math.tau) + rng.normal(0, 0.2, count)
    sizes = rng.uniform(0.7, 1.1, (count, 1, 1))
    outwards = np.stack([np.cos(yaw), np.sin(yaw), np.zeros(count)], axis=1)[:, None]
    sideways, up = outwards[..., (1, 0, 2)] * (1, -1, 0), np.array((0.0, 0.0, 1.0))
    slopes = (rise[:, None] - droop * np.array((0, 0, 0.5, 1)))[..., None]
    cosine, sine = np.cos(slopes), np.sin(slopes)
    midrib = np.cumsum((cosine * outwards + sine * up) * np.array((0, 0.3, 0.38, 0.32))[:, None], axis=1)
    twist = rng.normal(0, 0.35, (count, 1, 1))
    facing = (cosine * up - sine * outwards)[:, _JOINT]
    across = np.cos(twist) * sideways + np.sin(twist) * facing
    positions = roots[:, None] + sizes * (length * midrib[:, _JOINT] + width * _ASIDE[:, None] * across)
    normals = np.cos(twist) * facing - np.sin(twist) * sideways
    # Each leaf takes its own patch of the texture, and so its own shade.
    uvs = material.tile_size * (rng.random((count, 1, 2)) + 0.06 * np.stack([_ASIDE, _JOINT], axis=1))
    triangles = (6 * np.arange(count)[:, None, None] + _LEAF_TRIANGLES).reshape(-1, 3)
    return make_mesh(
        positions.reshape(-1, 3), normals.reshape(-1, 3), uvs.reshape(-1, 2), triangles, material
    ).two_sided()


def _at_heights(heights: Floats) -> Floats:
    return heights[:, None] * np.array((0.0, 0.0, 1.0))


def _trunk(height: float, radius: float) -> Mesh:
    return lathe([(radius, 0), (0.7 * radius, height)], _BARK, sides=4)


def _fern(rng: Rng, size: float, count: int, green: Material) -> Mesh:
    rise = np.linspace(0.75, 1.5, count // 2)
    return _leaves(rng, _at_heights(0 * rise), rise, 0.62 * size, rng.uniform(0.05, 0.1) * size, 1.35, green)


def _swords(rng: Rng, size: float, count: int, green: Material) -> Mesh:
    rise = np.linspace(1.15, 1.55, count // 4)
    roots = rng.uniform(-0.035, 0.035, (len(rise), 3)) * (size, size, 0)
    return _leaves(rng, roots, rise, 0.8 * size, 0.085 * size, 0.12, green)


def _dragon_tree(rng: Rng, size: float, count: int, green: Material) -> Mesh:
    rise = np.linspace(0.0, 1.4, 2 * count // 3)
    roots = _at_heights(size * np.linspace(0.45, 0.7, len(rise)))
    crown = _leaves(rng, roots, rise, 0.36 * size, rng.uniform(0.025, 0.055) * size, 0.8, green)
    return merge([_trunk(0.7 * size, 0.022 * size), crown])


def _rubber_plant(rng: Rng, size: float, count: int, green: Material) -> Mesh:
    rise = np.linspace(0.25, 1.0, count // 3)
    roots = _at_heights(size * np.linspace(0.15, 0.82, len(rise)))
    leaves = _leaves(rng, roots, rise, 0.31 * size, rng.uniform(0.13, 0.2) * size, 0.9, green)
    return merge([_trunk(0.82 * size, 0.014 * size), leaves])


def _palm(rng: Rng, size: float, count: int, green: Material) -> Mesh:
    """Stalks that each end in a fan of narrow leaves."""
    fans = max(count // 16, 2)
    angles = _GOLDEN_ANGLE * np.arange(fans)
    tips = size * np.stack([0.17 * np.cos(angles), 0.17 * np.sin(angles), np.linspace(0.45, 0.85, fans)], axis=1)
    stalks = tube(np.stack([tips * (0.1, 0.1, 0), tips], axis=1).reshape(-1, 3), 0.005 * size, green, sides=3)
    roots = np.repeat(tips, 13, axis=0)
    return merge([stalks, _leaves(rng, roots, rng.uniform(0.1, 0.8, len(roots)), 0.23 * size, 0.04 * size, 0.9, green)])


def _bush(rng: Rng, size: float, count: int, green: Material) -> Mesh:
    """A round crown on a stem: from above, as large as a head and shoulders."""
    width, tall = rng.uniform(0.32, 0.45) * size, rng.uniform(0.4, 0.7) * size
    middle = 0.92 * size - tall / 2
    directions = rng.normal(size=(count, 3)) + np.array((0, 0, 0.3))
    roots = directions / np.linalg.norm(directions, axis=1, keepdims=True) * (width / 2, width / 2, tall / 2)
    leaves = _leaves(rng, roots, rng.uniform(-0.3, 0.8, count), 0.16 * size, 0.085 * size, 0.7, green)
    shadowed = egg((0.85 * width, 0.85 * width, 0.85 * tall), plain(shaded(green.palette[0], 0.45), infrared_lift=0.6))
    return merge([_trunk(middle, 0.016 * size), merge([leaves, shadowed]).moved(z=middle)])


HABITS: tuple[Callable[[Rng, float, int, Material], Mesh], ...] = (
    _fern,
    _swords,
    _dragon_tree,
    _rubber_plant,
    _palm,
    _bush,
    _bush,
)
"""Each grows from the origin to about a size in metres, with at most a count of leaves."""


def _potted(rng: Rng, finishes: Finishes, radius: float, size: float, count: int) -> Parts:
    height, sides = radius * rng.uniform(1.6, 2.3), pick(rng, (8, 10))
    clay = (
        plain((0.42, 0.15, 0.07)) if chance(rng, 0.25) else finishes.draw(pick(rng, ("ceramic", "plastic", "wicker")))
    )
    rim, soil = (radius, height), 0.88 * height
    pot = lathe(
        [(radius * rng.uniform(0.65, 0.95), 0), rim, rim, (0.9 * radius, height), (0.87 * radius, soil)],
        clay,
        sides=sides,
    )
    plant = pick(rng, HABITS)(rng, size, count, finishes.draw("foliage"))
    return [pot, lathe([(0.88 * radius, soil), (0, soil)], finishes.shared("soil"), sides=sides), plant.moved(z=soil)]


def small_plant(rng: Rng, finishes: Finishes) -> Parts:
    radius = rng.uniform(0.05, 0.08)
    return _potted(rng, finishes, radius, radius * rng.uniform(3, 4.5), 36)


def floor_plant(rng: Rng, finishes: Finishes) -> Parts:
    size = rng.uniform(0.6, 1.25)
    return _potted(rng, finishes, 0.08 + 0.09 * size, size, 90)


def bouquet(rng: Rng, finishes: Finishes) -> Mesh:
    """Cut flowers that rise from the origin."""
    size = rng.uniform(0.16, 0.26)
    stems = _leaves(rng, np.zeros((8, 3)), rng.uniform(1.05, 1.5, 8), size, 0.025, 0.25, finishes.draw("foliage"))
    tips = np.repeat(stems.positions[5:36:6], 3, axis=0)
    petals = _leaves(rng, tips, np.full(len(tips), 0.5), 0.04, 0.04, 0.6, plain(BRIGHT.draw(rng), infrared_lift=0.9))
    return merge([stems, petals])
