"""SegNet (Badrinarayanan et al. 2017): VGG-16's convolutions, and their mirror image, which unpools by its indices."""

import itertools

from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import Conv2dNormActivation

_STAGES = ((3, 64, 64), (64, 128, 128), (128, 256, 256, 256), (256, 512, 512, 512), (512, 512, 512, 512))


class SegNet(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.encoder = nn.ModuleList(map(_convolutions, _STAGES))
        self.decoder = nn.ModuleList(_convolutions(widths[::-1]) for widths in (*_STAGES[:0:-1], _STAGES[0][1:]))
        self.classifier = nn.Conv2d(64, classes, 3, padding=1)

    def forward(self, features: Tensor) -> Tensor:
        pooled = []
        for stage in self.encoder:
            size = features.shape[2:]
            features, indices = functional.max_pool2d(stage(features), 2, return_indices=True)
            pooled.append((indices, size))
        for stage, (indices, size) in zip(self.decoder, reversed(pooled), strict=True):
            features = stage(functional.max_unpool2d(features, indices, [2, 2], output_size=list(size)))
        return self.classifier(features)


def _convolutions(widths: tuple[int, ...]) -> nn.Module:
    return nn.Sequential(*itertools.starmap(Conv2dNormActivation, itertools.pairwise(widths)))
