"""The full dataset, its check and its default exports: `python -m benchmarks.full_run FOLDER [FRAMES]`.

It works in a temporary folder within FOLDER, which needs room for the dataset and one export.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row, folder_bytes, print_table, run_theodore


def _step(name: str, frames: int, made: Path | None, *arguments: object) -> Iterator[Row]:
    run = run_theodore(*arguments, "-q")
    yield Row(f"{name}: time", run.seconds / 60, "min")
    yield Row(f"{name}: rate", frames / run.seconds, "frames/s")
    yield Row(f"{name}: peak memory of a process", max(run.megabytes), "MB")
    if made:
        yield Row(f"{name}: size", folder_bytes(made) / 1e9, "GB")


def rows(parent: Path, frames: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(dir=parent) as name:
        dataset = Path(name) / "dataset"
        yield from _step("`generate`", frames, dataset, "generate", dataset, "--frames", frames)
        yield from _step("`check`", frames, None, "check", dataset)
        for kind in ("tfrecord", "voc"):
            out = dataset.with_name(kind)
            yield from _step(f"`export --format {kind}`", frames, out, "export", dataset, out, "--format", kind)
            shutil.rmtree(out)


if __name__ == "__main__":
    count = int(sys.argv[2]) if sys.argv[2:] else 100_000
    print_table({f"{count:,} frames": rows(Path(sys.argv[1]), count)})
