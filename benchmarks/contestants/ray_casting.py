"""Embree through embreex, which traces one ray at a time and offers no packets.

The still triangles get one hierarchy a scene. The movers get one a frame, and only the rays that come near a mover are
cast into it. Shadow rays start from one pixel in each 2 x 2, and shading is one compiled loop.
"""

import functools

import numba
import numpy as np
from embreex import mesh_construction, rtcore, rtcore_scene

from benchmarks.contestants.plain_light import lamps_and_ambient
from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.camera.lens import Lens, pixel_rays, valid_pixels
from theodore_gen.camera.pose import CameraPose
from theodore_gen.render.builtin.lights import ALL_ROUND, DIRECTION, INTENSITY, RADIUS_SQUARED, light_rows
from theodore_gen.render.builtin.surfaces import (
    EMISSION,
    FIRST_LEVEL,
    LAST_LEVEL,
    LOG_TEXELS_PER_METRE,
    REPEATS_PER_UV,
    Surfaces,
    pack_surfaces,
)
from theodore_gen.scene.scene import PosedScene, Scene
from theodore_gen.visibility.lens_tables import lens_tables

_device = functools.cache(rtcore.EmbreeDevice)


@functools.lru_cache(maxsize=2)
def _lens_rays(lens: Lens) -> tuple[Floats, Ints, Ints]:
    """The rays in the field; which of them start shadow rays; and for each ray, whose shadow it takes."""
    y, x = valid_pixels(lens).nonzero()
    _, sources, sharers = np.unique(y // 2 * lens.width + x // 2, return_index=True, return_inverse=True)
    return np.ascontiguousarray(pixel_rays(lens)[:, y, x].T), sources, sharers


def _hierarchy(vertices: Floats, triangles: Ints) -> rtcore_scene.EmbreeScene:
    hierarchy = rtcore_scene.EmbreeScene(_device(), robust=False)
    mesh_construction.TriangleMesh(hierarchy, np.ascontiguousarray(vertices[:, :3]), triangles)
    return hierarchy


def _near_movers(eye: Floats, rays: Floats, spheres: Floats) -> Ints:
    """Which unit rays from one point meet any of the spheres, which are rows of x, y, z and radius."""
    near = np.zeros(len(rays), bool)
    for offset, radius in zip(spheres[:, :3] - eye, spheres[:, 3], strict=True):
        beyond = offset @ offset - radius**2
        near |= rays @ offset > (np.sqrt(beyond) if beyond > 0 else -np.inf)
    return np.flatnonzero(near)


class EmbreeIds:
    """Visibility alone. It sees the backs of triangles too, since embreex cannot cull them."""

    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose) -> None:
        geometry = scene.geometry
        self._scene, self._lens = scene, lens
        self._first_triangle = geometry.triangle_starts[scene.static_count]
        self._starts = geometry.vertex_starts[scene.static_count :]
        self._still = _hierarchy(geometry.mesh.vertices, geometry.mesh.triangles[: self._first_triangle])
        self._moving_triangles = (geometry.mesh.triangles[self._first_triangle :] - self._starts[0]).astype(np.int32)
        counts = np.diff(geometry.triangle_starts)
        self._owners = np.append(np.repeat(np.arange(len(counts)) + 1, counts), 0).astype(np.uint16)

    def _cast(self, posed: PosedScene, camera: CameraPose) -> tuple[Floats, dict[str, Array]]:
        eye = camera.position.astype(np.float32)
        rays = _lens_rays(self._lens)[0] @ camera.world_from_camera.T.astype(np.float32)
        hits = self._still.run(np.broadcast_to(eye, rays.shape), rays, output=1)
        self._moving = None
        if any(posed.poses):
            boxes = np.array([(pose.vertices.min(axis=0), pose.vertices.max(axis=0)) for pose in posed.poses if pose])
            low, high = boxes[:, 0, :3], boxes[:, 1, :3]
            self._spheres = np.column_stack([(low + high) / 2, np.linalg.norm(high - low, axis=1) / 2])
            self._moving = _hierarchy(posed.vertices[self._starts[0] :], self._moving_triangles)
            near = _near_movers(eye, rays, self._spheres)
            origins = np.broadcast_to(eye, (len(near), 3))
            nearer = self._moving.run(origins, rays[near], hits["tfar"][near], output=1)
            won = nearer["primID"] >= 0
            nearer["primID"] += self._first_triangle
            for key in ("primID", "u", "v", "tfar"):
                hits[key][near[won]] = nearer[key][won]
        return rays, hits

    def _image(self, values: Array) -> Array:
        valid = valid_pixels(self._lens)
        image = np.zeros(valid.shape, values.dtype)
        image[valid] = values
        return image

    def render(self, posed: PosedScene, camera: CameraPose) -> tuple[Array | None, Ints]:
        return None, self._image(self._owners[self._cast(posed, camera)[1]["primID"]])


