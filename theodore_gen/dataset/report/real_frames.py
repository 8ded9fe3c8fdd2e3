"""The user's own frames, as tiles of a preview."""

import itertools
import os
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from theodore_gen.camera.footage import PICTURE_FORMATS
from theodore_gen.dataset.layout import is_system_file
from theodore_gen.dataset.report.overlays import fitted
from theodore_gen.dataset.report.sheet import TILE_SIDE, Tile
from theodore_gen.errors import TheodoreError

_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm")
_MOST_LISTED = 200_000
"""Files that are looked at, so that naming a whole disk costs only seconds."""


def real_tiles(source: Path, count: int) -> list[Tile]:
    """Up to `count` pictures, spread evenly over those in a folder and below it; or the one picture that is named."""
    if not source.exists():
        raise TheodoreError(f"{source} does not exist. Give --beside a folder of frames from your camera.")
    files = [source] if source.is_file() else itertools.islice(_files(source), _MOST_LISTED)
    paths = [path for path in files if path.suffix.lower() in _SUFFIXES and not is_system_file(path.name)]
    if not paths:
        raise TheodoreError(
            f"There are no pictures in {source}. --beside reads {', '.join(_SUFFIXES)}; save a video's frames first."
        )
    count = min(count, len(paths))
    return [_tile(paths[(2 * place + 1) * len(paths) // (2 * count)]) for place in range(count)]


def _files(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "@", "__MACOSX")))
        yield from (Path(folder, name) for name in sorted(names))


def _tile(path: Path) -> Tile:
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(path, formats=PICTURE_FORMATS) as file,
        ):
            file.draft(None, (TILE_SIDE, TILE_SIDE))
            picture = ImageOps.exif_transpose(file)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise TheodoreError(f"{path} cannot be read as a picture ({error}). Move it away, or name another.") from None
    if picture.mode[0] in "IF":
        # Converting would clip all above 255 to white, and sensors seldom fill all 16 bits.
        levels = np.asarray(picture, np.float32)
        picture = Image.fromarray((levels.clip(0) * (255 / max(levels.max(), 1))).astype(np.uint8))
    size = fitted(picture.size, TILE_SIDE)
    name = path.name.encode(errors="replace").decode()
    return Tile(picture.convert("RGB").resize(size, Image.Resampling.LANCZOS), f"real: {name[-50:]}")
