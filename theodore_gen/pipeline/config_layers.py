"""A config from its layers: the preset, under the file, under the flags."""

import math
import os
import re
import reprlib
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from pydantic import ValidationError

from theodore_gen.camera.catalogue import IDEAL_MODELS
from theodore_gen.errors import TheodoreError
from theodore_gen.pipeline.config import Config
from theodore_gen.pipeline.config_errors import explained, nearest_hint, sections
from theodore_gen.pipeline.config_file import read_config_file
from theodore_gen.pipeline.presets import PRESETS

Layer = dict[str, Any]
ValueOrRange = float | tuple[float, float] | str


class ConfigOptions(TypedDict, total=False):
    """The flags that choose a config. None is the same as leaving one out."""

    preset: str | None
    config: Config | Mapping[str, Any] | str | os.PathLike[str] | None
    """A whole config, what a config file would hold, or such a file."""
    seed: int | None
    frames_per_scene: int | None
    seconds: float | None
    fps: float | None
    outputs: Sequence[str] | None
    size: int | tuple[int, int] | str | None
    lens: str | os.PathLike[str] | None
    fov: ValueOrRange | None
    height: ValueOrRange | None
    tilt: ValueOrRange | None
    camera: Literal["fixed", "moving"] | str | None
    room: Sequence[str] | None
    people: int | tuple[int, int] | str | None
    effects: bool | None
    assets: Sequence[str | os.PathLike[str]] | str | os.PathLike[str] | None
    """Files and folders, in addition to the config's."""
    renderer: Literal["builtin", "unity"] | str | None


_FLAG_KEYS = {
    "size": ("camera", "size"),
    "lens": ("camera", "lens"),
    "fov": ("camera", "fov"),
    "height": ("camera", "height"),
    "tilt": ("camera", "tilt"),
    "camera": ("camera", "moving"),
    "room": ("rooms", "kinds"),
    "people": ("people", "count"),
    "effects": ("sensor", "effects"),
}
_RANGE_FLAGS = ("fov", "height", "tilt", "people")
_RANGE = re.compile(r"\[?\s*(\d*\.?\d+)\s*(?:-|:|\.\.|, )\s*(\d*\.?\d+)\s*\]?")
# Of two keys in one layer, the later gives way first when a higher layer sets the third.
_TIMING = ("fps", "seconds", "frames_per_scene")


def load_config(**options: Unpack[ConfigOptions]) -> Config:
    """The config that these flags of `theodore generate` stand for. What a lens file implies goes to stderr."""
    flags: Layer = {name: value for name, value in options.items() if value is not None}
    for name in options.keys() - ConfigOptions.__annotations__.keys():
        raise TheodoreError(f"There is no option {name!r}. {nearest_hint(name, ConfigOptions.__annotations__)}")
    preset = flags.pop("preset", "default")
    if preset not in PRESETS:
        raise TheodoreError(f"There is no preset {preset!r}. {nearest_hint(preset, PRESETS)}")
    from_file = _file_layer(flags.pop("config", {}))
    flags["assets"] = _listed(from_file.get("assets")) + _listed(flags.get("assets"))
    layers = [PRESETS[preset], from_file, _flag_layer(flags)]
    merged = {key: value for key, value in _merge(layers).items() if key not in _TIMING} | _timing(layers)
    try:
        camera = merged.get("camera")
        lens = camera.get("lens") if isinstance(camera, dict) else None
        if isinstance(lens, str | os.PathLike) and lens not in IDEAL_MODELS:
            merged["camera"] = _with_lens_resolved(merged["camera"])
        return Config.model_validate(merged)
    except ValidationError as error:
        raise explained(error, Config) from None


