"""What every renderer offers."""

from typing import NamedTuple, Protocol

from theodore_gen.arrays import Floats, Ints
from theodore_gen.visibility.sight import Sight


class Rendering(NamedTuple):
    radiance: Floats
    """Linear RGB as float32 planes in the shape of `LensTables.rays`; zero outside the lens."""
    instance_mask: Ints
    """(height, width) uint16."""


class Renderer(Protocol):
    """Draws the frames of the one scene that it was made for, in any order."""

    def render(self, sight: Sight) -> Rendering: ...
