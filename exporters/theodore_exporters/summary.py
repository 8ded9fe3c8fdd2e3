"""What an export tells the user, and stores in `export.json`."""

from dataclasses import dataclass
from pathlib import Path

import orjson

from theodore_exporters.options import Options
from theodore_exporters.selection import FEW_PIXELS, HIDDEN_FRACTION, SMALL_AREA, Tally
from theodore_gen.dataset.layout import SPLITS
from theodore_gen.dataset.manifest import Manifest


@dataclass(frozen=True)
class ExportSummary:
    out: Path
    format: str
    entry: Path
    """The file or folder to hand to the consumer."""
    options: Options
    classes: tuple[str, ...]
    """In the order of their numbers."""
    tally: Tally
    val_flag: str | None
    """The format's own flag for small or mostly hidden objects, if it has one."""
    has_objects: bool

    @property
    def frames(self) -> int:
        return self.tally.frames.total()

    def lines(self) -> list[str]:
        frames = self.tally.frames
        lines = [
            f"Exported {self.frames:,} frames as {self.format} to {self.out}: "
            f"{frames['train']:,} train, {frames['val']:,} val."
        ]
        if self.has_objects:
            lines += self._object_lines()
        lines += [f"{note}: {count:,}." for note, count in sorted(self.tally.notes.items()) if count]
        if not frames["val"]:
            lines.append("There are no val frames: a dataset has them from its second scene on.")
        return [*lines, f"Start from {self.entry}"]

    def to_bytes(self, source: Manifest) -> bytes:
        """Holds no path, time or number of workers, so that the same export has the same bytes anywhere."""
        content = {
            "format": self.format,
            "options": self.options.model_dump(),
            "classes": self.classes,
            "frames": {split: self.tally.frames[split] for split in SPLITS},
            "labels": {name: self.tally.labels[name] for name in self.classes},
            "small_or_mostly_hidden": {split: self.tally.hard[split] for split in SPLITS},
            "left_out": {reason: self.tally.left_out[reason] for reason in ("few_pixels", "min_visible")},
            "dataset": {"content_version": source.content_version, "frames": source.frames, "config": source.config},
        }
        return orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)

    def _object_lines(self) -> list[str]:
        tally = self.tally
        width = max(map(len, self.classes))
        in_val = f"flagged {self.val_flag} in val" if self.val_flag else f"ordinary in val ({self.format} has no flag)"
        left_out = f"Left out: {tally.left_out['few_pixels']:,} objects of under {FEW_PIXELS} pixels"
        if self.options.min_visible:
            left_out += f", and {tally.left_out['min_visible']:,} below --min-visible {self.options.min_visible:g}"
        return [
            *(f"  {name:<{width}} {tally.labels[name]:>11,}" for name in self.classes),
            f"Small (under {SMALL_AREA} pixels) or mostly hidden (under {HIDDEN_FRACTION:.0%} visible): "
            f"{tally.hard['train']:,} ordinary labels in train, {tally.hard['val']:,} {in_val}.",
            f"{left_out}.",
        ]
