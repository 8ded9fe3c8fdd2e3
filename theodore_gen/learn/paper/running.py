"""The paper's networks at work. As in training, they see a picture stretched to their square."""

from dataclasses import dataclass

import cv2
import numpy as np
import torch

from theodore_gen.arrays import Bytes
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.batches import as_tensor, standardised
from theodore_gen.learn.hardware import Hardware
from theodore_gen.learn.model import SIZES, Detections, Detector, Segmenter
from theodore_gen.learn.model_file import ModelFile
from theodore_gen.learn.paper.networks import SEGMENTERS, build_network
from theodore_gen.real.boxes import from_edges
from theodore_gen.real.pictures import resized
from theodore_gen.scene.classes import IGNORE_ID


@dataclass
class _Network:
    network: torch.nn.Module
    classes: tuple[str, ...]
    size: int
    hardware: Hardware

    def _input(self, picture: Bytes) -> torch.Tensor:
        return as_tensor(resized(picture, (self.size, self.size))[None], self.hardware)


class PaperDetector(_Network, Detector):
    @torch.inference_mode()
    def detect(self, picture: Bytes) -> Detections:
        found = {key: value.cpu().numpy() for key, value in self.network(list(self._input(picture)))[0].items()}
        kept = found["labels"] > 0
        boxes = from_edges(found["boxes"][kept] * np.tile(picture.shape[1::-1], 2) / self.size)
        return Detections(boxes, found["scores"][kept], found["labels"][kept] - 1)


class PaperSegmenter(_Network, Segmenter):
    @torch.inference_mode()
    def segment(self, picture: Bytes) -> Bytes:
        with self.hardware.autocast():
            mask = self.network(standardised(self._input(picture)))[0].argmax(dim=0).byte().cpu().numpy()
        return np.asarray(cv2.resize(mask, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT), np.uint8)


def load_paper_model(file: ModelFile, hardware: Hardware) -> Detector | Segmenter:
    classes, size = file.settings.get("classes"), file.settings.get("size", 0)
    if not isinstance(classes, list) or not 0 < len(classes) < IGNORE_ID or size not in SIZES:
        raise TheodoreError(f"The settings in {file.path} are damaged. Train the model again.")
    names = tuple(map(str, classes))
    network = build_network(file.kind, len(names) + 1, int(size))
    file.load_into(network)
    network.to(hardware.device).eval()
    if file.kind in SEGMENTERS:
        return PaperSegmenter(network, ("background", *names), int(size), hardware)
    return PaperDetector(network, names, int(size), hardware)
