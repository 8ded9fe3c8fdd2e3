"""What imported models cost: the default run with and without them, on one worker.

    python -m benchmarks.assets [--assets PATH]... [--frames 1500]

Without `--assets` it writes 500 models: our own furniture and clutter, subdivided, roughened and each given a texture
of its own. Times are CPU time of whole commands, start-up included, which a busy machine changes least.
"""

import argparse
import itertools
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import orjson
import trimesh
from PIL import Image

from benchmarks.measuring import Row, print_table, run_theodore
from theodore_gen.assets.models.drawing import Z_UP_FROM_Y_UP
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams
from theodore_gen.rooms.clutter.catalogue import CLUTTER
from theodore_gen.rooms.furniture.catalogue import FURNITURE
from theodore_gen.rooms.stock import Stock

MODELS = 500
_TOO_SMALL = 0.2


def write_models(folder: Path, seed: int) -> None:
    rng = np.random.default_rng(seed)
    stock = Stock(Streams(seed, 0), Finishes(rng))
    pieces = ((kind, stock.piece(kind, variant)) for variant in itertools.count() for kind in (*FURNITURE, *CLUTTER))
    sizeable = (entry for entry in pieces if np.ptp(entry[1].bounds, axis=0).max() > _TOO_SMALL)
    for number, (kind, piece) in enumerate(itertools.islice(sizeable, MODELS)):
        mesh = trimesh.Trimesh(piece.mesh.turned(np.pi).positions @ Z_UP_FROM_Y_UP, piece.mesh.triangles)
        mesh = mesh.subdivide().subdivide()
        mesh.vertices += rng.normal(0, 0.0007, mesh.vertices.shape)
        picture = Image.fromarray(rng.integers(0, 256, (16, 16, 3), np.uint8)).resize((512, 512))
        material = trimesh.visual.material.PBRMaterial(baseColorTexture=picture)
        mesh.visual = trimesh.visual.TextureVisuals(mesh.vertices[:, :2] + mesh.vertices[:, 2:], material)
        (folder / kind).mkdir(parents=True, exist_ok=True)
        mesh.export(folder / kind / f"{number}.glb")


def _cost(out: Path, frames: int, seed: int, assets: Sequence[Path]) -> tuple[float, float]:
    """Seconds and megabytes. Windows counts no child's time, so there the clock stands in."""
    flags = [word for path in assets for word in ("--assets", path)]
    before = sum(os.times()[2:4])
    run = run_theodore("generate", out, "--frames", frames, "--seed", seed, "--workers", 1, "--quiet", *flags)
    return run.seconds if sys.platform == "win32" else sum(os.times()[2:4]) - before, max(run.megabytes)


def rows(seed: int = 0, assets: Sequence[Path] = (), frames: int = 1500) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        if not assets:
            write_models(root / "models", seed)
            assets = [root / "models"]
        _cost(root / "warm", 1, seed, ())
        preparing, _ = _cost(root / "first", 1, seed, assets)
        count = len(orjson.loads((root / "first/dataset.json").read_bytes())["assets"])
        yield Row(f"First start with {count} assets, unless they were in the cache", preparing, "CPU s")
        starts = [_cost(root / f"start{len(paths)}", 1, seed, paths)[0] for paths in ((), assets)]
        yield Row("What they add to a later start", starts[1] - starts[0], "CPU s")
        plain, _ = _cost(root / "plain", frames, seed, ())
        furnished, megabytes = _cost(root / "furnished", frames, seed, assets)
        yield Row(f"Speed with them, of the speed without, over {frames:,} frames", 100 * plain / furnished, "%")
        yield Row("Peak memory of the worker with them", megabytes, "MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--assets", type=Path, action="append", default=[])
    parser.add_argument("--frames", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    print_table({"Imported models": rows(**vars(parser.parse_args()))})


if __name__ == "__main__":
    main()
