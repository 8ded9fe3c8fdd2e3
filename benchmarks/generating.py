"""The whole `generate` command on fresh seeds: by default, away from the default, and on its first run."""

import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row, Run, folder_bytes, print_table, run_theodore

_CALIBRATION = {
    "cam0": {
        "camera_model": "pinhole",
        "distortion_model": "equidistant",
        "intrinsics": [340.0, 340.0, 511.5, 511.5],
        "distortion_coeffs": [-0.012, 0.003, -0.002, 0.0],
        "resolution": [1024, 1024],
    }
}
_LARGEST_ROOM = {"rooms": {"kinds": {"office": 1, "classroom": 1, "shop": 1}, "area": 200}}


def _generate(out: Path, frames: int, *flags: object, seed: int, cache: Path | None = None) -> Run:
    environment = {"THEODORE_CACHE": str(cache)} if cache else None
    return run_theodore("generate", out, "--frames", frames, "--seed", seed, "-q", *flags, environment=environment)


def default_rows(seed: int, frames: int = 5000) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label in ("after installation", "later"):
            seconds = _generate(folder / label, 1, seed=seed, cache=folder / "cache").seconds
            yield Row(f"`--frames 1`, {label}", seconds, "s")
        _generate(folder / "warm", 1, "--outputs", "depth,normals,flow", seed=seed)

        run = _generate(folder / "default", frames, "--workers", 2, seed=seed)
        yield Row(f"{frames:,} frames, 2 workers", frames / run.seconds, "frames/s")
        yield Row("Disk", folder_bytes(folder / "default") / frames / 1000, "KB a frame")
        half = len(run.megabytes) // 2
        yield Row("Peak memory of a worker, first half", max(run.megabytes[:half]), "MB")
        yield Row("Peak memory of a worker, second half", max(run.megabytes[half:]), "MB")
        alone = _generate(folder / "alone", frames, "--workers", 1, seed=seed)
        yield Row("The same frames, 1 worker", frames / alone.seconds, "frames/s")
        yield Row("2 workers over 1", alone.seconds / run.seconds, "times")


def other_rows(seed: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (lens := folder / "lens.yaml").write_text(json.dumps(_CALIBRATION))
        (largest := folder / "largest.yaml").write_text(json.dumps(_LARGEST_ROOM))
        cases = {
            "The default on the seed of these rows": (1000, ()),
            "30 people in 200 m²": (400, ("--config", largest, "--people", 30)),
            "5 frames a scene": (400, ("--frames-per-scene", 5)),
            "1 frame a scene": (150, ("--frames-per-scene", 1)),
            "`--preset video`": (1000, ("--preset", "video")),
            "`--preset paper`": (800, ("--preset", "paper")),
            "512 px": (1000, ("--size", 512)),
            "2048 px": (300, ("--size", 2048)),
            "A Kannala-Brandt calibration": (1000, ("--lens", lens, "--fov", 180)),
            "Depth, normals and flow": (300, ("--outputs", "depth,normals,flow")),
        }
        for number, (label, (frames, flags)) in enumerate(cases.items()):
            run = _generate(folder / str(number), frames, "--workers", 2, *flags, seed=seed)
            yield Row(f"{label} ({frames:,} frames)", frames / run.seconds, "frames/s")


def fresh_seed() -> int:
    return random.randrange(10**6)


if __name__ == "__main__":
    print_table({"Default": default_rows(fresh_seed()), "Away from the default": other_rows(fresh_seed())})
