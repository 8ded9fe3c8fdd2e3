"""A frame's arrays to the bytes of its files, and back."""

from collections.abc import Callable

import cv2
import numpy as np

from theodore_gen.arrays import Array, Bytes, Floats
from theodore_gen.dataset.layout import FileKind
from theodore_gen.dataset.png import decode_mask, encode_png
from theodore_gen.labels.records import LabelledFrame
from theodore_gen.scene.classes import IGNORE_ID, class_colour

_CLASS_PALETTE = b"".join(bytes(class_colour(id)) for id in range(IGNORE_ID + 1))
_LARGEST = 65535
_FLOW_ZERO = 32768


def encode_frame(frame: LabelledFrame, jpeg_quality: int) -> dict[FileKind, bytes]:
    files: dict[FileKind, bytes] = {
        "image": encode_jpeg(frame.image, jpeg_quality),
        "instance": encode_png(frame.instance_mask.astype(np.uint16, casting="safe", copy=False)),
        "class": encode_png(frame.class_mask, _CLASS_PALETTE),
    }
    if frame.depth is not None:
        files["depth"] = _encode_depth(frame.depth)
    if frame.normals is not None:
        files["normals"] = _encode_normals(frame.normals)
    if frame.flow is not None:
        files["flow"] = _encode_flow(frame.flow)
    return files


def decode(kind: FileKind, data: bytes) -> Array:
    """The array of `LabelledFrame` that a file of this kind holds."""
    return _DECODERS[kind](data)


def encode_jpeg(image: Bytes, quality: int) -> bytes:
    """From (height, width, 3) RGB."""
    options = [cv2.IMWRITE_JPEG_QUALITY, int(quality)]
    return cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), options)[1].tobytes()


def flow_steps_per_pixel(width: int, height: int) -> float:
    """The finest power of two at which 16 bits still span the image's longer side in both directions."""
    return _FLOW_ZERO / (1 << (max(width, height) - 1).bit_length())


def _encode_depth(metres: Floats) -> bytes:
    millimetres = cv2.addWeighted(metres, 1000, metres, 0, 0, dtype=cv2.CV_16U)
    return encode_png(np.maximum(millimetres, metres > 0), smooth=True)


def _encode_normals(normals: Floats) -> bytes:
    return encode_png(cv2.convertScaleAbs(normals, alpha=127, beta=128), smooth=True)


def _encode_flow(flow: Floats) -> bytes:
    height, width = flow.shape[:2]
    steps: Array = flow * np.float32(flow_steps_per_pixel(width, height))
    valid: Array = cv2.inRange(steps, (-_FLOW_ZERO,) * 2, (_LARGEST - _FLOW_ZERO,) * 2)
    steps = cv2.copyTo(steps, valid)
    stored = cv2.addWeighted(steps, 1, steps, 0, _FLOW_ZERO, dtype=cv2.CV_16U)
    return encode_png(cv2.merge([stored, (valid & 1).astype(np.uint16)]), smooth=True)


def _pixels(data: bytes, flags: int = cv2.IMREAD_UNCHANGED) -> Array:
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if pixels is None:
        raise ValueError("not an image")
    return pixels


def _decode_rgb(data: bytes) -> Array:
    return _pixels(data, cv2.IMREAD_COLOR_RGB)


def _decode_depth(data: bytes) -> Floats:
    return _pixels(data).astype(np.float32) / 1000


def _decode_normals(data: bytes) -> Floats:
    vectors = _decode_rgb(data).astype(np.float32) - 128
    return vectors / np.sqrt(np.maximum(np.einsum("ijk,ijk->ij", vectors, vectors), 1))[..., None]


def _decode_flow(data: bytes) -> Floats:
    valid, down, right = cv2.split(_pixels(data))
    flow = (cv2.merge([right, down]).astype(np.float32) - _FLOW_ZERO) / flow_steps_per_pixel(*valid.shape)
    flow[valid == 0] = np.nan
    return flow


_DECODERS: dict[FileKind, Callable[[bytes], Array]] = {
    "image": _decode_rgb,
    "instance": decode_mask,
    "class": decode_mask,
    "depth": _decode_depth,
    "normals": _decode_normals,
    "flow": _decode_flow,
}
