"""Ultralytics' oriented boxes: four corners for each object."""

from collections.abc import Iterable

import numpy as np

from theodore_exporters.format import BOX_OPTIONS, Sample, SceneJob
from theodore_exporters.formats.yolo import Yolo, points_text
from theodore_exporters.masks import instance_mask, visible_pixels
from theodore_exporters.options import REAL_OPTIONS
from theodore_exporters.outlines import smallest_rectangle
from theodore_gen.arrays import Floats
from theodore_gen.labels.polylines import rotated_corners

_SQUEEZED = "Boxes larger than the image, which were scaled down because Ultralytics would drop their frames"


class YoloObb(Yolo):
    """People have stored rotated boxes. The rest get the smallest one round their pixels, or their upright full box."""

    honours = BOX_OPTIONS | {"rotation"} | REAL_OPTIONS

    def rows(self, job: SceneJob, sample: Sample) -> Iterable[str]:
        ids = None
        for label in sample.labels:
            x0, y0, x1, y1 = label.box
            if label.rotated:
                box = label.rotated
            elif person := label.record.get("person"):
                box = job.selection.rotated_box(person)
            elif self.options.box == "full":
                box = [(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, 0]
            else:
                ids = instance_mask(job, sample) if ids is None else ids
                box = smallest_rectangle(visible_pixels(ids, label), (x0, y0))
            yield points_text(_loadable(rotated_corners(box), job), job.size)


def _loadable(corners: Floats, job: SceneJob) -> Floats:
    """Corners may stick out of the image: clipping them would bend the rectangle. But the upright box round them must
    have its centre in the image and be no larger."""
    centre = (corners[0] + corners[2]) / 2
    excess = max(1.0, (2 * np.abs(corners - centre) / job.size).max())
    job.tally.notes[_SQUEEZED] += bool(excess > 1.001)
    return centre.clip(0, job.size) + (corners - centre) / excess
