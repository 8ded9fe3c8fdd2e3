"""Composes one scene from the config, and films it."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from theodore_gen.assets.loading import open_library
from theodore_gen.camera.rig import draw_lens, min_ceiling, plan_path, settle_height
from theodore_gen.labels.frame_labels import label_frame
from theodore_gen.labels.records import LabelledFrame, SceneLabels
from theodore_gen.labels.scene_labels import label_scene
from theodore_gen.people.populate import populate
from theodore_gen.pipeline.config import Config
from theodore_gen.randomness import Streams
from theodore_gen.render.builtin.renderer import BuiltinRenderer
from theodore_gen.render.renderer import Renderer
from theodore_gen.render.unity.location import find_player
from theodore_gen.rooms.build import build_room
from theodore_gen.scene.room import Obstacle
from theodore_gen.scene.scene import Scene
from theodore_gen.sensor.develop import develop
from theodore_gen.sensor.traits import draw_traits
from theodore_gen.visibility.trace import trace

_HEADROOM = 2.0


class Shoot:
    """A scene with its camera. A frame depends only on the config, the scene's index and its own."""

    def __init__(self, config: Config, scene_index: int, unity_player: Path | None = None) -> None:
        self._config, self._unity_player = config, unity_player
        self._streams = streams = Streams(config.seed, scene_index)
        camera = settle_height(config.camera, streams("height"))
        library = open_library(config.asset_set())
        # At a fixed exposure a dark room would be black.
        rooms = config.rooms if config.sensor.effects else config.rooms.model_copy(update={"dark": 0.0})
        room = build_room(rooms, streams, min_ceiling(camera), library, config.camera_place)
        self.lens = draw_lens(camera, streams("lens"))
        prisms = [(obstacle.outline, obstacle.bottom, obstacle.top) for obstacle in room.obstacles]
        self.path = plan_path(camera, streams("path"), room.floor, room.ceiling_height, prisms)
        if self.path.keep_out is not None:
            room = replace(room, obstacles=(*room.obstacles, Obstacle(self.path.keep_out, 0.0, _HEADROOM, -1)))
        movers = populate(room, config.people, streams, config.seconds, library)
        self.scene = Scene(room, movers, config.asset_set().classes)
        self.sensor = draw_traits(config.sensor, streams("sensor"), room.lighting.infrared, self.lens.wraps)

    @property
    def jpeg_quality(self) -> int:
        return self.sensor.jpeg_quality

    @cached_property
    def labels(self) -> SceneLabels:
        return label_scene(self.scene, self.lens)

    @cached_property
    def renderer(self) -> Renderer:
        typical = self.path.at(self._config.seconds / 2)
        if self._config.renderer == "builtin":
            return BuiltinRenderer(self.scene, self.lens, typical)
        player = find_player(self._unity_player)
        # It imports the optional mlagents-envs.
        from theodore_gen.render.unity.renderer import UnityRenderer

        return UnityRenderer(self.scene, self.lens, typical, player)

    def frame(self, index: int) -> LabelledFrame:
        config = self._config
        time, next_time = config.frame_time(index), config.frame_time(index + 1)
        sight = trace(self.scene.at(time), self.lens, self.path.at(time))
        radiance, instance_mask = self.renderer.render(sight)
        image = develop(radiance, sight, self.sensor, self._streams("noise", index))
        following = (self.scene.at(next_time), self.path.at(next_time)) if "flow" in config.outputs else None
        return label_frame(sight, image, instance_mask, index, config.outputs, following)


def warm_up(config: Config) -> None:
    """Bakes the body and the textures and compiles the kernels, so that workers find them in the cache."""
    walkers = config.people.model_copy(update={"count": (3, 3)})
    Shoot(config.model_copy(update={"people": walkers, "renderer": "builtin"}), 0).frame(0)
