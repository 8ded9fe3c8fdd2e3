"""The built-in renderer beside the paper's method on OpenGL and beside Embree, on the same scenes, lens and frames.

    python -m benchmarks.peers [--processes N] [--scenes S] [--seed S] [--pictures FOLDER]

The clock covers a renderer's own set-up for each scene and all of the scene's frames. It leaves out what is the same
for all (composing the scene, posing people, the sensor, labels and encoding), and compiling, which an earlier scene
does. Each process has one core to itself.

The peers do less than the built-in renderer. They have textures, up to three lamps with hard shadows and one ambient
colour, but no bounced light, sun, further lamps, contact shadows, highlights or anti-aliasing, and they do not
measure hidden areas. The cube faces have 8-bit colour, and resample ids. OpenGL runs on llvmpipe: this says nothing
about a GPU. It needs moderngl, Mesa's EGL and embreex.
"""

import argparse
import importlib
import multiprocessing
import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks.measuring import Row, print_table
from theodore_gen.cores import ONE_THREAD

_CONTESTANTS = {
    "Built-in renderer, colour and ids": ("built_in", "BuiltinShaded"),
    "Four cube faces on OpenGL (llvmpipe), colour and ids": ("cube_faces", "CubeFaces"),
    "Four cube faces on OpenGL (llvmpipe), without lamps or shadows": ("cube_faces", "UnlitCubeFaces"),
    "Embree (single rays), colour and ids": ("ray_casting", "EmbreeShaded"),
    "Built-in renderer, ids only": ("built_in", "BuiltinIds"),
    "Embree (single rays), ids only": ("ray_casting", "EmbreeIds"),
}
# Without threads of its own, llvmpipe draws in the calling one.
_ENVIRONMENT = {**ONE_THREAD, "LIBGL_ALWAYS_SOFTWARE": "1", "LP_NUM_THREADS": "0"}
_WARMING_SCENES = range(1_000_000, 1_000_002)


class _Heat(NamedTuple):
    contestant: tuple[str, str]
    seed: int
    scenes: range
    place: int
    pictures: Path | None


class _Result(NamedTuple):
    frames: int
    cpu_seconds: float
    wall_seconds: float
    agreement: float


def _run(heat: _Heat) -> _Result:
    if hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[heat.place % len(cores)]})
    import cv2
    import numpy as np

    from theodore_gen import load_config
    from theodore_gen.camera.lens import valid_pixels
    from theodore_gen.pipeline.film import Shoot
    from theodore_gen.visibility.trace import trace

    cv2.setNumThreads(1)
    module, name = heat.contestant
    kind, config = (
        getattr(importlib.import_module(f"benchmarks.contestants.{module}"), name),
        load_config(seed=heat.seed),
    )
    spent, agreements = np.zeros(2), []
    for index in (*_WARMING_SCENES, *heat.scenes):
        shoot, is_timed = Shoot(config, index), index in heat.scenes
        times = map(config.frame_time, range(config.frames_per_scene if is_timed else 1))
        views = [(shoot.scene.at(moment), shoot.path.at(moment)) for moment in times]
        for posed, _ in views:
            _ = posed.vertices

        start = np.array([time.process_time(), time.perf_counter()])
        renderer = kind(shoot.scene, shoot.lens, shoot.path.at(config.seconds / 2))
        for posed, camera in views:
            colour, ids = renderer.render(posed, camera)
        if not is_timed:
            continue
        spent += np.array([time.process_time(), time.perf_counter()]) - start
        agreements.append(np.mean(ids == trace(posed, shoot.lens, camera).instance, where=valid_pixels(shoot.lens)))
        if heat.pictures and colour is not None:
            linear = getattr(renderer, "linear", np.asarray)(colour)[..., ::-1]
            picture = 255 * np.clip(0.15 * linear / linear.mean(), 0, 1) ** (1 / 2.2)
            cv2.imwrite(str(heat.pictures / f"{index}-{name}.png"), picture.astype(np.uint8))
    return _Result(len(heat.scenes) * config.frames_per_scene, *spent, float(np.mean(agreements)))


def rows(seed: int = 0, processes: int = 1, scenes: int = 6, pictures: Path | None = None) -> Iterator[Row]:
    """`scenes` of the default config are shared among the processes. `pictures` gets each scene's last frame."""
    for title, contestant in _CONTESTANTS.items():
        shares = [range(first, scenes, processes) for first in range(min(processes, scenes))]
        heats = [_Heat(contestant, seed, share, place, pictures) for place, share in enumerate(shares)]
        with (
            mock.patch.dict(os.environ, _ENVIRONMENT),
            ProcessPoolExecutor(len(heats), multiprocessing.get_context("spawn")) as pool,
        ):
            frames, cpu_seconds, wall_seconds, agreements = zip(*pool.map(_run, heats), strict=True)
        yield Row(title, 1000 * sum(cpu_seconds) / sum(frames), "CPU ms a frame")
        yield Row(f"{title}, {len(heats)} at once", len(heats) * sum(frames) / sum(wall_seconds), "frames/s")
        if contestant[0] != "built_in":
            yield Row(f"{title}: ids equal to ours", 100 * sum(agreements) / len(heats), "% of pixels")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pictures", type=Path)
    options = parser.parse_args()
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
    print_table({"Renderers alone": rows(**vars(options))})


if __name__ == "__main__":
    main()
