"""PNG files around ISA-L's deflate, which is several times faster than the zlib in image libraries."""

import struct
from collections.abc import Iterator

import numpy as np
from isal import isal_zlib

from theodore_gen.arrays import Array

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _RGB, _PALETTE = 0, 2, 3
_NO_FILTER, _UP_FILTER = 0, 2
_HEADER = struct.Struct(">IIBBBBB")
_CHUNK_START = struct.Struct(">I4s")
_CRC = struct.Struct(">I")
# Level 0 does compress. Levels 1 and 2 make a quarter less, but their bytes depend on where the stack lies, and so
# differ in about one process in 10,000. Level 3 takes eight times as long.
_LEVEL = 0


def encode_png(pixels: Array, palette: bytes | None = None, *, smooth: bool = False) -> bytes:
    """From uint8 or uint16 pixels: (height, width) grey or palette indices, or (height, width, 3) RGB.

    `smooth` stores each row's difference from the one above. That shrinks gradients, but only slows a mask's decoding.
    """
    height, width = pixels.shape[:2]
    samples = np.ascontiguousarray(pixels, pixels.dtype.newbyteorder(">")).reshape(height, -1).view(np.uint8)
    rows = np.empty((height, 1 + samples.shape[1]), np.uint8)
    rows[:, 0] = _UP_FILTER if smooth else _NO_FILTER
    rows[:, 1:] = samples
    if smooth:
        rows[1:, 1:] -= samples[:-1]
    colour_type = _PALETTE if palette else _RGB if pixels.ndim == 3 else _GREY
    header = _HEADER.pack(width, height, 8 * pixels.itemsize, colour_type, 0, 0, 0)
    chunks = [_chunk(b"IHDR", header)]
    if palette:
        chunks.append(_chunk(b"PLTE", palette))
    chunks += [_chunk(b"IDAT", isal_zlib.compress(rows.data, _LEVEL)), _chunk(b"IEND", b"")]
    return _SIGNATURE + b"".join(chunks)


def decode_mask(data: bytes) -> Array:
    """(height, width) grey values or palette indices, from what `encode_png` wrote without `smooth`."""
    try:
        chunks = dict(_chunks(memoryview(data)))
        width, height, bits, *_ = _HEADER.unpack(chunks[b"IHDR"])
        row_bytes = 1 + width * bits // 8
        inflated = isal_zlib.decompress(chunks[b"IDAT"], bufsize=height * row_bytes)
    except (KeyError, struct.error, isal_zlib.error) as error:  # type: ignore[misc]
        raise ValueError(f"not a mask of ours: {error}") from None
    rows = np.frombuffer(inflated, np.uint8).reshape(height, row_bytes)
    if bits not in (8, 16) or rows[:, 0].any():
        raise ValueError("not a mask of ours: another program has saved it")
    return rows[:, 1:].view(f">u{bits // 8}").astype(f"u{bits // 8}")


def _chunks(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    position = len(_SIGNATURE)
    while position < len(data):
        length, name = _CHUNK_START.unpack_from(data, position)
        position += _CHUNK_START.size
        yield name, data[position : position + length]
        position += length + _CRC.size


def _chunk(name: bytes, body: bytes) -> bytes:
    return _CHUNK_START.pack(len(body), name) + body + _CRC.pack(isal_zlib.crc32(name + body))
