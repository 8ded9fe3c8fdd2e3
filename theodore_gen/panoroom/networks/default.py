"""The default network: DINOv2 says what is wall, and the first layers of a ResNet say exactly where it ends."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from theodore_gen.panoroom.networks.backbones import backbone

_PATCH = 14
_GRID = (16, 32)
_POLAR_ROWS = 2
"""Rows of patches at each pole that the transformer is spared. They are a quarter of its work, and hold no corner."""
_BLOCKS, _FROZEN_BLOCKS = 10, 3
_TAPS = (5, 9)


class DefaultNetwork(nn.Module):
    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.encoder = _Transformer(pretrained)
        self.detail = backbone("resnet18.a1_in1k", pretrained, features_only=True, out_indices=[1, 2])
        self.detail.requires_grad_(False).layer2.requires_grad_(True)
        self.unfold = nn.Sequential(nn.Conv2d(384 * len(_TAPS), 4 * 96, 1), nn.PixelShuffle(2))
        self.coarse_detail = nn.Sequential(nn.Conv2d(128, 96, 1), nn.BatchNorm2d(96))
        self.latitude = nn.Parameter(torch.zeros(96, 2 * _GRID[0], 1))
        self.coarse = nn.Sequential(_Ring(96, 96), _Ring(96, 48))
        self.fine_detail = nn.Conv2d(64, 48, 1)
        self.fine = nn.Sequential(_Ring(48, 48), _Ring(48, 32), nn.Conv2d(32, 4 * 3, 1), nn.PixelShuffle(2))
        nn.init.constant_(self.fine[2].bias, -3)

    def train(self, mode: bool = True) -> "DefaultNetwork":
        super().train(mode)
        self.detail.eval().layer2.train(mode)
        return self

    def forward(self, images: Tensor) -> Tensor:
        """(n, 3, 256, 512) to logits (n, 3, 128, 256): edges, corners, and the outline.

        In each column, a softmax over the outline's upper half gives the row where the nearest wall meets the ceiling,
        and one over its lower half the row where it meets the floor.
        """
        fine, coarse = self.detail(images)
        state = self.unfold(self.encoder(images)) + self.coarse_detail(coarse)
        state = self.coarse(state + self.latitude.to(state.dtype))
        return self.fine(functional.interpolate(state, scale_factor=2, mode="bilinear") + self.fine_detail(fine))


class _Transformer(nn.Module):
    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        size = ((_GRID[0] - 2 * _POLAR_ROWS) * _PATCH, _GRID[1] * _PATCH)
        self.vit = backbone("vit_small_patch14_dinov2.lvd142m", pretrained, img_size=size)
        self.vit.blocks = self.vit.blocks[:_BLOCKS]
        self.vit.requires_grad_(False)
        self.vit.blocks[_FROZEN_BLOCKS:].requires_grad_(True)
        # Added where training starts, so that no gradient has to pass through the frozen blocks.
        self.place = nn.Parameter(torch.zeros(self.vit.pos_embed.shape))

    def forward(self, images: Tensor) -> Tensor:
        """(n, channels, 16, 32)."""
        rows, columns = _GRID
        resized = functional.interpolate(images, (rows * _PATCH, columns * _PATCH), mode="bilinear")
        tokens = self.vit._pos_embed(self.vit.patch_embed(resized[:, :, _POLAR_ROWS * _PATCH : -_POLAR_ROWS * _PATCH]))
        taps = []
        for index, block in enumerate(self.vit.blocks):
            # On a processor, PyTorch's fused attention trains half as fast as plain matrix products.
            block.attn.fused_attn = tokens.is_cuda or not self.training
            tokens = block(tokens + self.place if index == _FROZEN_BLOCKS else tokens)
            if index in _TAPS:
                taps.append(functional.layer_norm(tokens[:, 1:], tokens.shape[-1:]))
        grid = torch.cat(taps, dim=-1).unflatten(1, (-1, columns)).permute(0, 3, 1, 2)
        return functional.pad(grid, (0, 0, _POLAR_ROWS, _POLAR_ROWS), mode="replicate")


class _Ring(nn.Sequential):
    """A convolution that sees across the panorama's seam."""

    def __init__(self, inputs: int, outputs: int) -> None:
        convolution = nn.Conv2d(inputs, outputs, 3, padding=(1, 0), bias=False)
        super().__init__(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))

    def forward(self, state: Tensor) -> Tensor:
        return super().forward(torch.cat([state[..., -1:], state, state[..., :1]], dim=-1))
