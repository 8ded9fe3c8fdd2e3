"""What the cameras see, as in Stage.cs and StageMesh.cs."""

import moderngl
import numpy as np

from tests.unity.stand_in import gpu
from tests.unity.stand_in.shaders import Material

_SHADOW_SIZE = 256


class StageMesh:
    def __init__(self, context, surface, caster, vertices, tags, triangles, parts):
        # OpenGL has no empty buffers.
        self.vertices, tags, corners = (
            context.buffer(np.ascontiguousarray(array) if array.size else bytes(48))
            for array in (vertices, tags, triangles)
        )
        shaded = [(self.vertices, "3f 3f", "position", "normal"), (tags, "4f", "tag")]
        self._shaded = context.vertex_array(surface.program, shaded, corners)
        self.casting = context.vertex_array(caster.program, [(self.vertices, "3f 12x", "position")], corners)
        self._surface, self._parts = surface, parts.tolist()

    def draw(self, patterns):
        first = 0
        for slot, count in self._parts:
            self._surface.set(_MainTex=patterns[slot])
            self._shaded.render(vertices=3 * count, first=3 * first)
            first += count


class Stage:
    def __init__(self, context):
        self._context = context
        self._surface, self._caster = Material.load(context, "Surface"), Material.load(context, "MoverShadow")
        self._mover_shadows = gpu.target(context, _SHADOW_SIZE, _SHADOW_SIZE)
        self._tables = {"_MoverShadows": self._mover_shadows.color_attachments[0]}
        self._patterns, self._meshes = {}, {}

    def table(self, name, rows):
        self._tables[name] = gpu.table(self._context, rows)

    def pattern(self, slot, size, mipmaps):
        self._patterns[slot] = gpu.pattern(self._context, size, mipmaps)

    def mesh(self, moving, *content):
        self._meshes[moving] = StageMesh(self._context, self._surface, self._caster, *content)

    def pose(self, moving_vertices):
        if len(moving_vertices):
            self._meshes[True].vertices.write(moving_vertices)

    def light(self, shadow_count, constants):
        self._surface.set(_Constants=constants)
        self._mover_shadows.use()
        self._mover_shadows.clear()
        self._context.enable_only(moderngl.BLEND)
        self._context.blend_equation = moderngl.MAX
        for light in range(shadow_count):
            self._caster.set(_Constants=constants, _ShadowLight=light)
            self._meshes[True].casting.render()

    def draw(self, clip_from_world):
        self._surface.set(ClipFromWorld=clip_from_world, **self._tables)
        for mesh in self._meshes.values():
            mesh.draw(self._patterns)
