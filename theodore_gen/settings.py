"""What every section of the config shares."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict


class Settings(BaseModel):
    """A section of the config. The docstring under each field is its comment in `theodore config`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


def _as_pair(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value, value)


def _ordered(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] > pair[1]:
        raise ValueError(f"a range goes from low to high: write [{pair[1]}, {pair[0]}]")
    return pair


Range = Annotated[tuple[float, float], BeforeValidator(_as_pair), AfterValidator(_ordered)]
"""A value, or `[low, high]` from which each scene draws one."""

CountRange = Annotated[tuple[int, int], BeforeValidator(_as_pair), AfterValidator(_ordered)]
"""A whole number, or `[low, high]` with both ends included."""
