"""What an evaluation finds."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field

from theodore_gen.learn.precision import RULES, Rule

_HEADINGS = {"voc": "AP50 VOC", "coco": "AP50 COCO", "rotated": "AP50 rotated"}


@dataclass(frozen=True)
class Scores:
    """A class without labels has no figure, and is not in the means."""

    pictures: int
    labels: dict[str, int] = field(default_factory=dict)
    """By class: the boxes that count."""
    ap50: dict[Rule, dict[str, float]] = field(default_factory=dict)
    """By rule, then by class, over all pictures."""
    by_video: dict[str, float] = field(default_factory=dict)
    """In CEPDOF layout: the rotated AP50 of each file of labels."""
    iou: dict[str, float] = field(default_factory=dict)
    """By class, with `background`."""
    notes: list[str] = field(default_factory=list)

    @property
    def means(self) -> dict[str, float]:
        """Under `voc`, `coco`, `rotated`, `videos`, `iou` and `iou_without_background`, where there are figures."""
        figures: dict[str, Iterable[float]] = {rule: by_class.values() for rule, by_class in self.ap50.items()}
        figures |= {"videos": self.by_video.values(), "iou": self.iou.values()}
        figures["iou_without_background"] = [value for name, value in self.iou.items() if name != "background"]
        return {name: statistics.fmean(values) for name, values in figures.items() if values}

    def lines(self) -> list[str]:
        means, rows = self.means, list[tuple[str, list[str]]]()
        if self.labels:
            rows.append(("", ["labels", *(_HEADINGS[rule] for rule in RULES)]))
            for name, count in self.labels.items():
                rows.append((name, [f"{count:,}", *(f"{self.ap50[rule][name]:.3f}" for rule in RULES)]))
            rows.append(("mean", ["", *(f"{means[rule]:.3f}" for rule in RULES)]))
        if self.by_video:
            videos = self.by_video | {"mean of the videos": means["videos"]}
            rows += [(name, ["", "", "", f"{value:.3f}"]) for name, value in videos.items()]
        if self.iou:
            ious = self.iou | {"mean": means["iou"], "mean without background": means.get("iou_without_background", 0)}
            rows += [("", ["IoU"]), *((name, [f"{value:.3f}"]) for name, value in ious.items())]
        width = max(len(name) for name, _ in rows)
        table = [f"{name:<{width}}" + "".join(f"{cell:>14}" for cell in cells) for name, cells in rows]
        return [f"{self.pictures:,} pictures", *table, *self.notes]
