"""Finding the player's executable. This module is light, so that a wrong path is refused before any work starts."""

import contextlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from theodore_gen.errors import TheodoreError

PLAYER_VARIABLE = "THEODORE_UNITY_PLAYER"
PlayerPath = str | os.PathLike[str] | None

_BUILD = "Build one with `make unity UNITY=path/to/editor`"
_NAMES = {"win32": "theodore-player.exe", "darwin": "theodore-player.app"}


def find_player(path: PlayerPath) -> Path:
    """The executable that `path`, or else THEODORE_UNITY_PLAYER, stands for: itself, a macOS app or a build folder."""
    given = path or os.environ.get(PLAYER_VARIABLE)
    if not given:
        raise TheodoreError(
            f"The Unity renderer needs a player. {_BUILD}, and name it with --unity-player or {PLAYER_VARIABLE}."
        )
    player = Path(given).expanduser().absolute()
    if player.is_dir() and player.suffix != ".app":
        player /= _NAMES.get(sys.platform, "theodore-player.x86_64")
    if player.is_dir():
        player = min(player.glob("Contents/MacOS/[!.]*"), default=player)
    if not player.is_file():
        raise TheodoreError(f"There is no Unity player at {player}. {_BUILD}, or correct --unity-player.")
    if not os.access(player, os.X_OK):
        raise TheodoreError(f"The Unity player {player} is not executable. Allow it with `chmod +x`.")
    if importlib.util.find_spec("mlagents_envs") is None:
        raise TheodoreError('The Unity renderer needs the extra `unity`: run `pip install ".[unity]"` in the checkout.')
    return player


def player_for(renderer: str, path: PlayerPath) -> Path | None:
    """The player that a run with this renderer needs, if any."""
    if renderer == "unity":
        return find_player(path)
    if path:
        raise TheodoreError(f"--unity-player is given, but the renderer is {renderer}. Add --renderer unity.")
    return None


@contextlib.contextmanager
def ending_own_player() -> Iterator[None]:
    """With one worker the calling process keeps a player, which must not outlive the run."""
    try:
        yield
    finally:
        if session := sys.modules.get("theodore_gen.render.unity.session"):
            session.end_session()
