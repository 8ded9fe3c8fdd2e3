"""A frame as a user gets it: arrays, with the labels of its scene at hand."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from theodore_gen.arrays import Ints
from theodore_gen.dataset.codecs import decode
from theodore_gen.dataset.layout import OUTPUTS, FileKind, Split
from theodore_gen.labels.records import FrameRecord, LabelledFrame, ObjectRecord, SceneLabels
from theodore_gen.scene.classes import CLASSES, ObjectClass


@dataclass(frozen=True, eq=False, kw_only=True)
class Frame(LabelledFrame):
    scene: int
    split: Split
    scene_labels: SceneLabels
    classes: tuple[ObjectClass, ...] = CLASSES

    @property
    def index(self) -> int:
        """Within its scene."""
        return self.record["index"]

    @property
    def objects(self) -> list[ObjectRecord]:
        return self.record["objects"]

    @property
    def boxes(self) -> Ints:
        """(n, 4) x0, y0, x1, y1 round the visible pixels of `objects`."""
        return np.array([seen["box"] for seen in self.objects], np.int64).reshape(-1, 4)

    @property
    def class_names(self) -> list[str]:
        """Of `objects`."""
        return [self.scene_labels["instances"][seen["id"] - 1]["class"] for seen in self.objects]

    @property
    def class_ids(self) -> Ints:
        """(n,) of `objects`, as in the class mask."""
        ids = {entry.name: entry.id for entry in self.classes}
        return np.array([ids[name] for name in self.class_names], np.int64)

    def __repr__(self) -> str:
        height, width = self.instance_mask.shape
        return f"<Frame {self.index} of scene {self.scene}: {width} x {height}, {len(self.objects)} objects>"


def decode_frame(
    files: Mapping[FileKind, bytes],
    record: FrameRecord,
    scene: int,
    split: Split,
    scene_labels: SceneLabels,
    classes: tuple[ObjectClass, ...] = CLASSES,
) -> Frame:
    arrays = {kind: decode(kind, data) for kind, data in files.items()}
    return Frame(
        record,
        arrays["image"],
        arrays["instance"],
        arrays["class"],
        *(arrays.get(output) for output in OUTPUTS),
        scene=scene,
        split=split,
        scene_labels=scene_labels,
        classes=classes,
    )
