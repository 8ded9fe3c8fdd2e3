"""From the boxes of many cells, in views that overlap, to one for each person."""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.learn.overlap import overlaps
from theodore_gen.learn.people.box_code import decode, encode
from theodore_gen.learn.people.views import View

LEAST_SCORE = 0.04
_MOST_CANDIDATES = 1000
_MOST_PEOPLE = 200
_SAME_BOX = 0.55
_SAME_PERSON = 0.35
_ORIGIN, _UPRIGHT = np.zeros(2), np.zeros(())


def trust(view: View, reach: Floats) -> Floats:
    """A factor on scores that fades where the strip and the middle end, and see people only in part."""
    return ((0.4 - reach if view.is_middle else reach - 0.22) / 0.06).clip(0, 1)


def merge(candidates: Floats) -> tuple[Floats, Floats]:
    """Boxes in degrees and their scores, best first, from (n, 6) boxes in radians with scores.

    The best box is averaged with those that agree with it, and suppresses those that overlap it. One that is left
    inside another is often a part of the same person, and loses some of its score.
    """
    left = candidates[np.argsort(-candidates[:, 5], kind="stable")[:_MOST_CANDIDATES]]
    codes, scores, left = encode(left[:, :5], _ORIGIN, _UPRIGHT, 1.0), left[:, 5], _in_degrees(left[:, :5])
    merged, best = [], list[float]()
    while len(left) and len(best) < _MOST_PEOPLE:
        overlap = overlaps(left[:1], left)[0]
        overlap[0] = 1
        merged.append(np.average(codes, axis=0, weights=scores**2 * (overlap > _SAME_BOX)))
        best.append(scores[0])
        codes, scores, left = (each[overlap < _SAME_PERSON] for each in (codes, scores, left))
    boxes = _in_degrees(decode(np.reshape(merged, (-1, codes.shape[1])), _ORIGIN, _UPRIGHT, 1.0))
    # CEPDOF's boxes are taller than wide, at an angle from -90 up to 90.
    is_wide = boxes[:, 2] > boxes[:, 3]
    boxes[:, 2:4], boxes[:, 4] = np.sort(boxes[:, 2:4]), (boxes[:, 4] + 90 * is_wide + 90) % 180 - 90
    scores = np.array(best) * np.exp(-(_nesting(boxes) ** 2))
    order = np.argsort(-scores, kind="stable")
    return boxes[order], scores[order]


def _nesting(boxes: Floats) -> Floats:
    """For boxes that come best first: the largest share of one that lies in a better one, or of a better one in it."""
    inside = overlaps(boxes, boxes, crowds=np.ones(len(boxes), bool))
    return np.tril(np.maximum(inside, inside.T), -1).max(axis=1, initial=0)


def _in_degrees(boxes: Floats) -> Floats:
    return boxes * [1, 1, 1, 1, 180 / np.pi]
