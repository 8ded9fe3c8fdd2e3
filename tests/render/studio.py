"""A lit room with known answers."""

import numpy as np

from tests.labels.stage import OVERHEAD, Dummy, see
from theodore_gen.camera.ideal import Equidistant
from theodore_gen.render.builtin.renderer import BuiltinRenderer
from theodore_gen.scene.lighting import Light, Lighting
from theodore_gen.scene.material import BLACK, plain
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.room import Room
from theodore_gen.scene.scene import Scene
from theodore_gen.scene.shapes import box, flat_polygon

LENS = Equidistant(256, 256)
OUTLINE = np.array([(-3.0, -3), (3, -3), (3, 3), (-3, 3)])
LAMP = Light((1.5, 0.0, 2.8), (8.0, 8.0, 8.0))
GREY, SOOT = plain((0.5, 0.5, 0.5)), plain(BLACK)


def studio(*things, floor=GREY, walls=SOOT, lights=(LAMP,), **lighting):
    """The walls have id 1 and the floor 2; then come the blocks, then the dummies."""
    shell = Instance(Piece("wall", "walls", box((6, 6, 3.21), walls, (0, 0, -0.01)).inside_out()))
    ground = Instance(Piece("floor", "floor", flat_polygon(OUTLINE, floor)))
    blocks = [thing for thing in things if isinstance(thing, Instance)]
    room = Room("office", OUTLINE, 3.2, (shell, ground, *blocks), Lighting(lights, **lighting))
    return Scene(room, tuple(thing for thing in things if isinstance(thing, Dummy)))


def render(scene, lens=LENS, time=0.0):
    """The radiance's planes with their padding, and the sight."""
    sight = see(scene, lens, OVERHEAD, time)
    return BuiltinRenderer(scene, lens, OVERHEAD).render(sight).radiance, sight


def pixel_of(x, y, z=0.0):
    column, row = LENS.project(OVERHEAD.to_camera(np.array([[x, y, z]])))[0]
    return int(row), int(column)
