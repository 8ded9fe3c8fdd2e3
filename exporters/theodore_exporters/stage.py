"""Where an export's files are written, with their checksums, before they are moved into place."""

import contextlib
import errno
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from theodore_gen.dataset.scene_record import checksum
from theodore_gen.errors import TheodoreError

Checksums = dict[str, str]
"""SHA-256 by a file's path within the export, with forward slashes, in the order of writing."""

FILE_NAME = re.compile(r"\w[\w .+-]*(?:/\w[\w .+-]*)*")
"""No part of it is `.` or `..`, so neither a format nor a damaged manifest can name a file outside the export."""

STAGED_FILES = "files"
_NO_LINKS = (errno.EXDEV, errno.EPERM, errno.EMLINK, errno.EINVAL, errno.ENOTSUP, errno.ENOSYS)


def file_checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass
class Stage:
    """Each job has its own, over the same folder."""

    folder: Path
    written: Checksums = field(default_factory=dict)
    _made: set[str] = field(default_factory=set)

    def scratch(self, name: str) -> Path:
        """For a file that a later job reads, and that is not part of the export."""
        return self.folder / f"scratch-{name}"

    def write(self, name: str, data: bytes, known_checksum: str | None = None) -> None:
        self._prepare(name).write_bytes(data)
        self.written[name] = known_checksum or checksum(data)

    def write_lines(self, name: str, lines: Iterable[str]) -> None:
        self.write(name, "".join(f"{line}\n" for line in lines).encode())

    def link(self, name: str, source: Path, known_checksum: str) -> None:
        try:
            self._prepare(name).hardlink_to(source)
        except OSError as error:
            if error.errno not in _NO_LINKS:
                raise
            raise TheodoreError(
                f"--link cannot make a hard link to {source} ({error.strerror}). Export to the dataset's own file "
                "system, or leave --link out."
            ) from None
        self.written[name] = known_checksum

    @contextlib.contextmanager
    def stream(self, name: str) -> Iterator[Callable[[bytes], None]]:
        """Yields a function that appends to a file too large to hold in memory."""
        digest = hashlib.sha256()
        with self._prepare(name).open("wb") as file:

            def append(data: bytes) -> None:
                digest.update(data)
                file.write(data)

            yield append
        self.written[name] = digest.hexdigest()

    @contextlib.contextmanager
    def lend(self, name: str) -> Iterator[Path]:
        """Yields the path of a file that a library writes by itself."""
        path = self._prepare(name)
        yield path
        self.written[name] = file_checksum(path)

    def _prepare(self, name: str) -> Path:
        if not FILE_NAME.fullmatch(name):
            raise ValueError(f"the manifest cannot list a file named {name!r}")
        path = self.folder / STAGED_FILES / name
        parent = name.rpartition("/")[0]
        if parent not in self._made:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._made.add(parent)
        return path
