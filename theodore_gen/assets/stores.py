"""Folders and ZIP archives, read alike. Paths in a store are relative, with `/` between their parts."""

import functools
import hashlib
import io
import os
import posixpath
import re
import struct
import time
import unicodedata
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import orjson

from theodore_gen.assets.array_file import write_whole
from theodore_gen.errors import TheodoreError
from theodore_gen.kernels.cache import cache_folder

MOST_FILES = 200_000
"""In one folder with all below it, or in one archive."""
MOST_UNPACKED_BYTES = 8 << 30
_CLOCK_TICK = 2.0
"""Seconds. A file that is younger may change again without its times showing it."""
_LITTER = ("__macosx", "thumbs.db", "desktop.ini", "__pycache__")

# How parsers fail on a file that is cut short or is not what its name says.
DAMAGE = (
    ValueError, LookupError, TypeError, AttributeError, ArithmeticError, EOFError, RecursionError, OSError,
    struct.error, zlib.error, zipfile.BadZipFile,
)  # fmt: skip


class UnreadableError(Exception):
    """Why a file cannot be used, as a clause that follows its name: "it has no triangles". Add the remedy if any."""


def reason_for(error: Exception) -> str:
    if isinstance(error, UnreadableError | TheodoreError):
        return str(error).rstrip(".")
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return f"it is damaged, or is not what its name says ({type(error).__name__}: {str(error)[:120]})"


def printable(text: str) -> str:
    """Without the control characters and undecodable bytes that a name may have."""
    composed = unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))
    return re.sub("[\ud800-\udfff]", "\ufffd", composed)


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def megabytes(count: int) -> str:
    return f"{count / (1 << 20):,.3g} MB" if count < 999 << 20 else f"{count / (1 << 30):,.1f} GB"


def _folded(name: str) -> str:
    """macOS stores accents apart from their letters, where the files that name them do not."""
    return unicodedata.normalize("NFC", name).casefold()


@functools.lru_cache(maxsize=8)
def _reopened(kind: type["Store"], *arguments: object) -> "Store":
    """A worker lists each store once, however many of its files it is given."""
    return kind(*arguments)


class Store(ABC):
    place: str
    """Where it is, for messages only."""

    @abstractmethod
    def files(self) -> list[str]: ...

    @abstractmethod
    def find(self, path: str, fence: str) -> str | None:
        """The file of this path, in any case of letters, if it lies in or below the folder `fence`."""

    @abstractmethod
    def size(self, path: str) -> int: ...

    @abstractmethod
    def open(self, path: str) -> IO[bytes]: ...

    def check_size(self, path: str, limit: int) -> None:
        if (size := self.size(path)) > limit:
            raise UnreadableError(f"{posixpath.basename(path)} has {megabytes(size)}; the limit is {megabytes(limit)}")

    def read(self, path: str, limit: int) -> bytes:
        self.check_size(path, limit)
        with self.open(path) as file:
            return file.read(self.size(path))

    def digest(self, path: str) -> str:
        with self.open(path) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]


class Folder(Store):
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.place = str(root)
        self.outside_links: list[str] = []
        self._digests: dict[str, str] = {}
        self._listings: dict[Path, dict[str, str]] = {}

    def files(self) -> list[str]:
        found = []
        for path in self._walk(self.root, "", frozenset()):
            found.append(path)
            if len(found) > MOST_FILES:
                raise UnreadableError(f"it holds over {MOST_FILES:,} files. Name a folder within it")
        return sorted(found)

    def _walk(self, folder: Path, prefix: str, above: frozenset[Path]) -> Iterator[str]:
        for entry in os.scandir(folder):
            target = Path(os.path.realpath(entry)) if entry.is_symlink() else Path(entry)
            if is_litter(entry.name) or target in above or target == folder:
                continue
            if not target.is_relative_to(self.root):
                self.outside_links.append(prefix + entry.name)
            elif target.is_dir():
                yield from self._walk(target, f"{prefix}{entry.name}/", above | {folder})
            elif target.is_file():
                yield prefix + entry.name

    def find(self, path: str, fence: str) -> str | None:
        place = self.root
        for part in path.split("/"):
            if not os.path.lexists(place / part):
                part = self._listing(place).get(_folded(part), "")
                if not part:
                    return None
            place /= part
        target = Path(os.path.realpath(place))
        inside = target.is_relative_to((self.root / fence).resolve())
        return place.relative_to(self.root).as_posix() if inside and target.is_file() else None

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            names = sorted(entry.name for entry in folder.iterdir()) if folder.is_dir() else []
            self._listings[folder] = {_folded(name): name for name in names}
        return self._listings[folder]

    def size(self, path: str) -> int:
        return (self.root / path).stat().st_size

    def open(self, path: str) -> IO[bytes]:
        return (self.root / path).open("rb")

    def digest(self, path: str) -> str:
        """A file is hashed again only if its size, inode or times have changed."""
        status = (self.root / path).stat()
        stamp = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {path!a}"
        if stamp not in self._digests:
            digest = self._remembered.get(stamp) or super().digest(path)
            if time.time() - max(status.st_mtime, status.st_ctime) < _CLOCK_TICK:
                return digest
            self._digests[stamp] = digest
        return self._digests[stamp]

    def remember_digests(self) -> None:
        if self._digests.keys() - self._remembered.keys():
            write_whole(self._memory, [orjson.dumps(self._digests)])

    @property
    def _memory(self) -> Path:
        return cache_folder() / "assets" / "digests" / hashlib.sha256(bytes(self.root)).hexdigest()[:32]

    @functools.cached_property
    def _remembered(self) -> dict[str, str]:
        try:
            return orjson.loads(self._memory.read_bytes())
        except (OSError, ValueError):
            return {}

    def __reduce__(self) -> tuple[object, ...]:
        return _reopened, (Folder, Path(self.place))


class Archive(Store):
    """Nothing is ever unpacked to the disk."""

    def __init__(self, content: Path | bytes, place: str) -> None:
        self._content = content
        self.place = place
        members = self._zip.infolist()
        if len(members) > MOST_FILES:
            raise UnreadableError(f"it holds over {MOST_FILES:,} files")
        if (total := sum(member.file_size for member in members)) > MOST_UNPACKED_BYTES:
            raise UnreadableError(f"it unpacks to {megabytes(total)}; the limit is {megabytes(MOST_UNPACKED_BYTES)}")
        named = {posixpath.normpath(member.filename.replace("\\", "/")).lstrip("/"): member for member in members}
        self._members = {
            path: member
            for path, member in named.items()
            if not member.is_dir() and not any(map(is_litter, path.split("/")))
        }
        self._folded = {_folded(path): path for path in self._members}

    @functools.cached_property
    def _zip(self) -> zipfile.ZipFile:
        try:
            return zipfile.ZipFile(io.BytesIO(self._content) if isinstance(self._content, bytes) else self._content)
        except (zipfile.BadZipFile, NotImplementedError):
            raise UnreadableError("it is not a whole ZIP archive. Download it again") from None

    def __reduce__(self) -> tuple[object, ...]:
        return _reopened, (Archive, self._content, self.place)

    def files(self) -> list[str]:
        return sorted(self._members)

    def find(self, path: str, fence: str) -> str | None:
        return path if path in self._members else self._folded.get(_folded(path))

    def size(self, path: str) -> int:
        return self._members[path].file_size

    def open(self, path: str) -> IO[bytes]:
        try:
            return self._zip.open(self._members[path])
        except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
            raise UnreadableError(f"{path} cannot be unpacked ({error})") from None
