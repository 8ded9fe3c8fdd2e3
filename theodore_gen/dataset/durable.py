"""Writes that survive a power cut."""

import os
from pathlib import Path


def flush_file(path: Path) -> None:
    _flush(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)  # Windows flushes only what is open for writing.


def flush_folder(path: Path) -> None:
    """Makes the names in a folder last. Windows cannot open a folder, and journals them anyway."""
    if os.name != "nt":
        _flush(path, os.O_RDONLY)


def replace_file(path: Path, data: bytes, temporary: Path) -> None:
    """Leaves either the old bytes at `path` or the new. `temporary` is on the same file system."""
    temporary.write_bytes(data)
    flush_file(temporary)
    temporary.replace(path)
    flush_folder(path.parent)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
