"""What `--lens`, `--size` and `--fov` mean."""

from typing import Any

from theodore_gen.camera.catalogue import IDEAL_MODELS, suggest_model
from theodore_gen.errors import TheodoreError


def resolve_lens(text: str, size: tuple[int, int] | None, fov: float | None) -> tuple[dict[str, Any], list[str]]:
    """Fields of `CameraConfig`, and lines to tell the user, for a model's name."""
    if text not in IDEAL_MODELS:
        raise TheodoreError(f"There is no lens model {text!r}. {suggest_model(text, IDEAL_MODELS)}.")
    return {"lens": text} | {key: value for key, value in (("size", size), ("fov", fov)) if value is not None}, []
