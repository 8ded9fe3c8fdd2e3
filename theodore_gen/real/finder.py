"""Finds the picture that a label file means, wherever the tool that wrote it thought it was."""

from collections import defaultdict
from pathlib import Path, PureWindowsPath

from theodore_gen.errors import TheodoreError
from theodore_gen.real.pictures import PICTURE_SUFFIXES, files_below

_MASK_FOLDERS = {"segmentationclass", "segmentationobject", "segmentationclassaug", "masks", "ignore"}
_FEW = 4


def pictures_below(root: Path) -> list[Path]:
    """Without masks."""
    found = files_below(root, PICTURE_SUFFIXES)
    return [path for path in found if _MASK_FOLDERS.isdisjoint(map(str.lower, path.parts[len(root.parts) : -1]))]


class PictureFinder:
    def __init__(self, root: Path) -> None:
        self._by_stem: dict[str, list[Path]] = defaultdict(list)
        self._by_folder: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for path in pictures_below(root):
            self._by_stem[path.stem.casefold()].append(path)
            for folder in set(path.parts[len(root.parts) : -1]):
                self._by_folder[folder, path.stem.casefold()].append(path)

    def find(self, name: str, labels: Path) -> Path | None:
        """`name` ends in a suffix. Of several with its stem, the one whose path is most like it and like `labels`."""
        named = PureWindowsPath(name)
        hints = {*labels.parts, labels.stem, labels.stem.rpartition("_")[2]}

        def likeness(path: Path) -> tuple[int, int, bool]:
            pairs = zip(reversed(path.parent.parts), reversed(named.parent.parts), strict=False)
            shared = sum(ours == theirs for ours, theirs in pairs)
            return shared, len(hints.intersection(path.parent.parts)), path.name == named.name

        stem = named.stem.casefold()
        candidates = self._by_stem.get(stem, [])
        if len(candidates) > _FEW:
            # Every video has a frame 000001, and comparing each with all would take the square of their number.
            narrowed = (self._by_folder.get((folder, stem)) for folder in sorted({*hints, *named.parent.parts}))
            candidates = min(filter(None, narrowed), key=len, default=candidates)
        ranked = sorted(candidates, key=likeness, reverse=True)
        if len(ranked) > 1 and likeness(ranked[0]) == likeness(ranked[1]):
            raise TheodoreError(f"{labels} may mean {ranked[0]} or {ranked[1]}. Move one away, or rename it.")
        return ranked[0] if ranked else None
