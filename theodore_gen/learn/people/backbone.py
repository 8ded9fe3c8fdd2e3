"""The first blocks of DINOv2's small vision transformer (Oquab et al. 2023), which describe each cell of a view.

They are never trained here. What they learnt from real photographs is what carries a head from rendered people to real
ones.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from theodore_gen.learn.batches import standardised
from theodore_gen.learn.model_file import Tensors

REPOSITORY = "facebook/dinov2-small"
CELL_PIXELS = 14
WIDTH = 384
BLOCKS = 9
_HEADS = 6
_POSITIONS = 37


def _attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    if not (query.is_cpu and query.dtype == torch.bfloat16):
        return functional.scaled_dot_product_attention(query, key, value)
    # PyTorch's own is no faster in bf16 than in fp32 there. One view's weights at a time stay in the cache.
    views = zip(query * query.shape[-1] ** -0.5, key, value, strict=True)
    return torch.stack([(queries @ keys.mT).softmax(dim=-1) @ values for queries, keys, values in views])


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH, 1e-6), nn.LayerNorm(WIDTH, 1e-6)
        self.qkv, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, tokens: Tensor) -> Tensor:
        query, key, value = self.qkv(self.norm1(tokens)).unflatten(-1, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        tokens = tokens + self.mix(_attention(query, key, value).transpose(1, 2).flatten(2))
        return tokens + self.narrow(functional.gelu(self.widen(self.norm2(tokens))))


class Backbone(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, WIDTH, CELL_PIXELS, CELL_PIXELS)
        self.summary = nn.Parameter(torch.zeros(1, 1, WIDTH))
        self.positions = nn.Parameter(torch.zeros(1, WIDTH, _POSITIONS, _POSITIONS))
        self.blocks = nn.Sequential(*(_Block() for _ in range(BLOCKS)))
        self._stretched: dict[torch.Size, Tensor] = {}

    @torch.no_grad()
    def forward(self, pictures: Tensor) -> Tensor:
        """(n, rows, columns, WIDTH) from (n, 3, height, width)."""
        cells = self.patches(standardised(pictures).to(self.summary.dtype))
        grid = cells.shape[2:]
        if grid not in self._stretched:
            self._stretched[grid] = functional.interpolate(self.positions.float(), grid, mode="bicubic").to(cells.dtype)
        tokens = (cells + self._stretched[grid]).flatten(2).transpose(1, 2)
        tokens = torch.cat([self.summary.expand(len(tokens), -1, -1), tokens], dim=1)
        return functional.layer_norm(self.blocks(tokens)[:, 1:], (WIDTH,)).unflatten(1, grid)


def from_published(published: Tensors) -> Tensors:
    """The state dict of a `Backbone`, from the hub's. Each layer scale is folded into the layer before it."""
    first, positions = published["embeddings.position_embeddings"].split([1, _POSITIONS**2], dim=1)
    state = {
        "summary": published["embeddings.cls_token"] + first,
        "positions": positions.transpose(1, 2).unflatten(2, (_POSITIONS, _POSITIONS)),
    }
    for kind in ("weight", "bias"):
        state[f"patches.{kind}"] = published[f"embeddings.patch_embeddings.projection.{kind}"]
        for index in range(BLOCKS):
            theirs, ours = f"encoder.layer.{index}", f"blocks.{index}"
            parts = [published[f"{theirs}.attention.attention.{part}.{kind}"] for part in ("query", "key", "value")]
            state[f"{ours}.qkv.{kind}"] = torch.cat(parts)
            for name, source in (("norm1", "norm1"), ("norm2", "norm2"), ("widen", "mlp.fc1")):
                state[f"{ours}.{name}.{kind}"] = published[f"{theirs}.{source}.{kind}"]
            for number, (name, source) in enumerate((("mix", "attention.output.dense"), ("narrow", "mlp.fc2")), 1):
                scale = published[f"{theirs}.layer_scale{number}.lambda1"]
                scale = scale[:, None] if kind == "weight" else scale
                state[f"{ours}.{name}.{kind}"] = published[f"{theirs}.{source}.{kind}"] * scale
    return state
