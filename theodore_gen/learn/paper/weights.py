"""The weights that a network starts from."""

import http.client
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torchvision.models import ResNet101_Weights
from torchvision.models.detection import FasterRCNN_ResNet50_FPN_Weights, RetinaNet_ResNet50_FPN_Weights

from theodore_gen.errors import TheodoreError
from theodore_gen.learn.model_file import Tensors, read_weights
from theodore_gen.learn.pretrained import hub_weights
from theodore_gen.real.labelled import class_key

NO_WEIGHTS = "none"

_PUBLISHED: dict[str, tuple[Any, str]] = {
    "ssd": (RetinaNet_ResNet50_FPN_Weights.COCO_V1, "COCO weights"),
    "faster-rcnn": (FasterRCNN_ResNet50_FPN_Weights.COCO_V1, "COCO weights"),
    "rfcn": (ResNet101_Weights.IMAGENET1K_V1, "ImageNet weights, since torchvision has no COCO weights for R-FCN"),
    "pspnet": (ResNet101_Weights.IMAGENET1K_V1, "ImageNet weights"),
}
_RESNET_PLACES = {
    "ssd": ["backbone.body."],
    "faster-rcnn": ["backbone.body."],
    "rfcn": ["backbone.", "roi_heads.box_roi_pool."],
    "pspnet": ["encoder."],
}
_COCO_CLASSES = [class_key(name) for name in RetinaNet_ResNet50_FPN_Weights.COCO_V1.meta["categories"]]
_CLASS_LAYERS = {"cls_logits": 1, "cls_score": 1, "bbox_pred": 4}
"""With the count of outputs that each class has in a row."""
_DETR, _DETR_RESNET = "facebook/detr-resnet-50", "model.backbone.conv_encoder.model."


def load_start(network: nn.Module, name: str, classes: Sequence[str], weights: str | os.PathLike[str] | None) -> str:
    """Returns what the network starts from, in words. `classes` begin with the background."""
    if weights == NO_WEIGHTS or (weights is None and name not in _PUBLISHED):
        return "random weights"
    tensors, origin = _published(name) if weights is None else (read_weights(weights), Path(weights).name)
    if "conv1.weight" in tensors:
        tensors = {place + key: tensor for place in _RESNET_PLACES.get(name, ()) for key, tensor in tensors.items()}
    own = network.state_dict()
    fitted = {key: _fitted(key, tensor, own.get(key), classes) for key, tensor in tensors.items()}
    # Keys that the network lacks stay in, because torchvision renames those of its older files as it loads them.
    offered = {key: tensor for key, tensor in fitted.items() if tensor is not None}
    missing = set(network.load_state_dict(offered, strict=False).missing_keys)
    sizes = {key: parameter.numel() for key, parameter in network.named_parameters()}
    share = 1 - sum(sizes.get(key, 0) for key in missing) / sum(sizes.values())
    if share < 0.5:
        raise TheodoreError(
            f"{origin} fits only {share:.0%} of {name}. Give --weights the state dict of this network or of its ResNet."
        )
    return f"{origin} ({share:.0%} of its parameters)"


def _published(name: str) -> tuple[Tensors, str]:
    weights, origin = _PUBLISHED[name]
    try:
        return weights.get_state_dict(check_hash=True, weights_only=True), origin
    except (OSError, RuntimeError, http.client.HTTPException) as error:
        if "ImageNet" in origin:
            raise TheodoreError(
                f"The weights for {name} cannot be downloaded ({error}). Fetch {weights.url} elsewhere and give it to "
                f"--weights, or start from random weights with `--weights {NO_WEIGHTS}`."
            ) from None
    tensors = {key.removeprefix(_DETR_RESNET): tensor for key, tensor in hub_weights(_DETR).items()}
    return tensors, f"DETR's ResNet alone, and not from a COCO detector, since {weights.url} cannot be downloaded"


def _fitted(key: str, tensor: torch.Tensor, own: torch.Tensor | None, classes: Sequence[str]) -> torch.Tensor | None:
    """None if it does not fit. A layer for COCO's classes passes on the rows of those that we share."""
    if own is None or own.shape == tensor.shape:
        return tensor
    outputs = _CLASS_LAYERS.get(key.split(".")[-2])
    if not outputs or own.shape[1:] != tensor.shape[1:] or len(own) * len(_COCO_CLASSES) != len(tensor) * len(classes):
        return None
    rows = own.clone().unflatten(0, (-1, len(classes), outputs))
    theirs = tensor.unflatten(0, (-1, len(_COCO_CLASSES), outputs))
    for place, name in enumerate(["__background__", *classes[1:]]):
        if (shared := class_key("chair" if name == "armchair" else name)) in _COCO_CLASSES:
            rows[:, place] = theirs[:, _COCO_CLASSES.index(shared)]
    return rows.flatten(0, 2)
