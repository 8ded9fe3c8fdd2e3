"""What a trained model offers, and how one is loaded. Importing this needs no PyTorch."""

import os
from abc import ABC, abstractmethod
from typing import NamedTuple

from theodore_gen.arrays import Bytes, Floats, Ints
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.extra import needs_train_extra

PEOPLE = "people"
PAPER_MODELS = ("ssd", "faster-rcnn", "rfcn", "segnet", "pspnet")
SIZES = range(64, 4097, 32)
"""The sides that the square pictures of the paper's networks can have."""


class Detections(NamedTuple):
    """Best first."""

    boxes: Floats
    """(n, 5): cx, cy, width, height and degrees clockwise, in pixels of the picture."""
    scores: Floats
    classes: Ints
    """Places in the detector's `classes`."""

    def from_score(self, least: float) -> "Detections":
        kept = self.scores >= least
        return Detections(self.boxes[kept], self.scores[kept], self.classes[kept])


class Detector(ABC):
    classes: tuple[str, ...]

    @abstractmethod
    def detect(self, picture: Bytes) -> Detections:
        """`picture` is (height, width, 3) RGB."""


class Segmenter(ABC):
    classes: tuple[str, ...]
    """The first is the background."""

    @abstractmethod
    def segment(self, picture: Bytes) -> Bytes:
        """(height, width) places in `classes`, for (height, width, 3) RGB."""


ModelLike = Detector | Segmenter | str | os.PathLike[str]


def load_model(
    model: ModelLike, device: str = "auto", precision: str = "auto", threads: int | None = None, detail: str = "auto"
) -> Detector | Segmenter:
    """From the file that `train` left, or its folder. It downloads nothing, and runs no code from the file."""
    if detail not in ("auto", "fast", "fine"):
        raise TheodoreError(f"There is no detail {detail!r}. Choose auto, fast or fine.")
    if isinstance(model, Detector | Segmenter):
        return model
    with needs_train_extra():
        from theodore_gen.learn.hardware import choose_hardware
        from theodore_gen.learn.model_file import read_model

        file, hardware = read_model(model), choose_hardware(device, precision, threads)
        if file.kind == PEOPLE:
            from theodore_gen.learn.people.detector import load_people

            return load_people(file, hardware, detail)
        if file.kind in PAPER_MODELS:
            from theodore_gen.learn.paper.running import load_paper_model

            return load_paper_model(file, hardware)
    remedy = (
        "Run the same `theodore train` again to finish it" if file.kind == "checkpoint" else "See `theodore layout`"
    )
    raise TheodoreError(f"{file.path} holds a {file.kind}, not a detector or a segmenter. {remedy}.")
