"""Encoders from timm."""

from typing import Any

import timm

from theodore_gen.learn.pretrained import hub_weights


def backbone(name: str, pretrained: bool, **options: Any) -> Any:
    weights = {"state_dict": hub_weights(f"timm/{name}")} if pretrained else None
    return timm.create_model(name, pretrained, pretrained_cfg_overlay=weights, **options)
