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
import time

CANNOT_START = 126
_GRACE = 2.0
"""Seconds for a wrapper such as xvfb-run to tidy up."""


def _end(player: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        player.kill()
        return
    # One of these errors tells that the group has gone; macOS gives the second while zombies are left.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        for request in (signal.SIGTERM, signal.SIGKILL):
            os.killpg(player.pid, request)
            deadline = time.monotonic() + _GRACE
            while time.monotonic() < deadline:
                time.sleep(0.01)
                os.killpg(player.pid, 0)


def _end_with_input(player: subprocess.Popen[bytes]) -> None:
    os.read(0, 1)
    _end(player)


def keep(command: list[str]) -> int:
    """The command's exit status; as in a shell, 128 plus the number of a signal that ended it."""
    try:
        player = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"It cannot be started: {error.strerror}.")
        return CANNOT_START
    threading.Thread(target=_end_with_input, args=(player,), daemon=True).start()
    status = player.wait()
    _end(player)
    return 128 - status if status < 0 else status


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
