"""Scores a model on labelled panoramas, with the paper's measures."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from theodore_gen.labels.layout import Layout
from theodore_gen.labels.layout_maps import draw_maps
from theodore_gen.panoroom.estimator import LayoutModel
from theodore_gen.panoroom.metrics import corner_error, map_scores, pixel_errors, volume_iou
from theodore_gen.panoroom.panoramas import Folder, labelled_panoramas, read_panorama, split_off
from theodore_gen.panoroom.recovery.levelling import Estimate


class MapScores(NamedTuple):
    precision: float
    recall: float
    f1: float
    accuracy: float


@dataclass(frozen=True)
class LayoutScores:
    """Means over the panoramas, in percent."""

    panoramas: int
    iou_3d: float
    corner_error: float
    pixel_error_simple: float
    """With three surfaces: ceiling, floor and walls."""
    pixel_error_complete: float
    """With each wall as a surface of its own."""
    edges: MapScores
    corners: MapScores

    def lines(self) -> list[str]:
        maps = {"Edge map": self.edges, "Corner map": self.corners}
        return [
            f"{self.panoramas:,} panoramas; all figures are percentages.",
            f"3D IoU                 {self.iou_3d:6.2f}",
            f"Corner error           {self.corner_error:6.2f}",
            f"Pixel error, simple    {self.pixel_error_simple:6.2f}",
            f"Pixel error, complete  {self.pixel_error_complete:6.2f}",
            f"{'':10}" + "".join(f"{name:>11}" for name in ("precision", "recall", "F1", "accuracy")),
            *(f"{name:10}" + "".join(f"{value:11.2f}" for value in scores) for name, scores in maps.items()),
        ]


def evaluate(model: LayoutModel | Folder, data: Folder, *, hold_out: int = 0, progress: bool = False) -> LayoutScores:
    """On the test or val split of `data`; with `hold_out`, on the panoramas that `train` left out of it."""
    if hold_out:
        panoramas, _ = split_off(labelled_panoramas(data, "train"), hold_out)
    else:
        panoramas = labelled_panoramas(data, "evaluate")
    loaded = model if isinstance(model, LayoutModel) else LayoutModel(model)
    shown = tqdm(panoramas, desc="Evaluating", unit=" panoramas", disable=None if progress else True, leave=False)
    means = (100 * np.mean([_scores(loaded(read_panorama(path)), true) for path, true in shown], axis=0)).tolist()
    iou, corner, simple, complete, *maps = means
    return LayoutScores(len(panoramas), iou, corner, simple, complete, MapScores(*maps[:4]), MapScores(*maps[4:]))


def _scores(found: Estimate, true: Layout) -> list[float]:
    """A label describes a level panorama, so that of a tilted one is compared with the levelled picture's room."""
    edges, corners = draw_maps(true, found.maps.edges.shape[::-1])
    return [
        volume_iou(found.layout, true),
        corner_error(found.layout, true),
        *pixel_errors(found.layout, true),
        *map_scores(found.maps.edges, edges),
        *map_scores(found.maps.corners, corners),
    ]
