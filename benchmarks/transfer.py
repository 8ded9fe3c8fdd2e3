"""Scores the person detector on real frames, and runs the comparisons of docs/training.md.

    python benchmarks/transfer.py score RUN REAL          after `make transfer OUT=RUN`
    python benchmarks/transfer.py compare OUT REAL        equal short runs on different frames; continues if stopped

REAL is a folder of labelled fisheye frames. It is only ever scored on. Each prints a Markdown table.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # As the commands do before they import PyTorch.

import numpy as np

import theodore_gen as tg
from theodore_gen.learn.batches import as_tensor, standardised
from theodore_gen.learn.hardware import choose_hardware
from theodore_gen.learn.people.detector import LOOKS, ViewDetector
from theodore_gen.learn.people.merging import LEAST_SCORE, trust
from theodore_gen.learn.transferring import transfer_config
from theodore_gen.real.pictures import read_picture
from theodore_gen.real.reading import read_labelled

VARIANTS = {
    "default": ("The default: 5 frames a scene", {}),
    "few-scenes": ("As many frames, at 200 a scene", {"frames_per_scene": 200}),
    "no-sensor": ("Without the sensor model", {"effects": False}),
    "paper": ("`--preset paper`, at 5 frames a scene", {"preset": "paper"}),
}


class CocoDetr(ViewDetector):
    """DETR as it was trained on COCO, with our detector's views and merging: what those give without our frames."""

    def __init__(self):
        from transformers import DetrForObjectDetection

        super().__init__(LOOKS["fine"])
        self.hardware = choose_hardware("cpu")
        self.network = DetrForObjectDetection.from_pretrained("facebook/detr-resnet-50", use_safetensors=True).eval()

    def candidates(self, frame, views):
        return [self._in_view(frame, view) for view in views]

    def _in_view(self, frame, view):
        with self.hardware.autocast():
            output = self.network(standardised(as_tensor(view.picture(frame, 16)[None], self.hardware)))
        x, y, width, height = output.pred_boxes[0].double().numpy().T
        cells, (rows, columns) = view.cells(split=4), view.shape
        at = (y * (4 * rows - 0.01)).astype(int), (x * (4 * columns - 0.01)).astype(int)
        scores = output.logits[0].float().softmax(-1)[:, 1].numpy() * trust(view, cells.reach[at])
        stretch = 1 if view.is_middle else cells.reach[at] * np.pi / 2 * view.cells_per_radius / columns
        sides = width * columns * stretch * view.cell_size, height * rows * view.cell_size
        return np.column_stack([cells.points[at], *sides, cells.up[at], scores])[scores >= LEAST_SCORE]


def print_scores(rows, real):
    for place, (name, model) in enumerate(rows):
        scores = tg.evaluate(real, model, split="all")
        figures = scores.by_video | {"mean": scores.means.get("videos", scores.means["rotated"])}
        if not place:
            print(f"| Rotated AP50 | {' | '.join(figures)} |\n|---|{'---|' * len(figures)}")
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in figures.values())} |", flush=True)


def score(run, real):
    with tempfile.TemporaryDirectory() as folder:
        untrained = tg.train(run / "frames", folder, steps=0)
        rows = {"COCO's DETR in our views": CocoDetr(), "Ours, before our frames": untrained, "Ours": run}
        print_scores([*rows.items(), ("Ours, `--detail fast` in fp32", tg.load_model(run, precision="fp32"))], real)
    pictures = read_labelled(real).pictures
    for precision in ("auto", "fp32"):
        detector, seconds = tg.load_model(run, precision=precision), []
        detector.detect(read_picture(pictures[0].path))
        for picture in pictures[:: max(1, len(pictures) // 32)]:
            began = time.perf_counter()
            detector.detect(read_picture(picture.path))
            seconds.append(time.perf_counter() - began)
        print(f"{detector.hardware}: median {statistics.median(seconds):.2f} s a frame, at most {max(seconds):.2f} s")


def compare(out, real, frames, steps):
    def trained():
        for folder, (name, options) in VARIANTS.items():
            dataset = tg.generate(out / folder / "frames", frames, config=transfer_config(**options))
            yield name, tg.train(dataset, out / folder, steps=steps)

    print_scores(trained(), real)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["score", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("real", type=Path)
    parser.add_argument("--frames", type=int, default=1000, help="of each run of `compare`")
    parser.add_argument("--steps", type=int, default=1000, help="of each run of `compare`")
    arguments = parser.parse_args()
    if arguments.action == "score":
        score(arguments.folder, arguments.real)
    else:
        compare(arguments.folder, arguments.real, arguments.frames, arguments.steps)
