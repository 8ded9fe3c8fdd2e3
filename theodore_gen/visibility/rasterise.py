"""Draws triangles straight into a lens: no cube faces, no resampling and no seams."""

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.camera.lens import Lens
from theodore_gen.camera.pose import CameraPose
from theodore_gen.kernels.lanes import LANES
from theodore_gen.visibility.lens_tables import lens_tables
from theodore_gen.visibility.tile_drawing import Raster, blank_tile, draw_tiles
from theodore_gen.visibility.triangle_setup import PLANE_FLOATS, bin_triangles, project_vertices


def pack_faces(triangles: Ints, owners: Ints | int = 0) -> Ints:
    """Rows of three corners and a 16-bit owner, filled up to whole vectors with triangles that have no area.

    The triangles of one owner must follow each other.
    """
    faces = np.zeros((len(triangles) + -len(triangles) % LANES, 4), np.int32)
    faces[: len(triangles), :3], faces[: len(triangles), 3] = triangles, owners
    return faces


def rasterise(
    lens: Lens, camera: CameraPose, vertices: Floats, faces: Ints, owner_count: int = 1, two_sided: bool = False
) -> Raster:
    """`vertices` are a mesh's, in the world; `faces` come from `pack_faces`."""
    tables = lens_tables(lens)
    projected = np.empty((len(vertices) + LANES, 8), np.float32)
    camera_from_world = np.ascontiguousarray(camera.world_from_camera.T, np.float32)
    project_vertices(tables, vertices, camera.position.astype(np.float32), camera_from_world, projected)

    planes, boxes = np.empty((len(faces), PLANE_FLOATS), np.float32), np.empty((len(faces), 4), np.int32)
    tile_count = tables.tile_rays.shape[0] * tables.tile_rays.shape[1]
    entries = np.empty((2 * len(faces) + 32 * tile_count, 2), np.int32)
    while (count := bin_triangles(tables, projected, faces, two_sided, planes, boxes, entries)) > len(entries):
        entries = np.empty((count, 2), np.int32)

    triangle, nearness, owner = (np.empty(tables.rays.shape[1:], kind) for kind in (np.int32, np.float32, np.uint16))
    for image, nothing in ((triangle, -1), (nearness, 0), (owner, 0)):
        image[-1] = image[:, -LANES:] = nothing
    silhouettes = np.tile(np.array([0, lens.width, lens.height, 0, 0], np.int32), (owner_count, 1))
    raster = Raster(triangle, nearness, owner, planes, silhouettes)
    ends, order = np.zeros(tile_count + 1, np.int32), np.empty(count, np.int32)
    draw_tiles(tables, faces, boxes, entries[:count], ends, order, blank_tile(), raster)
    return raster
