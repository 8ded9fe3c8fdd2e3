"""From the boxes of many cells, in views that overlap, to one for each person."""

from collections.abc import Sequence

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.learn.overlap import overlaps
from theodore_gen.learn.people.box_code import decode, encode
from theodore_gen.learn.people.views import View

LEAST_SCORE = 0.04
_MOST_CANDIDATES = 1000
_MOST_PEOPLE = 200
_SAME_BOX = 0.55
_SAME_PERSON = 0.42
_BEST_SEEN_CELLS = 6.5
_ORIGIN, _UPRIGHT = np.zeros(2), np.zeros(())


def trust(view: View, reach: Floats) -> Floats:
    """A factor on scores that fades where the strip and the middle end, and see people only in part."""
    return ((0.4 - reach if view.is_middle else reach - 0.22) / 0.06).clip(0, 1)


def by_competence(looks: Sequence[Floats], cell_sizes: Sequence[float]) -> list[Floats]:
    """The looks' candidates, with scores that count for more where a box has the size in cells that is seen best.

    For a box of one size, the factors' mean over the looks is 1.
    """
    weighted = []
    for place, found in enumerate(looks):
        cells = np.sqrt(found[:, 2] * found[:, 3]) / np.array(cell_sizes)[:, None]
        ease = np.exp(-1.5 * np.log(cells / _BEST_SEEN_CELLS) ** 2) + 1e-9
        weighted.append(np.column_stack([found[:, :5], found[:, 5] * ease[place] / ease.mean(axis=0)]))
    return weighted


def merge(looks: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Boxes in degrees and their scores, best first, from each look's (n, 6) boxes in radians with scores.

    The best box is averaged with those that agree with it, and suppresses those that overlap it. Its score is the mean
    of what the looks gave that person. One that is left inside another is often a part of the same person, and loses
    some of its score.
    """
    candidates = np.concatenate(looks)
    order = np.argsort(-candidates[:, 5], kind="stable")[: _MOST_CANDIDATES * len(looks)]
    votes = np.repeat(np.eye(len(looks)), list(map(len, looks)), axis=0)[order] * candidates[order, 5:]
    codes, left = encode(candidates[order, :5], _ORIGIN, _UPRIGHT, 1.0), _in_degrees(candidates[order, :5])
    merged, best = [], list[float]()
    while len(left) and len(best) < _MOST_PEOPLE:
        overlap = overlaps(left[:1], left)[0]
        overlap[0] = 1
        merged.append(np.average(codes, axis=0, weights=votes.sum(axis=1) ** 2 * (overlap > _SAME_BOX)))
        best.append(votes[overlap >= _SAME_PERSON].max(axis=0).mean())
        codes, votes, left = (each[overlap < _SAME_PERSON] for each in (codes, votes, left))
    boxes = _in_degrees(decode(np.reshape(merged, (-1, codes.shape[1])), _ORIGIN, _UPRIGHT, 1.0))
    # CEPDOF's boxes are taller than wide, at an angle from -90 up to 90.
    is_wide = boxes[:, 2] > boxes[:, 3]
    boxes[:, 2:4], boxes[:, 4] = np.sort(boxes[:, 2:4]), (boxes[:, 4] + 90 * is_wide + 90) % 180 - 90
    scores = np.minimum(best, 1) * np.exp(-(_nesting(boxes, np.array(best)) ** 2))
    order = np.argsort(-scores, kind="stable")
    return boxes[order], scores[order]


def _nesting(boxes: Floats, scores: Floats) -> Floats:
    """For each box, the largest share of it that lies in a better one, or of a better one that lies in it."""
    inside = overlaps(boxes, boxes, crowds=np.ones(len(boxes), bool))
    return (np.maximum(inside, inside.T) * (scores > scores[:, None])).max(axis=1, initial=0)


def _in_degrees(boxes: Floats) -> Floats:
    return boxes * [1, 1, 1, 1, 180 / np.pi]
