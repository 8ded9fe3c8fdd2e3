"""Runs a command until its own standard input closes, and then ends the command with all its children.

That input closes however the parent dies, so not even a killed worker leaves a hung player behind. This file runs as a
script, and imports nothing of the package.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading

_GRACE = 2.0
"""Seconds for a wrapper such as xvfb-run to tidy up."""


def _end(player: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        player.kill()
        return
    # macOS refuses a signal to a group that holds only zombies.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(player.pid, signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            player.wait(_GRACE)
        os.killpg(player.pid, signal.SIGKILL)


def _end_with_input(player: subprocess.Popen[bytes]) -> None:
    os.read(0, 1)
    _end(player)


def keep(command: list[str]) -> int:
    """The command's exit status; as in a shell, 128 plus the number of a signal that ended it."""
    try:
        player = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"It cannot be started: {error.strerror}.")
        return 126
    threading.Thread(target=_end_with_input, args=(player,), daemon=True).start()
    status = player.wait()
    _end(player)
    return 128 - status if status < 0 else status


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
