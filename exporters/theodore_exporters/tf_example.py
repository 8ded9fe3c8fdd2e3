"""TensorFlow's `Example` message and record framing, without TensorFlow.

The messages live in a descriptor pool of their own. The `tfrecord` package puts them in the global one under
TensorFlow's names, so a script that wrote with it could not then import TensorFlow to read.
"""

import functools
import struct
from collections.abc import Iterable
from typing import Any, Literal

import google_crc32c
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto

_ONE, _MANY = Field.LABEL_OPTIONAL, Field.LABEL_REPEATED
# Fields in the order of their numbers. On the wire a map is a list of entries; as a list, it keeps its order.
_MESSAGES: dict[str, list[tuple[str, Any, Any]]] = {
    "BytesList": [("value", _MANY, Field.TYPE_BYTES)],
    "FloatList": [("value", _MANY, Field.TYPE_FLOAT)],
    "Int64List": [("value", _MANY, Field.TYPE_INT64)],
    "Feature": [("bytes", _ONE, "BytesList"), ("float", _ONE, "FloatList"), ("int64", _ONE, "Int64List")],
    "Entry": [("key", _ONE, Field.TYPE_STRING), ("value", _ONE, "Feature")],
    "Features": [("feature", _MANY, "Entry")],
    "Example": [("features", _ONE, "Features")],
}


class Example:
    """The features of one image."""

    def __init__(self, serialized: bytes = b"") -> None:
        self._message = _example_class().FromString(serialized)

    def put(self, key: str, kind: Literal["bytes", "float", "int64"], values: Iterable[Any]) -> None:
        """Adds the feature `image/<key>`."""
        listed = getattr(self._message.features.feature.add(key=f"image/{key}").value, kind)
        listed.SetInParent()  # An empty list still has its type.
        listed.value.extend(values)

    def serialize(self) -> bytes:
        return bytes(self._message.SerializeToString())


def framed(record: bytes) -> bytes:
    """As it lies in a TFRecord file."""
    length = struct.pack("<Q", len(record))
    return b"".join([length, _masked_crc(length), record, _masked_crc(record)])


def _masked_crc(data: bytes) -> bytes:
    crc = google_crc32c.value(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


@functools.cache
def _example_class() -> Any:
    schema = FileDescriptorProto(name="example.proto", syntax="proto3")
    for name, fields in _MESSAGES.items():
        message = schema.message_type.add(name=name)
        for number, (field, label, kind) in enumerate(fields, 1):
            typed = {"type": Field.TYPE_MESSAGE, "type_name": f".{kind}"} if kind in _MESSAGES else {"type": kind}
            message.field.add(name=field, number=number, label=label, **typed)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(schema)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Example"))
