"""What every benchmark shares: timing a command with its memory, and printing rows."""

import contextlib
import os
import platform
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import psutil

from theodore_gen.cores import usable_cores

_SAMPLE_SECONDS = 0.25


class Row(NamedTuple):
    name: str
    figure: float
    unit: str


class Run(NamedTuple):
    seconds: float
    megabytes: list[float]
    """The resident memory of the largest process, at even steps of time."""


def run_theodore(*arguments: object, environment: Mapping[str, str] | None = None) -> Run:
    """The whole command, start-up included."""
    command = [sys.executable, "-m", "theodore_gen", *map(str, arguments)]
    start, megabytes = time.perf_counter(), []
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(environment or {})}
    with psutil.Popen(command, stdout=subprocess.DEVNULL, env=variables) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                family = [process, *process.children(recursive=True)]
                megabytes.append(max(member.memory_info().rss for member in family) / 1e6)
                process.wait(_SAMPLE_SECONDS)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
    return Run(time.perf_counter() - start, megabytes)


def folder_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    name = next((line.partition(":")[2].strip() for line in lines if "model name" in line), platform.processor())
    return f"{name}, {usable_cores()} cores, {platform.system()}, Python {platform.python_version()}"


def print_table(sections: Mapping[str, Iterable[Row]]) -> None:
    """In Markdown, each row as soon as it is measured."""
    print(f"{machine()}\n\n| Measure | Figure | Unit |\n|---|--:|---|")
    for title, rows in sections.items():
        print(f"| **{title}** | | |")
        for name, figure, unit in rows:
            print(f"| {name} | {f'{figure:,.0f}' if figure >= 100 else f'{figure:.3g}'} | {unit} |", flush=True)
