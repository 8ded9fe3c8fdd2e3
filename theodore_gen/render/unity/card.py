"""A small room whose picture is known, like a television's test card."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from theodore_gen.arrays import Point3
from theodore_gen.camera.path import orientation
from theodore_gen.camera.pose import CameraPose
from theodore_gen.scene.lighting import Light, Lighting
from theodore_gen.scene.material import BLACK, Colour, Material, Texture, plain
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.mover import Pose
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.room import Room
from theodore_gen.scene.scene import Scene
from theodore_gen.scene.shapes import box, cylinder, ellipsoid, quad, sheet

CAMERA = CameraPose(np.array([0.15, -0.1, 2.4]), orientation(heading=0.5, tilt=0.15))

PATCHES: dict[Point3, Colour] = {
    (-1.2, -1.2, 0.01): (0.5, 0.05, 0.05),
    (-0.6, -1.2, 0.01): (0.05, 0.5, 0.05),
    (0.0, -1.2, 0.01): (0.05, 0.05, 0.5),
    (0.6, -1.2, 0.01): (0.18, 0.18, 0.18),
    (1.2, -1.2, 0.01): (4.0, 4.0, 4.0),
}
"""The middles of squares that glow, and their radiance."""
_FIRST_TEXELS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (128, 128, 128)]], np.uint8)
QUARTERS: dict[Point3, Colour] = {
    (-1.3 + 0.4 * column, 0.2 - 0.4 * row, 0.01): tuple((_FIRST_TEXELS[row, column] / 255) ** 2)
    for row, column in np.ndindex(2, 2)
}
"""The same for the four quarters of a picture."""

# What glows reflects next to nothing, so the lamp does not change it.
_GLOW = 1000.0
_WIDTH, _DEPTH, _HEIGHT = 5.0, 4.0, 2.7


@dataclass(frozen=True, eq=False)
class _Ball:
    """It floats to and fro between the lamp and the floor."""

    mesh: Mesh
    class_name: str = "decoration"
    name: str = "ball"
    details: dict[str, Any] = field(default_factory=dict)

    def pose(self, time: float) -> Pose:
        return Pose(self.mesh.moved(0.9 + 0.4 * np.sin(time), 0.7, 1.0).vertices, 0.0)


def _glowing_square(middle: Point3, side: float, palette: list[Colour], texture: Texture | None = None) -> Piece:
    first, second, third = ((red / _GLOW, green / _GLOW, blue / _GLOW) for red, green, blue in palette)
    corners = side / 2 * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) + middle
    material = Material((first, second, third), texture, emission=_GLOW)
    return Piece("decoration", "patch", quad(corners, material, fit_texture=True))


def card_scene() -> Scene:
    # The floor has more vertices than 16-bit indices can count.
    x, y = np.meshgrid(np.linspace(-_WIDTH / 2, _WIDTH / 2, 260), np.linspace(-_DEPTH / 2, _DEPTH / 2, 260))
    picture = Texture("quarters", _FIRST_TEXELS.repeat(32, axis=0).repeat(32, axis=1))
    pieces = [
        Piece("floor", "floor", sheet(np.dstack([x, y, 0 * x]), plain((0.5, 0.45, 0.4)))),
        Piece("wall", "walls", box((_WIDTH, _DEPTH, _HEIGHT + 0.1), plain((0.2, 0.2, 0.2)), (0, 0, -0.1)).inside_out()),
        Piece("table", "table", box((0.9, 0.6, 0.7), plain((0.4, 0.2, 0.1), gloss=0.5), (-1.5, 1.3, 0))),
        Piece("furniture", "column", cylinder(0.15, _HEIGHT, plain((0.1, 0.3, 0.5)), (2.0, -0.6, 0))),
        _glowing_square((-1.1, 0.0, 0.01), 0.8, [(1, 0, 0), (0, 1, 0), (0, 0, 1)], picture),
        *(_glowing_square(middle, 0.5, [radiance, BLACK, BLACK]) for middle, radiance in PATCHES.items()),
    ]
    floor = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (_WIDTH / 2, _DEPTH / 2)
    lighting = Lighting((Light((1.6, 1.2, 2.5), (5.0, 4.6, 4.0)),))
    ball = _Ball(ellipsoid((0.5, 0.5, 0.5), plain((0.6, 0.3, 0.1)), sides=24))
    return Scene(Room("test_card", floor, _HEIGHT, tuple(map(Instance, pieces)), lighting), (ball,))
