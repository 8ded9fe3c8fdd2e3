"""Basalt's calibration.json."""

import functools
import math

from theodore_gen.camera.calibration.cameras import Camera, Parameters, image_size, intrinsics, unsupported
from theodore_gen.camera.calibration.document import Section, numbers

# Each camera type's model, and for each of the model's parameters the field or the fields that hold it.
_TYPES: dict[str, tuple[str, dict[str, str | tuple[str, ...]]]] = {
    "ds": ("double_sphere", {"xi": "xi", "alpha": "alpha"}),
    "eucm": ("extended_unified", {"alpha": "alpha", "beta": "beta"}),
    "ucm": ("extended_unified", {"alpha": "alpha"}),
    "kb4": ("kannala_brandt", {"k": ("k1", "k2", "k3", "k4")}),
    "fov": ("arctangent", {"w": "w"}),
    "pinhole": ("radial_tangential", {}),
    "pinhole-radtan8": ("radial_tangential", {"distortion": ("k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6")}),
}


def basalt_cameras(section: Section) -> list[Camera]:
    cameras, sizes = section.entries.get("intrinsics"), section.entries.get("resolution")
    if not (isinstance(cameras, list) and cameras and all(isinstance(camera, dict) for camera in cameras)):
        return []
    sizes = sizes if isinstance(sizes, list) else []
    return [
        Camera("Basalt", functools.partial(_read, camera, sizes[index] if index < len(sizes) else None))
        for index, camera in enumerate(cameras)
    ]


def _read(camera: object, size: object) -> Parameters:
    kind, values = Section(camera).text("camera_type").lower(), Section(Section(camera).get("intrinsics"))
    if kind not in _TYPES:
        raise unsupported("camera type", kind, list(_TYPES))
    model, sources = _TYPES[kind]
    parameters: Parameters = {"model": model}
    for name, source in sources.items():
        parameters[name] = values.number(source) if isinstance(source, str) else list(map(values.number, source))
    # rpmax is the tangent of the widest angle at which the distortion holds.
    if values.find("rpmax") and values.number("rpmax") > 0:
        parameters["fov"] = 2 * math.degrees(math.atan(values.number("rpmax")))
    parameters |= image_size(numbers(size, "resolution", 2)) if size else {}
    return parameters | intrinsics(*map(values.number, ("fx", "fy", "cx", "cy")))
