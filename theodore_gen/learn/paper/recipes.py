"""How the networks are trained."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import torch

from theodore_gen.learn.run import cosine_decay


@dataclass(frozen=True)
class Recipe:
    optimizer: Literal["momentum", "adamw"]
    learning_rate: float
    decay: Literal["cosine", "tenths", "none"]
    batch: int
    steps: int = 0
    epochs: int = 0
    """In place of `steps`."""
    warm_up: float = 0.0
    size: int = 640

    def step_count(self, frames: int) -> int:
        return self.steps or self.epochs * math.ceil(frames / self.batch)

    def rate_factor(self, fraction: float) -> float:
        """The schedule keeps its shape in a run of any length."""
        if self.decay == "cosine":
            return cosine_decay(fraction, self.warm_up)
        return 0.1 ** int(3 * fraction) if self.decay == "tenths" else 1.0

    def make_optimizer(self, parameters: Iterable[torch.nn.Parameter]) -> torch.optim.Optimizer:
        if self.optimizer == "momentum":
            return torch.optim.SGD(parameters, self.learning_rate, momentum=0.9)
        return torch.optim.AdamW(parameters, self.learning_rate, weight_decay=0.05, fused=True)


# The paper gives no first rate for these two, and stopped them by hand; it cuts the rate every 20,000 steps.
_TWO_STAGE = Recipe("momentum", 3e-4, "tenths", batch=16, steps=60_000)
_SEGMENTER = Recipe("momentum", 1e-3, "none", batch=4, epochs=150)

PAPER = {
    "ssd": Recipe("momentum", 3e-5, "cosine", batch=16, steps=20_000),
    "faster-rcnn": _TWO_STAGE,
    "rfcn": _TWO_STAGE,
    "segnet": _SEGMENTER,
    "pspnet": _SEGMENTER,
}
SHORT = Recipe("adamw", 2e-4, "cosine", batch=4, steps=2_000, warm_up=0.05)
