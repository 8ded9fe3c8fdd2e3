"""The camera's section of the config."""

import math
import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, field_validator, model_validator

from theodore_gen.camera.catalogue import IDEAL_MODELS, LensError, lens_from_record, lens_to_record, suggest_model
from theodore_gen.camera.ideal import Equirectangular, Fisheye, Pinhole
from theodore_gen.camera.lens import Lens
from theodore_gen.settings import Range, Settings

CircleSpan = Literal["full", "cropped", "diagonal"]

PLAUSIBLE_PROJECTIONS = (-0.5, 0.5)
"""From equisolid to stereographic, between which fisheye lenses are made."""

_HEIGHTS = (0.3, 12.0)
_TILTS = (0.0, 90.0)


def _as_size(value: Any) -> Any:
    if isinstance(value, str):
        sides = re.fullmatch(r"\s*(\d+)(?:\s*[xX]\s*(\d+))?\s*", value)
        if not sides:
            raise ValueError("write a size as 1024, 1280x960 or [1280, 960]")
        return int(sides[1]), int(sides[2] or sides[1])
    return (value, value) if isinstance(value, int) else value


def _require_within(values: tuple[float, float] | None, limits: tuple[float, float], unit: str) -> None:
    if values and not (limits[0] <= values[0] and values[1] <= limits[1]):
        raise ValueError(f"it must lie between {limits[0]:g} and {limits[1]:g} {unit}")


class CameraConfig(Settings):
    lens: str | dict[str, Any] = "equidistant"
    """equidistant, equisolid, stereographic, orthographic, pinhole, equirectangular or fisheye (see `projection`); or
    a lens's parameters, as `--lens FILE` gives them."""

    size: Annotated[tuple[int, int], BeforeValidator(_as_size)] | None = None
    """The image's width and height. null: the calibration's, or 1024 x 1024, or 1024 x 512 for a panorama."""

    fov: Range | None = None
    """Degrees across the image circle, as a value or a range. null: the calibration's, or 180, or across the width 90
    for a pinhole and 360 for a panorama."""

    circle: CircleSpan = "full"
    """Whether a named fisheye's image circle spans the image's shorter side, its longer side or its diagonal."""

    projection: Range | None = None
    """For the lens `fisheye`, a value or a range: -1 is orthographic, -0.5 equisolid, 0 equidistant and 0.5
    stereographic. null: from -0.5 to 0.5."""

    height: Range | None = None
    """Metres above the floor, as a value or a range. null: a little under the ceiling, or 1.6 for a panorama."""

    tilt: Range = (0.0, 3.0)
    """Degrees from looking straight down towards the top of the image, as a value or a range. A panorama is level."""

    position: tuple[float, float] | None = None
    """[x, y] in your own room (`rooms.own`, or a model of it), where the camera then hangs still. null: about the
    middle of the room."""

    heading: Range | None = None
    """Degrees counter-clockwise from the room's +x to the top of the image, or to the middle of a panorama, as a value
    or a range. null: any."""

    moving: bool = True
    """Whether the camera follows a Lissajous curve or hangs still."""

    @field_validator("lens")
    @classmethod
    def _known_lens(cls, lens: str | dict[str, Any]) -> str | dict[str, Any]:
        if isinstance(lens, dict):
            return lens_to_record(lens_from_record(lens))
        if lens not in IDEAL_MODELS:
            raise ValueError(
                f"there is no lens model {lens!r}. {suggest_model(lens, IDEAL_MODELS)}; a file goes to --lens"
            )
        return lens

    @field_validator("height")
    @classmethod
    def _possible_height(cls, height: tuple[float, float] | None) -> tuple[float, float] | None:
        _require_within(height, _HEIGHTS, "metres")
        return height

    @field_validator("tilt")
    @classmethod
    def _possible_tilt(cls, tilt: tuple[float, float]) -> tuple[float, float]:
        _require_within(tilt, _TILTS, "degrees")
        return tilt

    @model_validator(mode="after")
    def _possible_lens(self) -> Self:
        if self.projection and self.model != "fisheye":
            raise ValueError(f"`projection` is for the lens `fisheye`, not {self.model}: set it to null")
        for fov in self.fov or (None,):
            for projection in self.projection or (None,):
                self.build_lens(fov, projection)
        return self

    @property
    def model(self) -> str:
        return self.lens if isinstance(self.lens, str) else self.lens["model"]

    @property
    def is_panorama(self) -> bool:
        return IDEAL_MODELS.get(self.model) is Equirectangular

    @property
    def image_size(self) -> tuple[int, int]:
        """Width and height, the same for every scene."""
        if self.size:
            return self.size
        if isinstance(self.lens, dict):
            return self.lens["width"], self.lens["height"]
        return 1024, 512 if self.is_panorama else 1024

    def build_lens(self, fov: float | None = None, projection: float | None = None) -> Lens:
        """The lens for one value out of each range; None leaves the lens's own."""
        record = self._named_record() if isinstance(self.lens, str) else self._resized_record(self.lens)
        drawn = {key: value for key, value in (("fov", fov), ("bend", projection)) if value is not None}
        return lens_from_record(record | drawn)

    def _named_record(self) -> dict[str, Any]:
        width, height = self.image_size
        record: dict[str, Any] = {"model": self.lens, "width": width, "height": height}
        model = IDEAL_MODELS[self.model]
        if issubclass(model, Fisheye) and model is not Pinhole:
            spans = {"full": min(width, height), "cropped": max(width, height), "diagonal": math.hypot(width, height)}
            record |= {"radius": spans[self.circle] / 2, "centre": [width / 2, height / 2]}
        return record

    def _resized_record(self, record: dict[str, Any]) -> dict[str, Any]:
        (width, height), own_width, own_height = self.image_size, record["width"], record["height"]
        if (width, height) == (own_width, own_height):
            return record
        # Either side may have been rounded to a whole pixel.
        if abs(width * own_height - height * own_width) > max(own_width, own_height):
            raise LensError(
                f"The lens is for {own_width}x{own_height} pixels, and {width}x{height} has another aspect ratio. "
                f"Use --size {width}x{round(width * own_height / own_width)}, or leave the size out."
            )
        try:
            return lens_to_record(lens_from_record(record).resized(width, height))
        except ValueError as error:
            raise LensError(f"The lens cannot be resized: {error}.") from None
