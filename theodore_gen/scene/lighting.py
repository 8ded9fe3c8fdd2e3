"""The light of a scene.

A matt surface shows its colour times the irradiance on it, and a well-lit desk has an irradiance of about 1. Renderers
add the bounced light themselves.
"""

from dataclasses import dataclass

from theodore_gen.arrays import Point3
from theodore_gen.scene.material import Colour


@dataclass(frozen=True)
class Light:
    """A lamp or a window. It gives the irradiance `intensity / (distance² + radius²)` to a surface that faces it."""

    position: Point3
    intensity: Colour
    radius: float = 0.05
    """Its size, which softens its shadows."""
    direction: Point3 | None = None
    """The unit normal of a panel or a window, whose light falls off as the cosine from it; None shines all round."""


@dataclass(frozen=True)
class Sun:
    """Parallel light, which enters wherever no shadow-casting surface is in the way."""

    direction: Point3
    """The unit vector along which it travels."""
    irradiance: Colour


@dataclass(frozen=True)
class Lighting:
    lights: tuple[Light, ...]
    sun: Sun | None = None
    infrared: bool = False
    """The camera is in night mode: it sees grey, by its own infrared lamp."""
