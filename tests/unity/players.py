"""Executables that start the stand-in player, and the processes that they leave."""

import importlib.util
import shlex
import shutil
import sys

import psutil
import pytest

from tests.commands import has_ended
from tests.conftest import CHECKOUT


def _lacking():
    modules = [name for name in ("mlagents_envs", "moderngl") if importlib.util.find_spec(name) is None]
    tools = [name for name in ("glslangValidator", "spirv-cross") if shutil.which(name) is None]
    return [*modules, *tools, *([] if sys.platform == "linux" else ["Linux"])]


NEEDS_STAND_IN = [pytest.mark.slow, pytest.mark.skipif(bool(_lacking()), reason=f"needs {', '.join(_lacking())}")]


def write_player(folder, fault=None, after=0):
    """A wrapper that stays as the stand-in's parent, as xvfb-run does. Each start adds a line to `folder/starts`."""
    # ML-Agents' own launcher would not find this path.
    path = folder / "my.app builds" / "theodore-player.x86_64"
    path.parent.mkdir(exist_ok=True)
    flags = ["--fault", fault, "--after", str(after)] if fault else []
    command = shlex.join([sys.executable, "-m", "tests.unity.stand_in", *flags])
    starts, checkout = shlex.quote(str(folder / "starts")), shlex.quote(str(CHECKOUT))
    path.write_text(f'#!/bin/sh\ncd {checkout}\n{command} "$@" &\necho $! >> {starts}\nwait $!\n')
    path.chmod(0o755)
    return path


def started(folder):
    """The process ids of the stand-ins that `write_player`'s wrapper has started."""
    starts = folder / "starts"
    return [int(line) for line in starts.read_text().split()] if starts.exists() else []


def running(folder):
    alive = []
    for pid in started(folder):
        try:
            process = psutil.Process(pid)
        except psutil.NoSuchProcess:
            continue
        if not has_ended(process):
            alive.append(process)
    return alive
