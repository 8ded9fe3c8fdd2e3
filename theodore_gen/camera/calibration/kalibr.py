"""Kalibr's camchain.yaml, and the sensor.yaml of datasets that were calibrated with it."""

import functools

from theodore_gen.camera.calibration.cameras import (
    Camera,
    Parameters,
    fisheye_terms,
    intrinsics,
    stated_size,
    unsupported,
)
from theodore_gen.camera.calibration.document import Section

# Each projection's model, and the parameters that its `intrinsics` holds before fu, fv, pu and pv.
_PROJECTIONS = {
    "pinhole": ("radial_tangential", ()),
    "omni": ("mei", ("xi",)),
    "ds": ("double_sphere", ("xi", "alpha")),
    "eucm": ("extended_unified", ("alpha", "beta")),
}
_DISTORTIONS = {"pinhole": ("radtan", "equidistant", "fov", "none"), "omni": ("radtan", "none")}
_OTHER_SPELLINGS = {"equi": "equidistant", "radial-tangential": "radtan", "plumb_bob": "radtan", "": "none"}


def kalibr_cameras(section: Section) -> list[Camera]:
    # Any two marks will do, so that a camera that lacks a field is reported and not passed over for the next one.
    marks = sum(name in section.entries for name in ("camera_model", "intrinsics", "distortion_coeffs", "rostopic"))
    is_camera = marks >= 2 and all(section.count(name) < 9 for name in ("intrinsics", "camera_matrix", "K"))
    return [Camera("Kalibr", functools.partial(_read, section))] if is_camera else []


def _read(section: Section) -> Parameters:
    projection, distortion = section.text("camera_model").lower(), section.text("distortion_model").lower()
    if projection not in _PROJECTIONS:
        raise unsupported("camera model", projection, list(_PROJECTIONS))
    names = "distortion_coeffs", "distortion_coefficients"
    if distortion or not section.text(*names):
        distortion = _OTHER_SPELLINGS.get(distortion, distortion)
    if distortion not in (known := _DISTORTIONS.get(projection, ("none",))):
        raise unsupported(f"{projection} camera's distortion model", distortion, known)
    model, leading = _PROJECTIONS[projection]
    values = section.numbers("intrinsics", count=len(leading) + 4)
    parameters = {"model": model, **dict(zip(leading, values, strict=False))}
    if distortion == "equidistant":
        parameters = fisheye_terms(section.numbers(*names))
    elif distortion == "fov":
        parameters = {"model": "arctangent", "w": section.number(*names)}
    elif distortion == "radtan":
        parameters |= {"distortion": section.numbers(*names, count=5 if section.count(names[0]) == 5 else 4)}
    return parameters | stated_size(section) | intrinsics(*values[-4:])
