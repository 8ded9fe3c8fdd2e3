"""A picture from the user's own camera, out of a frame or a video."""

import os
import warnings
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from theodore_gen.arrays import Bytes
from theodore_gen.errors import TheodoreError

MOST_PIXELS = 80_000_000
PICTURE_FORMATS = ("JPEG", "PNG", "BMP", "TIFF", "WEBP", "PPM", "GIF")
"""Pillow's others claim videos that they cannot decode, or hand the file to another program."""
_WORKING_SIDE = 1280
_VIDEO_SAMPLES = 7


class Footage(NamedTuple):
    brightness: Bytes
    """The brightest channel of each pixel, shrunk if the picture is large."""
    width: int
    """Of the picture as it was recorded."""
    height: int


def read_footage(path: Path) -> Footage:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=PICTURE_FORMATS) as image:
            _require_modest(path, *image.size)
            return _shrunk(_pixels(ImageOps.exif_transpose(image)))
    except UnidentifiedImageError:
        return _read_video(path)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise TheodoreError(f"Cannot read the picture {path}: {error}. Save another frame as JPEG or PNG.") from None


def _require_modest(path: Path, width: float, height: float) -> None:
    if width * height > MOST_PIXELS:
        raise TheodoreError(f"{path} has more than {MOST_PIXELS // 10**6} megapixels. Pass a smaller frame.")


def _pixels(image: Image.Image) -> Bytes:
    """(height, width, channels). What is transparent is black, and deep grey pictures fill the 8 bits."""
    if image.mode.startswith(("I", "F")):
        deep = np.nan_to_num(np.asarray(image, np.float32), posinf=0).clip(0)
        return (deep * (255 / max(deep.max(), 1e-6))).astype(np.uint8)[..., None]
    return np.asarray(image.convert("RGBA").convert("RGBa"))[..., :3]


def _shrunk(pixels: Bytes) -> Footage:
    height, width, channels = pixels.shape
    brightness = np.maximum.reduce([pixels[..., channel] for channel in range(channels)])
    scale = min(1, _WORKING_SIDE / max(width, height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return Footage(np.asarray(cv2.resize(brightness, size, interpolation=cv2.INTER_AREA), np.uint8), width, height)


def _read_video(path: Path) -> Footage:
    """Each pixel's second brightest value over a few frames, which survives both a dark start and a flash."""
    # Otherwise OpenCV and FFmpeg print their own complaints before ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    log_level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    try:
        _require_modest(path, video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT))
        last = max(video.get(cv2.CAP_PROP_FRAME_COUNT) - 1, 0)
        frames = []
        for index in np.unique(np.linspace(0, last, _VIDEO_SAMPLES).round()):
            if index:
                video.set(cv2.CAP_PROP_POS_FRAMES, index)
            found, pixels = video.read()
            if found:
                frames.append(_shrunk(np.asarray(pixels, np.uint8)))
    finally:
        video.release()
        cv2.utils.logging.setLogLevel(log_level)
    if not frames:
        raise TheodoreError(
            f"Cannot read {path} as a picture or a video, and it is not text as a calibration is. "
            "Pass a JPEG or PNG frame, an MP4 or AVI video, or a calibration in YAML, XML, JSON or plain text."
        )
    ranked = np.sort([frame.brightness for frame in frames], axis=0)
    return frames[0]._replace(brightness=ranked[-2 if len(frames) > 3 else -1])
