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


class BakedScene:
    """What is worked out once for a scene. The Unity renderer shades from it too."""

    def __init__(self, scene: Scene, typical: CameraPose) -> None:
        """The lights that matter most from the `typical` pose get shadow maps."""
        lighting = scene.room.lighting
        self._infrared = lighting.infrared
        self.surfaces = pack_surfaces(scene.geometry.mesh, lighting.infrared)

        lamps = tuple(map(as_grey, lighting.lights)) if lighting.infrared else lighting.lights
        keys, others = split_keys(lamps, typical.position)
        suns = [sun_view(lighting.sun, scene.room)] if lighting.sun else []
        views = [*suns, *map(lamp_view, keys)]
        self._keys, self.others = light_rows([view.light for view in views]), light_rows(others)
        self.shadow_maps = ShadowMaps(scene, views)
        voxels = voxelise(scene, self.surfaces)
        self.probes = bake_probes(voxels, self.direct(typical), self.shadow_maps.still, len(suns), self.others)

    def direct(self, camera: CameraPose) -> Floats:
        """The rows of the lights that are not in the probes: those with shadow maps, then the camera's own."""
        own = [infrared_lamp(camera.position, camera.world_from_camera[:, 2])] if self._infrared else []
        return np.concatenate([self._keys, light_rows(own)])


class BuiltinRenderer:
    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose) -> None:
        self._baked = BakedScene(scene, typical)
        self._lattice, self._nodes = empty_lattice(lens_tables(lens).rays)

    def render(self, sight: Sight) -> Rendering:
        baked = self._baked
        tables, direct = lens_tables(sight.lens), baked.direct(sight.camera)
        x, y, z = sight.camera.position.astype(np.float32)
        view = View(tables.rays, sight.raster, sight.posed.vertices, (x, y, z), tables.pixel_angle)
        shadows = baked.shadow_maps.at(sight.posed)
        place_nodes(baked.surfaces, view, self._lattice)
        illumination = Illumination(np.concatenate([direct, baked.others]), len(direct), shadows, baked.probes)
        light_lattice(illumination, view.eye, self._lattice, self._nodes)
        return Rendering(shade(baked.surfaces, view, self._nodes), sight.instance)
