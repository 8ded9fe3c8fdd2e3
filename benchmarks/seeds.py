"""Sets up many scenes with their people, renders one small frame of each, and reports failures and set-up times.

    python benchmarks/seeds.py [--scenes 2000]

Set-up is the CPU time for the room, the people and their motion, and the renderer's light. The exit status is 1 if a
scene fails or hangs.
"""

import argparse
import faulthandler
import functools
import importlib
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from theodore_gen import Config, TheodoreError, load_config
from theodore_gen.pipeline.film import Shoot, warm_up
from theodore_gen.workers import Done, WorkerDiedError, run_unordered, worker_count

HANG_SECONDS = 120


@functools.cache
def _warm_up_once(config_json: str) -> None:
    """So that no scene's time includes loading the kernels and the body."""
    warm_up(Config.model_validate_json(config_json))


def try_scene(config: Config, scene: int) -> Iterator[float | str]:
    """The seconds of set-up, or the traceback of a failure. A hang prints its stack and ends the process."""
    _warm_up_once(config.model_dump_json())
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    outcome: float | str
    try:
        start = time.process_time()
        shoot = Shoot(config, scene)
        _ = shoot.renderer, shoot.labels
        outcome = time.process_time() - start
        shoot.frame(scene % config.frames_per_scene)
    except Exception:
        outcome = traceback.format_exc()
    faulthandler.cancel_dump_traceback_later()
    yield outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scenes", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the index of the first scene")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", default="128")
    parser.add_argument("--preset")
    parser.add_argument("--config", type=Path)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    config = load_config(preset=options.preset, config=options.config, seed=options.seed, size=options.size)
    warm_up(config)
    # Workers find a function by the name of its module, which must not be `__main__`.
    attempt = functools.partial(importlib.import_module("seeds").try_scene, config)
    scenes = range(options.first, options.first + options.scenes)
    workers = worker_count(options.workers, len(scenes))
    seconds: dict[int, float] = {}
    failed: list[int] = []
    try:
        with tqdm(total=len(scenes), unit="scene", disable=None) as progress:
            for scene, outcome in run_unordered(attempt, scenes, workers):
                if outcome is Done.DONE:
                    progress.update()
                elif isinstance(outcome, str):
                    failed.append(scene)
                    progress.write(f"Scene {scene} failed:\n{outcome}")
                else:
                    seconds[scene] = outcome
    except WorkerDiedError:
        suspects = sorted(set(scenes) - seconds.keys() - set(failed))[:workers]
        print(f"A worker hung or crashed in one of the scenes {suspects}.")
        return 1
    print(f"{len(failed)} of {len(scenes)} scenes failed", *sorted(failed))
    if seconds:
        worst, times = max(seconds, key=seconds.__getitem__), list(seconds.values())
        print(
            f"Set-up in CPU seconds: mean {np.mean(times):.2f}, 99th percentile {np.percentile(times, 99):.2f}, "
            f"worst {seconds[worst]:.2f} (scene {worst})"
        )
    return int(bool(failed))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except TheodoreError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
