"""Hands a scene to a Unity player, and has it draw the frames."""

from pathlib import Path

import numpy as np

from theodore_gen.camera.lens import Lens
from theodore_gen.camera.pose import CameraPose
from theodore_gen.errors import TheodoreError
from theodore_gen.render.builtin.renderer import BakedScene
from theodore_gen.render.renderer import Rendering
from theodore_gen.render.unity import protocol, tables
from theodore_gen.render.unity.meshes import split_mesh
from theodore_gen.render.unity.session import SESSION_LOCK, Session, session_with
from theodore_gen.render.unity.verification import BadFrameError, salt_of, verified_frame
from theodore_gen.scene.scene import Scene
from theodore_gen.visibility.sight import Sight


class UnityRenderer:
    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose, executable: Path) -> None:
        """`executable` comes from `find_player`. It starts at the first frame, unless this process runs it already."""
        if len(scene.class_names) >= protocol.ID_CODES:
            raise TheodoreError(
                f"A scene has {len(scene.class_names):,} objects, but the Unity player tells {protocol.ID_CODES - 1:,} "
                "apart. Use the built-in renderer, or smaller rooms."
            )
        self._scene, self._lens, self._executable = scene, lens, executable
        self._baked = BakedScene(scene, typical)
        self._key = object()

    def describe_player(self) -> str:
        with SESSION_LOCK:
            return str(session_with(self._executable).player.ask(protocol.describe()), errors="replace")

    def render(self, sight: Sight) -> Rendering:
        with SESSION_LOCK:
            session = session_with(self._executable)
            if session.scene_key is not self._key:
                self._upload(session)
            session.frames_drawn += 1
            constants = tables.frame_constants(self._baked, sight.camera, salt_of(session.frames_drawn))
            moving = self._moving.posed(sight.posed.vertices)
            pixels = session.player.ask(
                protocol.frame(sight.camera, tables.shadow_count(self._baked), constants, moving)
            )
            try:
                return verified_frame(pixels, sight, session.frames_drawn)
            except BadFrameError as error:
                raise session.player.failure(f"returned {error}. `theodore unity-check` tests a player.") from None

    def _upload(self, session: Session) -> None:
        session.scene_key = None
        session.hold_lens(self._lens)
        textures = [material.texture for material in self._scene.geometry.mesh.materials]
        held = session.hold_textures(textures)
        slots, repeats = np.array([held[texture] for texture in textures]), tables.repeats_per_uv(self._baked)
        for name, rows in tables.scene_tables(self._baked).items():
            session.player.ask(protocol.table(name, rows))
        self._moving = split_mesh(self._scene, True, slots, repeats)
        session.player.ask(protocol.mesh(False, split_mesh(self._scene, False, slots, repeats).content))
        session.player.ask(protocol.mesh(True, self._moving.content))
        session.scene_key = self._key
