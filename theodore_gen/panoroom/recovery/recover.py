"""The room that best fits the maps of a level panorama."""

from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.labels.layout import Layout
from theodore_gen.panoroom.recovery.candidates import find_log_ceiling, find_walls, find_yaw, joined
from theodore_gen.panoroom.recovery.evidence import Evidence, Maps, structural, weigh
from theodore_gen.panoroom.recovery.hypotheses import hypotheses
from theodore_gen.panoroom.recovery.lines import NO_LINES, Lines
from theodore_gen.panoroom.recovery.refinement import corners_of, manhattan_cost, refine, relax
from theodore_gen.panoroom.recovery.scoring import IMPOSSIBLE

_REFINED = 5
_SAME_YAW = np.radians(3)


class Recovered(NamedTuple):
    layout: Layout
    """As the picture has it: nearly square."""
    manhattan: Layout
    """With right angles and one ceiling, for plans."""


def recover(maps: Maps, lines: Lines = NO_LINES, yaw: float | None = None) -> Recovered:
    """`lines` are the picture's, and `yaw` is from their vanishing points. Without them, the maps alone decide."""
    evidence, lines = weigh(maps), structural(lines, maps.edges)
    log_ceiling = find_log_ceiling(evidence)
    maps_yaw = find_yaw(joined(evidence.seen, log_ceiling))
    fits = [] if yaw is None else [_best_room(evidence, lines, yaw, log_ceiling, turns=False)]
    # The lines are the more exact, unless they follow furniture or a floor that is laid askew.
    if yaw is None or abs(np.angle(np.exp(4j * (yaw - maps_yaw)))) / 4 > _SAME_YAW:
        fits.append(_best_room(evidence, lines, maps_yaw, log_ceiling, turns=True))
    manhattan = min(fits, key=lambda fit: fit[0])[1]
    return Recovered(_layout(relax(evidence, manhattan)), _layout(corners_of(manhattan)))


def _best_room(evidence: Evidence, lines: Lines, yaw: float, log_ceiling: float, turns: bool) -> tuple[float, Floats]:
    xs, zs = find_walls(evidence, lines, yaw, log_ceiling)
    best_by_size: dict[int, tuple[float, Floats]] = {}
    for walls in hypotheses(evidence, xs, zs, yaw, log_ceiling):
        room = np.append(walls, [log_ceiling, yaw])
        if (cost := manhattan_cost(evidence, room)) < best_by_size.get(len(walls), (IMPOSSIBLE,))[0]:
            best_by_size[len(walls)] = cost, room
    leading = [best_by_size.pop(4), *sorted(best_by_size.values(), key=lambda fit: fit[0])][:_REFINED]
    return min((refine(evidence, room, turns) for _, room in leading), key=lambda fit: fit[0])


def _layout(room: Floats) -> Layout:
    return Layout(room[:, :2], np.exp(room[:, 2])).in_label_order()
