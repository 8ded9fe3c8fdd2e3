"""Ways to train: a network, its loss, its optimiser and its schedule."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from theodore_gen.errors import TheodoreError
from theodore_gen.learn.run import Budget, cosine_decay
from theodore_gen.panoroom.batches import Batch
from theodore_gen.panoroom.losses import balanced_cross_entropy, default_loss
from theodore_gen.panoroom.networks.default import DefaultNetwork
from theodore_gen.panoroom.networks.paper import PaperNetwork

KIND = "layout"
"""Of the model file."""


class Recipe(nn.Module, ABC):
    """Holds all that learns. Only `network` is kept. A `fraction` says how much of the run is over."""

    size: ClassVar[tuple[int, int]]
    """Of the input. The maps are half as wide and high."""
    batch_size: ClassVar[int]
    budget: ClassVar[Budget]
    """Unless the user gives one."""
    varies_rooms: ClassVar[bool]
    averages_mirror: ClassVar[bool]
    """Whether a prediction may be the mean of two, the second of the mirror image."""
    gradient_limit: ClassVar[float]

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.network = self.new_network(pretrained)

    @staticmethod
    @abstractmethod
    def new_network(pretrained: bool) -> nn.Module: ...

    @abstractmethod
    def optimizer(self) -> torch.optim.Optimizer: ...

    @abstractmethod
    def rate_factor(self, fraction: float) -> float: ...

    @abstractmethod
    def loss(self, batch: Batch, fraction: float) -> Tensor: ...

    def synthetic_share(self, fraction: float) -> float:
        """Falls, so that training ends on the look of real rooms and on the habits of their labels."""
        return 0.5 * (1 - fraction)


class Default(Recipe):
    size = (512, 256)
    batch_size = 6
    budget = Budget(minutes=80)
    varies_rooms = True
    averages_mirror = True
    gradient_limit = 5.0
    network: DefaultNetwork

    @staticmethod
    def new_network(pretrained: bool) -> nn.Module:
        return DefaultNetwork(pretrained)

    def optimizer(self) -> torch.optim.Optimizer:
        """The nearer to the picture a pretrained block is, the less it moves."""
        network, pretrained = self.network, ("encoder.vit.", "detail.")
        new = [weights for name, weights in network.named_parameters() if not name.startswith(pretrained)]
        rates = [(new, 2e-3), (network.detail.parameters(), 5e-4)]
        rates += [
            (block.parameters(), 1e-4 * 0.85**depth) for depth, block in enumerate(network.encoder.vit.blocks[::-1])
        ]
        groups = [{"params": [each for each in group if each.requires_grad], "lr": rate} for group, rate in rates]
        return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)

    def rate_factor(self, fraction: float) -> float:
        return cosine_decay(fraction, warm_up=0.05)

    def loss(self, batch: Batch, fraction: float) -> Tensor:
        return default_loss(self.network(batch.images), batch.maps, batch.dips)


class Paper(Recipe):
    """First the auto-encoder learns to reproduce the true maps, then the network to find them, each from epoch 0."""

    EPOCHS, AUTO_ENCODER_EPOCHS, STEPS_PER_EPOCH = 200, 20, 25

    size = (256, 128)
    batch_size = 16
    budget = Budget(steps=(AUTO_ENCODER_EPOCHS + EPOCHS) * STEPS_PER_EPOCH)
    varies_rooms = False
    averages_mirror = False
    gradient_limit = math.inf
    network: PaperNetwork

    def __init__(self, pretrained: bool) -> None:
        super().__init__(pretrained)
        self.auto_encoder = PaperNetwork(pretrained, channels=2)

    @staticmethod
    def new_network(pretrained: bool) -> nn.Module:
        return PaperNetwork(pretrained)

    def optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), lr=2.5e-4, weight_decay=5e-6, fused=True)

    def rate_factor(self, fraction: float) -> float:
        epoch = self._epoch(fraction)
        return 0.995 ** (epoch + self.AUTO_ENCODER_EPOCHS if epoch < 0 else epoch)

    def loss(self, batch: Batch, fraction: float) -> Tensor:
        truth = functional.interpolate(batch.maps, scale_factor=2, mode="bilinear")
        self.auto_encoder.train(self._epoch(fraction) < 0)
        if self.auto_encoder.training:
            return self._map_loss(self.auto_encoder.decode(self.auto_encoder.encoder(truth)), batch)
        with torch.no_grad():
            true_code = self.auto_encoder.encoder(truth)[-1]
        features = self.network.encoder(batch.images)
        perceptual = functional.mse_loss(features[-1].float(), true_code.float())
        return self._map_loss(self.network.decode(features), batch) + perceptual

    def _epoch(self, fraction: float) -> int:
        """Negative while the auto-encoder learns."""
        return math.floor(fraction * (self.AUTO_ENCODER_EPOCHS + self.EPOCHS) + 1e-9) - self.AUTO_ENCODER_EPOCHS

    @staticmethod
    def _map_loss(predictions: list[Tensor], batch: Batch) -> Tensor:
        return torch.stack([balanced_cross_entropy(logits, batch.maps) for logits in predictions]).sum()


RECIPES: dict[str, type[Recipe]] = {"default": Default, "paper": Paper}


def find_recipe(name: str) -> type[Recipe]:
    if name not in RECIPES:
        raise TheodoreError(f"There is no recipe {name!r}. Choose {' or '.join(RECIPES)}.")
    return RECIPES[name]
