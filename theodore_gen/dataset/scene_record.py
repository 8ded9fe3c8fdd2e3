"""`scene.json`: a scene's labels and the checksums of its files, sealed with a checksum of its own."""

import hashlib
from typing import cast

import orjson

from theodore_gen.dataset.layout import Split
from theodore_gen.labels.records import SceneLabels


class SceneRecord(SceneLabels):
    index: int
    split: Split
    frames: int
    width: int
    height: int
    object_counts: dict[str, int]
    """By class: the objects of all its frames."""
    files: dict[str, str]
    """By name: the checksum of every other file of the scene."""


_SEAL = b',"checksum":"%s"}\n'
_SEAL_LENGTH = len(_SEAL % bytes(64))


def checksum(data: bytes) -> str:
    """SHA-256, in hexadecimal."""
    return hashlib.sha256(data).hexdigest()


def to_json(record: object) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_SERIALIZE_NUMPY)


def seal(record: SceneRecord) -> bytes:
    """The record as JSON, whose last key is the checksum of all the bytes before that key's comma."""
    return _sealed(to_json(record)[:-1])


def unseal(data: bytes) -> SceneRecord:
    if data != _sealed(data[:-_SEAL_LENGTH]):
        raise ValueError("does not match its checksum")
    record = orjson.loads(data)
    del record["checksum"]
    return cast(SceneRecord, record)


def _sealed(body: bytes) -> bytes:
    return body + _SEAL % checksum(body).encode()
