"""Where walls may stand: the ceiling's height, the walls' direction, and their distances from the camera."""

import numpy as np
from scipy.ndimage import maximum_filter, maximum_filter1d

from theodore_gen.arrays import Floats
from theodore_gen.labels.layout import column_longitudes, turn
from theodore_gen.panoroom.recovery.evidence import BINS, COLUMNS, LOG_DISTANCES, STEP, Evidence
from theodore_gen.panoroom.recovery.lines import Lines
from theodore_gen.panoroom.sphere import upright

_LONGITUDES = column_longitudes(COLUMNS)
_LOWEST_CEILING, _HIGHEST_CEILING = 0.12, 6.0
_MOST_PER_SIDE = 9
_APART = 0.03
"""Candidates that differ by less than this share of their distance are one."""
_FITS = 0.25
"""The cost below which a column votes for a wall."""
_FAINTEST_CORNER = 0.15
_MOST_CORNERS = 24
_ALONG_AXIS = np.radians(3)


def find_log_ceiling(evidence: Evidence) -> float:
    """The shift that most columns see between the ceiling's edge and the floor's."""
    ceiling, floor = evidence.seen.argmin(axis=2)
    shifts = np.arange(np.log(_LOWEST_CEILING), np.log(_HIGHEST_CEILING), STEP)
    return float(shifts[np.exp(-np.abs((floor - ceiling) * STEP - shifts[:, None]) / 0.1).sum(axis=1).argmax()])


def joined(table: Floats, log_ceiling: float) -> Floats:
    """(COLUMNS, BINS): the mean of a table's halves, by the wall's distance."""
    return (table[0][:, (np.arange(BINS) - round(log_ceiling / STEP)).clip(0, BINS - 1)] + table[1]) / 2


def find_yaw(costs: Floats) -> float:
    """The direction, up to quarter turns, that most of the outline follows. `costs` are `joined`."""
    outline = np.exp(LOG_DISTANCES[costs.argmin(axis=1)]) * np.exp(1j * _LONGITUDES)
    directions = np.angle(np.roll(outline, 12) - outline)
    yaws = np.radians(np.arange(-45, 45, 0.5))
    return float(yaws[np.exp(4 * np.cos(4 * (directions - yaws[:, None]))).sum(axis=1).argmax()])


def find_walls(evidence: Evidence, lines: Lines, yaw: float, log_ceiling: float) -> tuple[Floats, Floats]:
    """The x and the z of candidate walls in the room's own axes, ascending. Candidate corners are their crossings."""
    costs = joined(evidence.seen, log_ceiling)
    corners = _corner_peaks(joined(evidence.corners, log_ceiling)) @ turn(-yaw).T
    lines = lines.turned(upright(turn(-yaw)))
    axes = []
    for axis, facing in enumerate((np.pi / 2, 0)):
        others = np.concatenate([corners[:, axis], _line_offsets(lines, axis, np.exp(log_ceiling))])
        sides = []
        for sign, normal in ((-1, facing + np.pi), (1, facing)):
            ridges = _ridges(costs, yaw + normal)
            sides.append(sign * _distinct(np.concatenate([ridges[:3], sign * others, ridges[3:]])))
        axes.append(np.sort(np.concatenate(sides)))
    return axes[0], axes[1]


def _ridges(costs: Floats, normal: float) -> Floats:
    """The distances of the walls with this normal that fit in most columns, from the best."""
    cosines = np.cos(_LONGITUDES - normal)
    columns = np.flatnonzero(cosines > 0.08)
    bins = np.arange(BINS) - np.rint(np.log(cosines[columns, None]) / STEP).astype(int)
    fits = costs[columns[:, None], bins.clip(0, BINS - 1)]
    votes = (_FITS - fits).clip(0).sum(axis=0) - 1e-3 * fits.sum(axis=0)
    peaks = np.flatnonzero((votes == maximum_filter1d(votes, 7)) & (votes >= min(_FITS, votes.max())))
    return np.exp(LOG_DISTANCES[peaks[np.argsort(-votes[peaks])]])


def _corner_peaks(chances: Floats) -> Floats:
    """(n, 2) points of the plan, from the strongest."""
    highest = maximum_filter(chances, (3, 7), mode=("wrap", "nearest"))
    columns, bins = np.nonzero((chances == highest) & (chances > _FAINTEST_CORNER * chances.max()))
    strongest = np.argsort(-chances[columns, bins])[:_MOST_CORNERS]
    longitudes, distances = _LONGITUDES[columns[strongest]], np.exp(LOG_DISTANCES[bins[strongest]])
    return np.column_stack([np.sin(longitudes), np.cos(longitudes)]) * distances[:, None]


def _line_offsets(lines: Lines, axis: int, ceiling: float) -> Floats:
    """The x (axis 0) or z of the walls that the lines across this axis would bound, from the longest line."""
    middles = lines.ends.sum(axis=1)
    across = np.flatnonzero((np.abs(lines.normals[:, 2 - 2 * axis]) < _ALONG_AXIS) & (np.abs(middles[:, 1]) > 0.05))
    middles = middles[across[np.argsort(-lines.lengths[across])]]
    return middles[:, 2 * axis] * np.where(middles[:, 1] > 0, 1, -ceiling) / middles[:, 1]


def _distinct(distances: Floats) -> Floats:
    kept: list[float] = []
    for distance in distances[distances >= np.exp(LOG_DISTANCES[0])].tolist():
        if len(kept) < _MOST_PER_SIDE and all(abs(distance / other - 1) > _APART for other in kept):
            kept.append(distance)
    return np.array(kept)
