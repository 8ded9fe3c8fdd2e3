"""What a user can say about a model in the small file beside it."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from theodore_gen.assets.sidecar import Sidecar
from theodore_gen.scene.model import Place
from theodore_gen.settings import Range

Axis = Literal["x", "y", "z", "-x", "-y", "-z"]
Metres = Annotated[float, Field(gt=0, le=10)]


class ModelSettings(Sidecar):
    class_name: str | None = Field(default=None, alias="class")
    classes: dict[str, str] = Field(default_factory=dict)
    """For a library: from the name of an entry or of a category to its class, or to `skip`."""
    units: Literal["m", "dm", "cm", "mm", "in", "ft"] | None = None
    height: Metres | None = None
    up: Axis = "y"
    front: Axis | None = None
    place: Place | None = None
    elevation: Metres | None = None
    share: float = Field(default=0.5, ge=0, le=1)
    count: Range | None = None
    triangles: int | None = Field(default=None, ge=12, le=20_000)

    @field_validator("up", "front", "units", mode="before")
    @classmethod
    def _as_usually_typed(cls, value: object) -> object:
        return value.strip().lower().removeprefix("+") if isinstance(value, str) else value

    @field_validator("count")
    @classmethod
    def _possible(cls, count: tuple[float, float] | None) -> tuple[float, float] | None:
        if count and not 0 <= count[0] <= count[1] <= 40:
            raise ValueError("give a number from 0 to 40, or a range such as [0, 3]")
        return count
