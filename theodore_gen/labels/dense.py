"""Depth, normals and optical flow: a value for every pixel."""

import cv2
import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.camera.pose import CameraPose
from theodore_gen.scene.mesh import NORMAL, POSITION
from theodore_gen.scene.scene import PosedScene
from theodore_gen.visibility.interpolation import interpolate
from theodore_gen.visibility.sight import Sight

_BAND = 16
"""Rows at a time, which stay in the processor's cache."""


def depth_map(sight: Sight) -> Floats:
    """float32 metres along each pixel's ray; 0 where nothing is seen."""
    return np.divide(1, sight.nearness, out=np.zeros(sight.nearness.shape, np.float32), where=sight.nearness > 0)


def normal_map(sight: Sight) -> Floats:
    """(height, width, 3) float32: the smooth unit normals in the camera's frame; 0 where nothing is seen."""
    planes = interpolate(sight, sight.posed.vertices[:, NORMAL] @ sight.camera.world_from_camera, missing=0.0)
    normals = np.empty((*planes.shape[1:], 3), np.float32)
    for top in range(0, len(normals), _BAND):
        x, y, z = band = planes[:, top : top + _BAND]
        cv2.merge(list(band / np.sqrt(x * x + y * y + z * z + 1e-30)), normals[top : top + _BAND])
    return normals


def flow_map(sight: Sight, following: PosedScene, following_camera: CameraPose) -> Floats:
    """(height, width, 2) float32 pixels from each pixel's centre to where its point is next, hidden there or not.

    NaN where nothing is seen, and where the point leaves the lens's field or its instance leaves the scene.
    """
    lens = sight.lens
    next_vertices = following_camera.to_camera(following.vertices[:, POSITION])
    next_vertices[~np.repeat(following.present, np.diff(following.scene.geometry.vertex_starts))] = np.nan
    points = np.moveaxis(interpolate(sight, next_vertices, missing=np.nan), 0, -1)
    flow = np.empty((lens.height, lens.width, 2), np.float32)
    columns, rows = np.arange(lens.width) + 0.5, np.arange(lens.height)[:, None] + 0.5
    for top in range(0, lens.height, _BAND):
        band = np.s_[top : top + _BAND]
        places = lens.project(points[band])
        flow[band, :, 0], flow[band, :, 1] = places[..., 0] - columns, places[..., 1] - rows[band]
    if lens.wraps:
        flow[..., 0] -= lens.width * np.round(flow[..., 0] / lens.width)
    return flow
