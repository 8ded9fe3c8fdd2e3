"""Where the camera is through a scene."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from theodore_gen.arrays import Floats
from theodore_gen.camera.pose import LOOKING_DOWN, CameraPose
from theodore_gen.errors import TheodoreError
from theodore_gen.randomness import Rng

Prism = tuple[Floats, float, float]
"""An outline (k, 2), its bottom and its top."""

# Metres from walls, from the sides of obstacles and above their tops. A cramped room falls back on the next row.
_CLEARANCES = ((0.9, 0.7, 0.7), (0.6, 0.45, 0.45), (0.35, 0.25, 0.25), (0.15, 0.1, 0.1))
_HEADROOM = 0.05
_CANDIDATES = 48
_SHARES_OF_SWING = (1.0, 0.7, 0.45, 0.25, 0.1)
# The standard deviation of the path's centre from the room's, as a share of the room's size.
_SCATTER = 0.13
_ABOVE_HEADS = 2.15
_PERSONAL_SPACE = 0.25


@dataclass(frozen=True, eq=False)
class CameraPath:
    """A level Lissajous curve. Along x and along y the camera is `swing * sin(rate * time + phase)` from the centre."""

    centre: Floats
    """(3,)."""
    swing: Floats
    """(2,) metres; zero for a fixed camera."""
    rate: Floats
    """(2,) radians a second."""
    phase: Floats
    world_from_camera: Floats

    def at(self, time: float) -> CameraPose:
        offset = self.swing * np.sin(self.rate * time + self.phase)
        return CameraPose(self.centre + np.append(offset, 0), self.world_from_camera)

    @property
    def keep_out(self) -> Floats | None:
        """(4, 2): the outline that people must stay out of; None if the camera is above their heads."""
        if not is_among_people(self.centre[2]):
            return None
        return self.centre[:2] + (self.swing + _PERSONAL_SPACE) * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def is_among_people(height: float) -> bool:
    return height < _ABOVE_HEADS


def orientation(heading: float, tilt: float) -> Floats:
    """World from camera. At heading 0 the image's top is towards +y; a tilt raises the view that way. Radians."""
    cos_heading, sin_heading, cos_tilt, sin_tilt = math.cos(heading), math.sin(heading), math.cos(tilt), math.sin(tilt)
    turned = np.array([(cos_heading, -sin_heading, 0), (sin_heading, cos_heading, 0), (0, 0, 1)])
    tilted = np.array([(1, 0, 0), (0, cos_tilt, -sin_tilt), (0, sin_tilt, cos_tilt)])
    return turned @ tilted @ LOOKING_DOWN


def find_place(
    rng: Rng, floor: Floats, obstacles: Sequence[Prism], height: float, swing: Floats
) -> tuple[Floats, Floats]:
    """The centre (2,) and the half sides (2,) of a free rectangle about the room's middle, no larger than `swing`."""
    room = shapely.Polygon(floor)
    centres = rng.normal(shapely.get_coordinates(room.centroid), _SCATTER * np.ptp(floor, axis=0), (_CANDIDATES, 2))
    for clearances in _CLEARANCES:
        free = _free_space(room, obstacles, height, *clearances)
        shapely.prepare(free)
        for share in _SHARES_OF_SWING:
            reach = share * swing + 1e-3
            fitting = shapely.contains(free, shapely.box(*(centres - reach).T, *(centres + reach).T))
            if fitting.any():
                return centres[fitting.argmax()], share * swing
    if free.is_empty:
        raise TheodoreError(f"The room has no free space for a camera {height:.2f} m above the floor. Change --height.")
    centre, edge = shapely.get_coordinates(shapely.maximum_inscribed_circle(free, 0.01))
    return centre, np.minimum(swing, math.dist(centre, edge) / math.sqrt(2))


def _free_space(
    room: shapely.Polygon, obstacles: Sequence[Prism], height: float, from_walls: float, beside: float, above: float
) -> shapely.MultiPolygon:
    in_the_way = [
        shapely.MultiPoint(outline).convex_hull.buffer(beside, quad_segs=3)
        for outline, bottom, top in obstacles
        if bottom < height + _HEADROOM and top > height - above
    ]
    free = room.buffer(-from_walls, quad_segs=3).difference(shapely.union_all(in_the_way))
    return shapely.MultiPolygon(shapely.get_parts(free).tolist())
