"""Finding and reading pictures and videos, as viewers show them."""

import contextlib
import os
import warnings
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps

from theodore_gen.arrays import Bytes
from theodore_gen.camera.footage import MOST_PIXELS
from theodore_gen.dataset.layout import is_system_file
from theodore_gen.errors import TheodoreError

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm")
VIDEO_SUFFIXES = (".mp4", ".avi", ".mkv", ".mov", ".m4v", ".webm", ".mpg", ".mpeg", ".wmv", ".ts", ".h264", ".h265")
MOST_FILES = 5_000_000


def files_below(root: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """In the order of their paths, without hidden files and folders. A linked folder is entered once."""
    found: list[Path] = []
    entered = set()
    for folder, folders, names in os.walk(root, followlinks=True):
        if (real := os.path.realpath(folder)) in entered:
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "@", "__MACOSX")))
        wanted = (name for name in sorted(names) if name.lower().endswith(suffixes))
        found += (Path(folder, name) for name in wanted if not name.startswith(".") and not is_system_file(name))
        if len(found) > MOST_FILES:
            raise TheodoreError(f"{root} holds over {MOST_FILES:,} files. Name a folder inside it.")
    return found


@contextlib.contextmanager
def open_picture(path: Path) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            _require_modest(path, *image.size)
            yield image
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise TheodoreError(f"{path} cannot be read as a picture ({error}). Save it again, or move it away.") from None


def orientation(image: Image.Image) -> int:
    """EXIF's number for how the pixels are turned; 1 if they are not."""
    return int(image.getexif().get(ExifTags.Base.Orientation) or 1)


def picture_size(path: Path) -> tuple[int, int]:
    """Width and height of what `read_picture` gives."""
    with open_picture(path) as image:
        return (image.height, image.width) if 5 <= orientation(image) <= 8 else image.size


def read_picture(path: Path) -> Bytes:
    """(height, width, 3) RGB. Deep grey pictures fill the 8 bits, since sensors seldom fill all 16."""
    with open_picture(path) as file:
        image = ImageOps.exif_transpose(file)
        if image.mode[0] in "IF":
            levels = np.nan_to_num(np.asarray(image, np.float32), posinf=0).clip(0)
            image = Image.fromarray((levels * (255 / max(levels.max(), 1e-6))).round().astype(np.uint8))
        return np.array(image.convert("RGB"))


def read_video(path: Path, every: int = 1) -> Iterator[tuple[int, Bytes]]:
    """Every Nth frame in RGB, with its number from 1."""
    # Otherwise OpenCV and FFmpeg print their own complaints before ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    log_level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    cv2.utils.logging.setLogLevel(log_level)
    try:
        _require_modest(path, video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT))
        count = 0
        while video.grab():
            count += 1
            if (count - 1) % every == 0 and (pixels := video.retrieve()[1]) is not None:
                yield count, np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB), np.uint8)
    finally:
        video.release()
    if not count:
        raise TheodoreError(f"{path} cannot be read as a video. Convert it to MP4, or move it away.")


def _require_modest(path: Path, width: float, height: float) -> None:
    if width * height > MOST_PIXELS:
        raise TheodoreError(f"{path} has more than {MOST_PIXELS // 10**6} megapixels. Scale it down.")


def resized(picture: Bytes, size: tuple[int, int]) -> Bytes:
    """To that width and height, without aliasing."""
    is_smaller = size[0] * size[1] < picture.shape[0] * picture.shape[1]
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA if is_smaller else cv2.INTER_LINEAR))


def encode_jpeg(picture: Bytes) -> bytes:
    return cv2.imencode(".jpg", picture[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 95))[1].tobytes()
