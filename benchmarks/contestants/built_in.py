"""Our own renderer."""

import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.camera.lens import Lens
from theodore_gen.camera.pose import CameraPose
from theodore_gen.render.builtin.renderer import BuiltinRenderer
from theodore_gen.scene.scene import PosedScene, Scene
from theodore_gen.visibility.trace import trace


class BuiltinIds:
    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose) -> None:
        self._lens = lens

    def render(self, posed: PosedScene, camera: CameraPose) -> tuple[Array | None, Ints]:
        return None, trace(posed, self._lens, camera).instance


class BuiltinShaded:
    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose) -> None:
        self._lens, self._renderer = lens, BuiltinRenderer(scene, lens, typical)

    def render(self, posed: PosedScene, camera: CameraPose) -> tuple[Array, Ints]:
        return self._renderer.render(trace(posed, self._lens, camera))

    def linear(self, colour: Array) -> Floats:
        return np.moveaxis(colour, 0, -1)[: self._lens.height, : self._lens.width]
