"""Masks in an export's own numbers, from the stored instance ids."""

from collections.abc import Sequence

import numpy as np

from theodore_exporters.format import Sample, SceneJob
from theodore_exporters.selection import Label
from theodore_gen.arrays import Array, Bytes, Ints
from theodore_gen.dataset.layout import scene_name
from theodore_gen.dataset.png import encode_png
from theodore_gen.scene.classes import IGNORE_ID

MOST_OBJECTS = IGNORE_ID - 1
"""That an 8-bit mask can number."""


def runs(pixels: Array) -> tuple[Ints, Ints]:
    """Of an image read row by row: where each run of equal pixels starts, with the end appended, and its value."""
    flat = pixels.ravel()
    edges = np.concatenate([[0], np.flatnonzero(flat[1:] != flat[:-1]) + 1, [flat.size]])
    return edges, flat[edges[:-1]]


def outside_lens(job: SceneJob) -> Bytes:
    """(height, width): `IGNORE_ID` outside the lens's field and 0 within, as in every frame of the scene."""
    return (job.scene.array(0, "class") == IGNORE_ID) * np.uint8(IGNORE_ID)


def write_ignore_mask(job: SceneJob) -> str:
    """For the formats whose masks are single objects, and so have no value for `ignore`. Returns the file's name."""
    name = f"ignore/{scene_name(job.scene.index)}.png"
    job.stage.write(name, encode_png(outside_lens(job)))
    return name


def instance_mask(job: SceneJob, sample: Sample) -> Ints:
    return job.scene.array(sample.record["index"], "instance")


def visible_pixels(ids: Ints, label: Label) -> Bytes:
    """The label's pixels as 0 and 1, within its visible box."""
    x0, y0, x1, y1 = label.record["box"]
    return np.asarray(ids[y0:y1, x0:x1] == label.record["id"]).view(np.uint8)


class MaskPainter:
    """Class and object masks of one scene's frames, with `IGNORE_ID` outside the lens."""

    def __init__(self, job: SceneJob) -> None:
        self._job = job
        self._outside = outside_lens(job)
        self._instances = job.scene.record["instances"]
        indices = [job.selection.classes.index(instance["class"]) for instance in self._instances]
        self._class_of = np.array([0, *(0 if index is None else index + 1 for index in indices)], np.uint8)

    def class_table(self, sample: Sample) -> Bytes:
        """By instance id: its exported class from 1, or 0. An object too small for a label keeps its class."""
        table = self._class_of.copy()
        for record in sample.record["objects"]:
            if "person" in record:
                index = self._job.selection.class_index(record, self._instances)
                table[record["id"]] = 0 if index is None else index + 1
        return table

    def object_table(self, sample: Sample, numbered: Sequence[Label]) -> Bytes:
        """By instance id: its place in `numbered` from 1. Other objects of the exported classes are `IGNORE_ID`."""
        ids = [record["id"] for record in sample.record["objects"]]
        table = np.zeros_like(self._class_of)
        table[ids] = np.where(self.class_table(sample)[ids], IGNORE_ID, 0)
        table[[label.record["id"] for label in numbered]] = range(1, len(numbered) + 1)
        return table

    def paint(self, ids: Ints, *tables: Bytes) -> list[Bytes]:
        # Looking up runs and repeating them is several times faster than looking up pixels.
        edges, values = runs(ids)
        lengths = np.diff(edges)
        return [np.repeat(table[values], lengths).reshape(ids.shape) | self._outside for table in tables]
