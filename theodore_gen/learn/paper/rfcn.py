"""R-FCN (Dai et al. 2016), from the parts of torchvision's Faster R-CNN.

Proposals come from the third stage of a ResNet-101. Its dilated last stage runs once on the whole picture, and gives a
score map for each class and each cell of a grid over a box. A proposal then costs only one pooling and a vote.
"""

import torch
from torch import Tensor, nn
from torchvision.models import resnet101
from torchvision.models._utils import IntermediateLayerGetter
from torchvision.models.detection import FasterRCNN
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.ops import ps_roi_align

_GRID = 3
_STRIDE = 16


class _PositionSensitivePool(nn.Module):
    def __init__(self, last_stage: nn.Module, classes: int) -> None:
        super().__init__()
        self.layer4 = last_stage
        self.reduce = nn.Sequential(nn.Conv2d(2048, 1024, 1), nn.ReLU())
        self.maps = nn.Conv2d(1024, 5 * classes * _GRID**2, 1)
        nn.init.normal_(self.maps.weight, std=0.001)

    def forward(self, features: dict[str, Tensor], proposals: list[Tensor], _sizes: object) -> Tensor:
        maps = self.maps(self.reduce(self.layer4(features["0"])))
        # A box without area would pool to NaN.
        boxes = [torch.cat([box[:, :2], torch.maximum(box[:, 2:], box[:, :2] + 1)], 1) for box in proposals]
        return ps_roi_align(maps, boxes, _GRID, 1 / _STRIDE, sampling_ratio=2)


class _Vote(nn.Module):
    def forward(self, pooled: Tensor) -> tuple[Tensor, Tensor]:
        """A score and four box corrections for each class."""
        votes = pooled.mean(dim=(2, 3))
        return votes[:, : votes.shape[1] // 5], votes[:, votes.shape[1] // 5 :]


def build_rfcn(classes: int, size: int) -> nn.Module:
    """`classes` counts the background."""
    resnet = resnet101(replace_stride_with_dilation=[False, False, True], zero_init_residual=True)
    backbone = IntermediateLayerGetter(resnet, {"layer3": "0"})
    backbone.out_channels = 1024
    anchors = AnchorGenerator(((32, 64, 128, 256, 512),), ((0.5, 1.0, 2.0),))
    network = FasterRCNN(
        backbone,
        min_size=size,
        max_size=size,
        rpn_anchor_generator=anchors,
        rpn_post_nms_top_n_test=300,
        box_head=nn.Identity(),
        box_predictor=_Vote(),
        box_score_thresh=0.01,
    )
    network.roi_heads.box_roi_pool = _PositionSensitivePool(resnet.layer4, classes)
    return network
