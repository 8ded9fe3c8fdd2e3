"""Finds what a camera sees of a posed scene."""

import functools

import numpy as np

from theodore_gen.arrays import Ints
from theodore_gen.camera.lens import Lens
from theodore_gen.camera.pose import CameraPose
from theodore_gen.scene.scene import Geometry, PosedScene
from theodore_gen.visibility.rasterise import pack_faces, rasterise
from theodore_gen.visibility.sight import Sight


@functools.lru_cache(maxsize=1)
def faces_of(geometry: Geometry) -> Ints:
    counts = np.diff(geometry.triangle_starts)
    return pack_faces(geometry.mesh.triangles, np.repeat(np.arange(1, len(counts) + 1), counts))


def trace(posed: PosedScene, lens: Lens, camera: CameraPose) -> Sight:
    scene = posed.scene
    raster = rasterise(lens, camera, posed.vertices, faces_of(scene.geometry), len(scene.class_names) + 1)
    return Sight(posed, lens, camera, raster)
