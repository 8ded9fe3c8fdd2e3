"""Soft shadows of the key lights, from variance shadow maps.

A map holds the blurred mean and mean square of the distance from a light to what it meets first, through a
stereographic lens. Chebyshev's inequality turns them into the share of the light that reaches a point. What stands
still is drawn once; each frame adds coarse copies of what moves.
"""

import itertools
import math
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.camera.ideal import Stereographic
from theodore_gen.camera.pose import CameraPose
from theodore_gen.kernels.jit import helper, kernel
from theodore_gen.kernels.lane_memory import gather
from theodore_gen.kernels.lanes import Lanes, floor, select, truncate
from theodore_gen.kernels.vectors import ONE, Vector, clamp, dot, f32, length, lerp, subtract
from theodore_gen.render.builtin.lights import distant_light
from theodore_gen.scene.lighting import Light, Sun
from theodore_gen.scene.room import Room
from theodore_gen.scene.scene import PosedScene, Scene
from theodore_gen.visibility.rasterise import pack_faces, rasterise

_SUN_LENS = Stereographic(448, 448, fov=6)
_LAMP_LENSES = {
    0.12: Stereographic(320, 320, fov=220),
    0.35: Stereographic(192, 192, fov=220),
    math.inf: Stereographic(128, 128, fov=220),
}
"""By the largest radius of light that each serves: a coarser map gives a larger light its softer shadows."""
_BLUR_TAPS = 5

_FIXTURE_RADIUS = 0.2
"""What lies this close to a light is its own fixture or blind, which a light of some size shines past."""
_COARSE_CELL = 0.05
_FARTHEST = 30.0
_VIEW_FLOATS = 16


class ShadowView(NamedTuple):
    light: Light
    lens: Stereographic
    nearest: float = 0.0
    """Taken off every distance, so that float32 can hold their squares finely enough."""


def lamp_view(light: Light) -> ShadowView:
    return ShadowView(light, next(lens for radius, lens in _LAMP_LENSES.items() if light.radius <= radius))


def sun_view(sun: Sun, room: Room) -> ShadowView:
    """From just so far away that the room and what lies behind its doors fill the lens."""
    low, high = np.append(room.floor.min(axis=0), 0), np.append(room.floor.max(axis=0), room.ceiling_height)
    radius = float(np.linalg.norm(high - low)) / 2 + 1.0
    distance = radius / math.sin(math.radians(_SUN_LENS.fov) / 2)
    return ShadowView(distant_light(sun, (low + high) / 2, distance), _SUN_LENS, distance - radius)


class Shadows(NamedTuple):
    views: Floats
    """(keys, 16): the eye, its three axes, the focal length, the size, the first texel and `nearest`."""
    moments: Floats
    """(texels, 2): all maps, one after another."""
    apertures: Floats
    """(texels,): the share of the light that gets into the room at all."""


class ShadowMaps:
    def __init__(self, scene: Scene, views: list[ShadowView]) -> None:
        self._views = views
        self._cameras = [_looking_along(view.light) for view in views]
        self._starts = np.cumsum([0, *(view.lens.width**2 for view in views)])
        self._rows = np.array(
            [
                (*camera.position, *camera.world_from_camera.T.ravel(), _focal(lens), lens.width, start, nearest)
                for (_, lens, nearest), camera, start in zip(views, self._cameras, self._starts, strict=False)
            ],
            np.float32,
        ).reshape(-1, _VIEW_FLOATS)

        geometry = scene.geometry
        mesh, static_end = geometry.mesh, geometry.triangle_starts[scene.static_count]
        casting = np.array([material.casts_shadow for material in mesh.materials])[mesh.material_ids]
        faces = pack_faces(mesh.triangles[:static_end][casting[:static_end]])
        vertices = mesh.vertices[: geometry.vertex_starts[scene.static_count]]
        drawn = [
            (_draw_from_outside if view.nearest else _draw_from_inside)(view, camera, vertices, faces)
            for view, camera in zip(views, self._cameras, strict=True)
        ]
        self._still = [nearness for nearness, _ in drawn]
        self._apertures = np.concatenate([np.zeros(0, np.float32), *(aperture.ravel() for _, aperture in drawn)])
        self._coarse_vertices, self._coarse_faces = _coarse_movers(scene)
        self.still = self._blurred(self._still)

    def at(self, posed: PosedScene) -> Shadows:
        if not any(posed.poses):
            return self.still
        vertices = posed.vertices.take(self._coarse_vertices, axis=0)
        return self._blurred(
            [
                rasterise(view.lens, camera, vertices, self._coarse_faces).nearness
                for view, camera in zip(self._views, self._cameras, strict=True)
            ]
        )

    def _blurred(self, maps: list[Floats]) -> Shadows:
        moments = np.empty((self._starts[-1], 2), np.float32)
        for index, (_, lens, nearest) in enumerate(self._views):
            sharp = np.empty((lens.height, lens.width, 2), np.float32)
            _fill_moments(self._still[index], maps[index], f32(nearest), sharp)
            target = moments[self._starts[index] : self._starts[index + 1]].reshape(sharp.shape)
            cv2.GaussianBlur(sharp, (_BLUR_TAPS, _BLUR_TAPS), 1.2, dst=target)
        return Shadows(self._rows, moments, self._apertures)


