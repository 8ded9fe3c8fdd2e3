"""Training examples: views of stored frames, most of them turned to a person."""

import math
from typing import Any, NamedTuple

import numpy as np

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.camera.image_circle import Circle
from theodore_gen.dataset.reader import Dataset
from theodore_gen.learn.people.augment import degrade
from theodore_gen.learn.people.backbone import CELL_PIXELS
from theodore_gen.learn.people.targets import cell_targets
from theodore_gen.learn.people.views import CELLS_PER_RADIUS, SECTORS, View, lens_circle, shrunk

_FAINT_FRACTION = 0.12
_FAINT_CELLS = 0.25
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
        picture = scene.array(index)
        x, y, radius = self._circle(scene.record["lens"], picture)
        # Real circles are found less exactly, and other lenses and ceilings show people larger or smaller.
        x, y = random.normal((x, y), 0.025 * radius)
        picture, circle, scale = shrunk(picture, Circle(x, y, radius * math.exp(random.uniform(-0.25, 0.2))))
        boxes = np.array([seen["person"]["body_box"] for seen in people]).reshape(-1, 5) * [*[scale] * 4, math.pi / 180]
        least_area = _FAINT_CELLS * (circle.radius / CELLS_PER_RADIUS / scale) ** 2
        is_faint = np.array([p["visible_fraction"] < _FAINT_FRACTION or p["area"] < least_area for p in people], bool)
        if random.random() < 0.5:
            picture, circle = np.ascontiguousarray(picture[:, ::-1]), circle._replace(x=picture.shape[1] - circle.x)
            boxes[:, 0], boxes[:, 4] = picture.shape[1] - boxes[:, 0], -boxes[:, 4]
        return [
            Example(view, degrade(view.picture(picture, CELL_PIXELS), random), cell_targets(view, boxes, is_faint))
            for view in _views(circle, boxes[~is_faint, :2], random)
        ]

    def _circle(self, lens: dict[str, Any], picture: Bytes) -> Circle:
        """An ideal fisheye states its circle. That of any other lens is found once, as it is on real frames."""
        if "radius" in lens and "centre" in lens:
            return Circle(lens["centre"][0], lens["centre"][1], min(lens["radius"], math.hypot(*picture.shape[:2]) / 2))
        if (key := str(lens)) not in self._circles:
            self._circles[key] = lens_circle(picture)
        return self._circles[key]


def _views(circle: Circle, centres: Floats, random: np.random.Generator) -> list[View]:
    """One sector, and at times the middle, more often if somebody is there."""
    right, down = (centres - circle[:2]).T
    turn = random.uniform(0, math.tau)
    if len(centres) and random.random() < _TOWARDS_PERSON:
        turn = random.choice(np.arctan2(right, -down)) + random.uniform(-0.45, 0.45) * math.tau / SECTORS
    views = [View(circle, False, float(turn))]
    if random.random() < _MIDDLE_SHARE * (2.5 if (np.hypot(right, down) < 0.35 * circle.radius).any() else 0.3):
        views.append(View(circle, True, random.uniform(0, math.tau)))
    return views
