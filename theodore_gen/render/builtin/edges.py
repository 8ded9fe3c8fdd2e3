"""Anti-aliasing from the geometry: two neighbouring pixels share their colours by where an edge passes between them."""

from theodore_gen.arrays import Floats
from theodore_gen.kernels.jit import helper
from theodore_gen.kernels.lane_memory import gather, load
from theodore_gen.kernels.lanes import Lanes, mask_bits, select
from theodore_gen.kernels.vectors import Vector, add_scaled, clamp, dot, load_vector, store_vector, subtract
from theodore_gen.render.builtin.lattice import View
from theodore_gen.visibility.triangle_setup import PLANE_FLOATS

_LEAST_CONTRAST = 0.12
"""Between two pixels, over their sum. A fainter step shows no stairs."""


@helper
def _crossing(edge: Vector, own: Vector, other: Vector) -> Lanes:
    inside, beyond = abs(dot(edge, own)), dot(edge, other)
    return select(beyond < 0, inside / (inside - beyond), 1.0)


@helper
def _reach(planes: tuple[Lanes, ...], own: Vector, other: Vector) -> Lanes:
    """How far a pixel's triangle extends towards the other pixel: 1 is all the way."""
    return min(
        _crossing(planes[:3], own, other), min(_crossing(planes[3:6], own, other), _crossing(planes[6:9], own, other))
    )


@helper
def smooth_step(view: View, radiance: Floats, y: int, x: int, down: int, right: int) -> None:
    """Blends eight pixels with their neighbours below or to the right."""
    triangle, next_triangle = load(view.raster.triangle, (y, x)), load(view.raster.triangle, (y + down, x + right))
    differ = (triangle != next_triangle) & ((triangle | next_triangle) >= 0)
    if not mask_bits(differ):
        return
    colour, next_colour = load_vector(radiance, 0, y, x), load_vector(radiance, 0, y + down, x + right)
    step = subtract(next_colour, colour)
    differ = differ & (
        abs(step[0]) + abs(step[1]) > _LEAST_CONTRAST * (colour[0] + colour[1] + next_colour[0] + next_colour[1])
    )
    if not mask_bits(differ):
        return

    ray, next_ray = load_vector(view.rays, 0, y, x), load_vector(view.rays, 0, y + down, x + right)
    planes = gather(view.raster.planes, max(triangle, 0) * PLANE_FLOATS, 12)
    next_planes = gather(view.raster.planes, max(next_triangle, 0) * PLANE_FLOATS, 12)
    reach, next_reach = _reach(planes, ray, next_ray), _reach(next_planes, next_ray, ray)
    lead, next_lead = (
        dot(subtract(planes[9:], next_planes[9:]), ray),
        dot(subtract(next_planes[9:], planes[9:]), next_ray),
    )
    # The edge belongs to the triangle that ends, or to the nearer if both do. If neither does, they cut each other.
    own_edge = (reach < 1) & ((next_reach >= 1) | (lead > next_lead))
    cut = clamp(lead / (lead + next_lead + 1e-20), 0.0, 1.0)
    border = select(own_edge, reach, select(next_reach < 1, 1.0 - next_reach, cut))
    border = select(differ, border, 0.5)

    store_vector(radiance, 0, y + down, x + right, add_scaled(next_colour, step, -max(border - 0.5, 0.0)))
    # Sideways the two vectors overlap, so the first is read again.
    store_vector(radiance, 0, y, x, add_scaled(load_vector(radiance, 0, y, x), step, max(0.5 - border, 0.0)))
