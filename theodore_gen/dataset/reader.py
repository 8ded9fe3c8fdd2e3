"""Random access to a stored dataset."""

import bisect
import itertools
import operator
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, SupportsIndex

from theodore_gen.dataset.frame import Frame
from theodore_gen.dataset.inventory import extent, stored_frame_counts, unfinished_scenes
from theodore_gen.dataset.layout import SPLITS, Split, split_of
from theodore_gen.dataset.manifest import read_manifest
from theodore_gen.dataset.parts import started_parts
from theodore_gen.dataset.stored_scene import StoredScene
from theodore_gen.errors import TheodoreError
from theodore_gen.scene.classes import STRUCTURE_CLASSES


class Dataset:
    """The frames that were stored when it was opened, by scene and then by time. It holds no open file, and pickles."""

    def __init__(self, root: Path, split: Split | None = None) -> None:
        if split is not None and split not in SPLITS:
            raise TheodoreError(f"There is no split {split!r}: choose train or val, or leave it out for both.")
        self.root = root
        self.split = split
        self.manifest = read_manifest(root)
        self._stored = stored_frame_counts(root, self.manifest)
        self.scene_indices = [
            index for index, count in self._stored.items() if count and split in (None, self._split_of(index))
        ]
        self._starts = [0, *itertools.accumulate(self._stored[index] for index in self.scene_indices)]
        self._last_scene: StoredScene | None = None

    @property
    def config(self) -> dict[str, Any]:
        """The resolved config that made it, as JSON values."""
        return self.manifest.config

    def scene(self, index: int) -> StoredScene:
        if index not in self._stored:
            raise IndexError(f"{self.root} holds no scene {index}")
        return StoredScene(self.root, index, self._split_of(index), self._stored[index], self.manifest.classes)

    def scenes(self) -> Iterator[StoredScene]:
        return map(self.scene, self.scene_indices)

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, position: SupportsIndex) -> Frame:
        number = operator.index(position)
        if not -len(self) <= number < len(self):
            raise IndexError(f"frame {number} is outside a dataset of {len(self)} frames")
        number %= len(self)
        slot = bisect.bisect_right(self._starts, number) - 1
        scene = self._last_scene
        if scene is None or scene.index != self.scene_indices[slot]:
            scene = self._last_scene = self.scene(self.scene_indices[slot])
        return scene.frame(number - self._starts[slot])

    def __iter__(self) -> Iterator[Frame]:
        return (scene.frame(index) for scene in self.scenes() for index in range(scene.frame_count))

    def __repr__(self) -> str:
        return f"<Dataset {str(self.root)!r}: {len(self)} frames in {len(self.scene_indices)} scenes>"

    def object_counts(self) -> dict[str, int]:
        """By class: the objects of all its frames."""
        counts = {entry.name: 0 for entry in self.manifest.classes if entry.name not in STRUCTURE_CLASSES}
        for scene in self.scenes():
            for name, count in scene.record["object_counts"].items():
                counts[name] += count
        return counts

    def unfinished_scenes(self) -> list[int]:
        """Those that are missing or short, in either split."""
        return unfinished_scenes(self.manifest, self._stored)

    def unfinished_note(self) -> str | None:
        """What the dataset lacks and how to complete it; None if it is complete."""
        unfinished = self.unfinished_scenes()
        if not unfinished:
            return None
        stored = sum(self._stored.values())
        state = (
            f"{self.root} is not complete: it holds {stored:,} of {self.manifest.frames:,} frames, and lacks "
            f"{name_some('scene', unfinished)}."
        )
        count = max((part.count for part in started_parts(self.root)), default=1)
        if count > 1:
            parts = [f"{index}/{count}" for index in sorted({scene % count for scene in unfinished})]
            return f"{state} Not finished: {name_some('part', parts, most=64)}. Wait for that, or run it again."
        end = extent(self.manifest, self._stored)
        shorter = (
            f", or add `--frames {end}` to stop at the last stored scene" if 0 < end < self.manifest.frames else ""
        )
        return f"{state} Run the same `theodore generate` command again to finish it{shorter}."

    def require_complete(self) -> None:
        if note := self.unfinished_note():
            raise TheodoreError(note)

    def _split_of(self, scene: int) -> Split:
        return split_of(scene, self.config["val_every"])


def open_dataset(path: str | os.PathLike[str], split: Split | None = None) -> Dataset:
    """Opens the dataset in a folder, or only its `train` or `val` scenes. One that is not complete opens too."""
    return Dataset(Path(path).expanduser().absolute(), split)


def name_some(noun: str, items: Sequence[object], most: int = 8) -> str:
    """Such as `scenes 1, 2 and 40 more`."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return f"{noun}{'s' if len(items) > 1 else ''} {', '.join(map(str, items[:most]))}{rest}"
