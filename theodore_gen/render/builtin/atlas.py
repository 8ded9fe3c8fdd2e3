"""Textures with their mipmaps in one array, and filtered look-ups in it."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from theodore_gen.arrays import Array, Bytes, Floats, Ints
from theodore_gen.kernels.jit import helper
from theodore_gen.kernels.lane_memory import gather
from theodore_gen.kernels.lanes import Lanes, floor, truncate
from theodore_gen.kernels.vectors import Vector, lerp
from theodore_gen.scene.material import Texture, encode_weights

_TEXEL_BUDGET = 48_000_000
"""About 190 MB. Textures stay from scene to scene until they outgrow it."""
_UNTEXTURED = Texture("plain", np.array([[[255, 0, 0]]], np.uint8))


def mipmaps(texture: Texture | None) -> Iterator[tuple[Bytes, Array]]:
    """The texels and their weights at each size, down to one texel."""
    texels = (texture or _UNTEXTURED).texels
    weights: Array = np.square(texels * np.float32(1 / 255))
    yield texels, weights
    while len(weights) > 1:
        weights = cv2.resize(weights, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        yield encode_weights(np.asarray(weights, np.float32)), weights


class Atlas:
    """Each level is a square of packed texels, with its first row and column repeated at the far sides."""

    def __init__(self) -> None:
        self._clear(_TEXEL_BUDGET)

    def _clear(self, capacity: int) -> None:
        # Pages take up memory only once they are written.
        self.texels = np.empty(capacity, np.int32)
        self._used = 0
        self._levels: list[tuple[int, int]] = []
        self._entries: dict[Texture, tuple[int, Floats]] = {}

    @property
    def levels(self) -> Ints:
        """(levels, 2): where each starts in `texels`, and its size."""
        return np.array(self._levels, np.int32)

    def hold(self, textures: Iterable[Texture | None]) -> list[tuple[int, int, Floats]]:
        """The first level, the size and the mean weights of each texture. Earlier answers hold for earlier arrays."""
        wanted = [texture or _UNTEXTURED for texture in textures]
        room = {texture: 3 * (len(texture.texels) + 2) ** 2 // 2 for texture in wanted}
        if self._used + sum(size for key, size in room.items() if key not in self._entries) > len(self.texels):
            self._clear(max(_TEXEL_BUDGET, sum(room.values())))
        for texture in room:
            if texture not in self._entries:
                self._add(texture)
        return [(self._entries[key][0], len(key.texels), self._entries[key][1]) for key in wanted]

    def _add(self, texture: Texture) -> None:
        first_level = len(self._levels)
        for texels, weights in mipmaps(texture):
            bordered = cv2.cvtColor(cv2.copyMakeBorder(texels, 0, 1, 0, 1, cv2.BORDER_WRAP), cv2.COLOR_RGB2RGBA)
            packed = bordered.view(np.int32).ravel()
            self.texels[self._used : self._used + len(packed)] = packed
            self._levels.append((self._used, len(texels)))
            self._used += len(packed)
            mean = weights[0, 0]
        self._entries[texture] = first_level, mean


@helper
def _channel(top: tuple[Lanes, Lanes], bottom: tuple[Lanes, Lanes], shift: int, x: Lanes, y: Lanes) -> Lanes:
    upper = lerp((top[0] >> shift & 255) * 1.0, (top[1] >> shift & 255) * 1.0, x)
    lower = lerp((bottom[0] >> shift & 255) * 1.0, (bottom[1] >> shift & 255) * 1.0, x)
    value = lerp(upper, lower, y)
    return value * value


@helper
def locate_texels(levels: Ints, level: Lanes, u: Lanes, v: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """For coordinates in repeats of the texture: where the upper and the lower pair of texels lie, and the shares."""
    start, size = gather(levels, level * 2, 2)
    x, y = u * size - 0.5, v * size - 0.5
    left, top = floor(x), floor(y)
    upper = start + (truncate(top) & (size - 1)) * (size + 1) + (truncate(left) & (size - 1))
    return upper, upper + size + 1, x - left, y - top


@helper
def blend_texels(texels: Ints, upper: Lanes, lower: Lanes, x: Lanes, y: Lanes) -> Vector:
    """The three weights, times 255²."""
    top, bottom = gather(texels, upper, 2), gather(texels, lower, 2)
    return _channel(top, bottom, 0, x, y), _channel(top, bottom, 8, x, y), _channel(top, bottom, 16, x, y)
