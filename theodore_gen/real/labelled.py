"""A labelled dataset in memory, whatever its layout on disk."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.errors import TheodoreError
from theodore_gen.real.boxes import from_edges, round_body

_LARGEST = 1e7
_OUR_NAMES = {
    "couch": "sofa",
    "dining_table": "table",
    "diningtable": "table",
    "potted_plant": "plant",
    "pottedplant": "plant",
    "refrigerator": "fridge",
    "tvmonitor": "tv",
}
_SPLIT_WORD = re.compile(r"(?<![a-z])(?:(train)(?:ing)?|(val)(?:id|idation)?|(test))(?![a-z])")


class Thing(NamedTuple):
    name: str
    """Its class, as `class_key` gives it."""
    edges: tuple[float, ...]
    """x0, y0, x1, y1 of the upright box."""
    rotated: tuple[float, ...]
    """cx, cy, width, height, degrees clockwise; the upright box if there is no other."""
    ignored: bool = False
    """Finding it earns nothing, and missing it costs nothing."""
    is_crowd: bool = False


@dataclass(frozen=True)
class Picture:
    path: Path
    """It need not exist: scoring a file of predictions reads no picture."""
    things: list[Thing]
    size: tuple[int, int] | None = None
    """As the labels state it."""
    ids: tuple[int | str, ...] = ()
    """What predictions may call it, besides the end of its path."""
    split: str | None = None
    group: str = ""
    """In CEPDOF layout, its video."""
    class_mask: Callable[[], Bytes] | None = None
    """Gives places in the dataset's `mask_classes`, and 255 for pixels that do not count."""


@dataclass(frozen=True)
class LabelledDataset:
    root: Path
    layout: str
    classes: dict[int, str]
    """By the `category_id` that a file of predictions gives them."""
    pictures: list[Picture]
    mask_classes: tuple[str, ...] = ()
    """The first is the background."""
    notes: list[str] = field(default_factory=list)


def class_key(name: str) -> str:
    """The same for `Wheeled Walker` and `wheeled_walker`, and for VOC's and COCO's names of our classes."""
    if not isinstance(name, str):
        raise ValueError(f"a class is named {name!r}, which is not text")
    key = re.sub(r"[\s_-]+", "_", name.strip().casefold())
    return _OUR_NAMES.get(key, key)


def split_named_in(path: Path, root: Path) -> str | None:
    """From the innermost of its folders below `root`, or its own name, that says train, val or test."""
    for part in reversed(Path(*path.parts[len(root.parts) :]).parts):
        if word := _SPLIT_WORD.search(part.lower()):
            return word[word.lastindex or 0]
    return None


def upright_thing(name: str, edges: Iterable[float], ignored: bool = False, is_crowd: bool = False) -> Thing:
    """Raises ValueError for numbers that make no box, as `rotated_thing` does."""
    x0, y0, x1, y1 = edges
    box = checked_box(((x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, 0.0))
    return Thing(class_key(name), (x0, y0, x1, y1), box, ignored, is_crowd)


def rotated_thing(name: str, box: Iterable[float], ignored: bool = False, is_crowd: bool = False) -> Thing:
    rotated = checked_box(box)
    return Thing(class_key(name), tuple(round_body(np.array([rotated]))[0].tolist()), rotated, ignored, is_crowd)


def checked_box(box: Iterable[float]) -> tuple[float, ...]:
    numbers = tuple(box)
    if not all(abs(number) < _LARGEST for number in numbers):
        raise ValueError("a box has a number that is not finite or is too large")
    if min(numbers[2:4]) < 0:
        raise ValueError("a box has a negative width or height")
    return numbers


def boxes_of(things: list[Thing], rotated: bool) -> Floats:
    """(n, 5)."""
    if rotated:
        return np.array([thing.rotated for thing in things], np.float64).reshape(-1, 5)
    return from_edges(np.array([thing.edges for thing in things]))


def require_size(picture: Picture, size: tuple[int, int]) -> None:
    """`size` is that of its pixels."""
    if picture.size not in (None, size):
        raise TheodoreError(
            f"{picture.path} is {size[0]} x {size[1]} as viewers show it, but its labels are for "
            f"{' x '.join(map(str, picture.size or ()))}. Use the pictures that were labelled, unscaled and unturned."
        )