class EmbreeShaded(EmbreeIds):
    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose) -> None:
        super().__init__(scene, lens, typical)
        lamps, self._ambient = lamps_and_ambient(scene, typical)
        self._lamps, self._surfaces = light_rows(lamps), pack_surfaces(scene.geometry.mesh, False)

    def _lit(self, points: Floats, lamp: Floats) -> Array:
        offsets = points - lamp[:3]
        lengths = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        rays, fixture = offsets / lengths[:, None], np.float32(0.25 + np.sqrt(lamp[RADIUS_SQUARED]))
        origins, spans = lamp[:3] + fixture * rays, np.maximum(lengths - fixture - np.float32(0.03), 0)
        lit = self._still.run(origins, rays, spans, query="OCCLUDED") < 0
        if self._moving is not None:
            near = _near_movers(lamp[:3], rays, self._spheres)
            lit[near] &= self._moving.run(origins[near], rays[near], spans[near], query="OCCLUDED") < 0
        return lit

    def render(self, posed: PosedScene, camera: CameraPose) -> tuple[Array, Ints]:
        rays, hits = self._cast(posed, camera)
        _, sources, sharers = _lens_rays(self._lens)
        points = camera.position.astype(np.float32) + rays[sources] * np.minimum(hits["tfar"][sources, None], 99)
        lit = np.array([self._lit(points, lamp) for lamp in self._lamps], bool).reshape(-1, len(sources))
        footprints = np.log2(hits["tfar"] * lens_tables(self._lens).pixel_angle + 1e-9)
        colour = np.zeros((self._lens.height, self._lens.width, 3), np.float32)
        found = hits["primID"], hits["u"], hits["v"], footprints, np.flatnonzero(valid_pixels(self._lens)), sharers
        _shade(self._surfaces, posed.vertices, found, self._lamps, lit, self._ambient, colour.reshape(-1, 3))
        return colour, self._image(self._owners[hits["primID"]])


@numba.njit(fastmath=True, error_model="numpy")
def _shade(
    surfaces: Surfaces, vertices: Floats, found: tuple, lamps: Floats, lit: Array, ambient: Floats, colour: Floats
) -> None:
    """The nearest texel of the fitting mipmap, times the ambient light and that of the lamps."""
    triangles, us, vs, footprints, pixels, sharers = found
    corners, materials, levels, texels = surfaces.corners, surfaces.materials, surfaces.levels, surfaces.texels
    at, light = np.empty(8, np.float32), np.empty(3, np.float32)
    for ray in range(len(triangles)):
        if triangles[ray] < 0:
            continue
        triangle, u, v = triangles[ray], us[ray], vs[ray]
        a, b, c, look = corners[triangle, 0], corners[triangle, 1], corners[triangle, 2], corners[triangle, 3]
        for column in range(8):
            at[column] = (1 - u - v) * vertices[a, column] + u * vertices[b, column] + v * vertices[c, column]
        fitting = min(
            max(footprints[ray] + materials[look, LOG_TEXELS_PER_METRE] + 0.5, 0), materials[look, LAST_LEVEL]
        )
        level = int(fitting) + int(materials[look, FIRST_LEVEL])
        size = levels[level, 1]
        x = int(np.floor(at[6] * materials[look, REPEATS_PER_UV] * size)) & (size - 1)
        y = int(np.floor(at[7] * materials[look, REPEATS_PER_UV] * size)) & (size - 1)
        texel = texels[levels[level, 0] + y * (size + 1) + x]
        glow = materials[look, EMISSION]
        for channel in range(3):
            light[channel] = ambient[channel] + glow
        for lamp in range(len(lamps)):
            if lit[lamp, sharers[ray]]:
                dx, dy, dz = lamps[lamp, 0] - at[0], lamps[lamp, 1] - at[1], lamps[lamp, 2] - at[2]
                squared = dx * dx + dy * dy + dz * dz
                span = np.sqrt(squared)
                along = lamps[lamp, DIRECTION] * dx + lamps[lamp, DIRECTION + 1] * dy + lamps[lamp, DIRECTION + 2] * dz
                share = max(lamps[lamp, ALL_ROUND] - along / span, 0) * max(at[3] * dx + at[4] * dy + at[5] * dz, 0)
                share /= span * (squared + lamps[lamp, RADIUS_SQUARED])
                for channel in range(3):
                    light[channel] += share * lamps[lamp, INTENSITY + channel]
        first, second, third = (texel & 255) ** 2, (texel >> 8 & 255) ** 2, (texel >> 16 & 255) ** 2
        for channel in range(3):
            mixed = first * materials[look, channel] + second * materials[look, 3 + channel]
            colour[pixels[ray], channel] = light[channel] * (mixed + third * materials[look, 6 + channel])
