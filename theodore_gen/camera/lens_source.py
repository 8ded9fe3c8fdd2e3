"""What `--lens`, `--size` and `--fov` mean."""

import math
from pathlib import Path
from typing import Any, get_args

import numpy as np
from pydantic import ValidationError

from theodore_gen.camera.calibration.reader import read_calibration
from theodore_gen.camera.catalogue import IDEAL_MODELS, LensError, lens_to_record, suggest_model
from theodore_gen.camera.config import PLAUSIBLE_PROJECTIONS, CameraConfig, CircleSpan
from theodore_gen.camera.footage import read_footage
from theodore_gen.camera.ideal import Fisheye
from theodore_gen.camera.image_circle import find_circle
from theodore_gen.camera.lens import Lens
from theodore_gen.errors import TheodoreError

Fields = dict[str, Any]
Size = tuple[int, int]

_ASSUMED_FOV = 180.0
_USUAL_SIDE = 1024
_TEXT_SUFFIXES = (".yaml", ".yml", ".xml", ".json", ".txt", ".ini")
_VARIED = "The projection varies from scene to scene, between equisolid and stereographic."


def resolve_lens(text: str, size: Size | None, fov: float | None) -> tuple[Fields, list[str]]:
    """Fields of `CameraConfig`, and lines to tell the user.

    `text` is `MODEL`, `MODEL:CIRCLE`, a calibration as `FILE` or `FILE:CAMERA`, or a frame or a video. The fields hold
    no path, so a dataset does not depend on the file afterwards.
    """
    name, _, circle = text.partition(":")
    fields, lines = _named(name.lower(), circle) if name.lower() in IDEAL_MODELS else _from_file(text, size, fov)
    fields |= {key: value for key, value in (("size", size), ("fov", fov)) if value is not None}
    try:
        config = CameraConfig(**fields)
    except ValidationError as error:
        raise TheodoreError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    if isinstance(config.lens, dict) and config.model != "fisheye":
        lines.append(_describe_field(config.build_lens(fov), is_cropped=fov is not None))
    return fields, lines


def _named(model: str, circle: str) -> tuple[Fields, list[str]]:
    if circle and circle not in get_args(CircleSpan):
        raise TheodoreError(f"After `{model}:` comes {' or '.join(get_args(CircleSpan))}, not {circle!r}.")
    return {"lens": model} | ({"circle": circle} if circle else {}), [_VARIED] if model == "fisheye" else []


def _from_file(text: str, size: Size | None, fov: float | None) -> tuple[Fields, list[str]]:
    try:
        path, camera = _split_camera(text)
        with path.open("rb") as file:
            start = file.read(4096)
        if not start:
            raise TheodoreError(f"{path} is empty. Pass a calibration, a frame or a video.")
        if path.suffix.lower() in _TEXT_SUFFIXES or b"\0" not in start:
            return _calibrated(path, camera, size)
        if camera:
            raise TheodoreError(f"Only a calibration holds several cameras. Leave out `:{camera}`.")
        return _fitted(path, size, fov)
    except OSError as error:
        raise TheodoreError(f"Cannot read {text}: {error.strerror}.") from None


def _split_camera(text: str) -> tuple[Path, str | None]:
    """A colon starts a camera's name only if what precedes it is a file, so a drive letter is never taken for one."""
    before, _, after = text.rpartition(":")
    for name, camera in ((text, None), (before, after)):
        if (path := Path(name).expanduser()).is_file():
            return path, camera
    if text and Path(text).is_dir():
        raise TheodoreError(f"{text} is a folder. Pass one calibration, frame or video from it.")
    if set(text) & set("./\\"):
        raise TheodoreError(f"There is no file {text}. --lens takes a calibration, a frame, a video or a model's name.")
    raise TheodoreError(f"There is no lens model or file {text!r}. {suggest_model(text, IDEAL_MODELS)}.")


def _calibrated(path: Path, camera: str | None, size: Size | None) -> tuple[Fields, list[str]]:
    calibration = read_calibration(path, camera, size)
    record = lens_to_record(calibration.lens)
    own_size = record["width"], record["height"]
    lines = [f"Lens: {record['model']} at {own_size[0]}x{own_size[1]}, from the {calibration.tool} file {path.name}."]
    if others := calibration.other_cameras:
        lines.append(
            f"Using {calibration.camera}. It also holds {', '.join(others)}: pick one as {path.name}:{others[0]}."
        )
    return {"lens": record, "size": own_size, "fov": None, "projection": None}, lines


def _describe_field(lens: Lens, is_cropped: bool) -> str:
    grid = np.meshgrid(np.linspace(0, lens.width, 257), np.linspace(0, lens.height, 257))
    ahead = lens.unproject(np.stack(grid, axis=-1))[..., 2]
    fov = 2 * math.degrees(math.acos(np.nanmin(ahead, initial=1)))
    advice = (
        " If your frames show a smaller image circle, give its angle as --fov." if fov > 190 and not is_cropped else ""
    )
    unseen = np.isnan(ahead).mean()
    black = f" The calibration ends there, which leaves {unseen:.0%} black." if unseen > 0.01 and not is_cropped else ""
    return f"The {lens.width}x{lens.height} frames reach across {fov:.0f} degrees.{black}{advice}"


def _fitted(path: Path, size: Size | None, fov: float | None) -> tuple[Fields, list[str]]:
    brightness, width, height = read_footage(path)
    size = size or _usual_size(width, height)
    circle = find_circle(brightness)
    if circle is None:
        raise TheodoreError(
            f"{path} shows no image circle to fit: that needs a round picture in a dark surround. Pass a brighter "
            "frame or a calibration file instead. If the picture fills the frame, pass --lens fisheye:diagonal "
            f"--size {size[0]}x{size[1]} --fov DEGREES, with the angle across the diagonal. A lens that keeps lines "
            "straight is --lens pinhole, and a panorama is --lens equirectangular."
        )
    x_scale, y_scale = width / brightness.shape[1], height / brightness.shape[0]
    x, y, radius = (round(value, 1) for value in (circle.x * x_scale, circle.y * y_scale, circle.radius * x_scale))
    try:
        lens = Fisheye(width, height, _ASSUMED_FOV, radius, (x, y))
    except ValueError as error:
        raise LensError(f"Cannot use {path}: {error}.") from None
    lines = [
        f"Lens: an image circle of radius {radius:.0f} px about ({x:.0f}, {y:.0f}) in the {width}x{height} picture "
        f"{path.name}, rendered at {size[0]}x{size[1]}.",
        *(
            []
            if fov
            else [f"Assumed a field of view of {_ASSUMED_FOV:.0f} degrees across it; --fov gives the true one."]
        ),
        _VARIED,
    ]
    return {"lens": lens_to_record(lens), "size": size, "fov": None, "projection": PLAUSIBLE_PROJECTIONS}, lines


def _usual_size(width: int, height: int) -> Size:
    """The same shape with about as many pixels as the default frame, in the even sides that video encoders need."""
    longer = 2 * round(_USUAL_SIDE * max(width, height) / math.sqrt(width * height) / 2)
    shorter = 2 * round(longer * min(width, height) / max(width, height) / 2)
    return (longer, shorter) if width >= height else (shorter, longer)
