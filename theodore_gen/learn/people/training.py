"""Trains the person detector's head.

The backbone costs several times as much as the head, so each view that it describes goes into a pool, from which the
head draws it several times before a newer one takes its place. Memory is bounded, and the augmentation stays fresh.
"""

import contextlib
import os
from collections import deque
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from theodore_gen.dataset.reader import Dataset
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.batches import as_tensor, prepared
from theodore_gen.learn.hardware import Hardware
from theodore_gen.learn.model import PEOPLE
from theodore_gen.learn.model_file import read_weights
from theodore_gen.learn.people.backbone import REPOSITORY, from_published
from theodore_gen.learn.people.detector import PeopleNetwork
from theodore_gen.learn.people.examples import Example, Examples
from theodore_gen.learn.people.head import places_of
from theodore_gen.learn.people.targets import detection_loss
from theodore_gen.learn.pretrained import hub_weights
from theodore_gen.learn.run import Run, cosine_decay

_POOL_VIEWS = 2500
"""About 1 GB."""
_FIRST_FRAMES = 24


class _Pool:
    """Views differ in shape by their kind and scale, so a batch is of one shape."""

    def __init__(self, network: PeopleNetwork, hardware: Hardware) -> None:
        self._network, self._hardware = network, hardware
        self._views: deque[tuple[tuple[int, int], Tensor, Tensor, Tensor]] = deque(maxlen=_POOL_VIEWS)

    def describe(self, example: Example) -> Tensor:
        return self._network.backbone(as_tensor(example.picture[None], self._hardware))[0]

    def add(self, example: Example, features: Tensor) -> None:
        kept = self._network.head.standardised(features).bfloat16()
        places, targets = places_of(example.view), torch.from_numpy(example.targets)
        self._views.append((example.view.shape, kept, places.to(kept.device), targets.to(kept.device)))

    def draw(self, count: int, random: np.random.Generator) -> tuple[Tensor, Tensor, Tensor]:
        shape = self._views[random.integers(len(self._views))][0]
        alike = [view[1:] for view in self._views if view[0] == shape]
        drawn = [alike[place] for place in random.integers(len(alike), size=count)]
        features, places, targets = map(torch.stack, zip(*drawn, strict=True))
        return features.to(self._hardware.dtype), places, targets


def train_people(
    run: Run,
    dataset: Dataset,
    weights: str | os.PathLike[str] | None,
    seed: int,
    hardware: Hardware,
    batch: int = 6,
    learning_rate: float = 1.5e-3,
) -> None:
    """Each step describes one new frame. `weights` are DINOv2's, in place of those on the hub."""
    torch.manual_seed(seed)
    network = PeopleNetwork()
    _load_backbone(network, weights)
    network.place(hardware).head.train()
    parameters = list(network.head.parameters())
    matrices, others = ([each for each in parameters if (each.ndim > 1) == wanted] for wanted in (True, False))
    groups = [{"params": matrices, "weight_decay": 0.1}, {"params": others, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, learning_rate, fused=True)
    pool, is_first = _Pool(network, hardware), True
    with contextlib.closing(prepared(Examples(dataset, seed), run.step, hardware)) as frames:
        for fraction in run.steps(network.head, optimizer):
            # A resumed run refills its pool, or the head would see the same few views again and again.
            count = min(_FIRST_FRAMES + run.step // 8, _POOL_VIEWS // 8) if is_first else 1
            described = list(_describe(pool, frames, count))
            if not run.step:
                network.head.calibrate(torch.cat([features.flatten(0, 1) for _, features in described]))
            for example, features in described:
                pool.add(example, features)
            is_first = False
            features, places, targets = pool.draw(batch, np.random.default_rng([seed, run.step, 1]))
            with hardware.autocast():
                outputs = network.head(features, places)
            run.descend(detection_loss(outputs, targets), optimizer, cosine_decay(fraction), clip=2.0)
    run.finish(PEOPLE, {"classes": ["person"]}, network.state_dict())


def _describe(pool: _Pool, frames: Iterator[list[Example]], count: int) -> Iterator[tuple[Example, Tensor]]:
    for _ in range(count):
        yield from ((example, pool.describe(example)) for example in next(frames))


def _load_backbone(network: PeopleNetwork, weights: str | os.PathLike[str] | None) -> None:
    published = hub_weights(REPOSITORY) if weights is None else read_weights(weights)
    try:
        network.backbone.load_state_dict(from_published(published))
    except (KeyError, RuntimeError):
        raise TheodoreError(f"For this model, --weights takes the model.safetensors of {REPOSITORY}.") from None
