"""The anchors of a mesh that came without any."""

import math

from theodore_gen.assets.models.relief import Relief
from theodore_gen.assets.models.seats import find_berths, find_seats
from theodore_gen.assets.models.tops import find_desks, find_surfaces
from theodore_gen.scene.anchors import Placement, Station
from theodore_gen.scene.mesh import Mesh

SEATING = ("chair", "armchair", "sofa", "bench", "pouf")
_STANDING_DISTANCE = 0.36


def find_anchors(mesh: Mesh, use: str) -> tuple[Placement, ...]:
    """For a mesh that stands on z = 0 and faces +y. `use` is a class of ours, or `desk`, `bench` or `pouf`."""
    if use not in (*SEATING, "bed", "table", "desk", "furniture", "fridge"):
        return ()
    relief = Relief.of(mesh)
    if use in SEATING:
        return tuple(find_seats(relief, with_berth=use == "sofa"))
    if use == "bed":
        return tuple(find_berths(relief))
    if use in ("table", "desk"):
        return (*find_surfaces(relief), *find_desks(relief, all_round=use == "table"))
    return (*find_surfaces(relief), *_stations(mesh))


def _stations(mesh: Mesh) -> list[Station]:
    (left, _, _), (right, front, top) = (corner.tolist() for corner in mesh.bounds())
    if top < 0.75 or right - left < 0.4:
        return []
    count, heights = max(1, round(right - left)), (0.5, min(top, 1.75))
    xs = (left + (place + 0.5) * (right - left) / count for place in range(count))
    y = front + _STANDING_DISTANCE
    return [Station((x, y, 0.0), math.pi, use="reach", distance=_STANDING_DISTANCE, heights=heights) for x in xs]