def _focal(lens: Stereographic) -> float:
    return float(lens.width / 2 / np.tan(np.radians(lens.fov) / 4))


def _looking_along(light: Light) -> CameraPose:
    axis = np.array(light.direction or (0.0, 0.0, -1.0))
    right = np.cross(axis, np.eye(3)[np.abs(axis).argmin()])
    right /= np.linalg.norm(right)
    return CameraPose(np.array(light.position), np.column_stack([right, np.cross(axis, right), axis]))


def _draw_from_inside(view: ShadowView, camera: CameraPose, vertices: Floats, faces: Ints) -> tuple[Floats, Floats]:
    reach = _FIXTURE_RADIUS + view.light.radius
    near = np.flatnonzero(np.abs(vertices[:, 2] - f32(camera.position[2])) < reach)
    in_fixture = np.zeros(len(vertices), bool)
    in_fixture[near] = np.linalg.norm(vertices[near, :3] - camera.position, axis=1) < reach
    kept = faces.copy()
    kept[in_fixture[faces[:, 0]] & in_fixture[faces[:, 1]]] = 0
    raster = rasterise(view.lens, camera, vertices, kept, two_sided=True)
    return raster.nearness, np.ones(view.lens.width**2, np.float32)


def _draw_from_outside(view: ShadowView, camera: CameraPose, vertices: Floats, faces: Ints) -> tuple[Floats, Array]:
    """The backs of the walls and the ceiling become the aperture: in the moments, light would bleed round them."""
    fronts, both = (rasterise(view.lens, camera, vertices, faces, two_sided=two).nearness for two in (False, True))
    opening = ((both <= fronts * f32(1 + 0.01 / view.nearest)) & (both > 0)).astype(np.float32)
    # Walls have no thickness, so the blur would let light in along their seams unless the openings shrink first.
    narrowed = cv2.erode(opening[: view.lens.height, : view.lens.width], np.ones((5, 5), np.uint8))
    return fronts, cv2.GaussianBlur(narrowed, (3, 3), 0)


def _coarse_movers(scene: Scene) -> tuple[Ints, Ints]:
    """Which vertices to keep, and faces over them: those of one mover that share a cell at rest become one."""
    geometry = scene.geometry
    starts = geometry.vertex_starts[scene.static_count :]
    # Cells never span x = 0, so left and right legs stay apart.
    cells = np.floor(geometry.mesh.positions[starts[0] :] / _COARSE_CELL).astype(np.int64) % 4096
    owners = np.repeat(np.arange(len(starts) - 1), [end - start for start, end in itertools.pairwise(starts)])
    _, kept, merged = np.unique(cells @ (1, 1 << 12, 1 << 24) + (owners << 36), return_index=True, return_inverse=True)
    a, b, c = merged[geometry.mesh.triangles[geometry.triangle_starts[scene.static_count] :] - starts[0]].T
    return starts[0] + kept, pack_faces(np.column_stack([a, b, c])[(a != b) & (b != c) & (c != a)])


@kernel
def _fill_moments(still: Floats, moving: Floats, nearest: np.float32, moments: Floats) -> None:
    least = ONE / (nearest + f32(_FARTHEST))
    for y in range(len(moments)):
        for x in range(moments.shape[1]):
            distance = ONE / max(still[y, x], moving[y, x], least) - nearest
            moments[y, x, 0], moments[y, x, 1] = distance, distance * distance


@helper
def lit_share(shadows: Shadows, key: int, position: Vector) -> Lanes:
    view = gather(shadows.views, key * _VIEW_FLOATS, 16)
    focal, size, start, nearest = view[12:]
    offset = subtract(position, view[:3])
    distance = length(offset)
    stretch = focal / (distance + dot(offset, view[9:12]) + 1e-6)
    x, y = dot(offset, view[3:6]) * stretch, dot(offset, view[6:9]) * stretch
    mapped = x * x + y * y < (size / 2 - 5) ** 2
    x, y = select(mapped, x, 0.0) + (size - 1) / 2, select(mapped, y, 0.0) + (size - 1) / 2
    texel = truncate(floor(y) * size + floor(x) + start)
    below = texel + truncate(size)
    top, bottom = gather(shadows.moments, texel * 2, 4), gather(shadows.moments, below * 2, 4)
    x, y = x - floor(x), y - floor(y)
    mean = lerp(lerp(top[0], top[2], x), lerp(bottom[0], bottom[2], x), y)
    variance = max(lerp(lerp(top[1], top[3], x), lerp(bottom[1], bottom[3], x), y) - mean * mean, 6e-4)
    behind = max(distance - nearest - mean - 0.02, 0.0)
    # The inequality gives an upper bound; cutting its tail off stops light from bleeding through stacked things.
    share = clamp(variance / (variance + behind * behind) * 1.25 - 0.25, 0.0, 1.0)
    upper, lower = gather(shadows.apertures, texel, 2), gather(shadows.apertures, below, 2)
    return select(
        mapped, share * lerp(lerp(upper[0], upper[1], x), lerp(lower[0], lower[1], x), y), 0.0 if nearest else 1.0
    )
