"""The paper's method on OpenGL: Bourke's four cameras draw colour and ids, and a table warps them into the lens.

It is tuned for llvmpipe. Static buffers and shadow maps are made once a scene, and textures once a process. Each face
draws only the objects in its frustum, floor and walls last, in one pass into 8-bit targets. The unseen halves of the
top and bottom faces are masked. The warp is OpenCV's, which costs less than a shader does on a processor.
"""

import functools

import cv2
import moderngl
import numpy as np

from benchmarks.contestants.glsl import DEPTH_ONLY, RANGE, lit_sources
from benchmarks.contestants.plain_light import lamps_and_ambient
from tests.unity.stand_in import gpu
from tests.unity.stand_in.fisheye import clip_from_world
from tests.unity.stand_in.requests import camera_pose, lens_rays, swap_last_two
from tests.unity.stand_in.rig import face_of, rig_for
from tests.unity.stand_in.shaders import new_context
from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.camera.lens import Lens, valid_pixels
from theodore_gen.camera.pose import CameraPose
from theodore_gen.render.unity.meshes import split_mesh
from theodore_gen.render.unity.tables import pattern_bytes, ray_table
from theodore_gen.scene.lighting import Light
from theodore_gen.scene.material import Texture
from theodore_gen.scene.scene import PosedScene, Scene
from theodore_gen.visibility.lens_tables import lens_tables

_SHADOW_SIZE, _SHADOW_REACH = 384, 3.0

_context = functools.cache(new_context)


@functools.cache
def _program(lamps: int | None) -> moderngl.Program:
    """For so many lamps; None draws depth only."""
    return _context().program(*(DEPTH_ONLY if lamps is None else lit_sources(lamps, _SHADOW_SIZE)))


@functools.lru_cache(maxsize=512)
def _pattern(texture: Texture | None) -> moderngl.Texture:
    held = gpu.pattern(_context(), *pattern_bytes(texture), anisotropy=1)
    held.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
    return held


class _Rig:
    """The faces side by side, with one texel for each pixel at the middle of the image, and where each pixel lies."""

    def __init__(self, lens: Lens) -> None:
        rays, context = lens_rays(ray_table(lens))[..., :3], _context()
        self.faces, self.reach = rig_for(rays)
        self.size = size = round(2 * self.reach / lens_tables(lens).pixel_angle)
        owners = face_of(self.faces, rays)
        in_face = np.einsum("yxij,yxj->yxi", self.faces[owners], rays)
        places = ((in_face[..., :2] / (self.reach * in_face[..., 2:] + 1e-9) + 1) * size / 2 - 0.5).clip(0, size - 1)
        places[..., 0] += owners * size
        places[~valid_pixels(lens)] = -9
        self.smooth, self.nearest = (
            cv2.convertMaps(places.astype(np.float32), None, cv2.CV_16SC2, nninterpolation=nearest)
            for nearest in (False, True)
        )
        shape = len(self.faces) * size, size
        targets = [context.texture(shape, 4), context.texture(shape, 2)]
        self.target = context.framebuffer(targets, context.depth_renderbuffer(shape))
        self.colour, self.ids = np.empty((*shape[::-1], 4), np.uint8), np.empty(shape[::-1], np.uint16)

        # A triangle at the near plane covers what lies behind the lens, in the faces that are half behind it.
        corners = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)], np.float32)
        self.masks = []
        for face in self.faces:
            kept = corners[corners @ face[:, 2] < 1e-3] * np.float32([1, 1, -1])
            half_behind = len(kept) == 3 and rays[..., 2].min() > -1e-3
            self.masks.append(
                context.vertex_array(_program(None), context.buffer(kept), "position") if half_behind else None
            )


_rig = functools.lru_cache(maxsize=2)(_Rig)


class _Mesh:
    """The scene's still or moving triangles, in runs that share an object and a texture."""

    def __init__(self, scene: Scene, moving: bool, program: moderngl.Program) -> None:
        context, materials = _context(), scene.geometry.mesh.materials
        textures = {texture: slot for slot, texture in enumerate(dict.fromkeys(each.texture for each in materials))}
        self._patterns = list(map(_pattern, textures))
        repeats = np.array([1 / each.tile_size for each in materials], np.float32)
        self._split = split_mesh(scene, moving, np.array([textures[each.texture] for each in materials]), repeats)
        vertices, tags, triangles, parts = self._split.content
        looks = np.array([(*each.palette[0], each.emission, *each.palette[1], *each.palette[2]) for each in materials])
        attributes = np.hstack([tags, looks[tags[:, 2].astype(int)]], dtype=np.float32)
        self._triangles = swap_last_two(triangles.astype(np.int32))
        self._owners, self._slots = tags[triangles[:, 0], 3].astype(int), np.repeat(*parts.T)

        self._vertices = context.buffer(swap_last_two(vertices))
        self._corners = context.buffer(self._triangles, dynamic=True)
        content = [
            (self._vertices, "3f 3f", "position", "normal"),
            (context.buffer(attributes), "4f 4f 3f 3f", "tag", "first", "second", "third"),
        ]
        self._shaded = context.vertex_array(program, content, self._corners, skip_errors=True)
        casts = np.array([each.casts_shadow for each in materials])[tags[triangles[:, 0], 2].astype(int)]
        casting = context.buffer(self._triangles[casts])
        self.casting = context.vertex_array(_program(None), [(self._vertices, "3f 12x", "position")], casting)

    def pose(self, posed: PosedScene) -> None:
        self._vertices.write(swap_last_two(self._split.posed(posed.vertices)))

    def draw(self, wanted: Array) -> None:
        """`wanted` is by id."""
        chosen = np.flatnonzero(wanted[self._owners])
        if len(chosen):
            self._corners.write(self._triangles.take(chosen, axis=0))
        first = 0
        for slot, count in enumerate(np.bincount(self._slots[chosen]).tolist()):
            if count:
                self._patterns[slot].use(0)
                self._shaded.render(vertices=3 * count, first=3 * first)
                first += count


