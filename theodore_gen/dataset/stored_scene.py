"""One scene of a stored dataset. Whatever it reads, it verifies."""

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, cast

import orjson

from theodore_gen.arrays import Array
from theodore_gen.dataset.codecs import decode
from theodore_gen.dataset.frame import Frame, decode_frame
from theodore_gen.dataset.layout import (
    ALWAYS_STORED,
    FRAME_RECORDS,
    OUTPUTS,
    SCENE_RECORD,
    FileKind,
    Split,
    frame_file,
    scene_folder,
)
from theodore_gen.dataset.line_index import LineIndex
from theodore_gen.dataset.scene_record import SceneRecord, checksum, unseal
from theodore_gen.errors import TheodoreError, command_line
from theodore_gen.labels.records import FrameRecord
from theodore_gen.scene.classes import CLASSES, ObjectClass

_CHANGED = "does not match its checksum"
_INDEXED_SCENES = 20_000
"""Each takes 12 bytes a frame."""


class DamagedError(TheodoreError):
    """A file of a scene is missing, or is not as it was written."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(path, fault)
        self.path, self.fault = path, fault

    def __str__(self) -> str:
        repair = command_line("check", self.path.parents[2], "--repair")
        return f"{self.path} {self.fault}. Run `{repair}` to render its scene again."


@dataclass(frozen=True)
class StoredScene:
    """Keeps `record` once it has read it, so let go of it when done."""

    root: Path
    index: int
    split: Split
    frame_count: int
    classes: tuple[ObjectClass, ...] = CLASSES

    @property
    def folder(self) -> Path:
        return scene_folder(self.root, self.index)

    @functools.cached_property
    def record(self) -> SceneRecord:
        path = self.folder / SCENE_RECORD
        try:
            record = unseal(_read(path))
        except ValueError as error:
            raise DamagedError(path, str(error)) from None
        if record["index"] != self.index:
            raise DamagedError(path, f"belongs to scene {record['index']}")
        if record["frames"] < self.frame_count:
            raise DamagedError(path, f"lists {record['frames']} frames of {self.frame_count}")
        return record

    @property
    def kinds(self) -> tuple[FileKind, ...]:
        """The files that each frame has."""
        return (*ALWAYS_STORED, *(kind for kind in OUTPUTS if frame_file(0, kind) in self.record["files"]))

    def frame_record(self, frame: int) -> FrameRecord:
        path = self.folder / FRAME_RECORDS
        index = _line_index(path, self.record["files"][FRAME_RECORDS])
        with _opened(path) as file:
            line = index.read(file, frame)
        if line is None:
            raise DamagedError(path, _CHANGED)
        return cast(FrameRecord, orjson.loads(line))

    def frame_records(self) -> list[FrameRecord]:
        return [self.frame_record(frame) for frame in range(self.frame_count)]

    def path(self, frame: int, kind: FileKind = "image") -> Path:
        return self.folder / frame_file(frame, kind)

    def checksum(self, frame: int, kind: FileKind = "image") -> str:
        return self.record["files"][frame_file(frame, kind)]

    def read(self, frame: int, kind: FileKind = "image") -> bytes:
        return self.read_file(frame_file(frame, kind))

    def array(self, frame: int, kind: FileKind = "image") -> Array:
        return decode(kind, self.read(frame, kind))

    def frame(self, frame: int) -> Frame:
        files = {kind: self.read(frame, kind) for kind in self.kinds}
        return decode_frame(files, self.frame_record(frame), self.index, self.split, self.record, self.classes)

    def read_file(self, name: str) -> bytes:
        return read_verified(self.folder / name, self.record["files"].get(name))


def read_verified(path: Path, expected_checksum: str | None) -> bytes:
    """A file of a scene."""
    data = _read(path)
    if checksum(data) != expected_checksum:
        raise DamagedError(path, _CHANGED)
    return data


@functools.lru_cache(maxsize=_INDEXED_SCENES)
def _line_index(path: Path, expected_checksum: str) -> LineIndex:
    return LineIndex(read_verified(path, expected_checksum))


def _read(path: Path) -> bytes:
    with _opened(path) as file:
        return file.read()


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise DamagedError(path, "is missing") from None
    except OSError as error:
        raise DamagedError(path, f"cannot be read ({error.strerror})") from None
