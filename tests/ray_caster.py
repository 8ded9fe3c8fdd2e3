"""Embree as an independent judge of what each pixel sees."""

import numpy as np
from embreex import mesh_construction, rtcore_scene

from theodore_gen.camera.lens import pixel_rays, valid_pixels


def cast_pixels(posed, lens, camera):
    """The instance id and the ray length at each pixel, with the back faces left out; 0 where nothing is hit."""
    geometry = posed.scene.geometry
    positions, triangles = np.ascontiguousarray(posed.vertices[:, :3]), geometry.mesh.triangles
    a, b, c = (positions[triangles[:, corner]].astype(float) for corner in range(3))
    front = np.flatnonzero((np.cross(b - a, c - a) * (camera.position - a)).sum(axis=1) > 0)
    scene = rtcore_scene.EmbreeScene(robust=True)
    mesh_construction.TriangleMesh(scene, positions, triangles[front])

    valid = valid_pixels(lens)
    rays = (pixel_rays(lens)[:, valid].T @ camera.world_from_camera.T).astype(np.float32)
    hits = scene.run(np.tile(camera.position.astype(np.float32), (len(rays), 1)), rays, output=1)
    hit = hits["primID"] >= 0
    instance, distance = np.zeros(valid.shape, int), np.zeros(valid.shape)
    instance[valid] = np.searchsorted(geometry.triangle_starts, front[hits["primID"]], side="right") * hit
    distance[valid] = hits["tfar"] * hit
    return instance, distance
