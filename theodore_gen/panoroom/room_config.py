"""A recovered room in metres, and the config with which the generator furnishes it."""

import math
from typing import NamedTuple, Self

import numpy as np
import shapely
import yaml

from theodore_gen.arrays import Floats
from theodore_gen.labels.layout import Layout, turn
from theodore_gen.rooms.own.config import AREAS

_CEILINGS = (2.2, 12.0)


class MeasuredRoom(NamedTuple):
    """Seen from above, with the walls along x and y, and the least of each at 0."""

    floor: Floats
    """(n, 2) metres, rounded to centimetres."""
    ceiling: float
    camera: Floats
    """(2,): where the panorama was taken."""
    heading: float
    """Degrees counter-clockwise from +x to the panorama's middle."""

    @classmethod
    def of(cls, manhattan: Layout, camera_height: float) -> Self:
        # The first rounding keeps both ends of a wall on the same side of half a centimetre.
        floor = (manhattan.mapped(turn(-manhattan.yaw)).floor * camera_height).round(6)
        origin, ceiling = floor.min(axis=0), round(manhattan.height * camera_height, 2)
        return cls((floor - origin).round(2), ceiling, -origin.round(2), round(90 + math.degrees(manhattan.yaw), 1))

    @property
    def area(self) -> float:
        return shapely.Polygon(self.floor).area

    @property
    def caveat(self) -> str | None:
        """How the config's room differs from this one, if the generator cannot build it as it is."""
        floor, ceiling = self._buildable()
        changes = [f"a ceiling of {ceiling:g} m for {self.ceiling:g}"] * (ceiling != self.ceiling)
        changes += [f"{shapely.Polygon(floor).area:.1f} m2 for {self.area:.1f}"] * (not np.allclose(floor, self.floor))
        return (
            f"To be built, the config's room has {' and '.join(changes)}. Check --camera-height." if changes else None
        )

    def config(self) -> str:
        floor, ceiling = self._buildable()
        notes = ["A room recovered from a panorama. To furnish and film it: theodore generate OUT --config THIS_FILE"]
        own = {"floor": floor.tolist(), "ceiling": ceiling}
        settings = yaml.safe_dump({"rooms": {"own": own}}, default_flow_style=None, sort_keys=False)
        return "".join(f"# {note}\n" for note in [*notes, self.caveat] if note) + settings

    def _buildable(self) -> tuple[Floats, float]:
        area = float(np.clip(self.area, AREAS[0] * 1.03, AREAS[1] * 0.97))
        return (self.floor * math.sqrt(area / self.area)).round(2), float(np.clip(self.ceiling, *_CEILINGS))
