"""The requests, read into Unity's frame. The tests of the C# compare it with this."""

import struct

import numpy as np


class Fields:
    def __init__(self, data):
        self._rest = memoryview(data)

    def _take(self, count):
        taken, self._rest = self._rest[:count], self._rest[count:]
        return taken

    def int(self):
        return struct.unpack("<i", self._take(4))[0]

    def bytes(self):
        return self._take(self.int())

    def array(self, kind, columns):
        return np.frombuffer(self.bytes(), kind).reshape(-1, columns)


def swap_last_two(triples):
    return np.ascontiguousarray(triples.reshape(-1, 3)[:, [0, 2, 1]]).reshape(triples.shape)


def camera_pose(position_and_axes):
    """The position, and the camera's right, up and forward as rows."""
    position, right, down, forward = swap_last_two(position_and_axes)
    return position, np.array([right, -down, forward])


def lens_rays(rays):
    return rays * np.array([1, -1, 1, 1], np.float32)


def read_request(data):
    """The command's name and its arguments."""
    fields = Fields(data)
    name = ("describe", "lens", "table", "pattern", "mesh", "frame")[fields.int()]
    if name == "lens":
        face_size, width, height = fields.int(), fields.int(), fields.int()
        return name, (lens_rays(fields.array("<f4", 4)).reshape(height, width, 4), face_size)
    if name == "table":
        title, width, height = str(fields.bytes(), "utf-8"), fields.int(), fields.int()
        return name, (title, fields.array("<f4", 4).reshape(height, width, 4))
    if name == "pattern":
        return name, (fields.int(), fields.int(), fields.bytes())
    if name == "mesh":
        moving, vertices, tags = bool(fields.int()), swap_last_two(fields.array("<f4", 6)), fields.array("<f4", 4)
        return name, (moving, vertices, tags, swap_last_two(fields.array("<i4", 3)), fields.array("<i4", 2))
    if name == "frame":
        pose = camera_pose(fields.array("<f4", 3))
        return name, (*pose, fields.int(), fields.array("<f4", 4), swap_last_two(fields.array("<f4", 6)))
    return name, ()
