"""Which objects an export holds, and which of them are flagged. Every format goes through here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from theodore_exporters.classes import ClassMap
from theodore_exporters.options import Options
from theodore_gen.labels.records import Box, FrameRecord, InstanceRecord, ObjectRecord, PersonRecord, RotatedBox
from theodore_gen.scene.mover import KEYPOINT_NAMES

FEW_PIXELS = 8
"""An object with fewer pixels than this is left out."""
SMALL_AREA = 100
"""An object with fewer pixels than this is small."""
HIDDEN_FRACTION = 0.25
"""An object of which a smaller fraction is visible is mostly hidden."""


def is_hard(record: ObjectRecord) -> bool:
    return record["area"] < SMALL_AREA or record["visible_fraction"] < HIDDEN_FRACTION


class Label(NamedTuple):
    class_index: int
    """The place of its class among the exported ones, from 0."""
    box: Box
    """The visible or the full box, as asked."""
    flagged: bool
    """Small or mostly hidden, and in `val`. Never so in `train`, since trainers take flagged boxes for background."""
    record: ObjectRecord
    rotated: RotatedBox | None = None
    """On a real frame, the user's own rotated box, or their upright one."""

    @property
    def keypoints(self) -> list[list[float]]:
        """17 times x, y, v; all 0 for what is not a person."""
        return self.record["person"]["keypoints"] if "person" in self.record else [[0, 0, 0]] * len(KEYPOINT_NAMES)


@dataclass
class Tally:
    """What an export holds and what it left out."""

    frames: Counter[str] = field(default_factory=Counter)
    """By split."""
    labels: Counter[str] = field(default_factory=Counter)
    """By class."""
    hard: Counter[str] = field(default_factory=Counter)
    """The small or mostly hidden labels, by split."""
    left_out: Counter[str] = field(default_factory=Counter)
    """Under `few_pixels` and `min_visible`."""
    notes: Counter[str] = field(default_factory=Counter)
    """How often a format met one of its own limits, by the sentence that tells the user."""

    def add(self, other: "Tally") -> None:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)


@dataclass(frozen=True)
class Selection:
    options: Options
    classes: ClassMap

    def labels(self, frame: FrameRecord, instances: Sequence[InstanceRecord], split: str, tally: Tally) -> list[Label]:
        """The labels of a frame in the order of their ids, counted in `tally`."""
        tally.frames[split] += 1
        labels = []
        for record in frame["objects"]:
            index = self.class_index(record, instances)
            if index is None:
                continue
            if record["area"] < FEW_PIXELS:
                tally.left_out["few_pixels"] += 1
            elif record["visible_fraction"] < self.options.min_visible:
                tally.left_out["min_visible"] += 1
            else:
                hard = is_hard(record)
                tally.labels[self.classes.names[index]] += 1
                tally.hard[split] += hard
                box = record["full_box"] if self.options.box == "full" else record["box"]
                labels.append(Label(index, box, hard and split == "val", record))
        return labels

    def class_index(self, record: ObjectRecord, instances: Sequence[InstanceRecord]) -> int | None:
        posture = record["person"]["posture"] if "person" in record else None
        return self.classes.index(instances[record["id"] - 1]["class"], posture)

    def rotated_box(self, person: PersonRecord) -> RotatedBox:
        full = self.options.box == "full"
        if self.options.rotation == "radial":
            return person["full_radial_box"] if full else person["radial_box"]
        return person["full_body_box"] if full else person["body_box"]
