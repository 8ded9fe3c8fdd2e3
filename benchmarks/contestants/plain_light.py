"""The light that both peers get: the lamps that have shadow maps in the built-in renderer, and one ambient colour."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.camera.pose import CameraPose
from theodore_gen.render.builtin.lights import split_keys
from theodore_gen.scene.lighting import Light
from theodore_gen.scene.scene import Scene


def lamps_and_ambient(scene: Scene, typical: CameraPose) -> tuple[list[Light], Floats]:
    lights = scene.room.lighting.lights
    at_middle = [np.divide(each.intensity, np.square(typical.position - each.position).sum() + 6) for each in lights]
    return split_keys(lights, typical.position)[0], (0.4 * np.sum(at_middle, axis=0) + np.zeros(3)).astype(np.float32)
