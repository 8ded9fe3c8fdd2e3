"""CEPDOF, as RAPiD reads it: for each scene a folder of frames and a COCO-like file of people's rotated boxes."""

from typing import Any

import orjson

from theodore_exporters.format import BOX_OPTIONS, Format, SceneJob
from theodore_exporters.formats.coco import INFO, category
from theodore_exporters.options import REAL_OPTIONS
from theodore_exporters.stage import Stage
from theodore_gen.dataset.layout import Split, scene_name
from theodore_gen.labels.records import RotatedBox

_RAPID_MOST_BOXES = 50
_CROWDED = f"Frames with over {_RAPID_MOST_BOXES} people, of which RAPiD's loader keeps only {_RAPID_MOST_BOXES}"


class Cepdof(Format[str]):
    honours = BOX_OPTIONS | {"rotation"} | REAL_OPTIONS
    default_classes = ("person",)
    people_only = True
    val_flag = "ignore"
    entry = "annotations"

    def write_scene(self, job: SceneJob) -> str:
        video = f"{job.scene.split}{scene_name(job.scene.index)}"
        width, height = job.size
        images = []
        annotations: list[dict[str, Any]] = []
        for sample in job.samples():
            stem = f"{video}_{sample.step:06d}"
            job.put_image(sample, f"{video}/{stem}.jpg")
            job.tally.notes[_CROWDED] += len(sample.labels) > _RAPID_MOST_BOXES
            images.append({"id": stem, "file_name": f"{stem}.jpg", "width": width, "height": height})
            for label in sample.labels:
                box = tall_box(label.rotated or job.selection.rotated_box(label.record["person"]))
                annotations.append(
                    {
                        "id": len(annotations) + 1,
                        "image_id": stem,
                        "category_id": label.class_index + 1,
                        "bbox": box,
                        "area": round(box[2] * box[3], 4),
                        "iscrowd": 0,
                        "ignore": int(label.flagged),
                        "segmentation": [],
                        "person_id": label.record["id"],
                    }
                )
        categories = [category(index, name) for index, name in enumerate(self.classes.names)]
        content = {"info": INFO, "categories": categories, "images": images, "annotations": annotations}
        job.stage.write(f"annotations/{video}.json", orjson.dumps(content))
        return video

    def finish(self, results: dict[Split, list[str]], stage: Stage) -> None:
        for split, videos in results.items():
            stage.write_lines(f"{split}.txt", videos)


def tall_box(box: RotatedBox) -> RotatedBox:
    """The same rectangle with width < height and -90 <= degrees < 90, as RAPiD asserts, in hundredths."""
    # Whole hundredths, so that no rounding can follow the checks.
    x, y, width, height, angle = (round(100 * value) for value in box)
    if width > height:
        width, height, angle = height, width, angle + 9000
    return [value / 100 for value in (x, y, width, max(height, width + 1), (angle + 9000) % 18000 - 9000)]
