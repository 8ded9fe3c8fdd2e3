"""Batches with the paper's augmentations: flip, brightness and noise, and for detectors also contrast and crop."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Array, Bytes, Floats, Ints
from theodore_gen.dataset.frame import Frame
from theodore_gen.dataset.reader import Dataset
from theodore_gen.learn.truth import mask_table
from theodore_gen.real.pictures import resized

_LEAST_KEPT = 0.3
"""Of a box that a crop cuts."""


class Example(NamedTuple):
    picture: Bytes
    mask: Bytes
    boxes: Floats
    """(n, 4) x0, y0, x1, y1."""
    labels: Ints
    """From 1."""


@dataclass(frozen=True)
class Examples:
    dataset: Dataset
    classes: Sequence[str]
    """Without the background."""
    size: int
    batch: int
    seed: int
    for_detector: bool

    def __call__(self, step: int) -> list[Example]:
        """Every frame comes once an epoch. A batch depends on its step alone, so a resumed run sees the same."""
        places = [divmod(step * self.batch + place, len(self.dataset)) for place in range(self.batch)]
        epochs = {epoch for epoch, _ in places}
        orders = {
            epoch: np.random.default_rng([self.seed, 0, epoch]).permutation(len(self.dataset)) for epoch in epochs
        }
        random = np.random.default_rng([self.seed, 1, step])
        return [self._example(self.dataset[orders[epoch][place]], random) for epoch, place in places]

    def _example(self, frame: Frame, random: np.random.Generator) -> Example:
        full = np.array(frame.image.shape[1::-1])
        span = full
        if self.for_detector and random.random() < 0.5:
            span = np.maximum(full * random.uniform(0.7, 1.0, 2), 1).astype(int)
        corner = random.integers(full - span + 1)
        window = np.s_[corner[1] : corner[1] + span[1], corner[0] : corner[0] + span[0]]
        square = self.size, self.size
        picture = _relit(resized(frame.image[window], square), random, self.for_detector)
        mask: Array = cv2.resize(frame.class_mask[window], square, interpolation=cv2.INTER_NEAREST_EXACT)

        labels = np.array([self.classes.index(name) + 1 if name in self.classes else 0 for name in frame.class_names])
        whole = (frame.boxes - np.tile(corner, 2)) * self.size / np.tile(span, 2)
        boxes = whole.clip(0, self.size)
        sides = boxes[:, 2:] - boxes[:, :2]
        is_mostly_in = sides.prod(axis=1) >= _LEAST_KEPT * (whole[:, 2:] - whole[:, :2]).prod(axis=1)
        kept = (labels > 0) & (sides.min(axis=1) >= 2) & is_mostly_in
        if random.random() < 0.5:
            picture, mask = picture[:, ::-1], mask[:, ::-1]
            boxes[:, [0, 2]] = self.size - boxes[:, [2, 0]]
        mask = mask_table(self.dataset, self.classes)[mask]
        return Example(picture, mask, boxes[kept].astype(np.float32), labels[kept].astype(np.int64))


def _relit(picture: Bytes, random: np.random.Generator, with_contrast: bool) -> Bytes:
    levels = picture.astype(np.float32)
    if with_contrast:
        levels += (levels - levels.mean()) * random.uniform(-0.2, 0.25)
    levels += 255 * random.uniform(-0.2, 0.2) + random.uniform(0, 8) * random.standard_normal(levels.shape, np.float32)
    return levels.clip(0, 255).round().astype(np.uint8)
