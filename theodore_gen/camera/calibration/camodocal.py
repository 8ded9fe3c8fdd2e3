"""The OpenCV YAML of CamOdoCal, which VINS also writes."""

import functools

from theodore_gen.camera.calibration.cameras import Camera, Parameters, intrinsics, stated_size, unsupported
from theodore_gen.camera.calibration.document import Section

_INTRINSICS = {
    "PINHOLE": ("fx", "fy", "cx", "cy"),
    "MEI": ("gamma1", "gamma2", "u0", "v0"),
    "KANNALA_BRANDT": ("mu", "mv", "u0", "v0"),
}


def camodocal_cameras(section: Section) -> list[Camera]:
    is_camera = section.find("model_type") and section.find("projection_parameters")
    return [Camera("CamOdoCal", functools.partial(_read, section))] if is_camera else []


def _read(section: Section) -> Parameters:
    kind, projection = section.text("model_type").upper(), Section(section.get("projection_parameters"))
    if kind not in _INTRINSICS:
        raise unsupported("model type", kind, list(_INTRINSICS))
    parameters = stated_size(section) | intrinsics(*map(projection.number, _INTRINSICS[kind]))
    if kind == "KANNALA_BRANDT":
        return parameters | {"model": "kannala_brandt", "k": list(map(projection.number, ("k2", "k3", "k4", "k5")))}
    parameters["distortion"] = list(map(Section(section.get("distortion_parameters")).number, ("k1", "k2", "p1", "p2")))
    if kind == "MEI":
        return parameters | {"model": "mei", "xi": Section(section.get("mirror_parameters")).number("xi")}
    return parameters | {"model": "radial_tangential"}
