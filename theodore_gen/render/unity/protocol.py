"""The bytes that Python and the player exchange. `Assets/Scripts/Core/` in the Unity project is the other end.

Numbers are little-endian int32 and float32. An array is its length in bytes, and then its bytes. A request is a command
and its fields, cut into chunks; a chunk starts with the version, the request's number and the request's whole length. A
reply starts with the version, the request's number and 1 for a failure or else 0. Coordinates are the scene's.
"""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.camera.pose import CameraPose

VERSION = 1
"""It rises with any change to these bytes, or to what the shaders expect of the tables."""
CHUNK_BYTES = 3 << 20
"""The player's gRPC client takes at most 4 MiB a step."""
HEADER = struct.Struct("<3i")

ID_CODES = 30720
"""A pixel's alpha is a positive, normal half, of which there are this many: (id + salt) % ID_CODES numbers them."""
FIRST_NORMAL_HALF = 1024


class Command(IntEnum):
    DESCRIBE = 0
    LENS = 1
    TABLE = 2
    PATTERN = 3
    MESH = 4
    FRAME = 5


class Reply(NamedTuple):
    version: int
    number: int
    failed: bool
    body: memoryview
    """UTF-8 after a failure or `describe`; the pixels after `frame`; otherwise nothing."""


class PlayerMesh(NamedTuple):
    vertices: Floats
    """(n, 6): position and normal."""
    tags: Floats
    """(n, 4): u and v in repeats of the texture, the material's index and the instance's id."""
    triangles: Ints
    """(m, 3), counter-clockwise and in the order of their parts."""
    parts: Ints
    """(parts, 2): the slot of a texture, and how many triangles have it."""


def _request(command: Command, *fields: int | bytes | Array) -> bytes:
    pieces: list[bytes] = []
    for field in (command, *fields):
        if isinstance(field, np.ndarray):
            field = field.astype("<f4" if field.dtype.kind == "f" else "<i4", copy=False).tobytes()
        pieces += [struct.pack("<i", len(field)), field] if isinstance(field, bytes) else [struct.pack("<i", field)]
    return b"".join(pieces)


def describe() -> bytes:
    return _request(Command.DESCRIBE)


def lens(rays: Floats, face_size: int) -> bytes:
    """`rays` is (height, width, 4): a unit ray in the camera's frame and a spare number; zero outside the field."""
    return _request(Command.LENS, face_size, rays.shape[1], rays.shape[0], rays)


def table(name: str, rows: Floats) -> bytes:
    """(height, width, 4), for the shaders' texture of that name."""
    return _request(Command.TABLE, name.encode(), rows.shape[1], rows.shape[0], rows)


def pattern(slot: int, size: int, mipmaps: bytes) -> bytes:
    """RGBA bytes of every level, from the largest."""
    return _request(Command.PATTERN, slot, size, mipmaps)


def mesh(moving: bool, content: PlayerMesh) -> bytes:
    return _request(Command.MESH, int(moving), *content)


def frame(camera: CameraPose, shadow_count: int, constants: Floats, moving_vertices: Floats) -> bytes:
    """The reply is (height, width, 4) halves from the top row: linear RGB, and the id's code."""
    pose = np.concatenate([camera.position, camera.world_from_camera.T.ravel()], dtype=np.float32)
    return _request(Command.FRAME, pose, shadow_count, constants, moving_vertices)


def chunks(number: int, request: bytes) -> Iterator[bytes]:
    header, view = HEADER.pack(VERSION, number, len(request)), memoryview(request)
    for start in range(0, len(request), CHUNK_BYTES):
        yield header + view[start : start + CHUNK_BYTES]


def read_reply(data: bytes | bytearray) -> Reply:
    """What is too short for a header reads as version 0."""
    version, number, failed = HEADER.unpack_from(data) if len(data) >= HEADER.size else (0, 0, 0)
    return Reply(version, number, bool(failed), memoryview(data)[HEADER.size :])
