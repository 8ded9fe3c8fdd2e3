"""Trains one of the paper's networks."""

import contextlib
import os
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from theodore_gen.dataset.reader import Dataset
from theodore_gen.learn.batches import as_tensor, prepared, standardised
from theodore_gen.learn.hardware import Hardware
from theodore_gen.learn.paper.examples import Example, Examples
from theodore_gen.learn.paper.networks import SEGMENTERS, build_network
from theodore_gen.learn.paper.recipes import Recipe
from theodore_gen.learn.paper.weights import NO_WEIGHTS, load_start
from theodore_gen.learn.run import Run
from theodore_gen.scene.classes import IGNORE_ID

_LARGEST_GRADIENT = 10.0


def train_paper_model(
    run: Run,
    dataset: Dataset,
    name: str,
    classes: Sequence[str],
    recipe: Recipe,
    weights: str | os.PathLike[str] | None,
    seed: int,
    hardware: Hardware,
) -> None:
    names, is_detector = ["background", *classes], name not in SEGMENTERS
    network = build_network(name, len(names), recipe.size)
    if not run.step:
        run.warn(f"{name} starts from {load_start(network, name, names, weights)}.")
    network.to(hardware.device).train()
    if is_detector and weights != NO_WEIGHTS:
        for module in network.modules():
            if isinstance(module, nn.BatchNorm2d):
                module.eval().requires_grad_(False)  # As in the training that gave its weights.
    optimizer = recipe.make_optimizer([parameter for parameter in network.parameters() if parameter.requires_grad])
    examples = Examples(dataset, classes, recipe.size, recipe.batch, seed, is_detector)
    with contextlib.closing(prepared(examples, run.step, hardware)) as batches:
        for fraction in run.steps(network, optimizer):
            torch.manual_seed(seed << 32 | run.step)
            loss = (_detection_loss if is_detector else _segmentation_loss)(network, next(batches), hardware)
            run.descend(loss, optimizer, recipe.rate_factor(fraction), _LARGEST_GRADIENT)
    run.finish(name, {"classes": list(classes), "size": recipe.size}, network.state_dict())


def _detection_loss(network: nn.Module, batch: list[Example], hardware: Hardware) -> torch.Tensor:
    """In fp32, because torchvision would also round anchors and boxes to bf16."""
    pictures = as_tensor(np.stack([example.picture for example in batch]), hardware)
    targets = [
        {key: torch.from_numpy(getattr(example, key)).to(hardware.device) for key in ("boxes", "labels")}
        for example in batch
    ]
    return torch.stack(list(network(list(pictures), targets).values())).sum()


def _segmentation_loss(network: nn.Module, batch: list[Example], hardware: Hardware) -> torch.Tensor:
    pictures = as_tensor(np.stack([example.picture for example in batch]), hardware)
    masks = torch.from_numpy(np.stack([example.mask for example in batch])).to(hardware.device).long()
    with hardware.autocast():
        logits = network(standardised(pictures))
    return functional.cross_entropy(logits.float(), masks, ignore_index=IGNORE_ID)
