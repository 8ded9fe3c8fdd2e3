"""The person detector at work: views of a frame in, one rotated box for each person out."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.camera.image_circle import Circle
from theodore_gen.learn.batches import as_tensor
from theodore_gen.learn.hardware import Hardware
from theodore_gen.learn.model import Detections, Detector
from theodore_gen.learn.model_file import ModelFile
from theodore_gen.learn.people.backbone import CELL_PIXELS, Backbone
from theodore_gen.learn.people.box_code import decode
from theodore_gen.learn.people.head import REACH, Head, places_of
from theodore_gen.learn.people.merging import LEAST_SCORE, by_competence, merge, trust
from theodore_gen.learn.people.views import (
    COARSE,
    FINE,
    MEDIUM,
    SECTORS,
    View,
    lens_circle,
    mirrored,
    mirrored_boxes,
    sectors,
    shrunk,
)


class PeopleNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone, self.head = Backbone().requires_grad_(False), Head()

    def place(self, hardware: Hardware) -> Self:
        self.backbone.to(hardware.device, hardware.dtype)
        self.head.to(hardware.device, memory_format=torch.channels_last)
        return self.eval()


class Look(NamedTuple):
    """One pass over a whole frame."""

    cells_per_radius: int
    is_mirrored: bool = False
    turn: float = 0.0


# The second look splits the ring where the first is whole, and mirroring makes their errors differ.
LOOKS = {"fast": (Look(MEDIUM),), "fine": (Look(COARSE), Look(FINE, True, math.pi / SECTORS))}


@dataclass
class ViewDetector(Detector):
    """Shows a network the views of each look, and merges what it finds."""

    looks: Sequence[Look]
    classes = ("person",)

    @abstractmethod
    def candidates(self, frame: Bytes, views: list[View]) -> list[Floats]:
        """For the sectors, or for the middle: (n, 6) boxes in radians with their scores."""

    @torch.inference_mode()
    def detect(self, picture: Bytes) -> Detections:
        circle = lens_circle(picture)
        found = [self._look(picture, circle, look) for look in self.looks]
        boxes, scores = merge(by_competence(found, [circle.radius / look.cells_per_radius for look in self.looks]))
        return Detections(boxes, scores, np.zeros(len(scores), np.int64))

    def _look(self, picture: Bytes, circle: Circle, look: Look) -> Floats:
        frame, circle, scale = shrunk(picture, circle, look.cells_per_radius)
        if look.is_mirrored:
            frame, circle = mirrored(frame, circle)
        ring, middle = sectors(circle, look.turn, look.cells_per_radius), View(circle, True, 0.0, look.cells_per_radius)
        found = np.concatenate([*self.candidates(frame, ring), *self.candidates(frame, [middle])])
        if look.is_mirrored:
            found = mirrored_boxes(found, frame.shape[1])
        found[:, :4] /= scale
        return found


@dataclass
class PeopleDetector(ViewDetector):
    network: PeopleNetwork
    hardware: Hardware

    def candidates(self, frame: Bytes, views: list[View]) -> list[Floats]:
        return list(map(_decoded, views, self._run(frame, views)))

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


def _decoded(view: View, outputs: Tensor) -> Floats:
    """(n, 6): the box in radians and the score of each cell that may hold a person."""
    cells = view.cells()
    scores = outputs[..., 0].sigmoid().numpy() * trust(view, cells.reach)
    kept = scores >= LEAST_SCORE
    boxes = decode(outputs[..., 1:].double().numpy()[kept], cells.points[kept], cells.up[kept], view.cell_size)
    return np.column_stack([boxes, scores[kept]])


def load_people(file: ModelFile, hardware: Hardware, detail: str) -> PeopleDetector:
    network = PeopleNetwork()
    file.load_into(network)
    if detail == "auto":
        detail = "fast" if hardware.device.type == "cpu" and not hardware.bf16 else "fine"
    return PeopleDetector(LOOKS[detail], network.place(hardware), hardware)
