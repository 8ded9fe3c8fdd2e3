"""Average precision at an IoU of 0.5, for one class, by three rules.

voc      upright boxes; a detection takes the box that it overlaps most, and is false if that is taken; exact area
coco     upright boxes; the best box that is still free; 100 detections a picture; 101 steps of recall
rotated  rotated boxes; the best box that is still free; exact area
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.learn.overlap import overlaps
from theodore_gen.real.boxes import from_edges, round_body
from theodore_gen.real.labelled import Thing, boxes_of

Rule = Literal["voc", "coco", "rotated"]
RULES: tuple[Rule, ...] = ("voc", "coco", "rotated")
THRESHOLD = 0.5
HIT, FALSE, IGNORED = 1, 0, -1
_COCO_MOST = 100


class Matches(NamedTuple):
    """The detections of one picture, best first."""

    rows: Floats
    """(n, 2): the score, and the place in the file, which breaks ties."""
    outcomes: Ints
    wanted: int
    """The labels that count."""


def match(found: Floats, things: list[Thing], rule: Rule) -> Matches:
    """`found` is (n, 7): a rotated box, its score, and its place in the file."""
    found = found[np.argsort(-found[:, 5], kind="stable")][: _COCO_MOST if rule == "coco" else None]
    ignored = np.array([thing.ignored for thing in things], bool)
    crowds = np.array([thing.is_crowd and rule != "voc" for thing in things], bool)
    boxes = found[:, :5] if rule == "rotated" else from_edges(round_body(found[:, :5]))
    table = overlaps(boxes, boxes_of(things, rule == "rotated"), crowds)
    outcomes, free = np.full(len(found), FALSE), np.ones(len(things), bool)
    for place in np.flatnonzero((table >= THRESHOLD).any(axis=1)):
        best = int(table[place].argmax()) if rule == "voc" else _best_free(table[place], free, ignored)
        if best is not None and free[best]:
            outcomes[place] = IGNORED if ignored[best] else HIT
            free[best] = ignored[best] if rule == "voc" else crowds[best]
    return Matches(found[:, 5:], outcomes, int((~ignored).sum()))


def _best_free(row: Floats, free: Bools, ignored: Bools) -> int | None:
    for kind in (~ignored, ignored):
        places = np.flatnonzero(kind & free & (row >= THRESHOLD))[::-1]  # pycocotools takes the last of equals.
        if len(places):
            return int(places[row[places].argmax()])
    return None


def average_precision(pictures: Iterable[Matches], rule: Rule) -> float | None:
    """None if no label counts."""
    listed = list(pictures)
    wanted = sum(picture.wanted for picture in listed)
    if not wanted:
        return None
    scores, places = np.concatenate([picture.rows for picture in listed]).T
    order = np.argsort(-scores, kind="stable") if rule == "coco" else np.lexsort((places, -scores))
    outcomes = np.concatenate([picture.outcomes for picture in listed])[order]
    hits = outcomes[outcomes != IGNORED]
    precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    envelope = np.maximum.accumulate(precision[::-1])[::-1]
    if rule == "coco":
        return float(np.append(envelope, 0)[np.searchsorted(np.cumsum(hits) / wanted, np.linspace(0, 1, 101))].mean())
    return float((envelope * hits).sum() / wanted)
