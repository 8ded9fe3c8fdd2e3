"""Where a worker's processor time goes. It runs the real pipeline, with a clock round each stage."""

import contextlib
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.generating import fresh_seed
from benchmarks.measuring import Row, print_table
from theodore_gen import load_config
from theodore_gen.dataset import scene_files
from theodore_gen.pipeline import film, jobs
from theodore_gen.render.builtin.renderer import BuiltinRenderer
from theodore_gen.scene.scene import Scene
from theodore_gen.workers import Done, run_unordered

_OF_A_SCENE = {
    "Set-up: room": [(film, "build_room")],
    "Set-up: people and their plans": [(film, "populate")],
    "Set-up: baking light": [(BuiltinRenderer, "__init__")],
}
_OF_A_FRAME = {
    "Motion": [(Scene, "at")],
    "Visibility": [(film, "trace")],
    "Shading and shadows": [(BuiltinRenderer, "render")],
    "Sensor": [(film, "develop")],
    "Labels": [(film, "label_frame")],
    "Encoding": [(scene_files, name) for name in ("encode_frame", "checksum", "to_json")],
    "Writing": [(jobs, "write_files")],
}


def _clocked(function: Callable[..., Any], spent: Counter[str], stage: str) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        start = time.thread_time_ns()
        result = function(*arguments, **keywords)
        spent[stage] += time.thread_time_ns() - start
        return result

    return call


def _measure(task: tuple[int, int]) -> Iterator[Row]:
    seed, scenes = task
    config, spent = load_config(seed=seed), Counter[str]()

    def store(scene: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            job = jobs.SceneJob(config, scene, range(config.frames_per_scene))
            sum(jobs.write_to_stage(jobs.StagedJob(job, Path(folder))))

    store(scenes)
    with contextlib.ExitStack() as patches:
        for stage, places in (_OF_A_SCENE | _OF_A_FRAME).items():
            for owner, name in places:
                patches.enter_context(mock.patch.object(owner, name, _clocked(getattr(owner, name), spent, stage)))
        for scene in range(scenes):
            _clocked(store, spent, "All")(scene)
    frames = scenes * config.frames_per_scene
    yield from (Row(stage, spent[stage] / scenes / 1e6, "ms a scene") for stage in _OF_A_SCENE)
    yield from (Row(stage, spent[stage] / frames / 1e6, "ms a frame") for stage in _OF_A_FRAME)
    yield Row("All, with its share of the set-up", spent["All"] / frames / 1e6, "ms a frame")


def rows(seed: int, scenes: int = 30) -> Iterator[Row]:
    """In a worker process, which has the thread and memory settings of a real run."""
    yield from (row for _, row in run_unordered(_measure, [(seed, scenes)], 1) if row is not Done.DONE)


if __name__ == "__main__":
    from benchmarks import stages  # A worker cannot find the functions of `__main__`.

    print_table({"Processor time by stage": stages.rows(fresh_seed())})
