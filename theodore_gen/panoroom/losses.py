"""What the networks minimise."""

import torch
from torch import Tensor
from torch.nn import functional

from theodore_gen.labels.layout import row_dips

_OUTLINE_BLUR = 0.018
"""Radians."""
_MAP_WEIGHTS = (10.0, 40.0)
_OFFSET_WEIGHT = 20.0


def balanced_cross_entropy(logits: Tensor, maps: Tensor) -> Tensor:
    """The paper's: each class of each map weighs as the inverse of its share. `maps` may be larger than `logits`."""
    maps = functional.adaptive_avg_pool2d(maps, (logits.shape[-2], logits.shape[-1]))
    share = maps.mean(dim=(-2, -1), keepdim=True).clamp(1e-6, 1 - 1e-6)
    structure, background = functional.logsigmoid(logits.float()), functional.logsigmoid(-logits.float())
    return -(maps * structure / share + (1 - maps) * background / (1 - share)).mean(dim=(0, 2, 3)).sum()


def default_loss(logits: Tensor, maps: Tensor, dips: Tensor) -> Tensor:
    """Plain cross-entropy keeps the maps thin. The outline also pays for its expected distance from `dips`."""
    logits = logits.float()
    per_map = functional.binary_cross_entropy_with_logits(logits[:, :2], maps, reduction="none").mean(dim=(0, 2, 3))
    rows = logits.new_tensor(row_dips(logits.shape[2])).view(2, -1, 1)
    offsets = rows - dips[:, :, None]
    log_chances = logits[:, 2].unflatten(1, (2, -1)).log_softmax(dim=2)
    wanted = torch.softmax(-0.5 * (offsets / _OUTLINE_BLUR) ** 2, dim=2)
    outline = (_OFFSET_WEIGHT * log_chances.exp() * offsets.abs() - wanted * log_chances).sum(dim=2).mean()
    return outline + per_map @ logits.new_tensor(_MAP_WEIGHTS)
