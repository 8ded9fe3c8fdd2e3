"""The folder of an export: who may write to it, and how new files take the place of old ones.

New files are written to a hidden stage. Then the old files go, the index files first; the manifest is replaced;
and the new files move in, in the order in which they were written. So at every moment each file of ours is either in
the stage or in the manifest, and a format's index files are there only if all that they name is.
"""

import contextlib
import functools
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from theodore_exporters.manifest import MANIFEST, ExportManifest, read_manifest
from theodore_exporters.stage import STAGED_FILES, Checksums, file_checksum
from theodore_gen.dataset.durable import flush_file, replace_file
from theodore_gen.dataset.layout import is_system_file
from theodore_gen.dataset.reader import name_some
from theodore_gen.errors import TheodoreError

LOCK = ".export.lock"
UNFINISHED = ".export.unfinished"
_BATCH = 256
"""Files that a thread verifies, flushes or removes in one go. Ctrl-C waits for no more."""
_WAITING_THREADS = 16
"""On a cloud or network disk each flush or removal waits for milliseconds, and the waits can overlap."""


class Destination:
    """Held under the folder's lock."""

    def __init__(self, root: Path, format_name: str, threads: int) -> None:
        self.root = root
        self.format_name = format_name
        self.threads = threads
        # A new name, so that a straggler of a killed run cannot write into it.
        self.stage = root / UNFINISHED / secrets.token_hex(4)
        self.stage.mkdir(parents=True)
        self._began = self.stage.stat().st_mtime_ns
        self._old = _own_files(root, format_name)
        self._refuse_edits(list(self._old))

    def make_room(self, needed: int) -> None:
        """Keeps the old export until the new one is whole, unless only one of them fits."""
        free = shutil.disk_usage(self.root).free
        if free >= needed:
            return
        held = sum(status.st_size for _, status in self._old_files() if status.st_nlink == 1)
        if free + held < needed:
            raise TheodoreError(
                f"The export needs about {needed / 1e6:,.0f} MB, and {self.root} has room for "
                f"{(free + held) / 1e6:,.0f} MB. Free some space or name a folder on another disk. "
                "--every, and --link where the format has it, make an export smaller."
            )
        self._remove_old()

    def publish(self, files: Checksums) -> None:
        """Moves the stage's files into place."""
        if foreign := [name for name in files if name not in self._old and os.path.lexists(f"{self.root}/{name}")]:
            raise TheodoreError(
                f"The export would overwrite what it did not write in {self.root}: {name_some('file', foreign)}. "
                "Move that away, or export to a new folder."
            )
        _for_each(flush_file, self.stage / STAGED_FILES, list(files))
        self._remove_old()
        replace_file(self.root / MANIFEST, ExportManifest(self.format_name, files).to_bytes(), self.stage / MANIFEST)
        for folder in _folders(files):
            (self.root / folder).mkdir(exist_ok=True)
        for name in files:
            (self.stage / STAGED_FILES / name).rename(self.root / name)

    def _remove_old(self) -> None:
        self._refuse_edits([name for name, status in self._old_files() if status.st_mtime_ns >= self._began])
        names, remove = list(reversed(self._old)), functools.partial(Path.unlink, missing_ok=True)
        _for_each(remove, self.root, names[:_BATCH], threads=1)  # They include the export's index files.
        _for_each(remove, self.root, names[_BATCH:])
        for folder in reversed(_folders(self._old)):
            with contextlib.suppress(OSError):  # It holds something of the user's.
                (self.root / folder).rmdir()
        self._old = {}

    def _old_files(self) -> Iterator[tuple[str, os.stat_result]]:
        for name in self._old:
            with contextlib.suppress(FileNotFoundError):
                yield name, (self.root / name).lstat()

    def _refuse_edits(self, names: list[str]) -> None:
        def edited_in_batch(start: int) -> list[str]:
            return [name for name in names[start : start + _BATCH] if _is_edited(self.root / name, self._old[name])]

        with ThreadPoolExecutor(self.threads) as pool:
            edited = [name for batch in pool.map(edited_in_batch, range(0, len(names), _BATCH)) for name in batch]
        if edited:
            raise TheodoreError(
                f"{self.root} was edited after it was exported: {name_some('file', edited)}. Move or delete what was "
                "edited, and it is written afresh; or export to a new folder."
            )


@contextlib.contextmanager
def open_destination(root: Path, format_name: str, threads: int) -> Iterator[Destination]:
    """Takes a new folder, an empty one, or an export of the same format that nobody has edited."""
    if root.exists() and not root.is_dir():
        raise TheodoreError(f"{root} is a file. Name a new or empty folder for the export.")
    if not (root / LOCK).exists():
        _own_files(root, format_name)  # Not even a lock is left in a folder that is not ours.
    root.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(root / LOCK).acquire(blocking=False)
    except Timeout:
        raise TheodoreError(
            f"Another export is writing to {root}. Wait for it to end, or name another folder."
        ) from None
    with lock:
        try:
            shutil.rmtree(root / UNFINISHED, ignore_errors=True)
            yield Destination(root, format_name, threads)
        finally:
            shutil.rmtree(root / UNFINISHED, ignore_errors=True)


def _for_each(act: Callable[[Path], None], folder: Path, names: list[str], threads: int = _WAITING_THREADS) -> None:
    size = max(1, min(_BATCH, len(names) // threads))

    def batch(start: int) -> None:
        for name in names[start : start + size]:
            act(folder / name)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(batch, range(0, len(names), size)))


def _own_files(root: Path, format_name: str) -> Checksums:
    manifest = read_manifest(root)
    if manifest is None:
        names = [path.name for path in root.glob("*")]
        if others := [name for name in names if name not in (LOCK, UNFINISHED) and not is_system_file(name)]:
            raise TheodoreError(
                f"{root} is not an export and is not empty: it holds {min(others)}. Name a new or empty folder."
            )
        return {}
    if manifest.format != format_name:
        raise TheodoreError(f"{root} holds a {manifest.format} export. Name another folder for {format_name}.")
    return manifest.files


def _is_edited(path: Path, written: str) -> bool:
    """A missing file is not: nothing is lost by writing it again."""
    return path.is_symlink() or (path.exists() and not (path.is_file() and file_checksum(path) == written))


def _folders(files: Checksums) -> list[PurePosixPath]:
    """All that the files lie in, each after its parent."""
    innermost = {PurePosixPath(folder) for folder in {name.rpartition("/")[0] for name in files}}
    return sorted({folder for inner in innermost for folder in (inner, *inner.parents) if folder.parts})
