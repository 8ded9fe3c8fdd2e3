"""This process's one player, and what it holds. It is kept from scene to scene."""

import atexit
import itertools
import threading
from collections.abc import Iterable
from pathlib import Path

from theodore_gen.camera.lens import Lens
from theodore_gen.render.unity import protocol, tables
from theodore_gen.render.unity.player import Player
from theodore_gen.scene.material import Texture

SESSION_LOCK = threading.RLock()


class Session:
    def __init__(self, executable: Path) -> None:
        self.executable = executable
        self.player = Player(executable)
        self.scene_key: object = None
        """Whose scene the player holds."""
        self.frames_drawn = 0
        self._lens: Lens | None = None
        self._slots: dict[Texture | None, int] = {}

    def hold_lens(self, lens: Lens) -> None:
        if lens != self._lens:
            self.player.ask(protocol.lens(tables.ray_table(lens), tables.face_size(lens)))
            self._lens = lens

    def hold_textures(self, textures: Iterable[Texture | None]) -> dict[Texture | None, int]:
        """The slot of each. Those that the last scene had stay; the others take the places of those not wanted."""
        wanted = dict.fromkeys(textures)
        self._slots = {texture: slot for texture, slot in self._slots.items() if texture in wanted}
        free = itertools.filterfalse(set(self._slots.values()).__contains__, itertools.count())
        for texture in wanted:
            if texture not in self._slots:
                self._slots[texture] = next(free)
                self.player.ask(protocol.pattern(self._slots[texture], *tables.pattern_bytes(texture)))
        return self._slots


_current: Session | None = None


def session_with(executable: Path) -> Session:
    """Hold `SESSION_LOCK` while using it."""
    global _current
    if _current is None or _current.executable != executable or not _current.player.is_running:
        end_session()
        _current = Session(executable)
    return _current


@atexit.register
def end_session() -> None:
    global _current
    with SESSION_LOCK:
        if _current is not None:
            _current.player.close()
            _current = None
