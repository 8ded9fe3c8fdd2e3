"""Bakes a scene's light once, and shades its frames."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.camera.lens import Lens
from theodore_gen.camera.pose import CameraPose
from theodore_gen.render.builtin.lattice import View, empty_lattice, place_nodes
from theodore_gen.render.builtin.lights import as_grey, infrared_lamp, light_rows, split_keys
from theodore_gen.render.builtin.node_lighting import Illumination, light_lattice
from theodore_gen.render.builtin.probes import bake_probes
from theodore_gen.render.builtin.shading import shade
from theodore_gen.render.builtin.shadows import ShadowMaps, lamp_view, sun_view
from theodore_gen.render.builtin.surfaces import pack_surfaces
from theodore_gen.render.builtin.voxels import voxelise
from theodore_gen.render.renderer import Rendering
from theodore_gen.scene.scene import Scene
from theodore_gen.visibility.lens_tables import lens_tables
from theodore_gen.visibility.sight import Sight


class BuiltinRenderer:
    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose) -> None:
        """The lights that matter most from the `typical` pose get shadow maps."""
        lighting = scene.room.lighting
        self._infrared = lighting.infrared
        self._surfaces = pack_surfaces(scene.geometry.mesh, lighting.infrared)
        self._lattice, self._nodes = empty_lattice(lens_tables(lens).rays)

        lamps = tuple(map(as_grey, lighting.lights)) if lighting.infrared else lighting.lights
        keys, others = split_keys(lamps, typical.position)
        suns = [sun_view(lighting.sun, scene.room)] if lighting.sun else []
        views = [*suns, *map(lamp_view, keys)]
        self._keys, self._others = light_rows([view.light for view in views]), light_rows(others)
        self._shadow_maps = ShadowMaps(scene, views)
        voxels = voxelise(scene, self._surfaces)
        self._probes = bake_probes(voxels, self._direct(typical), self._shadow_maps.still, len(suns), self._others)

    def _direct(self, camera: CameraPose) -> Floats:
        own = [infrared_lamp(camera.position, camera.world_from_camera[:, 2])] if self._infrared else []
        return np.concatenate([self._keys, light_rows(own)])

    def render(self, sight: Sight) -> Rendering:
        tables, direct = lens_tables(sight.lens), self._direct(sight.camera)
        x, y, z = sight.camera.position.astype(np.float32)
        view = View(tables.rays, sight.raster, sight.posed.vertices, (x, y, z), tables.pixel_angle)
        shadows = self._shadow_maps.at(sight.posed)
        place_nodes(self._surfaces, view, self._lattice)
        illumination = Illumination(np.concatenate([direct, self._others]), len(direct), shadows, self._probes)
        light_lattice(illumination, view.eye, self._lattice, self._nodes)
        return Rendering(shade(self._surfaces, view, self._nodes), sight.instance)
