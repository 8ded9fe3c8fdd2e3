"""What the vertices carry, at the point that a pixel sees."""

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather, load, store
from theodore_gen.kernels.lanes import LANES, Lanes, lane, mask_bits, select, spread
from theodore_gen.kernels.vectors import ZERO, Vector, dot, load_vector, mix, scale
from theodore_gen.visibility.lens_tables import lens_tables
from theodore_gen.visibility.sight import Sight
from theodore_gen.visibility.tile_drawing import Raster
from theodore_gen.visibility.trace import faces_of
from theodore_gen.visibility.triangle_setup import PLANE_FLOATS


@helper
def corner_weights(planes: Floats, triangle: Lanes, ray: Vector) -> Vector:
    """The barycentric coordinates. `triangle` is lanes, or one for all of them."""
    edges = gather(planes, triangle * PLANE_FLOATS, 12)
    shares = abs(dot(edges[:3], ray)), abs(dot(edges[3:6], ray)), abs(dot(edges[6:9], ray))
    return scale(shares, 1.0 / (shares[0] + shares[1] + shares[2] + 1e-30))


@helper
def any_drawn(triangle: Ints) -> Lanes:
    """With a triangle of the other lanes in those that have none, since only drawn triangles have planes."""
    highest = triangle
    for number in range(LANES):
        highest = max(highest, lane(triangle, number))
    return select(triangle < 0, highest, triangle)


def interpolate(sight: Sight, values: Floats, missing: float) -> Floats:
    """(3, height, width) float32 from (vertices, 3). Its rows are not contiguous."""
    rays, rows = lens_tables(sight.lens).rays, np.zeros((len(values), 4), np.float32)
    rows[:, :3] = values
    image = np.empty_like(rays)
    _interpolate(sight.raster, rays, faces_of(sight.posed.scene.geometry), rows, np.float32(missing), image)
    return image[:, : sight.lens.height, : sight.lens.width]


@helper
def _value_at(planes: Floats, faces: Ints, values: Floats, triangle: Lanes, ray: Vector) -> Vector:
    a, b, c, _ = gather(faces, triangle * 4, 4)
    corners = gather(values, a * 4, 4), gather(values, b * 4, 4), gather(values, c * 4, 4)
    return mix(corners[0][:3], corners[1][:3], corners[2][:3], corner_weights(planes, triangle, ray))


@kernel
def _interpolate(raster: Raster, rays: Floats, faces: Ints, values: Floats, missing: np.float32, image: Floats) -> None:
    for y in range(image.shape[1]):
        for x in range(0, image.shape[2], LANES):
            triangle = load(raster.triangle, (y, x))
            ray = load_vector(rays, 0, y, x)
            if mask_bits(triangle != lane(triangle, 0)):
                value = _value_at(raster.planes, faces, values, any_drawn(triangle), ray)
            elif lane(triangle, 0) >= 0:
                value = _value_at(raster.planes, faces, values, lane(triangle, 0), ray)
            else:
                value = spread(ZERO), spread(ZERO), spread(ZERO)
            for axis in range(3):
                store(image, (axis, y, x), select(triangle < 0, missing, value[axis]))
