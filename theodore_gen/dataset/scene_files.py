"""A scene as the bytes of its files, a frame at a time, wherever they are then stored."""

from collections import Counter
from collections.abc import Iterable, Iterator

from theodore_gen.dataset.codecs import encode_frame
from theodore_gen.dataset.layout import FRAME_RECORDS, SCENE_RECORD, Split, frame_file
from theodore_gen.dataset.scene_record import SceneRecord, checksum, seal, to_json
from theodore_gen.labels.records import LabelledFrame, SceneLabels

Files = dict[str, bytes]
"""By name within the scene's folder."""


def encode_scene(
    index: int, split: Split, labels: SceneLabels, frames: Iterable[LabelledFrame], jpeg_quality: int
) -> Iterator[Files]:
    """The files of each frame in turn, and then the two that describe the scene."""
    class_names = {instance["id"]: instance["class"] for instance in labels["instances"]}
    checksums: dict[str, str] = {}
    counts: Counter[str] = Counter()
    lines = []
    for number, frame in enumerate(frames):
        files = {frame_file(number, kind): data for kind, data in encode_frame(frame, jpeg_quality).items()}
        checksums |= {name: checksum(data) for name, data in files.items()}
        counts.update(class_names[seen["id"]] for seen in frame.record["objects"])
        lines.append(to_json(frame.record) + b"\n")
        height, width = frame.instance_mask.shape
        yield files
    frame_records = b"".join(lines)
    record = SceneRecord(
        index=index,
        split=split,
        frames=len(lines),
        width=width,
        height=height,
        **labels,
        object_counts=dict(sorted(counts.items())),
        files={FRAME_RECORDS: checksum(frame_records), **checksums},
    )
    yield {FRAME_RECORDS: frame_records, SCENE_RECORD: seal(record)}
