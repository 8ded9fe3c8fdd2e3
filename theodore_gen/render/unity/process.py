"""The player as a process, with its log."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from theodore_gen.errors import TheodoreError

_LOG_LINES = 15
_LOG_BYTES = 4000
# gRPC would send even a connection to localhost through these.
_PROXY_VARIABLES = ("grpc_proxy", "http_proxy", "https_proxy")


class PlayerError(TheodoreError):
    """The Unity player failed. The message ends with the end of its log."""


class PlayerProcess:
    def __init__(self, executable: Path, port: int) -> None:
        self._executable = executable
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        keeper = Path(__file__).with_name("keeper.py")
        self._keeper = subprocess.Popen(
            [
                sys.executable,
                "-I",
                "-S",
                keeper,
                executable,
                "-batchmode",
                "-logFile",
                "-",
                "--mlagents-port",
                str(port),
            ],
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            env={name: value for name, value in os.environ.items() if name.lower() not in _PROXY_VARIABLES},
            # Ctrl-C must not end the keeper before it has ended the player.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def exit_status(self) -> int | None:
        return self._keeper.poll()

    def end(self) -> None:
        self._stop()
        self._log.close()

    def failure(self, complaint: str) -> PlayerError:
        """Ends the player, so that its log is whole. `complaint` continues "The Unity player ..."."""
        self._stop()
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _LOG_BYTES))
        lines = [line for line in self._log.read().decode(errors="replace").splitlines() if line.strip()]
        log = "\n  ".join(["The end of its log:", *lines[-_LOG_LINES:]]) if lines else "Its log is empty."
        return PlayerError(f"The Unity player {self._executable} {complaint}\n{log}")

    def _stop(self) -> None:
        assert self._keeper.stdin is not None
        self._keeper.stdin.close()
        self._keeper.wait()
