"""One camera out of any calibration file. The content decides which tool wrote it."""

import functools
import json
import re
from pathlib import Path
from typing import NamedTuple

from theodore_gen.camera.calibration.basalt import basalt_cameras
from theodore_gen.camera.calibration.cameras import Camera
from theodore_gen.camera.calibration.camodocal import camodocal_cameras
from theodore_gen.camera.calibration.document import CalibrationError, Section, parse_document
from theodore_gen.camera.calibration.kalibr import kalibr_cameras
from theodore_gen.camera.calibration.ocamcalib import is_ocamcalib, read_ocamcalib
from theodore_gen.camera.calibration.opencv import ini_sections, matrix_cameras
from theodore_gen.camera.catalogue import LensError, lens_from_record
from theodore_gen.camera.lens import Lens
from theodore_gen.errors import TheodoreError

LARGEST_FILE = 4 << 20
"""Bytes. OpenCV's samples store every detected corner, which takes a few hundred KB."""

_MOST_SECTIONS = 256
_FINDERS = (basalt_cameras, kalibr_cameras, camodocal_cameras, matrix_cameras)


class Calibration(NamedTuple):
    lens: Lens
    tool: str
    camera: str
    other_cameras: list[str]


def read_calibration(path: Path, camera: str | None = None, size: tuple[int, int] | None = None) -> Calibration:
    """The named camera, or the first. `size` is the calibrated image's, for a file that does not state it."""
    try:
        cameras = _find_cameras(_read_text(path))
        name = camera or next(iter(cameras))
        if name not in cameras:
            raise CalibrationError(f"it has no camera {name!r}, only {', '.join(cameras)}")
        parameters = cameras[name].read()
        if "width" not in parameters:
            if size is None:
                raise CalibrationError(
                    "it states no image size. Give the calibrated images' size as --size WIDTHxHEIGHT"
                )
            parameters |= {"width": size[0], "height": size[1]}
        others = [other for other in cameras if other != name]
        return Calibration(lens_from_record(parameters), cameras[name].tool, name, others)
    except CalibrationError as error:
        raise TheodoreError(f"Cannot use the calibration {path}: {error}.") from None
    except LensError as error:
        raise TheodoreError(f"Cannot use the calibration {path}. {error}") from None


def _read_text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise CalibrationError(f"it is larger than {LARGEST_FILE >> 20} MB. Remove the detected corners from it")
    return "\n".join(content.decode(json.detect_encoding(content), errors="replace").splitlines())


def _find_cameras(text: str) -> dict[str, Camera]:
    """By the name of the section that holds each, or else cam0, cam1 and so on."""
    if is_ocamcalib(text):
        return {"cam0": Camera("OCamCalib", functools.partial(read_ocamcalib, text))}
    if re.search(r"^[ \t]*\[image\][ \t]*$", text, re.MULTILINE):
        found = [
            ("", camera._replace(tool="ROS")) for section in ini_sections(text) for camera in matrix_cameras(section)
        ]
    else:
        found = _search(Section(parse_document(text)))
    if not found:
        raise CalibrationError(
            "it holds no camera in a known form. Pass a file with OpenCV's or ROS's `camera_matrix`, Kalibr's "
            "camchain.yaml, Basalt's calibration.json or OCamCalib's calib_results.txt"
        )
    names = [name for name, _ in found]
    if not all(names) or len(set(names)) < len(names):
        names = [f"cam{index}" for index in range(len(found))]
    return {name: camera for name, (_, camera) in zip(names, found, strict=True)}


def _search(top: Section) -> list[tuple[str, Camera]]:
    """Level by level, each camera with its section's name if it has the section to itself."""
    found: list[tuple[str, Camera]] = []
    queue, seen = [("", top)], set()
    for name, section in queue:
        cameras = next((cameras for finder in _FINDERS if (cameras := finder(section))), [])
        found += [(name if len(cameras) == 1 and cameras[0].tool != "Basalt" else "", camera) for camera in cameras]
        for key, value in () if cameras else section.entries.items():
            if isinstance(value, dict) and id(value) not in seen and len(queue) < _MOST_SECTIONS:
                seen.add(id(value))
                queue.append((key, Section(value)))
    return found
