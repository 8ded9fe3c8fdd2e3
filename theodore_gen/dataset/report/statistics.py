"""Counts over a dataset, in memory that does not grow with it."""

import bisect
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from theodore_gen.arrays import Ints
from theodore_gen.dataset.reader import Dataset
from theodore_gen.dataset.stored_scene import StoredScene
from theodore_gen.scene.classes import is_detected

SIZE_EDGES = (8, 16, 24, 32, 48, 64, 96, 128, 192, 256)
"""Pixels, between the bins of a box's longer side."""
VISIBILITY_BINS = 10
HEAT_CELLS = 128
"""Along each side of the image."""


@dataclass
class Spread:
    """Histograms of one group of objects, by the number of the bin."""

    sizes: Counter[int] = field(default_factory=Counter)
    visibility: Counter[int] = field(default_factory=Counter)


@dataclass
class Statistics:
    frames: Counter[str] = field(default_factory=Counter)
    """By split. This and the next three are of every scene."""
    instances: Counter[str] = field(default_factory=Counter)
    """By class, once for each frame in which an object is visible."""
    rooms: Counter[str] = field(default_factory=Counter)
    image_size: tuple[int, int] = (1, 1)

    people_per_frame: Counter[int] = field(default_factory=Counter)
    """This and the rest are of the sampled frames."""
    postures: Counter[str] = field(default_factory=Counter)
    people: Spread = field(default_factory=Spread)
    things: Spread = field(default_factory=Spread)
    """The other five default classes, and the user's own."""
    person_centres: Ints = field(default_factory=lambda: np.zeros((HEAT_CELLS, HEAT_CELLS), np.int64))

    @property
    def sampled_frames(self) -> int:
        return self.people_per_frame.total()


def gather(dataset: Dataset, sample: int) -> Statistics:
    """Reads every scene's record, and the records of at most `sample` frames, from scenes drawn at random."""
    quota, remaining = {}, sample
    for index in np.random.default_rng(0).permutation(dataset.scene_indices).tolist():
        quota[index] = min(remaining, dataset.scene(index).frame_count)
        remaining -= quota[index]

    statistics = Statistics()
    for scene in dataset.scenes():
        record = scene.record
        statistics.frames[scene.split] += scene.frame_count
        statistics.instances.update(record["object_counts"])
        statistics.rooms[record["room"]["kind"]] += 1
        statistics.image_size = record["width"], record["height"]
        for step in range(quota[scene.index]):
            _add_frame(statistics, scene, step * scene.frame_count // quota[scene.index])
    return statistics


def _add_frame(statistics: Statistics, scene: StoredScene, frame: int) -> None:
    instances, width, height = scene.record["instances"], scene.record["width"], scene.record["height"]
    people = 0
    for seen in scene.frame_record(frame)["objects"]:
        name = instances[seen["id"] - 1]["class"]
        if not is_detected(name):
            continue
        x0, y0, x1, y1 = seen["box"]
        spread = statistics.people if name == "person" else statistics.things
        spread.sizes[bisect.bisect_right(SIZE_EDGES, max(x1 - x0, y1 - y0))] += 1
        spread.visibility[min(int(seen["visible_fraction"] * VISIBILITY_BINS), VISIBILITY_BINS - 1)] += 1
        if name == "person":
            people += 1
            statistics.person_centres[
                (y0 + y1) * HEAT_CELLS // (2 * height), (x0 + x1) * HEAT_CELLS // (2 * width)
            ] += 1
        if "person" in seen:
            statistics.postures[seen["person"]["posture"]] += 1
    statistics.people_per_frame[people] += 1
