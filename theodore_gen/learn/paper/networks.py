"""Builds the networks, without weights."""

from torch import nn
from torchvision.models import detection

from theodore_gen.learn.paper.rfcn import build_rfcn
from theodore_gen.learn.paper.segnet import SegNet

SEGMENTERS = ("segnet", "pspnet")


def build_network(name: str, classes: int, size: int) -> nn.Module:
    """`classes` counts the background. Pictures are `size` pixels square."""
    if name == "segnet":
        return SegNet(classes)
    if name == "pspnet":
        return _pspnet(classes)
    if name == "rfcn":
        return build_rfcn(classes, size)
    shared = {"weights_backbone": None, "num_classes": classes, "min_size": size, "max_size": size}
    if name == "ssd":
        # The TensorFlow Object Detection API, which the paper used, calls RetinaNet `ssd_resnet50_v1_fpn`.
        return detection.retinanet_resnet50_fpn(**shared, score_thresh=0.01, detections_per_img=100)
    return detection.fasterrcnn_resnet50_fpn(**shared, box_score_thresh=0.01)


def _pspnet(classes: int) -> nn.Module:
    import segmentation_models_pytorch  # Takes seconds, and no other network needs it.

    network = segmentation_models_pytorch.PSPNet("resnet101", None, encoder_depth=5, classes=classes, upsampling=8)
    network.encoder.make_dilated(output_stride=8)
    return network
