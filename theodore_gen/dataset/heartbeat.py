"""Tells a live part from a lock that outlived its machine.

The operating system frees a dead process's lock. But when a whole machine fails, a network file system may keep its
locks. So a part names its machine in a file that it keeps touching, and a lock from another machine counts only while
that goes on. Times are compared only with each other, so the machines' clocks need not agree.
"""

import contextlib
import os
import secrets
import socket
import threading
from pathlib import Path
from typing import NamedTuple

_FILE = "heartbeat"
BEAT_SECONDS = 2.0
SILENCE_SECONDS = 90.0
"""Longer than NFS caches a file's times."""


class Beat(NamedTuple):
    host: str
    token: str
    time: int

    @property
    def is_from_here(self) -> bool:
        return self.host == socket.gethostname()


def last_beat(folder: Path) -> Beat | None:
    try:
        with (folder / _FILE).open(encoding="utf-8", errors="replace") as file:
            host, _, token = file.read(1024).partition("\n")
            return Beat(host, token, os.fstat(file.fileno()).st_mtime_ns)
    except OSError:
        return None


class Heartbeat:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._token = secrets.token_hex(8)
        self._stopped = threading.Event()

    def start(self) -> None:
        (self._folder / _FILE).write_text(f"{socket.gethostname()}\n{self._token}", "utf-8")
        threading.Thread(target=self._beat, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def is_superseded(self) -> bool:
        """Whether a twin took this part for dead, and now owns its folder."""
        beat = last_beat(self._folder)
        return beat is not None and beat.token not in ("", self._token)

    def _beat(self) -> None:
        while not self._stopped.wait(BEAT_SECONDS):
            with contextlib.suppress(OSError):
                os.utime(self._folder / _FILE)
