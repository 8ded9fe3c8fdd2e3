"""The part that learns: from the backbone's features to a score and a box for every cell."""

import numpy as np
import torch
from torch import Tensor, nn

from theodore_gen.learn.people import backbone
from theodore_gen.learn.people.box_code import CODE_LENGTH
from theodore_gen.learn.people.views import View

_FEATURES = backbone.WIDTH
_WIDTH = 160
_DILATIONS = (1, 2, 3, 1, 4, 1)
REACH = sum(_DILATIONS)
"""The cells to each side that bear on a cell's output."""
_DROPPED = 0.15


class _Block(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.spread = nn.Conv2d(_WIDTH, _WIDTH, 3, padding=dilation, dilation=dilation)
        self.mix = nn.Linear(_WIDTH, _WIDTH)

    def forward(self, cells: Tensor) -> Tensor:
        spread = self.spread(self.norm(cells).permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        return cells + self.mix(nn.functional.gelu(spread))


class Head(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(_FEATURES))
        self.register_buffer("deviation", torch.ones(_FEATURES))
        self.narrow, self.place = nn.Linear(_FEATURES, _WIDTH), nn.Linear(2, _WIDTH, bias=False)
        nn.init.normal_(self.place.weight, std=0.1)
        self.blocks = nn.Sequential(*map(_Block, _DILATIONS), nn.LayerNorm(_WIDTH))
        self.output = nn.Linear(_WIDTH, 1 + CODE_LENGTH)
        with torch.no_grad():
            # Few cells hold a person, who is a little over three cells across.
            self.output.weight *= 0.1
            self.output.bias[:] = torch.tensor([-4, 0, 0, 1.2, 0, 0, 0, 0])

    def calibrate(self, features: Tensor) -> None:
        """Sets what `standardised` takes out. A few of the backbone's channels would otherwise drown the rest."""
        cells = features.flatten(0, -2).float()
        self.mean, self.deviation = cells.mean(dim=0), cells.std(dim=0) + 0.1

    def standardised(self, features: Tensor) -> Tensor:
        return ((features - self.mean) / self.deviation).to(features.dtype)

    def forward(self, standardised: Tensor, places: Tensor) -> Tensor:
        """(n, rows, columns, 8): a logit and a box code, for features and `places_of` in that layout."""
        if self.training:
            # Whole channels go, so that the head cannot lean on the few that tell a rendered person.
            keep = standardised.new_ones(len(standardised), 1, 1, _FEATURES)
            standardised = standardised * nn.functional.dropout(keep, _DROPPED)
        return self.output(self.blocks(self.narrow(standardised) + self.place(places))).float()


def places_of(view: View) -> Tensor:
    """(rows, columns, 2): how far out each cell lies, which says how it is stretched, and the kind of view."""
    reach = view.cells().reach
    return torch.from_numpy(np.dstack([2 * reach - 1, np.full_like(reach, view.is_middle)])).float()
