"""Time and peak memory of every interface but a long `generate`, on a small and a large dataset.

    python -m benchmarks.interfaces [--small 400] [--large 4000] [--workers W] [--only NAME ...]

Each figure is of a whole new process, start-up included, except those that say "in Python". The small dataset is
rendered with the default settings. The larger ones repeat its scenes as hard links, so they are read from the page
cache. Memory is that of the largest process. CPU time is of all together; a busy machine changes it least.
"""

import argparse
import dataclasses
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import Row, print_table
from theodore_exporters.catalogue import format_names
from theodore_gen import open_dataset
from theodore_gen.dataset.layout import MANIFEST, SCENE_RECORD, scene_folder, split_of
from theodore_gen.dataset.scene_record import seal

FULL_SIZE = 100_000
_PANORAMAS_ONLY = ("layout",)
_RANDOM_READS = 200

# Sampling would miss the peak of a short run, so the system is asked. A process starts with the peak of its parent,
# hence a small one in between.
_LAUNCHER = """
import json, os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:])
_, status, usage = os.wait4(child.pid, 0)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(json.dumps([time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes]))
sys.exit(bool(status))
"""
_OPEN = """
import random, sys, time
from theodore_gen import open_dataset
start = time.perf_counter()
dataset = open_dataset(sys.argv[1])
opened = time.perf_counter()
for position in random.Random(0).choices(range(len(dataset)), k=int(sys.argv[2])):
    dataset[position]
print(opened - start, time.perf_counter() - opened)
"""
_STREAM = """
import sys
from theodore_gen import stream
for frame in stream(int(sys.argv[1]), workers=int(sys.argv[2]) or None, seed=int(sys.argv[3])):
    pass
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str

    def as_time(self, name: str, size: str) -> list[Row]:
        figures = (self.seconds, "s"), (self.cpu_seconds, "CPU s"), (self.megabytes, "MB")
        return [Row(f"{name}, {size}", *figure) for figure in figures]

    def as_rate(self, name: str, frames: int) -> list[Row]:
        cpu = 1000 * self.cpu_seconds / frames
        figures = (frames / self.seconds, "frames/s"), (cpu, "CPU ms/frame"), (self.megabytes, "MB")
        return [Row(f"{name}, {_frames(frames)}", *figure) for figure in figures]


def rows(
    seed: int = 0, small: int = 400, large: int = 4000, workers: int | None = None, only: Collection[str] = ()
) -> Iterator[Row]:
    """`only` picks by the first word of the name, or by an export's format. An export of `large` needs its disk."""
    pool = ["--workers", workers] if workers else []

    def wanted(*names: str) -> bool:
        return not only or any(name in only for name in names)

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        source, out = work / "small", work / "out"
        _theodore("generate", source, "--frames", small, "--seed", seed, *pool)
        sets = {small: source, large: linked_copy(source, work / "large", large)}
        if wanted("help"):
            yield from min(_theodore("--help") for _ in range(5)).as_time("--help", "best of 5")
        if wanted("generate"):
            runs = (_theodore("generate", work / f"one-{run}", "--frames", 1, "--seed", seed) for run in range(3))
            yield from min(runs).as_time("warm generate", "1 frame, best of 3")
        for scenes in (6, 24) if wanted("preview") else ():
            cost = _theodore("preview", "--out", work / "preview.jpg", "--frames", scenes, "--seed", seed, *pool)
            yield from cost.as_time("preview", _frames(scenes))
        for frames in (small // 4, small * 2) if wanted("stream") else ():
            yield from _python("-c", _STREAM, frames, workers or 0, seed).as_rate("stream", frames)
        for frames, root in sets.items() if wanted("check") else ():
            yield from _theodore("check", root, *pool).as_rate("check", frames)
        for name in format_names():
            for frames, root in sets.items() if wanted("export", name) and name not in _PANORAMAS_ONLY else ():
                yield from _theodore("export", root, out, "--format", name, *pool).as_rate(f"export {name}", frames)
                shutil.rmtree(out)
        if wanted("open_dataset", "report"):
            sets = {small: source, FULL_SIZE: linked_copy(source, work / "full", FULL_SIZE)}
        for frames, root in sets.items() if wanted("open_dataset") else ():
            yield from _opening_rows(root, _frames(frames))
        for frames, root in sets.items() if wanted("report") else ():
            yield from _theodore("report", root).as_time("report", _frames(frames))


def linked_copy(source: Path, root: Path, frames: int) -> Path:
    """A sound dataset that repeats the whole scenes of `source`, and takes next to no disk."""
    dataset = open_dataset(source)
    manifest = dataclasses.replace(dataset.manifest, frames=frames)
    scenes = [scene for scene in dataset.scenes() if scene.frame_count == manifest.frames_per_scene]
    if not scenes or frames % manifest.frames_per_scene:
        raise ValueError(f"give sizes in whole scenes of {manifest.frames_per_scene} frames")
    for index in range(manifest.scene_count):
        scene, folder = scenes[index % len(scenes)], scene_folder(root, index)
        folder.mkdir(parents=True)
        for name in scene.record["files"]:
            os.link(f"{scene.folder}/{name}", f"{folder}/{name}")
        record = scene.record | {"index": index, "split": split_of(index, manifest.config["val_every"])}
        (folder / SCENE_RECORD).write_bytes(seal(record))
    (root / MANIFEST).write_bytes(manifest.to_bytes())
    return root


def _opening_rows(root: Path, size: str) -> Iterator[Row]:
    cost = _python("-c", _OPEN, root, _RANDOM_READS)
    opening, reading = map(float, cost.output.split())
    yield Row(f"open_dataset in Python, {size}", opening, "s")
    yield Row(f"random access in Python, {size}", _RANDOM_READS / reading, "frames/s")
    yield Row(f"random access in Python, {size}", cost.megabytes, "MB")


def _frames(count: int) -> str:
    return f"{count:,} frames"


def _theodore(*arguments: object) -> Cost:
    return _python("-m", "theodore_gen", *arguments)


def _python(*arguments: object) -> Cost:
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    # An installed package has its bytecode.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    if result.returncode:
        raise RuntimeError(f"{arguments} failed:\n{result.stdout}{result.stderr}")
    output, _, figures = result.stdout.rstrip().rpartition("\n")
    return Cost(*json.loads(figures), output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small", type=int, default=400, help="frames that are rendered")
    parser.add_argument("--large", type=int, default=4000, help="frames for the exports and `check`")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--only", nargs="+", default=(), metavar="NAME", help="such as check, export or voc")
    print_table({"Interfaces": rows(**vars(parser.parse_args()))})


if __name__ == "__main__":
    main()
