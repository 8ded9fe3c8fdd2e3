"""What a step of training sees."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch

from theodore_gen.arrays import Bytes
from theodore_gen.labels.layout_maps import draw_maps, visible_outline
from theodore_gen.panoroom.augment import moved, recoloured
from theodore_gen.panoroom.panoramas import Labelled, read_panorama
from theodore_gen.panoroom.sphere import resized
from theodore_gen.randomness import Rng

_MEAN, _DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Batch(NamedTuple):
    images: torch.Tensor
    """(n, 3, height, width)."""
    maps: torch.Tensor
    """(n, 2, height / 2, width / 2)."""
    dips: torch.Tensor
    """(n, 2, width / 2), as in `Outline`."""

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


@dataclass(frozen=True)
class Pool:
    real: list[Labelled]
    synthetic: list[Labelled]

    @cached_property
    def _no_boxes(self) -> list[Labelled]:
        return [each for each in self.real + self.synthetic if not each.layout.is_box]

    def draw(self, count: int, synthetic_share: float, rng: Rng) -> list[Labelled]:
        """The first is not a box, if any room is not. `synthetic_share` is of the others."""
        drawn = [self._no_boxes[rng.integers(len(self._no_boxes))]] if self._no_boxes else []
        while len(drawn) < count:
            source = (self.synthetic if rng.random() < synthetic_share else self.real) or self.real or self.synthetic
            drawn.append(source[rng.integers(len(source))])
        return drawn


def make_batch(panoramas: list[Labelled], size: tuple[int, int], vary_rooms: bool, rng: Rng) -> Batch:
    """Mirrored and turned; with `vary_rooms`, also stretched and recoloured."""
    images, maps, dips = [], [], []
    for path, layout in panoramas:
        image, layout = moved(resized(read_panorama(path), size), layout, rng, stretch=vary_rooms)
        images.append(recoloured(image, rng) if vary_rooms else image)
        maps.append(draw_maps(layout, (size[0] // 2, size[1] // 2)))
        dips.append(visible_outline(layout, size[0] // 2).dips)
    return Batch(as_input(images), torch.from_numpy(np.stack(maps)), torch.from_numpy(np.stack(dips)).float())


def as_input(images: list[Bytes]) -> torch.Tensor:
    """Scaled as in ImageNet, with the channels last in memory."""
    pixels = torch.from_numpy(np.stack(images)) / 255
    return ((pixels - torch.tensor(_MEAN)) / torch.tensor(_DEVIATION)).permute(0, 3, 1, 2)
