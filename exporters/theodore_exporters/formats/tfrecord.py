"""Shuffled TFRecord shards and a label map, for the TensorFlow Object Detection API."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from theodore_exporters.format import BOX_OPTIONS, Bundle, Format, Sample, SceneJob
from theodore_exporters.masks import MaskPainter, instance_mask, visible_pixels
from theodore_exporters.options import REAL_OPTIONS
from theodore_exporters.stage import Stage
from theodore_exporters.tf_example import Example, framed
from theodore_gen.arrays import Ints
from theodore_gen.dataset.layout import Split
from theodore_gen.dataset.png import encode_png
from theodore_gen.dataset.stored_scene import read_verified
from theodore_gen.randomness import Streams
from theodore_gen.scene.mover import KEYPOINT_NAMES

FRAMES_PER_SHARD = 500


class Draft(NamedTuple):
    """An example without its image, in its scene's scratch file."""

    scene: int
    image: str
    checksum: str
    offset: int
    length: int


class TfRecord(Format[list[Draft]]):
    """Labels are read scene by scene, as they are stored. Images join them shard by shard, in shuffled order."""

    honours = BOX_OPTIONS - {"link"} | {"masks"} | REAL_OPTIONS
    val_flag = "difficult and is_crowd"
    entry = "label_map.pbtxt"

    @property
    def has_class_masks(self) -> bool:
        return self.options.masks

    def write_scene(self, job: SceneJob) -> list[Draft]:
        painter = MaskPainter(job) if self.options.masks else None
        scene, drafts = job.scene, []
        with job.stage.scratch(str(scene.index)).open("wb") as scratch:
            for sample in job.samples():
                example = Example()
                self._add_labels(example, job, sample)
                if painter:
                    _add_masks(example, painter, instance_mask(job, sample), sample)
                frame, offset, length = sample.record["index"], scratch.tell(), scratch.write(example.serialize())
                drafts.append(Draft(scene.index, str(scene.path(frame)), scene.checksum(frame), offset, length))
        return drafts

    def bundles(self, results: dict[Split, list[list[Draft]]]) -> Sequence[Bundle]:
        bundles = []
        for split, scenes in results.items():
            drafts = [draft for scene in scenes for draft in scene]
            order = Streams(self.seed, 0)("tfrecord", split).permutation(len(drafts))
            shards = -(-len(drafts) // FRAMES_PER_SHARD)
            for shard in range(shards):
                name = f"{split}-{shard:05d}-of-{shards:05d}.tfrecord"
                share = [drafts[place] for place in order[shard::shards]]
                bundles.append(Bundle(functools.partial(_write_shard, name, share), len(share)))
        return bundles

    def finish(self, results: dict[Split, list[list[Draft]]], stage: Stage) -> None:
        # A class's name holds no quote or backslash.
        items = (f"item {{\n  id: {id}\n  name: '{name}'\n}}" for id, name in enumerate(self.classes.names, 1))
        stage.write_lines("label_map.pbtxt", items)

    def _add_labels(self, example: Example, job: SceneJob, sample: Sample) -> None:
        (width, height), labels = job.size, sample.labels
        example.put("height", "int64", [height])
        example.put("width", "int64", [width])
        example.put("format", "bytes", [b"jpeg"])
        example.put("filename", "bytes", [f"{sample.name}.jpg".encode()])
        example.put("source_id", "bytes", [b"%d" % sample.number])
        example.put("key/sha256", "bytes", [job.scene.checksum(sample.record["index"]).encode()])
        for place, (edge, length) in enumerate((("xmin", width), ("ymin", height), ("xmax", width), ("ymax", height))):
            example.put(f"object/bbox/{edge}", "float", [label.box[place] / length for label in labels])
        names = [self.classes.names[label.class_index].encode() for label in labels]
        example.put("object/class/text", "bytes", names)
        example.put("object/class/label", "int64", [label.class_index + 1 for label in labels])
        example.put("object/area", "float", [label.record["area"] for label in labels])
        example.put("object/truncated", "int64", [int(label.record.get("truncated", False)) for label in labels])
        # The PASCAL evaluator heeds the first, and the COCO evaluator the second.
        for flag in ("difficult", "is_crowd"):
            example.put(f"object/{flag}", "int64", [int(label.flagged) for label in labels])
        if self.classes.people:
            x, y, seen = np.array([label.keypoints for label in labels]).reshape(-1, len(KEYPOINT_NAMES), 3).T
            example.put("object/keypoint/x", "float", (x.T / width).ravel().tolist())
            example.put("object/keypoint/y", "float", (y.T / height).ravel().tolist())
            example.put("object/keypoint/visibility", "int64", seen.T.astype(int).ravel().tolist())
            example.put("object/keypoint/num", "int64", np.count_nonzero(seen, axis=0).tolist())
            example.put("object/keypoint/text", "bytes", [name.encode() for name in KEYPOINT_NAMES] * len(labels))


def _add_masks(example: Example, painter: MaskPainter, ids: Ints, sample: Sample) -> None:
    whole = np.zeros(ids.shape, np.uint8)
    masks = []
    for label in sample.labels:
        x0, y0, x1, y1 = label.record["box"]
        whole[y0:y1, x0:x1] = visible_pixels(ids, label)
        masks.append(encode_png(whole))
        whole[y0:y1, x0:x1] = 0
    example.put("object/mask", "bytes", masks)
    (classes,) = painter.paint(ids, painter.class_table(sample))
    example.put("segmentation/class/encoded", "bytes", [encode_png(classes)])
    example.put("segmentation/class/format", "bytes", [b"png"])


def _write_shard(name: str, drafts: list[Draft], stage: Stage) -> None:
    with stage.stream(name) as append:
        for draft in drafts:
            with stage.scratch(str(draft.scene)).open("rb") as scratch:
                scratch.seek(draft.offset)
                example = Example(scratch.read(draft.length))
            example.put("encoded", "bytes", [read_verified(Path(draft.image), draft.checksum)])
            append(framed(example.serialize()))
