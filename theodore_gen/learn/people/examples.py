"""Training examples: views of stored frames, most of them turned to a person."""

import math
from typing import Any, NamedTuple

import numpy as np

from theodore_gen.arrays import Bytes, Floats, Ints
from theodore_gen.camera.image_circle import Circle
from theodore_gen.dataset.reader import Dataset
from theodore_gen.learn.people.augment import degrade
from theodore_gen.learn.people.backbone import CELL_PIXELS
from theodore_gen.learn.people.targets import cell_targets
from theodore_gen.learn.people.tight_boxes import tightest_boxes
from theodore_gen.learn.people.views import (
    COARSE,
    FINE,
    SECTORS,
    View,
    lens_circle,
    mirrored,
    mirrored_boxes,
    shrunk,
)
from theodore_gen.randomness import pick

_FAINT_FRACTION = 0.18
_FAINT_CELLS = 1.5
"""Of a box. Asked to find people who are smaller, the head would also find them on every far shelf."""
_CROPPED_SHARE = 0.2
_TOWARDS_PERSON = 0.8
_MIDDLE_SHARE = 0.2


class Example(NamedTuple):
    view: View
    picture: Bytes
    targets: Floats


class Examples:
    """A call gives views of one frame, and depends on its number alone."""

    def __init__(self, dataset: Dataset, seed: int) -> None:
        self._dataset, self._seed = dataset, seed
        # Rooms without people still show what is not one.
        people = np.array([s.record["object_counts"].get("person", 0) / s.frame_count for s in dataset.scenes()])
        self._chances = (people + 0.5) ** 0.7 / ((people + 0.5) ** 0.7).sum()
        self._circles: dict[str, Circle] = {}

    def __call__(self, number: int) -> list[Example]:
        random = np.random.default_rng([self._seed, number])
        scene = self._dataset.scene(random.choice(self._dataset.scene_indices, p=self._chances).item())
        index = int(random.integers(scene.frame_count))
        people = [seen for seen in scene.frame_record(index)["objects"] if "person" in seen]
        picture, instances = scene.array(index), scene.array(index, "instance")
        x, y, radius = self._circle(scene.record["lens"], picture)
        if random.random() < _CROPPED_SHARE:
            _crop(picture, instances, Circle(x, y, radius), random)
        boxes, shares = tightest_boxes(instances, people)
        # Real circles are found less exactly, and other lenses and ceilings show people larger or smaller.
        x, y = random.normal((x, y), 0.025 * radius)
        radius *= math.exp(random.uniform(-0.25, 0.2))
        cells_per_radius = pick(random, (COARSE, FINE))
        areas = boxes[:, 2] * boxes[:, 3] * (cells_per_radius / radius) ** 2
        is_faint = (shares < _FAINT_FRACTION) | (areas < _FAINT_CELLS)
        picture, circle, scale = shrunk(picture, Circle(x, y, radius), cells_per_radius)
        boxes[:, :4] *= scale
        if random.random() < 0.5:
            (picture, circle), boxes = mirrored(picture, circle), mirrored_boxes(boxes, picture.shape[1])
        return [
            Example(view, degrade(view.picture(picture, CELL_PIXELS), random), cell_targets(view, boxes, is_faint))
            for view in _views(circle, cells_per_radius, boxes[~is_faint, :2], random)
        ]

    def _circle(self, lens: dict[str, Any], picture: Bytes) -> Circle:
        """An ideal fisheye states its circle. That of any other lens is found once, as it is on real frames."""
        if "radius" in lens and "centre" in lens:
            return Circle(lens["centre"][0], lens["centre"][1], min(lens["radius"], math.hypot(*picture.shape[:2]) / 2))
        if (key := str(lens)) not in self._circles:
            self._circles[key] = lens_circle(picture)
        return self._circles[key]


def _crop(picture: Bytes, instances: Ints, circle: Circle, random: np.random.Generator) -> None:
    """Many sensors are smaller than the image circle, and cut through the people at their edges."""
    kept = int(circle.radius * random.uniform(0.55, 0.9))
    for array in (picture, instances):
        array[: max(0, int(circle.y) - kept)] = array[int(circle.y) + kept :] = 0


def _views(circle: Circle, cells_per_radius: int, centres: Floats, random: np.random.Generator) -> list[View]:
    """One sector, and at times the middle, more often if somebody is there."""
    right, down = (centres - circle[:2]).T
    turn = random.uniform(0, math.tau)
    if len(centres) and random.random() < _TOWARDS_PERSON:
        turn = random.choice(np.arctan2(right, -down)) + random.uniform(-0.45, 0.45) * math.tau / SECTORS
    views = [View(circle, False, float(turn), cells_per_radius)]
    if random.random() < _MIDDLE_SHARE * (2.5 if (np.hypot(right, down) < 0.35 * circle.radius).any() else 0.3):
        views.append(View(circle, True, random.uniform(0, math.tau), cells_per_radius))
    return views
