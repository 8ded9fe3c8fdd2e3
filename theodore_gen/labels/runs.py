"""Everything that an instance mask says, from one pass over its runs of equal ids."""

import functools
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Array, Bools, Bytes, Ints
from theodore_gen.camera.lens import Lens, valid_pixels
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.scene.classes import IGNORE_ID


class MaskMeasures(NamedTuple):
    """The first three are indexed by id."""

    areas: Ints
    boxes: Ints
    """(ids, 4); meaningless where the area is 0."""
    truncated: Bools
    row_ends: Ints
    """(outlined, height, 2): in each row, an instance's first column and the one after its last; `width, 0` if none."""
    class_mask: Bytes


def measure_mask(instance_mask: Ints, lens: Lens, class_ids: Bytes, outlined_ids: list[int]) -> MaskMeasures:
    """`class_ids` is indexed by id, from 0. `row_ends` follows the order of `outlined_ids`."""
    count = len(class_ids)
    slots = np.full(count, -1, np.int32)
    slots[outlined_ids] = np.arange(len(outlined_ids))
    measures = MaskMeasures(
        np.zeros(count, np.int32),
        np.empty((count, 4), np.int32),
        np.zeros(count, bool),
        np.zeros((len(outlined_ids), lens.height, 2), np.int32),
        _empty_class_mask(lens).copy(),
    )
    measures.row_ends[..., 0] = lens.width
    mask = np.ascontiguousarray(instance_mask, np.uint16)
    run_ends = np.zeros(lens.width // 8 + 1, np.uint64)
    _measure_runs(mask, class_ids, slots, run_ends.view(np.uint8), run_ends, measures)
    measures.truncated[mask.ravel()[_edge_pixels(lens)]] = True
    return measures


@functools.lru_cache(maxsize=2)
def _empty_class_mask(lens: Lens) -> Bytes:
    return ~valid_pixels(lens) * np.uint8(IGNORE_ID)


@functools.lru_cache(maxsize=2)
def _edge_pixels(lens: Lens) -> Ints:
    """The flat indices of the pixels next to the image's border or the rim of the field."""
    valid = np.pad(valid_pixels(lens), 1)
    return np.flatnonzero(
        valid[1:-1, 1:-1] & ~(valid[:-2, 1:-1] & valid[2:, 1:-1] & valid[1:-1, :-2] & valid[1:-1, 2:])
    )


@kernel
def _measure_runs(mask: Ints, class_ids: Bytes, slots: Ints, ends: Bytes, words: Array, out: MaskMeasures) -> None:
    """`ends` flags each run's last pixel. `words` is the same memory, to skip eight unflagged pixels at a time."""
    height, width = mask.shape
    ends[width - 1] = 1
    for y in range(height):
        row = mask[y]
        for x in range(width - 1):
            ends[x] = row[x] != row[x + 1]
        start = 0
        for word in range(len(words)):
            if words[word]:
                for x in range(8 * word, 8 * word + 8):
                    if ends[x]:
                        instance = row[x]
                        if instance:
                            _add_run(out, instance, class_ids[instance], slots[instance], y, start, x + 1)
                        start = x + 1


@helper
def _add_run(out: MaskMeasures, instance: int, class_id: int, slot: int, y: int, start: int, end: int) -> None:
    boxes = out.boxes
    if out.areas[instance] == 0:
        boxes[instance, 0], boxes[instance, 1], boxes[instance, 2] = start, y, end
    boxes[instance, 0] = min(boxes[instance, 0], start)
    boxes[instance, 2] = max(boxes[instance, 2], end)
    boxes[instance, 3] = y + 1
    out.areas[instance] += end - start
    if slot >= 0:
        out.row_ends[slot, y, 0] = min(out.row_ends[slot, y, 0], start)
        out.row_ends[slot, y, 1] = end
    for x in range(np.uint32(start), np.uint32(end)):
        out.class_mask[y, x] = class_id
