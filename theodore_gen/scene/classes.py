"""The semantic classes. Ids and colours are those of the original THEODORE dataset, plus the ceiling."""

from typing import NamedTuple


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
