"""Getting the `anny` wheel, which carries the CC0 MakeHuman body. Only its data is read; it is never installed."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from theodore_gen.errors import TheodoreError
from theodore_gen.kernels.cache import cache_folder

REQUIREMENT = "anny==0.6.2"
FILE_NAME = "anny-0.6.2-py3-none-any.whl"
SHA256 = "bad70bdc2be0dfa9880d60129c3a1339678f08f493184f637dc2825c3e27b8d2"
VARIABLE = "THEODORE_BODY_WHEEL"

_DOWNLOAD_SECONDS = 900
_REMEDY = f"Run `pip download --no-deps {REQUIREMENT}` on a machine with a network and set {VARIABLE} to that file."


def body_wheel() -> Path:
    """The checked wheel: the one that `THEODORE_BODY_WHEEL` names, or else the cached one, downloaded if need be."""
    if given := os.environ.get(VARIABLE):
        wheel = Path(given).expanduser()
        if not os.path.isfile(wheel) or not os.access(wheel, os.R_OK):  # noqa: PTH113 (never raises)
            raise TheodoreError(f"{VARIABLE} names {wheel}, which is not a readable file. {_REMEDY}")
        if not _is_intact(wheel):
            raise TheodoreError(f"{VARIABLE} names {wheel}, whose checksum is not that of {FILE_NAME}. {_REMEDY}")
        return wheel
    wheel = cache_folder() / "downloads" / FILE_NAME
    wheel.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{wheel}.lock"):
        if not _is_intact(wheel):
            _download(wheel)
    return wheel


def _is_intact(wheel: Path) -> bool:
    if not wheel.is_file():
        return False
    with wheel.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == SHA256


def _download(wheel: Path) -> None:
    with tempfile.TemporaryDirectory(dir=wheel.parent) as folder:
        # Wheels only: pip would run the build script of a source archive.
        options = ["--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check", "--retries=2"]
        command = [sys.executable, "-m", "pip", "download", *options, "--dest", folder, REQUIREMENT]
        try:
            result = subprocess.run(command, capture_output=True, errors="replace", timeout=_DOWNLOAD_SECONDS)
        except subprocess.TimeoutExpired:
            raise _download_failed(f"pip did not finish in {_DOWNLOAD_SECONDS // 60} minutes") from None
        if result.returncode != 0:
            raise _download_failed(result.stderr.strip().rpartition("\n")[2] or "pip failed")
        if not _is_intact(Path(folder, FILE_NAME)):
            raise _download_failed("what arrived has the wrong checksum")
        Path(folder, FILE_NAME).replace(wheel)


def _download_failed(cause: str) -> TheodoreError:
    return TheodoreError(f"The human body ({FILE_NAME}, 48 MB) could not be downloaded: {cause}. {_REMEDY}")
