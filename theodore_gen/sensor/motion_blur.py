"""Smears what moves along its path in the image. The camera's own drift is left out, as real ones are fixed."""

import cv2
import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import kernel
from theodore_gen.kernels.lane_memory import gather, load, load_fourfold, store
from theodore_gen.kernels.lanes import LANES, lane_numbers, spread, truncate
from theodore_gen.kernels.vectors import ZERO, clamp
from theodore_gen.visibility.sight import Sight

_CELL = 4
_SHORTEST_STREAK = 1.2
"""Pixels. The lens's own blur hides a shorter one."""
_LONGEST_STREAK = 14.0
_TAPS = 7


def blur_motion(radiance: Floats, sight: Sight, shutter: float) -> None:
    """In place. The streaks are centred on the frame's own moment, so that the labels lie in their middle."""
    scene, lens = sight.posed.scene, sight.lens
    sampled = sight.raster.triangle[_CELL // 2 :: _CELL, _CELL // 2 : -LANES : _CELL]
    rows, columns = np.divmod(
        np.flatnonzero(sampled >= scene.geometry.triangle_starts[scene.static_count]), sampled.shape[1]
    )
    if not shutter or not len(rows):
        return
    corners = scene.geometry.mesh.triangles[sampled[rows, columns], 0]
    now = sight.posed.vertices[corners, :3]
    later = np.full_like(now, np.nan)
    movers = np.searchsorted(scene.geometry.vertex_starts, corners, side="right") - 1
    for index in np.unique(movers).tolist():
        if pose := scene.movers[index - scene.static_count].pose(sight.posed.time + shutter):
            own = movers == index
            later[own] = pose.vertices[corners[own] - scene.geometry.vertex_starts[index], :3]
    start, end = lens.project(sight.camera.to_camera(np.array([now, later])))
    # A step across a panorama's seam is a short one the other way.
    streaks = (end - start + lens.width / 2) % lens.width - lens.width / 2
    moving = np.hypot(*streaks.T) > _SHORTEST_STREAK
    if not moving.any():
        return

    field = np.zeros((*sampled.shape, 3), np.float32)
    field[rows[moving], columns[moving], :2] = np.clip(streaks[moving], -_LONGEST_STREAK, _LONGEST_STREAK)
    field[rows[moving], columns[moving], 2] = 1
    # A streak reaches a little past the outline of what makes it.
    sums = cv2.boxFilter(field, -1, (3, 3), normalize=False)
    near = sums[..., 2] > 0.5
    spans = np.column_stack(np.divmod(np.flatnonzero(near[:, ::2] | near[:, 1::2]), sampled.shape[1] // 2))
    planes = np.array([sums[..., axis] / np.maximum(sums[..., 2], 2) for axis in (0, 1)])
    _smear(radiance, planes, spans, lens.width, lens.height, np.empty((len(spans), _CELL, 3, LANES), np.float32))


@kernel
def _smear(radiance: Floats, streaks: Floats, spans: Ints, width: int, height: int, blurred: Floats) -> None:
    _, plane_rows, plane_columns = radiance.shape
    for span in range(len(spans)):
        row, pair = spans[span, 0], spans[span, 1]
        across, down = load_fourfold(streaks, (0, row, 2 * pair)), load_fourfold(streaks, (1, row, 2 * pair))
        for line in range(_CELL):
            for colour in range(3):
                total = spread(ZERO)
                for tap in range(_TAPS):
                    share = (tap + 0.5) / _TAPS - 0.5
                    x = truncate(clamp(lane_numbers() + (pair * LANES + 0.5) + across * share, 0.0, width - 1))
                    y = truncate(clamp(down * share + (row * _CELL + line + 0.5), 0.0, height - 1))
                    total += gather(radiance, (y + colour * plane_rows) * plane_columns + x, 1)[0]
                store(blurred, (span, line, colour, 0), total * (1 / _TAPS))
    for span in range(len(spans)):
        for line in range(_CELL):
            for colour in range(3):
                target = (colour, spans[span, 0] * _CELL + line, spans[span, 1] * LANES)
                store(radiance, target, load(blurred, (span, line, colour, 0)))
