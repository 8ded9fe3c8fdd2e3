"""COCO: boxes and masks of all classes, and a second file with the keypoints of people."""

from collections.abc import Callable, Iterable
from typing import Any

import cv2
import numpy as np
import orjson
from pycocotools import mask as coco_mask

from theodore_exporters.format import BOX_OPTIONS, Format, SceneJob
from theodore_exporters.masks import instance_mask, runs, write_ignore_mask
from theodore_exporters.options import REAL_OPTIONS
from theodore_exporters.selection import Label
from theodore_exporters.stage import Stage
from theodore_gen.arrays import Ints
from theodore_gen.dataset.layout import Split
from theodore_gen.labels.polylines import LIMBS
from theodore_gen.scene.mover import KEYPOINT_NAMES

INFO = {"description": "Top-view fisheye frames made with theodore-gen"}
_INSTANCES, _KEYPOINTS = "instances", "person_keypoints"


class Coco(Format[int]):
    """Each scene leaves its entries in scratch files, one a line, and `finish` numbers and joins them."""

    honours = BOX_OPTIONS | {"masks"} | REAL_OPTIONS
    val_flag = "iscrowd"
    entry = "annotations"

    def write_scene(self, job: SceneJob) -> int:
        width, height = job.size
        ignore_mask = {} if job.is_real else {"ignore_mask": write_ignore_mask(job)}
        entries: dict[str, list[dict[str, Any]]] = {"images": [], _INSTANCES: [], _KEYPOINTS: []}
        for sample in job.samples():
            job.put_image(sample, f"{job.scene.split}/{sample.name}.jpg")
            image = {"id": sample.number, "file_name": f"{sample.name}.jpg", "width": width, "height": height}
            entries["images"].append(image | ignore_mask)
            masks: Iterable[Any] = [[]] * len(sample.labels)
            if not job.is_real:
                masks = _run_length_masks(instance_mask(job, sample), sample.labels)
            for label, mask in zip(sample.labels, masks, strict=True):
                x0, y0, x1, y1 = label.box
                annotation = {
                    "image_id": sample.number,
                    "category_id": label.class_index + 1,
                    "bbox": [x0, y0, x1 - x0, y1 - y0],
                    "area": label.record["area"],
                    "iscrowd": int(label.flagged),
                    "segmentation": mask,
                }
                entries[_INSTANCES].append(annotation)
                if person := label.record.get("person"):
                    keypoints = [value for x, y, seen in person["keypoints"] for value in (x, y, int(seen))]
                    count = sum(seen > 0 for seen in keypoints[2::3])
                    entries[_KEYPOINTS].append(annotation | {"keypoints": keypoints, "num_keypoints": count})
        for kind, listed in entries.items():
            job.stage.scratch(f"{kind}-{job.scene.index}").write_bytes(b"\n".join(map(orjson.dumps, listed)))
        return job.scene.index

    def finish(self, results: dict[Split, list[int]], stage: Stage) -> None:
        instances = [category(index, name) for index, name in enumerate(self.classes.names)]
        skeleton = {"keypoints": KEYPOINT_NAMES, "skeleton": [[first + 1, second + 1] for first, second in LIMBS]}
        categories = {_INSTANCES: instances, _KEYPOINTS: [instances[index] | skeleton for index in self.classes.people]}
        if self.options.real:
            del categories[_KEYPOINTS]  # Real people have none, and would count as background.
        for kind in filter(categories.get, (_KEYPOINTS, _INSTANCES)):
            for split, scenes in results.items():
                with stage.stream(f"annotations/{kind}_{split}.json") as append:
                    append(orjson.dumps({"info": INFO, "licenses": [], "categories": categories[kind]})[:-1])
                    _append_list(append, b"images", _entries(stage, "images", scenes))
                    numbered = enumerate(_entries(stage, kind, scenes), 1)
                    _append_list(append, b"annotations", (b'{"id":%d,%s' % (id, entry[1:]) for id, entry in numbered))
                    append(b"}\n")


def category(index: int, name: str) -> dict[str, Any]:
    return {"id": index + 1, "name": name, "supercategory": name}


def _entries(stage: Stage, kind: str, scenes: list[int]) -> Iterable[bytes]:
    for scene in scenes:
        yield from stage.scratch(f"{kind}-{scene}").read_bytes().splitlines()


def _append_list(append: Callable[[bytes], None], key: bytes, entries: Iterable[bytes]) -> None:
    append(b',\n"%s":[' % key)
    for place, entry in enumerate(entries):
        append(b",\n" + entry if place else entry)
    append(b"]")


def _run_length_masks(ids: Ints, labels: list[Label]) -> Iterable[dict[str, Any]]:
    """COCO's RLE of each label, from one pass down the columns. Unlike polygons it keeps holes and every pixel."""
    height, width = ids.shape
    edges, values = runs(cv2.transpose(ids))
    for label in labels:
        own = np.flatnonzero(values == label.record["id"])
        changes = np.empty(2 * len(own) + 2, np.int64)
        changes[0], changes[1:-1:2], changes[2:-1:2], changes[-1] = 0, edges[own], edges[own + 1], ids.size
        counts = np.diff(changes).tolist()
        plain = {"size": [height, width], "counts": counts if counts[-1] else counts[:-1]}
        yield {"size": [height, width], "counts": coco_mask.frPyObjects(plain, height, width)["counts"].decode()}
