"""The rig's cameras and the warp, as in FisheyeCamera.cs."""

import moderngl
import numpy as np

from tests.unity.stand_in import gpu
from tests.unity.stand_in.rig import rig_for
from tests.unity.stand_in.shaders import Material

_NEAR, _FAR = 0.02, 500
_BLIT_QUAD = np.array([(2 * u - 1, 2 * v - 1, 0, 1, u, v) for v in (0, 1) for u in (0, 1)], np.float32)


def clip_from_world(position, axes, reach, near=_NEAR):
    """The matrix of a Unity camera, whose `axes` are rows."""
    view = np.eye(4)
    view[:3, :3], view[:3, 3] = axes, -axes @ position
    projection = np.diag([1 / reach, 1 / reach, (_FAR + near) / (_FAR - near), 0])
    projection[2, 3], projection[3, 2] = -2 * _FAR * near / (_FAR - near), 1
    return projection @ view


class FisheyeCamera:
    def __init__(self, context, rays, face_size):
        self._context, self._warp = context, Material.load(context, "Warp")
        self._quad = context.vertex_array(self._warp.program, context.buffer(_BLIT_QUAD), "position", "uv")
        height, width, _ = rays.shape
        self._faces, self._reach = rig_for(rays[..., :3])
        self._rays = gpu.table(context, rays)
        self._face, self._image = (
            gpu.target(context, face_size, face_size, depth=True),
            gpu.target(context, width, height),
        )
        self._warp.set(ClipFromWorld=np.eye(4), _Sizes=(width, height, face_size, self._reach))

    def film(self, position, axes, draw):
        self._context.front_face = "cw"
        for face in self._faces:
            self._face.use()
            self._face.clear()
            self._context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            self._context.depth_func = "<="
            draw(clip_from_world(position, face @ axes, self._reach))

            self._image.use()
            self._context.enable_only(moderngl.NOTHING)
            right, up, forward = np.pad(face, ((0, 0), (0, 1)))
            self._warp.set(_MainTex=self._face.color_attachments[0], _Rays=self._rays)
            self._warp.set(_FaceRight=right, _FaceUp=up, _FaceForward=forward)
            self._quad.render(moderngl.TRIANGLE_STRIP)
        width, height = self._image.size
        return np.frombuffer(self._image.read(components=4, dtype="f2"), "<f2").reshape(height, width, 4)
