"""Ultralytics' detection labels, and the folder that all its tasks share."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import orjson
import yaml

from theodore_exporters.format import BOX_OPTIONS, Format, Sample, SceneJob
from theodore_exporters.options import REAL_OPTIONS
from theodore_exporters.stage import Stage
from theodore_gen.arrays import Floats
from theodore_gen.dataset.layout import Split
from theodore_gen.labels.records import Box

_DECIMALS = 6


class Yolo(Format[None]):
    honours = BOX_OPTIONS | REAL_OPTIONS
    entry = "data.yaml"

    def rows(self, job: SceneJob, sample: Sample) -> Iterable[str]:
        """For each of the sample's labels, what follows the class on its line."""
        return (box_text(label.box, job.size) for label in sample.labels)

    def task_settings(self) -> dict[str, Any]:
        return {}

    def write_scene(self, job: SceneJob) -> None:
        for sample in job.samples():
            job.put_image(sample, f"images/{job.scene.split}/{sample.name}.jpg")
            rows = zip(sample.labels, self.rows(job, sample), strict=True)
            lines = (f"{label.class_index} {row}" for label, row in rows)
            job.stage.write_lines(f"labels/{job.scene.split}/{sample.name}.txt", lines)

    def finish(self, results: dict[Split, list[None]], stage: Stage) -> None:
        present = [split for split, scenes in results.items() if scenes]
        # Without a `path`, Ultralytics looks beside this file, so the folder can move.
        folders = {"train": f"images/{present[0]}", "val": f"images/{present[-1]}"}
        warning = (
            "" if len(present) > 1 else "# Only one split has frames, and Ultralytics needs two: it serves as both.\n"
        )
        names = {"names": dict(enumerate(self.classes.names))}
        text = yaml.safe_dump(folders | names, sort_keys=False, allow_unicode=True)
        if settings := self.task_settings():
            text += yaml.safe_dump(settings, sort_keys=False, default_flow_style=None)
        stage.write("data.yaml", (warning + text).encode())


def box_text(box: Box, size: tuple[int, int]) -> str:
    (x0, y0, x1, y1), (width, height) = box, size
    fractions = (x0 + x1) / 2 / width, (y0 + y1) / 2 / height, (x1 - x0) / width, (y1 - y0) / height
    return " ".join(f"{fraction:.{_DECIMALS}f}" for fraction in fractions)


def points_text(points: Floats, size: tuple[int, int]) -> str:
    """From (n, 2) image points."""
    fractions = (np.asarray(points, np.float64) / size).round(_DECIMALS).ravel()
    # A frame's outlines have thousands of numbers, which orjson prints ten times faster than `format` does.
    return orjson.dumps(fractions, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].decode().replace(",", " ")
