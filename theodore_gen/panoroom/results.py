"""The files of one prediction. `NAME.json` lists the others, so that only files of ours are ever replaced."""

import os
import secrets
from pathlib import Path

import cv2
import numpy as np
import orjson

from theodore_gen.arrays import Bytes
from theodore_gen.dataset.codecs import encode_jpeg
from theodore_gen.dataset.report.own_file import signature
from theodore_gen.dataset.scene_record import checksum
from theodore_gen.errors import TheodoreError
from theodore_gen.labels.layout import project
from theodore_gen.panoroom.drawing import draw_on_panorama, draw_plan
from theodore_gen.panoroom.recovery.levelling import Estimate
from theodore_gen.panoroom.room_config import MeasuredRoom

PICTURES = (".layout.jpg", ".plan.png", ".level.jpg")
_RECORD = ".json"
_SUFFIXES = (".txt", ".yaml", *PICTURES)
_SIGNATURE = signature("layout predict")
_QUALITY = 92
_MOST_BYTES = 1 << 24


def require_replaceable(stem: Path) -> dict[str, str]:
    """Returns, by suffix, the checksums of an earlier prediction's files."""
    listed = _listed_files(Path(f"{stem}{_RECORD}"))
    found = {}
    for suffix in _SUFFIXES:
        if os.path.lexists(path := Path(f"{stem}{suffix}")):
            found[suffix] = checksum(_read(path))
            if found[suffix] not in listed:
                raise _in_the_way(path)
    return found


def write_results(stem: Path, panorama: Bytes, found: Estimate, room: MeasuredRoom) -> None:
    files = {
        ".txt": found.layout.label_cor().encode(),
        ".yaml": room.config().encode(),
        ".layout.jpg": encode_jpeg(draw_on_panorama(panorama, found.layout, found.level_from_camera), _QUALITY),
        ".plan.png": cv2.imencode(".png", draw_plan(room)[..., ::-1])[1].tobytes(),
    }
    if found.was_levelled:
        files[".level.jpg"] = encode_jpeg(found.level_panorama, _QUALITY)
    earlier = require_replaceable(stem)
    for suffix in earlier:
        Path(f"{stem}{suffix}").unlink()
    record = {
        "about": _SIGNATURE,
        **room._asdict(),
        "level_from_camera": found.level_from_camera,
        "corners": project(found.layout.corners @ found.level_from_camera, panorama.shape[1::-1]).round(2).tolist(),
        "files": {suffix: checksum(data) for suffix, data in files.items()},
    }
    # The record comes first, so that after a kill it lists whatever is there.
    stem.parent.mkdir(parents=True, exist_ok=True)
    for suffix, data in ({_RECORD: orjson.dumps(record, default=np.ndarray.tolist)} | files).items():
        temporary = stem.with_name(f".layout-{secrets.token_hex(4)}")
        try:
            temporary.write_bytes(data)
            temporary.replace(f"{stem}{suffix}")
        finally:
            temporary.unlink(missing_ok=True)


def _listed_files(record: Path) -> list[str]:
    if not os.path.lexists(record):
        return []
    try:
        content = orjson.loads(_read(record))
        if content["about"] == _SIGNATURE:
            return list(content["files"].values())
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise _in_the_way(record)


def _read(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _MOST_BYTES:
        raise _in_the_way(path)
    return path.read_bytes()


def _in_the_way(path: Path) -> TheodoreError:
    return TheodoreError(f"{path} is not an earlier prediction, or was edited. Move it away, or name another --out.")
