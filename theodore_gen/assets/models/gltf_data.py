"""The container of glTF 2.0: its JSON, buffers and accessors."""

import base64
import struct
from typing import Any
from urllib.parse import unquote

import numpy as np
import orjson

from theodore_gen.arrays import Array, Floats
from theodore_gen.assets.models.drawing import check_triangle_count
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError

Json = dict[str, Any]

_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_COMPRESSIONS = ("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression")


class Document:
    def __init__(self, source: Source) -> None:
        self.source = source
        data = source.read()
        text, self._binary = _chunks(data) if data[:4] == b"glTF" else (data, None)
        try:
            self.json: Json = orjson.loads(text.removeprefix(b"\xef\xbb\xbf").rstrip(b"\0"))
        except orjson.JSONDecodeError as error:
            raise UnreadableError(f"it is neither a GLB file nor glTF's JSON in UTF-8 ({error})") from None
        if not isinstance(self.json, dict) or not str(self.json.get("asset", {}).get("version")).startswith("2"):
            raise UnreadableError("it is not glTF 2.0. Export it again")
        for name in self.json.get("extensionsRequired", ()):
            if name in _COMPRESSIONS:
                raise UnreadableError(f"its meshes are compressed with {name}. Export it without compression")
        self._buffers: dict[int, bytes] = {}
        self._files: dict[str, bytes] = {}

    def entry(self, section: str, index: int) -> Json:
        if not 0 <= index < len(self.json.get(section, ())):
            raise UnreadableError(f"it refers to {section}[{index}], which it does not have")
        return self.json[section][index]

    def fetch(self, uri: str) -> bytes | None:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        if not (file := self.source.beside(unquote(uri)) or self.source.beside(uri)):
            return None
        if file.path not in self._files:
            self._files[file.path] = file.read()
        return self._files[file.path]

    def view(self, index: int) -> memoryview:
        view = self.entry("bufferViews", index)
        start, length = view.get("byteOffset", 0), view["byteLength"]
        data = memoryview(self._buffer(view["buffer"]))[start : start + length]
        if start < 0 or len(data) != length:
            raise UnreadableError("its buffer is shorter than it states; it may be cut short")
        return data

    def _buffer(self, index: int) -> bytes:
        if index not in self._buffers:
            uri = self.entry("buffers", index).get("uri")
            if (data := self.fetch(uri) if uri else self._binary) is None:
                raise UnreadableError(f"its buffer {str(uri)[-120:]} is missing, or lies outside the model's folder")
            self._buffers[index] = data
        return self._buffers[index]

    def array(self, index: int) -> Array:
        """(count, components), as stored."""
        accessor = self.entry("accessors", index)
        shape, kind = (accessor["count"], _WIDTHS[accessor["type"]]), accessor["componentType"]
        check_triangle_count(shape[0] // 3 if shape[1] == 1 else shape[0])
        values = self._rows(accessor, shape, kind) if "bufferView" in accessor else np.zeros(shape, _TYPES[kind])
        if sparse := accessor.get("sparse"):
            places = self._rows(sparse["indices"], (sparse["count"], 1), sparse["indices"]["componentType"])
            values = values.copy()
            values[places[:, 0]] = self._rows(sparse["values"], (sparse["count"], shape[1]), kind)
        return values

    def floats(self, index: int) -> Floats:
        values = self.array(index)
        if self.entry("accessors", index).get("normalized") and values.dtype.kind in "iu":
            return np.maximum(values / np.iinfo(values.dtype).max, -1.0)
        return values.astype(float)

    def _rows(self, place: Json, shape: tuple[int, int], kind: int) -> Array:
        dtype, view = np.dtype(_TYPES[kind]), place["bufferView"]
        stride = self.entry("bufferViews", view).get("byteStride") or dtype.itemsize * shape[1]
        return np.ndarray(shape, dtype, self.view(view), place.get("byteOffset", 0), (stride, dtype.itemsize))


def _chunks(data: bytes) -> tuple[bytes, bytes | None]:
    """A GLB file's JSON and its binary buffer."""
    if len(data) < 20 or struct.unpack_from("<I", data, 8)[0] > len(data):
        raise UnreadableError("it is cut short. Download or export it again")
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    return data[20:end], data[end + 8 :] if data[end + 4 : end + 8] == b"BIN\0" else None
