"""Files with a 3 x 3 camera matrix: those of OpenCV's FileStorage, and ROS's camera_info.

OpenCV leaves the names of the fields to each program. These are the names in its own samples and in common scripts.
"""

import functools
import re

from theodore_gen.camera.calibration.cameras import (
    Camera,
    Parameters,
    fisheye_terms,
    intrinsics,
    stated_size,
    unsupported,
)
from theodore_gen.camera.calibration.document import CalibrationError, Section, key_of

_MATRIX_NAMES = ("camera_matrix", "intrinsic_matrix", "intrinsics", "intrinsic", "cam_mat", "mtx", "K", "M")
_DISTORTION_NAMES = (
    "distortion_coefficients", "distortion_coeffs", "dist_coeffs", "dist_coeff", "dist_coefs", "distortion_matrix",
    "distortion", "dist", "D",
)  # fmt: skip
_MATRIX_KEY = re.compile(rf"(left|right|)(?:{'|'.join(map(key_of, _MATRIX_NAMES))})(\d*|left|right|l|r)")
_FISHEYE_MODELS = ("equidistant", "fisheye", "kannala_brandt")
_PINHOLE_MODELS = ("plumb_bob", "rational_polynomial", "radtan", "pinhole")
_PINHOLE_COUNTS = (0, 4, 5, 8, 12, 14)


def matrix_cameras(section: Section) -> list[Camera]:
    """One camera, or those of a stereo file, whose names differ at one end: `M1` and `D1`, `M2` and `D2`."""
    matches = ((_MATRIX_KEY.fullmatch(key_of(name)), name) for name in section.entries)
    patterns = dict.fromkeys(
        f"{match[1]}{{}}{match[2]}" for match, name in matches if match and section.count(name) > 4
    )
    tool = "ROS" if section.find("distortion_model") else "OpenCV"
    return [Camera(tool, functools.partial(_read, section, pattern)) for pattern in patterns]


def _read(section: Section, pattern: str) -> Parameters:
    matrix = section.numbers(*map(pattern.format, _MATRIX_NAMES), count=9)
    if not any(matrix):
        raise CalibrationError("its camera matrix is all zeros: the camera has not been calibrated")
    if matrix[6:] != [0, 0, 1]:
        raise CalibrationError("its camera matrix does not end in the row 0, 0, 1. If it is transposed, turn it back")
    coefficients = section.numbers(*map(pattern.format, _DISTORTION_NAMES))
    if section.find(pattern.format("xi")):
        model = {"model": "mei", "xi": section.number(pattern.format("xi")), "distortion": coefficients}
    elif _is_fisheye(section, coefficients):
        model = fisheye_terms(coefficients)
    elif len(coefficients) in _PINHOLE_COUNTS:
        model = {"model": "radial_tangential", "distortion": coefficients}
    else:
        raise CalibrationError(
            f"it holds {len(coefficients)} distortion coefficients, and OpenCV has 4, 5, 8, 12 or 14"
        )
    fx, skew, cx, shear, fy, cy = matrix[:6]
    return model | stated_size(section) | intrinsics(fx, fy, cx, cy) | {"skew": skew, "shear": shear}


def _is_fisheye(section: Section, coefficients: list[float]) -> bool:
    if name := section.text("distortion_model") or section.text("calibration_model"):
        if key_of(name) not in map(key_of, _FISHEYE_MODELS + _PINHOLE_MODELS):
            raise unsupported("distortion model", name, _FISHEYE_MODELS + _PINHOLE_MODELS)
        return key_of(name) in map(key_of, _FISHEYE_MODELS)
    if flag := section.text("fisheye_model", "fisheye", "is_fisheye"):
        return flag.lower() not in ("0", "false", "no")
    if len(coefficients) != 4:
        return False
    # OpenCV's fisheye calibration gives four and its standard one at least five, but people drop the fifth. The last
    # two are then tangential terms, which are tiny beside the first.
    last_two = max(map(abs, coefficients[2:]))
    if last_two == 0 or (last_two < 0.005 and abs(coefficients[0]) > 0.1):
        raise CalibrationError(
            "it is ambiguous, as its 4 distortion coefficients fit both OpenCV's fisheye model (k1 to k4) and its "
            "standard one (k1, k2, p1, p2). Add the field `fisheye_model`, with 1 for the first or 0 for the second"
        )
    return True


def ini_sections(text: str) -> list[Section]:
    """The cameras of ROS's ost.txt, in which each name stands on a line above its numbers."""
    cameras: list[dict[str, list[str]]] = []
    values: list[str] = []
    for line in (line.partition("#")[0].strip() for line in text.splitlines()):
        if line.lower() == "[image]":
            cameras.append({})
        elif line[:1].isalpha() and cameras:
            values = cameras[-1].setdefault(line, [])
        elif not line.startswith("["):
            values += line.split()
    return [Section(camera) for camera in cameras]
