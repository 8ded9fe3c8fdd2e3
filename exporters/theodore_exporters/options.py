"""What a user can ask of an export."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError, field_serializer

from theodore_gen.errors import TheodoreError
from theodore_gen.settings import Settings


def _as_text(classes: Any) -> Any:
    return ",".join(map(str, classes)) if isinstance(classes, list | tuple) else classes


class Options(Settings):
    """Each field is a flag of `theodore export`. A format refuses those that it cannot honour."""

    classes: Annotated[str | None, BeforeValidator(_as_text)] = None
    """Such as `person,seat=chair+armchair`, or `all`. None takes the format's default."""
    postures: bool = False
    """Splits `person` into one class for each posture."""
    box: Literal["visible", "full"] = "visible"
    """Round the visible pixels, or round those that the object would cover if nothing hid it."""
    rotation: Literal["body", "radial"] = "body"
    """Whether a person's rotated box follows the body or the lens's radius."""
    min_visible: float = Field(0.0, ge=0, le=1)
    """Leaves out objects of which a smaller fraction is visible."""
    every: int = Field(1, ge=1)
    """Takes every Nth frame of each scene."""
    link: bool = False
    """Makes hard links to the dataset's images instead of copies."""
    masks: bool = False
    """Adds masks where the format makes them optional."""
    real: Path | None = None
    """The user's labelled frames, in VOC, COCO, CEPDOF or YOLO layout. They join `train`, and are all of `val`."""
    real_share: float = Field(0.2, ge=0, le=0.9)
    """Of the frames in `train`. Real frames are repeated to reach it, and each is there at least once."""
    real_val: float = Field(0.25, gt=0, lt=1)
    """The share of the real frames, from their end, that is held out as `val`."""

    @field_serializer("real", when_used="unless-none")
    def _without_place(self, real: Path) -> str:
        return real.name

    def changed(self) -> list[str]:
        """The names of the options that are not at their defaults."""
        return [name for name, field in Options.model_fields.items() if getattr(self, name) != field.default]


REAL_OPTIONS = frozenset({"real", "real_share", "real_val"})
"""What a format can honour if it needs only pictures and boxes where `job.is_real`."""


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def read_options(given: dict[str, Any]) -> Options:
    try:
        options = Options(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        if fault["type"] == "extra_forbidden":
            raise TheodoreError(f"An export has no option {name!r}. Use {', '.join(Options.model_fields)}.") from None
        raise TheodoreError(f"{flag(name)} {fault['input']!r} is not valid. {fault['msg']}.") from None
    if not options.real and (alone := [name for name in options.changed() if name in REAL_OPTIONS]):
        raise TheodoreError(f"{flag(alone[0])} needs --real DIR. Add that, or leave it out.")
    if options.real and options.masks:
        raise TheodoreError("Real frames bring boxes and no masks. Leave out --masks or --real.")
    return options
