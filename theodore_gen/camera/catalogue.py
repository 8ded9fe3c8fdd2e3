"""The lens models by name, and lenses as JSON values."""

import difflib
import functools
import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter, ValidationError

from theodore_gen.camera.calibrated import Arctangent, DoubleSphere, ExtendedUnified, KannalaBrandt, Scaramuzza
from theodore_gen.camera.distorted import Mei, RadialTangential
from theodore_gen.camera.ideal import (
    Equidistant,
    Equirectangular,
    Equisolid,
    Fisheye,
    Orthographic,
    Pinhole,
    Stereographic,
)
from theodore_gen.camera.lens import Lens
from theodore_gen.errors import TheodoreError

IDEAL_MODELS: dict[str, type[Lens]] = {
    "equidistant": Equidistant,
    "equisolid": Equisolid,
    "stereographic": Stereographic,
    "orthographic": Orthographic,
    "pinhole": Pinhole,
    "equirectangular": Equirectangular,
    "fisheye": Fisheye,
}
"""Those that need nothing but an image size."""

MODELS: dict[str, type[Lens]] = {
    **IDEAL_MODELS,
    "kannala_brandt": KannalaBrandt,
    "scaramuzza": Scaramuzza,
    "mei": Mei,
    "double_sphere": DoubleSphere,
    "extended_unified": ExtendedUnified,
    "radial_tangential": RadialTangential,
    "arctangent": Arctangent,
}


class LensError(TheodoreError, ValueError):
    """An impossible lens. As a ValueError, it reaches the user with the config key at fault."""


def suggest_model(name: object, known: Mapping[str, object]) -> str:
    nearest = difflib.get_close_matches(str(name).lower(), known, n=1)
    return (f"Did you mean {nearest[0]}? " if nearest else "") + f"The models are {', '.join(known)}"


def _parameters(model: type[Lens]) -> list[str]:
    return [field.name for field in fields(model) if field.init]


def lens_to_record(lens: Lens) -> dict[str, Any]:
    name = next(name for name, model in MODELS.items() if model is type(lens))
    values = {"model": name, **{key: getattr(lens, key) for key in _parameters(type(lens))}}
    return {
        key: list(value) if isinstance(value, tuple) else value for key, value in values.items() if value is not None
    }


def lens_from_record(record: Mapping[str, Any]) -> Lens:
    try:
        text = json.dumps(dict(record), allow_nan=False)
    except (TypeError, ValueError):
        raise LensError("The lens's parameters must be finite numbers.") from None
    return _lens_from_json(text)


@functools.lru_cache(maxsize=8)
def _lens_from_json(text: str) -> Lens:
    """Cached, so that the scenes of a calibrated camera share its tables."""
    parameters = json.loads(text)
    name = parameters.pop("model", None)
    if not isinstance(name, str) or name not in MODELS:
        raise LensError(f"There is no lens model {name!r}. {suggest_model(name, MODELS)}.")
    known = _parameters(MODELS[name])
    if unknown := [key for key in parameters if key not in known]:
        raise LensError(f"The {name} lens has no parameter {unknown[0]!r}. It has {', '.join(known)}.")
    try:
        return _adapter(name).validate_python(parameters)
    except ValidationError as error:
        fault = error.errors()[0]
        place = f"{fault['loc'][0]}: " if fault["loc"] else ""
        complaint = fault["msg"].removeprefix("Value error, ")
        raise LensError(f"The {name} lens is impossible: {place}{complaint}.") from None


@functools.cache
def _adapter(name: str) -> TypeAdapter[Lens]:
    return TypeAdapter(MODELS[name])
