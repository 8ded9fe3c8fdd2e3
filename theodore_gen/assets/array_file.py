"""Named arrays in one file that can be mapped: the header's length, a JSON header, then each array's bytes."""

import math
import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import orjson

from theodore_gen.arrays import Array

_ALIGNMENT = 64
_MAPPED_FROM = 2 << 20
"""A mapping holds a file descriptor, and a process may have as few as 256, so small files are read instead."""


def encode_arrays(arrays: Mapping[str, Array]) -> list[bytes]:
    header, blocks, offset = {}, [], 0
    for name, array in arrays.items():
        if array.dtype.hasobject:
            raise TypeError(f"The array {name} holds objects.")
        header[name] = (array.dtype.str, array.shape, offset)
        blocks.append(array.tobytes() + bytes(-array.nbytes % _ALIGNMENT))
        offset += len(blocks[-1])
    text = orjson.dumps(header)
    text += b" " * (-(len(text) + 8) % _ALIGNMENT)
    return [len(text).to_bytes(8, "little"), text, *blocks]


def read_arrays(path: Path) -> dict[str, Array]:
    mapped = path.stat().st_size >= _MAPPED_FROM
    data = np.asarray(np.memmap(path, np.uint8, "r")) if mapped else np.frombuffer(path.read_bytes(), np.uint8)
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    return {
        name: np.frombuffer(data, dtype, math.prod(shape), start + offset).reshape(shape)
        for name, (dtype, shape, offset) in orjson.loads(data[8:start].tobytes()).items()
    }


def write_whole(path: Path, blocks: Iterable[bytes]) -> None:
    """The file appears complete or not at all, however many processes write it at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".partial", delete=False) as file:
        file.writelines(blocks)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
