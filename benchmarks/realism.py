"""Grey level, share of edge pixels and visible people over fresh scenes, beside those of real frames.

    python benchmarks/realism.py [--scenes 200] [--real FOLDER]

Each scene gives one frame, as stored. Grey and edges are taken within 460 px of the centre of a 1024 px frame; edges
are Canny's (40, 100) after a Gaussian blur of sigma 1. A person is visible if a pixel of the mask is theirs.
"""

import argparse
import importlib
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from theodore_gen import Config, TheodoreError, load_config
from theodore_gen.arrays import Bytes
from theodore_gen.dataset.codecs import decode, encode_jpeg
from theodore_gen.dataset.layout import is_system_file
from theodore_gen.pipeline.film import Shoot, warm_up
from theodore_gen.workers import map_in_order, worker_count

SIDE, RADIUS = 1024, 460
REAL_EDGES = (6.5, 11.8)


class Look(NamedTuple):
    group: str
    grey: float
    edges: float
    """In percent."""
    people: int | None = None


def grey_and_edges(image: Bytes) -> tuple[float, float]:
    """Of an RGB image, scaled first so that its shorter side is `SIDE`."""
    grey, scale = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), SIDE / min(image.shape[:2])
    grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    rows, columns = (np.arange(side) + 0.5 - side / 2 for side in grey.shape)
    disc = np.hypot(rows[:, None], columns) < RADIUS
    edges = cv2.Canny(cv2.GaussianBlur(grey, (0, 0), 1), 40, 100)
    return float(grey[disc].mean()), 100 * float((edges[disc] > 0).mean())


def rendered_look(config: Config, scene: int) -> Look:
    shoot = Shoot(config, scene)
    frame = shoot.frame(int(np.random.default_rng(scene).integers(config.frames_per_scene)))
    people = sum(shoot.scene.class_names[seen - 1] == "person" for seen in np.unique(frame.instance_mask) if seen)
    stored = decode("image", encode_jpeg(frame.image, shoot.jpeg_quality))
    return Look(shoot.scene.room.kind, *grey_and_edges(stored), people)


def real_looks(folder: Path) -> list[Look]:
    """Grouped by the folder that each picture lies in."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".jpg", ".jpeg", ".png"))
    pictures = ((path, Image.open(path)) for path in paths if not is_system_file(path.name))
    looks = [Look(path.parent.name, *grey_and_edges(np.asarray(each.convert("RGB")))) for path, each in pictures]
    if not looks:
        raise TheodoreError(f"There are no JPEG or PNG files in {folder}. Give --real a folder of frames.")
    return looks


def print_looks(title: str, looks: list[Look]) -> None:
    groups = defaultdict(list)
    for look in sorted(looks):
        groups[look.group].append(look)
    print(f"{title:<14}frames   grey  edges %  (10th, median, 90th)  in real range  people (least, median, most)")
    for name, members in (*groups.items(), ("all", looks)):
        edges = np.array([look.edges for look in members])
        low, median, high = np.percentile(edges, (10, 50, 90))
        in_range = ((REAL_EDGES[0] <= edges) & (edges <= REAL_EDGES[1])).mean()
        row = f"{name:<14}{len(members):6}{np.mean([look.grey for look in members]):7.0f}{edges.mean():9.1f}"
        row += f"  ({low:4.1f}, {median:6.1f}, {high:4.1f}){in_range:15.0%}"
        if people := [look.people for look in members if look.people is not None]:
            row += f"{np.mean(people):8.1f} ({min(people):5}, {np.median(people):6g}, {max(people):4})"
        print(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scenes", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--preset")
    parser.add_argument("--config", type=Path)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--real", type=Path, help="a folder of real frames")
    options = parser.parse_args()
    if options.scenes < 1:
        parser.error("--scenes must be 1 or more")
    if options.real:
        print_looks("real", real_looks(options.real))
    config = load_config(preset=options.preset, config=options.config, seed=options.seed)
    warm_up(config)
    # Workers find a function by the name of its module, which must not be `__main__`.
    measure = partial(importlib.import_module("realism").rendered_look, config)
    workers = worker_count(options.workers, options.scenes)
    print_looks("rendered", list(map_in_order(measure, range(options.scenes), workers)))


if __name__ == "__main__":
    try:
        main()
    except TheodoreError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
