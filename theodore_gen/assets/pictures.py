"""The user's pictures, as bytes and as textures."""

import hashlib
import io
import math
import warnings

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from theodore_gen.arrays import Array, Bytes, Floats
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.scene.material import Texture, encode_weights

MOST_PIXELS = 8192 * 8192
LARGEST_TEXTURE = 1024
_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "TGA")


def linear_from_srgb(levels: Floats) -> Floats:
    return np.where(levels <= 0.04045, levels / 12.92, ((np.maximum(levels, 0) + 0.055) / 1.055) ** 2.4)


def srgb_bytes(linear: Floats) -> Bytes:
    levels = np.clip(linear, 0, 1)
    encoded = np.where(levels <= 0.0031308, 12.92 * levels, 1.055 * levels ** (1 / 2.4) - 0.055)
    return np.rint(255 * encoded).astype(np.uint8)


_LINEAR = linear_from_srgb(np.arange(256) / 255).astype(np.float32)


def decode_picture(data: bytes, side: int = LARGEST_TEXTURE) -> Bytes:
    """(height, width, 4) sRGB and alpha. A side of over twice `side` pixels is reduced, though not below `side`."""
    too_large = UnreadableError(f"it has over {MOST_PIXELS >> 20} megapixels. Take a smaller version, such as 2K")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.draft(None, (side, side))
            image = ImageOps.exif_transpose(image)
            if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise UnreadableError(f"it is not a picture in one of the formats {', '.join(_FORMATS)}") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise UnreadableError(f"the picture is damaged ({error})") from None
    return np.asarray(image.reduce(max(1, min(image.size) // side)))


def read_picture(source: Source, side: int = LARGEST_TEXTURE) -> Bytes:
    return decode_picture(source.read(), side)


def is_normal_map(picture: Bytes) -> bool:
    """Its pixels are unit vectors that point out of the surface, on the whole straight out."""
    vectors = picture[::4, ::4, :3].reshape(-1, 3) / 127.5 - 1
    x, y, z = vectors.mean(axis=0)
    return bool(max(abs(x), abs(y)) < 0.1 and z > 0.6 and np.abs(np.linalg.norm(vectors, axis=1) - 1).mean() < 0.08)


def read_texture(source: Source, size: int = 512) -> Texture:
    """For a material with `PHOTO_PALETTE`."""
    return as_texture(read_picture(source, size), size)


def as_texture(picture: Bytes, size: int = LARGEST_TEXTURE) -> Texture:
    """Stretched to a square of at most `size`. Transparent pixels take the mean colour, so that edges have no halo."""
    colours = _LINEAR[picture[..., :3]]
    if picture.shape[2] == 4 and (clear := picture[..., 3] < 8).any() and not clear.all():
        colours[clear] = colours[~clear].mean(axis=0)
    return _square(colours, min(size, power_of_two(max(picture.shape[:2]))))


def shrunk(texture: Texture, size: int) -> Texture:
    return _square(np.square(texture.texels * np.float32(1 / 255)), size) if size < len(texture.texels) else texture


def power_of_two(size: float) -> int:
    """The nearest one from 4 on."""
    return 1 << round(math.log2(max(4.0, size)))


def named_by_content(texels: Bytes) -> Texture:
    return Texture(f"imported/{hashlib.sha256(texels.tobytes()).hexdigest()[:16]}", texels)


def _square(weights: Floats, size: int) -> Texture:
    resized: Array = cv2.resize(weights, (size, size), interpolation=cv2.INTER_AREA)
    return named_by_content(encode_weights(resized))
