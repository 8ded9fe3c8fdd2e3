"""The person detector at work: views of a frame in, one rotated box for each person out."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.learn.batches import as_tensor
from theodore_gen.learn.hardware import Hardware
from theodore_gen.learn.model import Detections, Detector
from theodore_gen.learn.model_file import ModelFile
from theodore_gen.learn.people.backbone import CELL_PIXELS, Backbone
from theodore_gen.learn.people.box_code import decode
from theodore_gen.learn.people.head import REACH, Head, places_of
from theodore_gen.learn.people.merging import LEAST_SCORE, merge, trust
from theodore_gen.learn.people.views import SECTORS, View, lens_circle, sectors, shrunk


class PeopleNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone, self.head = Backbone().requires_grad_(False), Head()

    def place(self, hardware: Hardware) -> Self:
        self.backbone.to(hardware.device, hardware.dtype)
        self.head.to(hardware.device, memory_format=torch.channels_last)
        return self.eval()


@dataclass
class PeopleDetector(Detector):
    network: PeopleNetwork
    hardware: Hardware
    classes: tuple[str, ...] = ("person",)

    @torch.inference_mode()
    def detect(self, picture: Bytes) -> Detections:
        frame, circle, scale = shrunk(picture, lens_circle(picture))
        ring, middle = sectors(circle), View(circle, True)
        outputs = [*self._run(frame, ring), *self._run(frame, [middle])]
        found = [_candidates(view, output) for view, output in zip([*ring, middle], outputs, strict=True)]
        boxes, scores = merge(np.concatenate(found))
        boxes[:, :4] /= scale
        return Detections(boxes, scores, np.zeros(len(scores), np.int64))

    def _run(self, frame: Bytes, views: list[View]) -> tuple[Tensor, ...]:
        """The backbone sees each view alone. The head sees the sectors joined in a ring, so it splits nobody in two."""
        pictures = as_tensor(np.stack([view.picture(frame, CELL_PIXELS) for view in views]), self.hardware)
        features = self.network.head.standardised(self.network.backbone(pictures))
        places = torch.stack(list(map(places_of, views))).to(features.device)
        margin, columns = REACH * (len(views) == SECTORS), len(views) * features.shape[2]
        wrapped = torch.arange(-margin, columns + margin) % columns
        with self.hardware.autocast():
            outputs = self.network.head(*(torch.cat(list(each), 1)[None, :, wrapped] for each in (features, places)))
        return outputs[0, :, margin : margin + columns].cpu().chunk(len(views), dim=1)


def _candidates(view: View, outputs: Tensor) -> Floats:
    """(n, 6): the box in radians and the score of each cell that may hold a person."""
    cells = view.cells()
    scores = outputs[..., 0].sigmoid().numpy() * trust(view, cells.reach)
    kept = scores >= LEAST_SCORE
    boxes = decode(outputs[..., 1:].double().numpy()[kept], cells.points[kept], cells.up[kept], view.cell_size)
    return np.column_stack([boxes, scores[kept]])


def load_people(file: ModelFile, hardware: Hardware) -> PeopleDetector:
    network = PeopleNetwork()
    file.load_into(network)
    return PeopleDetector(network.place(hardware), hardware)
