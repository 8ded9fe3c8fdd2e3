"""How large things of each class can be."""

from theodore_gen.arrays import Floats
from theodore_gen.assets.models.obj import UNITS
from theodore_gen.assets.stores import UnreadableError

_LONGEST_SIDES = {
    "chair": (0.25, 3.2),
    "armchair": (0.45, 2.0),
    "sofa": (0.8, 5.5),
    "bed": (0.8, 3.2),
    "table": (0.25, 7.0),
    "tv": (0.2, 3.0),
    "fridge": (0.4, 4.0),
    "lamp": (0.06, 3.0),
    "plant": (0.05, 3.5),
    "wheeled_walker": (0.5, 1.5),
    "door": (1.5, 3.5),
    "furniture": (0.15, 7.0),
    "decoration": (0.02, 4.0),
}
_ANY = (0.02, 8.0)


def is_plausible(class_name: str, size: Floats) -> bool:
    low, high = _LONGEST_SIDES.get(class_name, _ANY)
    return bool(low <= size.max() <= high)


def size_text(size: Floats) -> str:
    return (
        " x ".join(f"{side:,.0f}" if side >= 100 else f"{side:.2g}" if side < 0.1 else f"{side:.2f}" for side in size)
        + " m"
    )


def require_plausible(class_name: str, size: Floats, unit: float, sidecar: str) -> None:
    """`size` is in metres, if one unit of the file is `unit` metres."""
    if is_plausible(class_name, size):
        return
    low, high = _LONGEST_SIDES.get(class_name, _ANY)
    fitting = [name for name in ("m", "cm", "mm", "in") if is_plausible(class_name, size * UNITS[name] / unit)]
    remedy = " or ".join([*(f"`units: {name}`" for name in fitting[:2]), "its real `height:` in metres"])
    raise UnreadableError(
        f"it measures {size_text(size)}, but the longest side of a {class_name} has {low:g} to {high:g} m. "
        f"Write {remedy} in {sidecar} beside it, or in assets.yaml for the whole folder"
    )
