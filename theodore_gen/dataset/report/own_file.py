"""A single file that may replace an earlier one of its kind, and nothing else."""

import secrets
from pathlib import Path

from theodore_gen.dataset.durable import replace_file
from theodore_gen.errors import TheodoreError

_HEAD_BYTES = 512


def signature(kind: str) -> str:
    """What a report or a preview carries near its start."""
    return f"Written by theodore-gen {kind}"


def require_replaceable(path: Path, kind: str) -> None:
    if path.is_dir():
        raise TheodoreError(f"{path} is a folder. Give --out the name of a file.")
    if path.is_symlink() or (path.exists() and not _is_signed(path, kind)):
        raise TheodoreError(
            f"{path} exists and is not a {kind} of ours. Move it away, or name another file with --out."
        )


def write_own_file(path: Path, kind: str, data: bytes) -> None:
    require_replaceable(path, kind)
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{kind}-{secrets.token_hex(4)}")
    try:
        replace_file(path, data, temporary)
    finally:
        temporary.unlink(missing_ok=True)


def _is_signed(path: Path, kind: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return signature(kind).encode() in file.read(_HEAD_BYTES)
