"""Ultralytics' segmentation labels: one ring of points for each object."""

from collections.abc import Iterable

from theodore_exporters.format import BOX_OPTIONS, Sample, SceneJob
from theodore_exporters.formats.yolo import Yolo, points_text
from theodore_exporters.masks import instance_mask, visible_pixels, write_ignore_mask
from theodore_exporters.outlines import single_ring


class YoloSeg(Yolo):
    # The trainer takes an object's box from its ring, so it cannot be the full one.
    honours = BOX_OPTIONS - {"box"} | {"masks"}
    relative_size = 0.9

    def write_scene(self, job: SceneJob) -> None:
        write_ignore_mask(job)
        super().write_scene(job)

    def rows(self, job: SceneJob, sample: Sample) -> Iterable[str]:
        ids = instance_mask(job, sample)
        for label in sample.labels:
            yield points_text(single_ring(visible_pixels(ids, label)) + label.record["box"][:2], job.size)
