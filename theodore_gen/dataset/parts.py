"""Writers that share a dataset. Part I of N makes the scenes whose index leaves I when divided by N."""

import re
from dataclasses import dataclass
from pathlib import Path

from theodore_gen.dataset.layout import WORK
from theodore_gen.errors import TheodoreError

_FOLDER_NAME = re.compile(r"part-(\d+)-of-(\d+)")


@dataclass(frozen=True, order=True)
class Part:
    index: int
    count: int

    def __post_init__(self) -> None:
        if not 0 <= self.index < self.count:
            raise TheodoreError(
                f"There is no part {self}: in I/N, I counts from 0 and stays below N, as in 0/4 to 3/4."
            )

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"

    def owns(self, scene: int) -> bool:
        return scene % self.count == self.index

    def folder(self, root: Path) -> Path:
        """Where it keeps scenes until they are whole."""
        return root / WORK / f"part-{self.index}-of-{self.count}"

    def lock_file(self, root: Path) -> Path:
        return self.folder(root).with_suffix(".lock")


WHOLE = Part(0, 1)


def started_parts(root: Path) -> list[Part]:
    """Those that have run since the dataset was last complete."""
    matches = (_FOLDER_NAME.fullmatch(path.name) for path in (root / WORK).glob("part-*"))
    return sorted(Part(int(match[1]), int(match[2])) for match in matches if match)
