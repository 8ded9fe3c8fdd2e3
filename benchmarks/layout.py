"""The figures of docs/panoroom.md. REAL holds train/ and test/, each with img/ and label_cor/.

python benchmarks/layout.py recovery REAL DATASET       3D IoU given true maps; DATASET is of `--preset panorama`
python benchmarks/layout.py model REAL MODEL            3D IoU of test panoramas, also tilted or blank; seconds
python benchmarks/layout.py sources REAL OUT [--steps N]    equal runs on real, on synthetic and on both
"""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from measuring import Row, print_table
from scipy.spatial.transform import Rotation

from theodore_gen import generate
from theodore_gen.arrays import Bytes
from theodore_gen.labels.layout import Layout, turn
from theodore_gen.labels.layout_maps import draw_maps
from theodore_gen.panoroom.metrics import volume_iou
from theodore_gen.panoroom.panoramas import labelled_panoramas, read_panorama
from theodore_gen.panoroom.recovery.evidence import Maps
from theodore_gen.panoroom.recovery.levelling import estimate
from theodore_gen.panoroom.sphere import upright, warped
from theodore_gen.randomness import Rng

Change = Callable[[Bytes, Layout, Rng], tuple[Bytes, Layout]]


def turned(image: Bytes, layout: Layout, rng: Rng) -> tuple[Bytes, Layout]:
    plan_map = turn(rng.uniform(0, 2 * np.pi))
    return warped(image, upright(plan_map)), layout.mapped(plan_map)


def tilted(image: Bytes, layout: Layout, rng: Rng) -> tuple[Bytes, Layout]:
    x, z = turn(rng.uniform(0, 2 * np.pi))[0] * rng.uniform(5, 20)
    return warped(image, Rotation.from_rotvec([x, 0, z], degrees=True).as_matrix()), layout


def blank(image: Bytes, layout: Layout, rng: Rng) -> tuple[Bytes, Layout]:
    rows = len(image) // 6
    return np.pad(image[rows:-rows], ((rows, rows), (0, 0), (0, 0))), layout


CHANGES: dict[str, Change] = {
    "as they are": lambda image, layout, rng: (image, layout),
    "turned at random": turned,
    "tilted by 5 to 20 degrees": tilted,
    "black within 30 degrees of the poles": blank,
}


def recovery(real: Path, dataset: Path) -> Iterator[Row]:
    ours = [each for each in labelled_panoramas(dataset, "evaluate") if not each.layout.is_box]
    for name, panoramas in (("real test rooms", labelled_panoramas(real, "evaluate")), ("of ours, no boxes", ours)):
        for size in ((256, 128), (128, 64)):
            scores = []
            for path, layout in panoramas:
                maps = Maps(*draw_maps(layout, size))
                scores.append(volume_iou(estimate(read_panorama(path), lambda _, maps=maps: maps).layout, layout))
            yield Row(f"{len(panoramas)} {name}, maps of {size[0]} x {size[1]}", 100 * np.mean(scores), "3D IoU")


def model(real: Path, path: Path) -> Iterator[Row]:
    from theodore_gen.panoroom.estimator import LayoutModel

    panoramas = [(read_panorama(each.path), each.layout) for each in labelled_panoramas(real, "evaluate")]
    loaded = LayoutModel(path)
    for name, change in CHANGES.items():
        rng = np.random.default_rng(0)
        changed = (change(image, layout, rng) for image, layout in panoramas)
        yield Row(name, 100 * np.mean([volume_iou(loaded(image).layout, true) for image, true in changed]), "3D IoU")
    for precision in ("auto", "fp32"):
        loaded = LayoutModel(path, device="cpu", precision=precision, threads=2)
        loaded(panoramas[0][0])
        start = time.perf_counter()
        for image, _ in panoramas:
            loaded(image)
        yield Row(f"a prediction, precision {precision}", (time.perf_counter() - start) / len(panoramas), "s")


def sources(real: Path, out: Path, steps: int) -> Iterator[Row]:
    from theodore_gen.panoroom.evaluation import evaluate
    from theodore_gen.panoroom.training import train

    ours = generate(out / "panoramas", frames=2 + steps // 2, preset="panorama", frames_per_scene=1).root
    runs = {"real": (real, ()), "synthetic": ((), ours), "both": (real, ours)}
    for name, (real_data, synthetic) in runs.items():
        trained = train(out / name, real=real_data, synthetic=synthetic, steps=steps)
        yield Row(f"{name}, {steps} steps", evaluate(trained, real).iou_3d, "3D IoU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["recovery", "model", "sources"])
    parser.add_argument("real", type=Path)
    parser.add_argument("path", type=Path)
    parser.add_argument("--steps", type=int, default=1000)
    arguments = parser.parse_args()
    real, path = arguments.real, arguments.path
    rows = {
        "recovery": recovery(real, path),
        "model": model(real, path),
        "sources": sources(real, path, arguments.steps),
    }
    print_table({arguments.what: rows[arguments.what]})


if __name__ == "__main__":
    main()