def _file_layer(source: Config | Mapping[str, Any] | str | os.PathLike[str]) -> Layer:
    if isinstance(source, Config):
        return source.model_dump()
    if isinstance(source, Mapping):
        return dict(source)
    path = Path(source).expanduser()
    layer = read_config_file(path)
    camera = layer.get("camera")
    if isinstance(camera, dict) and isinstance(lens := camera.get("lens"), str) and "." in lens:
        camera["lens"] = path.parent / Path(lens).expanduser()
    layer["assets"] = [
        path.parent / Path(each).expanduser() if each and isinstance(each, str) else each
        for each in _listed(layer.get("assets"))
    ]
    return layer


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _flag_layer(flags: Layer) -> Layer:
    layer: Layer = {}
    for name, value in flags.items():
        if name in _FLAG_KEYS:
            section, key = _FLAG_KEYS[name]
            layer.setdefault(section, {})[key] = _flag_value(name, value)
        else:
            layer[name] = value
    return layer


def _flag_value(name: str, value: Any) -> Any:
    if name == "room":
        return dict.fromkeys(value.replace(",", " ").split() if isinstance(value, str) else value, 1)
    if name == "camera":
        if value not in ("fixed", "moving"):
            raise TheodoreError(f"--camera is fixed or moving, not {value!r}. A calibration goes to --lens.")
        return value == "moving"
    if name in _RANGE_FLAGS and isinstance(value, str):
        if ends := _RANGE.fullmatch(value.strip()):
            return ends.groups()
        if not re.fullmatch(r"-?\d*\.?\d+", value.strip()):
            raise TheodoreError(
                f"--{name} takes a number, with a point for decimals, or a range such as 2-4; not {value!r}."
            )
    return value


def _merge(layers: Sequence[Layer]) -> Layer:
    """Sections merge key by key. Any other value, a table of weights too, replaces the one below it."""
    merged: Layer = {}
    for layer in layers:
        for key, value in layer.items():
            below = merged.get(key, {})
            if key not in sections(Config):
                merged[key] = value
            elif value is not None and isinstance(below, Mapping):
                merged[key] = {**below, **value} if isinstance(value, Mapping) else value
    return merged


def _timing(layers: Sequence[Layer]) -> Layer:
    """`frames_per_scene` and `seconds`, from the two of the three timing keys that the highest layers give."""
    defaults = {key: Config.model_fields[key].default for key in _TIMING[1:]}
    given: Layer = {}
    for layer in reversed([defaults, *layers]):
        present = {key: layer[key] for key in _TIMING if layer.get(key) is not None}
        if len(present) == len(_TIMING) and not given:
            fps, seconds, frames = (_positive(key, value) for key, value in present.items())
            if abs(fps * seconds - frames) > 0.5:
                raise TheodoreError(f"{frames:g} frames in {seconds:g} s are not {fps:g} fps. Give two of the three.")
        given |= {key: value for key, value in present.items() if key not in given}
    chosen = dict(list(given.items())[:2])
    if "fps" not in chosen:
        return chosen
    fps = _positive("fps", chosen.pop("fps"))
    key, value = chosen.popitem()
    frames = max(1, round(fps * _positive(key, value))) if key == "seconds" else _positive(key, value)
    return {"frames_per_scene": frames, "seconds": frames / fps}


def _positive(key: str, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 < number <= 1e6:
        raise TheodoreError(f"The config is not valid. {key}: give a number above 0, not {reprlib.repr(value)}.")
    return number


def _with_lens_resolved(camera: Layer) -> Layer:
    """Replaces the name of a calibration, frame or video with the lens that it describes."""
    from theodore_gen.camera.lens_source import resolve_lens

    # Size and field of view, parsed as for a lens that allows any of either.
    wishes = {"lens": "equirectangular", "size": camera.get("size"), "fov": camera.get("fov")}
    asked = Config.model_validate({"camera": wishes}).camera
    fields, notes = resolve_lens(str(camera["lens"]), asked.size, sum(asked.fov) / 2 if asked.fov else None)
    for note in notes:
        print(note, file=sys.stderr)
    # The user's own ranges hold over what the file suggests.
    return camera | fields | {key: camera[key] for key in ("fov", "projection") if camera.get(key) is not None}
