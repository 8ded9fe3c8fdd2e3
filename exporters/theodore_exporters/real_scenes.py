"""The user's frames in the shape of stored scenes, so that a format writes them as it writes ours."""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

from theodore_exporters.format import Sample, SceneJob
from theodore_exporters.selection import Label
from theodore_gen.dataset.layout import FileKind, scene_name
from theodore_gen.dataset.scene_record import SceneRecord
from theodore_gen.dataset.stored_scene import StoredScene
from theodore_gen.errors import TheodoreError
from theodore_gen.labels.records import FrameRecord, ObjectRecord
from theodore_gen.real.labelled import Thing

_CROWDS = "Real crowd boxes, left out because the format cannot flag them"
_OUTSIDE = "Real boxes that have no pixel in their picture, left out"


class RealFrame(NamedTuple):
    source: str
    """Its path within the user's folder."""
    path: Path
    """A JPEG in the stage's scratch."""
    checksum: str
    size: tuple[int, int]
    things: list[Thing]


@dataclass(frozen=True, kw_only=True)
class RealScene(StoredScene):
    """It has pictures and boxes, and no masks or keypoints."""

    frames: tuple[RealFrame, ...]
    class_places: dict[str, int]

    @functools.cached_property
    def record(self) -> SceneRecord:
        width, height = self.frames[0].size
        return cast(SceneRecord, {"width": width, "height": height, "instances": []})

    def name(self, frame: int) -> str:
        return f"real_{scene_name(self.index)}_{frame:04d}"

    def path(self, frame: int, kind: FileKind = "image") -> Path:
        return self.frames[frame].path

    def checksum(self, frame: int, kind: FileKind = "image") -> str:
        return self.frames[frame].checksum


@dataclass(frozen=True)
class RealJob(SceneJob):
    scene: RealScene
    can_flag: bool

    @property
    def is_real(self) -> bool:
        return True

    def samples(self) -> Iterator[Sample]:
        for index, frame in enumerate(self.scene.frames):
            self.tally.frames[self.scene.split] += 1
            number = self.scene.index * self.frames_per_scene + index + 1
            labels = list(self._labels(frame, index))
            record = cast(FrameRecord, {"index": index, "objects": [label.record for label in labels]})
            yield Sample(record, labels, self.scene.name(index), number, index + 1)

    def put_image(self, sample: Sample, name: str) -> None:
        """Repeats are links to one copy, where the disk has links."""
        frame = self.scene.frames[sample.record["index"]]
        try:
            self.stage.link(name, frame.path, frame.checksum)
        except TheodoreError:
            self.stage.write(name, frame.path.read_bytes(), frame.checksum)

    def _labels(self, frame: RealFrame, index: int) -> Iterator[Label]:
        # No two labels share an id, since nothing says which are the same person.
        first_id = 1 + sum(len(earlier.things) for earlier in self.scene.frames[:index])
        for id, thing in enumerate(frame.things, first_id):
            place = self.scene.class_places.get(thing.name)
            if place is None:
                continue
            box = [
                min(max(math.floor(edge + 0.5), 0), end) for edge, end in zip(thing.edges, frame.size * 2, strict=True)
            ]
            area = (box[2] - box[0]) * (box[3] - box[1])
            if not area or (thing.is_crowd and not self.can_flag):
                self.tally.notes[_CROWDS if area else _OUTSIDE] += 1
                continue
            self.tally.labels[self.selection.classes.names[place]] += 1
            record: ObjectRecord = {"id": id, "area": area, "box": box, "full_box": box, "visible_fraction": 1.0}
            flagged = thing.is_crowd or (thing.ignored and self.scene.split == "val")
            yield Label(place, box, flagged, record, list(thing.rotated))
