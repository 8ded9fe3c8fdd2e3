"""The folders that `predict` fills. Like an export, each replaces only its own files, and none that was edited."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Self

import cv2
import numpy as np
import yaml

from theodore_exporters.destination import open_destination
from theodore_exporters.formats.yolo import box_text, points_text
from theodore_exporters.stage import Stage
from theodore_gen.arrays import Bytes
from theodore_gen.dataset.png import encode_png
from theodore_gen.dataset.scene_record import checksum
from theodore_gen.learn.model import Detections
from theodore_gen.real.boxes import corners, round_body
from theodore_gen.real.pictures import encode_jpeg

_COLOURS = np.array(
    [(0, 255, 80), (255, 0, 255), (255, 200, 0), (0, 200, 255), (255, 70, 70), (150, 120, 255), (255, 255, 255)],
    np.uint8,
)


def file_name(name: str) -> str:
    """An input's name as a path that any disk takes. Names that differ stay different."""
    safe = "/".join(re.sub(r"^\W|[^\w .+-]|[ .]$", "_", part) for part in name.split("/"))
    return name if safe == name else f"{safe}-{checksum(name.encode())[:8]}"


class _Folder:
    kind: ClassVar[str]
    stage: Stage

    def __init__(self, classes: tuple[str, ...]) -> None:
        self.classes = classes

    @contextlib.contextmanager
    def open(self, root: Path) -> Iterator[Self]:
        with open_destination(root, self.kind, threads=1) as destination:
            self.stage = Stage(destination.stage)
            yield self
            self._finish()
            destination.publish(self.stage.written)

    def _finish(self) -> None:
        pass


class Drawings(_Folder):
    kind = "drawings"

    def add(self, name: str, pixels: Bytes, found: Detections) -> None:
        canvas, line = pixels.copy(), max(1, round(max(pixels.shape) / 600))
        for points, score, index in zip(corners(found.boxes), found.scores, found.classes, strict=True):
            colour = _COLOURS[index % len(_COLOURS)].tolist()
            cv2.polylines(canvas, [points.round().astype(np.int32)], True, colour, line, cv2.LINE_AA)
            text = f"{self.classes[index]} {score:.2f}" if len(self.classes) > 1 else f"{score:.2f}"
            x, y = points[points[:, 1].argmin()].clip((0, 14 * line), pixels.shape[1::-1]).astype(int).tolist()
            cv2.putText(canvas, text, (x, y - 2 * line), cv2.FONT_HERSHEY_SIMPLEX, 0.3 * line, colour, 1, cv2.LINE_AA)
        self.stage.write(f"{file_name(name)}.jpg", encode_jpeg(canvas))

    def add_mask(self, name: str, pixels: Bytes, mask: Bytes) -> None:
        tinted = pixels // 2 + _COLOURS[(mask - 1) % len(_COLOURS)] // 2
        self.stage.write(f"{file_name(name)}.jpg", encode_jpeg(np.where(mask[..., None] > 0, tinted, pixels)))


class Masks(_Folder):
    kind = "masks"

    def add(self, name: str, mask: Bytes) -> None:
        palette = bytes(3) + np.resize(_COLOURS, (255, 3)).tobytes()
        self.stage.write(f"{file_name(name)}.png", encode_png(mask, palette))

    def _finish(self) -> None:
        self.stage.write_lines("labels.txt", self.classes)


class PreLabels(_Folder):
    """A YOLO dataset, with its own copy of each frame as the model saw it."""

    kind = "pre-labels"

    def __init__(self, classes: tuple[str, ...], rotated: bool) -> None:
        super().__init__(classes)
        self.rotated = rotated

    def add(self, name: str, pixels: Bytes, found: Detections) -> None:
        size = pixels.shape[1], pixels.shape[0]
        if self.rotated:
            rows = [points_text(points, size) for points in corners(found.boxes)]
        else:
            rows = [box_text(edges, size) for edges in round_body(found.boxes).clip(0, size * 2).tolist()]
        self.stage.write(f"images/{file_name(name)}.jpg", encode_jpeg(pixels))
        lines = (f"{index} {row}" for index, row in zip(found.classes, rows, strict=True))
        self.stage.write_lines(f"labels/{file_name(name)}.txt", lines)

    def _finish(self) -> None:
        self.stage.write_lines("classes.txt", self.classes)
        settings = {"train": "images", "val": "images", "names": dict(enumerate(self.classes))}
        self.stage.write("data.yaml", yaml.safe_dump(settings, sort_keys=False, allow_unicode=True).encode())