def _bounds(vertices: Floats, starts: Ints) -> Floats:
    """(objects, 2, 3): the middle and the half sides of each one's box, in Unity's frame."""
    low, high = (extreme.reduceat(vertices[:, :3], starts[:-1]) for extreme in (np.minimum, np.maximum))
    return swap_last_two(np.stack([high + low, high - low], axis=1) / 2)


class CubeFaces:
    most_lamps: int | None = None

    def __init__(self, scene: Scene, lens: Lens, typical: CameraPose) -> None:
        self._rig, self._scene, context = _rig(lens), scene, _context()
        context.gc_mode, context.front_face = "auto", "cw"
        lamps, ambient = lamps_and_ambient(scene, typical)
        lamps = lamps[: self.most_lamps]
        self._program = _program(len(lamps))
        self._program["ambient"].write(ambient)
        self._still = _Mesh(scene, False, self._program)
        self._moving = _Mesh(scene, True, self._program) if scene.movers else None
        self._bounds = _bounds(scene.geometry.mesh.vertices, scene.geometry.vertex_starts)
        self._is_shell = np.isin(("", *scene.class_names), ("floor", "wall", "ceiling"))
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._shadows = [self._add_lamp(index, lamp) for index, lamp in enumerate(lamps)]

    def _add_lamp(self, index: int, lamp: Light) -> tuple[Floats, bytes, moderngl.Framebuffer]:
        """Its matrix, the depths of what stands still, and its shadow map."""
        context = _context()
        position, direction = swap_last_two(np.float32([lamp.position, lamp.direction or (0, 0, -1)]))
        right = np.cross(np.eye(3)[np.abs(direction).argmin()], direction)
        right /= np.linalg.norm(right)
        axes = np.array([right, np.cross(direction, right), direction])
        matrix = clip_from_world(position, axes, _SHADOW_REACH, near=0.25 + lamp.radius).astype(np.float32)
        depths = context.depth_texture((_SHADOW_SIZE, _SHADOW_SIZE))
        depths.compare_func = ""
        depths.use(index + 1)
        target = context.framebuffer([], depths)
        target.clear()
        self._cast(self._still, matrix, target)
        self._program[f"map{index}"].value = index + 1
        self._program[f"mapFromWorld{index}"].write(matrix)
        self._program[f"position{index}"].value = position
        self._program[f"direction{index}"].value = direction if lamp.direction else (0, 0, 0)
        self._program[f"intensity{index}"].value = lamp.intensity
        self._program[f"shape{index}"].value = lamp.radius**2, lamp.direction is None
        return matrix, depths.read(), target

    @staticmethod
    def _cast(mesh: _Mesh, matrix: Floats, target: moderngl.Framebuffer) -> None:
        target.use()
        _program(None)["clipFromWorld"].write(matrix)
        _context().polygon_offset = 1.5, 4
        mesh.casting.render()
        _context().polygon_offset = 0, 0

    def render(self, posed: PosedScene, camera: CameraPose) -> tuple[Array, Ints]:
        rig, still_count = self._rig, self._scene.static_count
        if self._moving:
            self._moving.pose(posed)
            starts = self._scene.geometry.vertex_starts[still_count:]
            self._bounds[still_count:] = _bounds(posed.vertices[starts[0] :], starts - starts[0])
            for matrix, still, target in self._shadows:
                target.depth_attachment.write(still)
                self._cast(self._moving, matrix, target)

        position, axes = camera_pose(np.vstack([camera.position, camera.world_from_camera.T]))
        rig.target.viewport = 0, 0, *rig.target.size
        rig.target.clear()
        for index, (face, mask) in enumerate(zip(rig.faces, rig.masks, strict=True)):
            rig.target.viewport = index * rig.size, 0, rig.size, rig.size
            rig.target.use()
            if mask:
                _program(None)["clipFromWorld"].write(np.eye(4, dtype=np.float32))
                _context().disable(moderngl.CULL_FACE)
                mask.render()
                _context().enable(moderngl.CULL_FACE)
            self._draw(clip_from_world(position, face @ axes, rig.reach), posed)
        rig.target.read_into(rig.colour, (0, 0, *rig.target.size), components=4)
        rig.target.read_into(rig.ids, (0, 0, *rig.target.size), components=2, attachment=1)
        return cv2.remap(rig.colour, *rig.smooth, cv2.INTER_LINEAR), cv2.remap(rig.ids, *rig.nearest, cv2.INTER_NEAREST)

    def _draw(self, matrix: Floats, posed: PosedScene) -> None:
        self._program["clipFromWorld"].write(matrix.astype(np.float32))
        planes = matrix[3] + np.concatenate([matrix[:2], -matrix[:2]])
        reach = self._bounds[:, 0] @ planes[:, :3].T + self._bounds[:, 1] @ np.abs(planes[:, :3]).T + planes[:, 3]
        wanted = np.append(False, (reach > 0).all(axis=1) & posed.present)
        if self._moving:
            self._moving.draw(wanted)
        self._still.draw(wanted & ~self._is_shell)
        self._still.draw(wanted & self._is_shell)

    @staticmethod
    def linear(colour: Array) -> Floats:
        return RANGE * np.square(colour[..., :3] / 255)


class UnlitCubeFaces(CubeFaces):
    """Textures alone: the least that the method can cost."""

    most_lamps = 0
