"""The pictures and videos that a user names, each under a name that no other has."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from theodore_gen.arrays import Bytes
from theodore_gen.dataset.layout import is_scene_file
from theodore_gen.errors import TheodoreError
from theodore_gen.real.pictures import PICTURE_SUFFIXES, VIDEO_SUFFIXES, files_below, read_picture, read_video

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_FRAME_NUMBER = re.compile(r"_\d{6,}$")


class Input(NamedTuple):
    path: Path
    name: str
    """The file's stem. Where several share one, as many of its folders come first as tell them apart: `left/0001`."""

    @property
    def is_video(self) -> bool:
        return _is_video(self.path)

    def frames(self, every: int = 1) -> Iterator[tuple[str, Bytes]]:
        """Names and RGB pixels: one picture, or every Nth frame of a video as `name_000001`."""
        if self.is_video:
            yield from ((f"{self.name}_{number:06d}", pixels) for number, pixels in read_video(self.path, every))
        else:
            yield self.name, read_picture(self.path)


def gather_inputs(sources: Paths, videos: bool = False, without: Iterable[Path] = ()) -> list[Input]:
    """Files, and all that lies in and below folders except under `without`. A file that is named twice counts once."""
    suffixes = PICTURE_SUFFIXES + (VIDEO_SUFFIXES if videos else ())
    skipped = [_absolute(path) for path in without]
    paths: dict[Path, None] = {}
    for source in map(_absolute, [sources] if isinstance(sources, str | os.PathLike) else sources):
        if not source.exists():
            raise TheodoreError(f"{source} does not exist. Name a file or a folder of frames from your camera.")
        found = [source] if source.is_file() else files_below(source, suffixes)
        if source.is_dir():
            found = [path for path in found if not _is_mask(path) and not any(map(path.is_relative_to, skipped))]
        if not found or (_is_video(source) and not videos):
            raise TheodoreError(f"There is nothing to read in {source}. This takes {', '.join(suffixes)}.")
        paths |= dict.fromkeys(found)
    if not paths:
        raise TheodoreError("No input is named. Name a file or a folder of frames from your camera.")
    return [Input(path, name) for path, name in zip(paths, _distinct_names(list(paths)), strict=True)]


def _absolute(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.normpath(Path(path).expanduser().absolute()))


def _is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def _is_mask(path: Path) -> bool:
    return path.suffix == ".png" and is_scene_file(path.name)


def _distinct_names(paths: list[Path]) -> list[str]:
    """Distinct also on a disk that ignores case, and from the names of any video's frames."""
    twins = Counter(str(path.with_suffix("")).casefold() for path in paths)
    twins.update(_like_frames(paths, [str(path.with_suffix("")).casefold() for path in paths]))
    lasts = [path.name if twins[str(path.with_suffix("")).casefold()] > 1 else path.stem for path in paths]
    parts = [(*path.parts[1:-1], last) for path, last in zip(paths, lasts, strict=True)]
    depths = [1] * len(paths)
    while True:
        names = ["/".join(own[-depth:]) for own, depth in zip(parts, depths, strict=True)]
        keys = [name.casefold() for name in names]
        counts = Counter(keys)
        counts.update(_like_frames(paths, keys))
        longer = [place for place, key in enumerate(keys) if counts[key] > 1 and depths[place] < len(parts[place])]
        if not longer:
            break
        for place in longer:
            depths[place] += 1
    # What is left differs in case alone, or in the drive.
    names = [name.encode(errors="backslashreplace").decode().replace("\\", "%") for name in names]
    return [f"{name}~{place}" if counts[keys[place]] > 1 else name for place, name in enumerate(names)]


def _like_frames(paths: list[Path], names: list[str]) -> set[str]:
    """The names of the videos whose frames would be named as another input is."""
    videos = {name for path, name in zip(paths, names, strict=True) if _is_video(path)}
    return videos & {_FRAME_NUMBER.sub("", name) for name in names if _FRAME_NUMBER.search(name)}
