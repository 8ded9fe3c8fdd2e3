"""Textures and render targets."""

import moderngl
import numpy as np


def _clamped(texture):
    texture.repeat_x = texture.repeat_y = False
    return texture


def table(context, rows):
    return _clamped(context.texture(rows.shape[1::-1], 4, np.ascontiguousarray(rows), dtype="f4"))


def target(context, width, height, depth=False, dtype="f2"):
    colour = _clamped(context.texture((width, height), 4, dtype=dtype))
    return context.framebuffer([colour], context.depth_renderbuffer((width, height)) if depth else None)


def pattern(context, size, mipmaps, anisotropy=4):
    texture = context.texture((size, size), 4)
    texture.build_mipmaps()
    start = 0
    for level in range(size.bit_length()):
        end = start + 4 * (size >> level) ** 2
        texture.write(mipmaps[start:end], level=level)
        start = end
    assert start == len(mipmaps)
    texture.filter, texture.anisotropy = (moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR), anisotropy
    return texture
