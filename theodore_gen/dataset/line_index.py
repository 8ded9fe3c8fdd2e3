"""Where each line of a verified file lies, so that one frame's record costs the same in a scene of any length."""

import zlib
from array import array
from itertools import accumulate
from typing import BinaryIO


class LineIndex:
    def __init__(self, data: bytes) -> None:
        lines = data.split(b"\n")[:-1]
        self._starts = array("Q", accumulate((len(line) + 1 for line in lines), initial=0))
        self._checksums = array("I", map(zlib.crc32, lines))

    def read(self, file: BinaryIO, number: int) -> bytes | None:
        """None if the line has changed since it was indexed."""
        number = range(len(self._checksums))[number]
        file.seek(self._starts[number])
        line = file.read(self._starts[number + 1] - self._starts[number] - 1)
        return line if zlib.crc32(line) == self._checksums[number] else None
