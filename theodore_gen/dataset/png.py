"""PNG files around ISA-L's deflate, which is several times faster than the zlib in image libraries."""

import struct

import numpy as np
from isal import isal_zlib

from theodore_gen.arrays import Array

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _RGB, _PALETTE = 0, 2, 3
_UP_FILTER = 2
_LEVEL = 1


def encode_png(pixels: Array, palette: bytes | None = None) -> bytes:
    """From uint8 or uint16 pixels: (height, width) grey or palette indices, or (height, width, 3) RGB."""
    height, width = pixels.shape[:2]
    samples = np.ascontiguousarray(pixels, pixels.dtype.newbyteorder(">")).reshape(height, -1).view(np.uint8)
    rows = np.empty((height, 1 + samples.shape[1]), np.uint8)
    rows[:, 0] = _UP_FILTER
    rows[0, 1:] = samples[0]
    np.subtract(samples[1:], samples[:-1], out=rows[1:, 1:])
    colour_type = _PALETTE if palette else _RGB if pixels.ndim == 3 else _GREY
    header = struct.pack(">IIBBBBB", width, height, 8 * pixels.itemsize, colour_type, 0, 0, 0)
    chunks = [_chunk(b"IHDR", header)]
    if palette:
        chunks.append(_chunk(b"PLTE", palette))
    chunks += [_chunk(b"IDAT", isal_zlib.compress(rows.data, _LEVEL)), _chunk(b"IEND", b"")]
    return _SIGNATURE + b"".join(chunks)


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I4s", len(body), name) + body + struct.pack(">I", isal_zlib.crc32(name + body))
