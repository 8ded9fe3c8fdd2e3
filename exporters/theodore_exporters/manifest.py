"""`manifest.sha256`: the files that an export owns. `sha256sum -c` reads it too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from theodore_exporters.stage import FILE_NAME, Checksums
from theodore_gen.errors import TheodoreError

MANIFEST = "manifest.sha256"
SUMMARY = "export.json"
"""The last file to appear and the first to go, so an export is complete exactly while it has one."""

_HEADER = "# theodore-gen export, format "
_ENTRY = re.compile(rf"([0-9a-f]{{64}})  ({FILE_NAME.pattern})")
_LONGEST_LINE = 1024


@dataclass(frozen=True)
class ExportManifest:
    format: str
    files: Checksums

    def to_bytes(self) -> bytes:
        return "".join(
            [f"{_HEADER}{self.format}\n", *(f"{sha}  {name}\n" for name, sha in self.files.items())]
        ).encode()


def read_manifest(folder: Path) -> ExportManifest | None:
    """None if the folder holds no manifest of ours."""
    path = folder / MANIFEST
    if not path.is_file():
        return None
    lines = _lines(path)
    _, header = next(lines, (0, ""))
    if not header.startswith(_HEADER):
        return None
    files = {}
    for number, line in lines:
        entry = _ENTRY.fullmatch(line)
        if not entry:
            raise TheodoreError(
                f"{path} is damaged at line {number}, so the export's own files cannot be told from yours. "
                "Export to a new folder."
            )
        files[entry[2]] = entry[1]
    return ExportManifest(header.removeprefix(_HEADER), files)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if line.strip():
                yield number, line.strip()
