"""Depth, normals and optical flow: a value for every pixel."""

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.camera.lens import pixel_rays
from theodore_gen.camera.pose import CameraPose
from theodore_gen.kernels.jit import kernel
from theodore_gen.kernels.vectors import cross, dot, row
from theodore_gen.scene.mesh import NORMAL, POSITION, unit_rows
from theodore_gen.scene.scene import PosedScene
from theodore_gen.visibility.sight import Sight

_BAND = 16
"""Rows at a time, which stay in the processor's cache."""


def depth_map(sight: Sight) -> Floats:
    """float32 metres along each pixel's ray; 0 where nothing is seen."""
    return np.divide(1, sight.nearness, out=np.zeros(sight.nearness.shape, np.float32), where=sight.nearness > 0)


def normal_map(sight: Sight) -> Floats:
    """(height, width, 3) float32: the smooth unit normals in the camera's frame; 0 where nothing is seen."""
    normals = sight.posed.vertices[:, NORMAL] @ sight.camera.world_from_camera
    return unit_rows(_interpolated(sight, normals, missing=0.0)).astype(np.float32, copy=False)


def flow_map(sight: Sight, following: PosedScene, following_camera: CameraPose) -> Floats:
    """(height, width, 2) float32 pixels from each pixel's centre to where its point is next, hidden there or not.

    NaN where nothing is seen, and where the point leaves the lens's field or its instance leaves the scene.
    """
    lens = sight.lens
    next_vertices = following_camera.to_camera(following.vertices[:, POSITION])
    next_vertices[~np.repeat(following.present, np.diff(following.scene.geometry.vertex_starts))] = np.nan
    points = _interpolated(sight, next_vertices, missing=np.nan)
    flow = np.empty((lens.height, lens.width, 2), np.float32)
    for top in range(0, lens.height, _BAND):
        flow[top : top + _BAND] = lens.project(points[top : top + _BAND])
    flow[..., 0] -= np.arange(lens.width, dtype=np.float32) + 0.5
    flow[..., 1] -= np.arange(lens.height, dtype=np.float32)[:, None] + 0.5
    if lens.wraps:
        flow[..., 0] -= lens.width * np.round(flow[..., 0] / lens.width)
    return flow


def _interpolated(sight: Sight, values: Floats, missing: float) -> Floats:
    """(height, width, 3) float32: values (vertices, 3) at the point that each pixel sees."""
    image = np.full((*sight.triangle.shape, 3), missing, np.float32)
    positions = sight.camera.to_camera(sight.posed.vertices[:, POSITION])
    triangles = np.ascontiguousarray(sight.posed.scene.geometry.mesh.triangles, np.int32)
    _interpolate(np.ascontiguousarray(sight.triangle), pixel_rays(sight.lens), triangles, positions, values, image)
    return image


@kernel
def _interpolate(seen: Ints, rays: Floats, triangles: Ints, positions: Floats, values: Floats, image: Floats) -> None:
    """A corner's barycentric weight goes with the ray's distance from the plane of the eye and the opposite edge."""
    for y in range(seen.shape[0]):
        for x in range(seen.shape[1]):
            if seen[y, x] >= 0:
                first, second, third = row(triangles, seen[y, x], 0)
                a, b, c = row(positions, first, 0), row(positions, second, 0), row(positions, third, 0)
                ray = rays[0, y, x], rays[1, y, x], rays[2, y, x]
                weights = dot(ray, cross(b, c)), dot(ray, cross(c, a)), dot(ray, cross(a, b))
                total = weights[0] + weights[1] + weights[2]
                if total == 0:  # The triangle is seen exactly edge on.
                    weights, total = (1.0, 0.0, 0.0), 1.0
                for axis in range(3):
                    corners = values[first, axis], values[second, axis], values[third, axis]
                    image[y, x, axis] = dot(weights, corners) / total
