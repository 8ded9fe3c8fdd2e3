"""What each cell of a view should predict, and the loss."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from theodore_gen.arrays import Bools, Floats
from theodore_gen.learn.people.box_code import CODE_LENGTH, encode
from theodore_gen.learn.people.views import View

_CORE = 0.4
"""The cells within this squared distance of a box's centre, in half sides, predict it."""
_LEAST_HALF_SIDE = 1.3
"""In cells, so that even the smallest person has one."""


def cell_targets(view: View, boxes: Floats, is_faint: Bools) -> Floats:
    """(rows, columns, 10): nearness to a centre, the box's weight, whether the score counts, and the box's code.

    `boxes` are (n, 5) with radians. Those that are faint count neither as people nor as background.
    """
    cells = view.cells()
    if not len(boxes):
        return np.tile(np.array([0, 0, 1, *[0] * CODE_LENGTH], np.float32), (*view.shape, 1))
    offsets = boxes[:, None, None, :2] - cells.points
    turned = (offsets[..., 0] + 1j * offsets[..., 1]) * np.exp(-1j * boxes[:, 4, None, None])
    half = np.maximum(boxes[:, 2:4, None, None] / 2, _LEAST_HALF_SIDE * view.cell_size)
    distances = (turned.real / half[:, 0]) ** 2 + (turned.imag / half[:, 1]) ** 2
    owner = (distances + _CORE * is_faint[:, None, None]).argmin(axis=0)
    distance = np.take_along_axis(distances, owner[None], axis=0)[0]
    nearness = np.exp(-2 * distance) * (distance < _CORE) * ~is_faint[owner]
    # Each person weighs the same, however many cells they have.
    weight = nearness / np.maximum(np.bincount(owner.ravel(), nearness.ravel())[owner], 1)
    counts = ~(is_faint[owner] & (distance < 1))
    codes = encode(boxes[owner], cells.points, cells.up, view.cell_size)
    return np.dstack([nearness, weight, counts, codes]).astype(np.float32)


def detection_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The score learns how good the cell's own box is (Li et al. 2020), so that a person's best box comes first."""
    nearness, weight, counts, codes = targets[..., 0], targets[..., 1], targets[..., 2], targets[..., 3:]
    logits, errors = outputs[..., 0], (outputs[..., 1:] - codes).abs()
    centre = errors[..., :2].sum(dim=-1) / codes[..., 2].exp().clamp(min=1.5)
    error = 1.5 * (centre + errors[..., 2]) + errors[..., 3:5].sum(dim=-1) + 0.1 * errors[..., 5:].sum(dim=-1)
    quality = nearness.sqrt() * torch.exp(-0.5 * error.detach())
    surprise = functional.binary_cross_entropy_with_logits(logits, quality, reduction="none")
    scores = surprise * (logits.sigmoid() - quality).square() * counts
    return (0.6 * scores.sum() + 1.3 * (error * weight).sum()) / weight.sum().clamp(min=1)
