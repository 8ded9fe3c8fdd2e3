"""The semantic classes. Ids and colours are those of the original THEODORE dataset, plus the ceiling."""

import colorsys
from collections.abc import Iterable
from typing import NamedTuple

from theodore_gen.errors import TheodoreError


class ObjectClass(NamedTuple):
    id: int
    name: str
    colour: tuple[int, int, int]


CLASSES = (
    ObjectClass(0, "background", (255, 255, 255)),
    ObjectClass(1, "person", (0, 0, 255)),
    ObjectClass(2, "door", (255, 255, 0)),
    ObjectClass(3, "chair", (255, 0, 255)),
    ObjectClass(4, "wall", (0, 255, 255)),
    ObjectClass(5, "floor", (255, 204, 204)),
    ObjectClass(6, "table", (204, 255, 204)),
    ObjectClass(7, "sofa", (128, 128, 128)),
    ObjectClass(8, "furniture", (102, 102, 102)),
    ObjectClass(9, "lamp", (128, 128, 102)),
    ObjectClass(10, "decoration", (128, 102, 128)),
    ObjectClass(11, "plant", (102, 128, 128)),
    ObjectClass(12, "tv", (128, 102, 0)),
    ObjectClass(13, "bed", (102, 0, 128)),
    ObjectClass(14, "fridge", (0, 128, 102)),
    ObjectClass(15, "wheeled_walker", (128, 0, 0)),
    ObjectClass(16, "armchair", (0, 128, 0)),
    ObjectClass(17, "ceiling", (200, 200, 255)),
)

IGNORE_ID = 255
"""In a class mask: outside the lens's field."""

DETECTION_CLASSES = ("person", "chair", "table", "armchair", "tv", "wheeled_walker")
"""The original dataset's six, in the order of their ids in detection exports."""

STRUCTURE_CLASSES = ("background", "wall", "floor", "ceiling")
"""Regions, not countable things: they have masks but no boxes."""

_OUR_NAMES = frozenset(entry.name for entry in CLASSES)


def is_new(name: str) -> bool:
    return name not in _OUR_NAMES


def is_detected(name: str) -> bool:
    """Whether detection exports hold the class by default: one of the original six, or one of the user's."""
    return name in DETECTION_CLASSES or is_new(name)


def class_colour(id: int) -> tuple[int, int, int]:
    """It depends on the id alone, so one palette serves every dataset. No two ids share a colour."""
    if id < len(CLASSES):
        return CLASSES[id].colour
    if id == IGNORE_ID:
        return 0, 0, 0
    step = id - len(CLASSES)
    # Steps of the golden ratio keep the hues of any few successive ids far apart.
    colour = colorsys.hsv_to_rgb((0.08 + 0.618034 * step) % 1, (0.9, 0.65)[step % 2], (0.95, 0.8, 0.65)[step % 3])
    red, green, blue = (round(255 * level) for level in colour)
    return red, green, blue


def with_new_classes(names: Iterable[str]) -> tuple[ObjectClass, ...]:
    """`CLASSES`, and after them the names that are new, in alphabetical order."""
    new = sorted(set(names) - _OUR_NAMES)
    if len(CLASSES) + len(new) > IGNORE_ID:
        raise TheodoreError(
            f"The assets bring {len(new)} new classes, but a class mask has room for {IGNORE_ID - len(CLASSES)}. "
            "Gather the models in fewer folders."
        )
    return (*CLASSES, *(ObjectClass(id, name, class_colour(id)) for id, name in enumerate(new, len(CLASSES))))
