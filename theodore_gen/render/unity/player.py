"""A running player that answers requests. Every way in which it can fail becomes one `PlayerError`."""

import itertools
import math
import os
import time
from pathlib import Path

from theodore_gen.errors import TheodoreError
from theodore_gen.render.unity import protocol
from theodore_gen.render.unity.keeper import CANNOT_START
from theodore_gen.render.unity.process import PlayerError, PlayerProcess
from theodore_gen.render.unity.transport import Link, LinkError

TIMEOUT_VARIABLE = "THEODORE_UNITY_TIMEOUT"
_DEFAULT_TIMEOUT = 120
_REBUILD = "Build it from this checkout with `make unity`."


def _timeout() -> float:
    text = os.environ.get(TIMEOUT_VARIABLE) or str(_DEFAULT_TIMEOUT)
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise TheodoreError(f"{TIMEOUT_VARIABLE} is {text!r}. Give seconds, such as 300.")
    return seconds


class Player:
    def __init__(self, executable: Path) -> None:
        self.patience, self._deadline = _timeout(), math.inf
        self._numbers = itertools.count(1)
        self._has_answered = False
        self._link = Link(self._watch)
        self._process = PlayerProcess(executable, self._link.port)
        self.is_running = True

    def ask(self, request: bytes) -> memoryview:
        """The reply's body. Whatever is raised, the player has ended by then."""
        try:
            reply = self._exchange(request)
        except LinkError as error:
            raise self.failure(f"did not keep to the protocol of ML-Agents. {error} {_REBUILD}") from None
        except BaseException:
            self.close()
            raise
        if reply.failed:
            raise self.failure(f"reports: {str(reply.body, errors='replace')}")
        self._has_answered = True
        return reply.body

    def _exchange(self, request: bytes) -> protocol.Reply:
        number = next(self._numbers)
        self._deadline = time.monotonic() + self.patience
        # A reply can slip a step, so empty steps follow until it is there.
        steps = itertools.chain(protocol.chunks(number, request), itertools.repeat(None))
        while True:
            for reply in map(protocol.read_reply, self._link.step(next(steps))):
                if reply.version != protocol.VERSION:
                    raise self.failure(
                        f"speaks protocol version {reply.version}, and this generator {protocol.VERSION}. {_REBUILD}"
                    )
                if reply.number == number:
                    return reply
            self._watch()

    def _watch(self) -> None:
        if (status := self._process.exit_status()) is not None:
            hint = "If memory ran out, use fewer --workers."
            if status == CANNOT_START:
                hint = f"It may be made for another system. {_REBUILD}"
            elif not self._has_answered:
                hint = (
                    "Is it a build of unity_project/? That needs a display and a graphics driver: on a server, run "
                    "under `xvfb-run -a`."
                )
            raise self.failure(f"ended with exit status {status}. {hint}")
        if time.monotonic() > self._deadline:
            raise self.failure(
                f"did not answer within {self.patience:g} s. If it is only slow, use fewer --workers or give more "
                f"seconds in {TIMEOUT_VARIABLE}. {'' if self._has_answered else 'Is it a build of unity_project/?'}"
            )

    def failure(self, complaint: str) -> PlayerError:
        """Ends the player. `complaint` continues "The Unity player ..."."""
        error = self._process.failure(complaint.rstrip())
        self.close()
        return error

    def close(self) -> None:
        if self.is_running:
            self.is_running = False
            self._process.end()
            self._link.close()
