"""Label files, within limits that are far above real use."""

from pathlib import Path
from typing import Any

import orjson

from theodore_gen.errors import TheodoreError

MOST_JSON_BYTES = 1 << 30
MOST_LABEL_BYTES = 16 << 20


def read_bytes(path: Path, most: int = MOST_LABEL_BYTES) -> bytes:
    if not path.is_file():
        raise TheodoreError(f"{path} is not a file. Check its name.")
    if path.stat().st_size > most:
        raise TheodoreError(f"{path} is larger than {most >> 20} MB. Split it, or move it away if it holds no labels.")
    return path.read_bytes()


def read_text(path: Path, most: int = MOST_LABEL_BYTES) -> str:
    try:
        return read_bytes(path, most).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise TheodoreError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_lines(path: Path) -> list[str]:
    """Those that are neither blank nor comments."""
    return [line for line in map(str.strip, read_text(path).splitlines()) if line and not line.startswith("#")]


def read_json(path: Path) -> Any:
    try:
        return orjson.loads(read_text(path, MOST_JSON_BYTES))
    except orjson.JSONDecodeError as error:
        raise TheodoreError(f"{path} is not valid JSON: {error}. Correct it, or export it again.") from None
