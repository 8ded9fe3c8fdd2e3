"""What the readers share: how they hand over a file's cameras."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from theodore_gen.camera.calibration.document import CalibrationError, Section, numbers

Parameters = dict[str, Any]
"""A lens record that may lack the image's size."""


class Camera(NamedTuple):
    tool: str
    read: Callable[[], Parameters]
    """Called only for the chosen camera, so that a fault in another does not matter."""


def intrinsics(fx: float, fy: float, cx: float, cy: float) -> Parameters:
    """Every tool puts the first pixel's centre at (0, 0), and we put it at (0.5, 0.5)."""
    return {"fx": fx, "fy": fy, "cx": cx + 0.5, "cy": cy + 0.5}


def image_size(sides: Sequence[float]) -> Parameters:
    if not all(side.is_integer() for side in sides):
        raise CalibrationError(f"its image size, {sides[0]:g}x{sides[1]:g}, is not in whole pixels")
    return {"width": int(sides[0]), "height": int(sides[1])}


def stated_size(section: Section) -> Parameters:
    """Empty if the section states none."""
    for width, height in (("image_width", "image_height"), ("width", "height")):
        if section.find(width):
            return image_size([section.number(width), section.number(height)])
    name = section.find("resolution", "camera_resolution", "image_size", "img_size", "frame_size", "dim")
    if name is None:
        return {}
    sides = section.entries[name]
    return stated_size(Section(sides)) or image_size(numbers(sides, name, 2))


def fisheye_terms(coefficients: Sequence[float]) -> Parameters:
    if len(coefficients) < 4 or any(coefficients[4:]):
        raise CalibrationError(
            f"it is ambiguous, as it names the fisheye model, which has 4 coefficients, but holds {len(coefficients)}. "
            "Correct the model's name or the coefficients"
        )
    return {"model": "kannala_brandt", "k": list(coefficients[:4])}


def unsupported(what: str, name: str, known: Sequence[str]) -> CalibrationError:
    if not name:
        return CalibrationError(f"its {what} is missing. It can be {', '.join(known)}")
    return CalibrationError(f"its {what} {name[:40]!r} is not supported. Calibrate with one of {', '.join(known)}")
