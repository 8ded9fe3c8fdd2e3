"""The paper's network: ResNet-50, and one decoder that predicts both maps at four scales and feeds them back."""

import torch
from torch import Tensor, nn

from theodore_gen.panoroom.networks.backbones import backbone

_WIDTHS = (512, 256, 128, 64)
_DROPOUT = 0.3


class PaperNetwork(nn.Module):
    def __init__(self, pretrained: bool, channels: int = 3) -> None:
        """With two channels, it is the auto-encoder of the true maps."""
        super().__init__()
        self.encoder = backbone("resnet50.a1_in1k", pretrained, features_only=True, in_chans=channels)
        *skips, deepest = self.encoder.feature_info.channels()
        joined = [width + skip for width, skip in zip(_WIDTHS, reversed(skips), strict=True)]
        inputs = [deepest, *(count + 2 for count in joined[:-1])]
        self.ups = nn.ModuleList(map(_up_convolution, inputs, _WIDTHS))
        self.heads = nn.ModuleList(nn.Conv2d(count, 2, 3, padding=1) for count in joined)

    def forward(self, images: Tensor) -> Tensor:
        """(n, 3, 128, 256) to the logits (n, 2, 64, 128) of edges and corners."""
        return self.decode(self.encoder(images))[-1]

    def decode(self, features: list[Tensor]) -> list[Tensor]:
        """The logits at each scale, from the coarsest."""
        *skips, state = features
        predictions = []
        for up, head, skip in zip(self.ups, self.heads, reversed(skips), strict=True):
            state = torch.cat([up(state), skip], dim=1)
            predictions.append(head(state))
            state = torch.cat([state, predictions[-1].sigmoid()], dim=1)
        return predictions


def _up_convolution(inputs: int, outputs: int) -> nn.Module:
    doubling = nn.ConvTranspose2d(inputs, outputs, 4, stride=2, padding=1)
    return nn.Sequential(nn.Dropout(_DROPOUT), doubling, nn.ReLU(inplace=True))
