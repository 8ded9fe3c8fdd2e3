"""Ultralytics' pose labels: a box and COCO's 17 keypoints for each person."""

from collections.abc import Iterable
from typing import Any

from theodore_exporters.format import BOX_OPTIONS, Sample, SceneJob
from theodore_exporters.formats.yolo import Yolo, box_text
from theodore_gen.scene.mover import KEYPOINT_NAMES

_OTHER_SIDE = {"left": "right", "right": "left"}


class YoloPose(Yolo):
    honours = BOX_OPTIONS
    default_classes = ("person",)

    def rows(self, job: SceneJob, sample: Sample) -> Iterable[str]:
        width, height = job.size
        for label in sample.labels:
            joints = (
                f"{x / width:.6f} {y / height:.6f} {int(seen)}" if seen else "0 0 0" for x, y, seen in label.keypoints
            )
            yield " ".join([box_text(label.box, job.size), *joints])

    def task_settings(self) -> dict[str, Any]:
        sides_and_joints = (name.partition("_") for name in KEYPOINT_NAMES)
        mirrored = [_OTHER_SIDE.get(side, side) + "".join(joint) for side, *joint in sides_and_joints]
        return {"kpt_shape": [len(KEYPOINT_NAMES), 3], "flip_idx": [KEYPOINT_NAMES.index(name) for name in mirrored]}
