"""Panoramas on disk, and sets of them with their layouts."""

import hashlib
import os
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from theodore_gen.arrays import Bytes
from theodore_gen.dataset.reader import open_dataset
from theodore_gen.errors import TheodoreError
from theodore_gen.labels.layout import Layout, is_whole_panorama
from theodore_gen.panoroom.label_file import read_label
from theodore_gen.real.pictures import PICTURE_SUFFIXES, files_below, read_picture

Folder = str | os.PathLike[str]
Use = Literal["train", "evaluate"]

_SPLITS = {"train": ("train",), "evaluate": ("test", "val", "valid")}
_ASPECT_TOLERANCE = 0.01


class Labelled(NamedTuple):
    path: Path
    layout: Layout


def read_panorama(path: Path) -> Bytes:
    return require_panorama(read_picture(path), str(path))


def require_panorama(image: Bytes, name: str) -> Bytes:
    if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8:
        raise TheodoreError(f"{name} is {image.dtype} of shape {image.shape}. Pass uint8 RGB: (height, width, 3).")
    require_two_to_one(image.shape[1], image.shape[0], name)
    return image


def require_two_to_one(width: int, height: int, name: str) -> None:
    if not height or abs(width - 2 * height) > max(1, _ASPECT_TOLERANCE * width):
        raise TheodoreError(
            f"{name} is {width} x {height}, so it is not a whole panorama. Give an equirectangular picture of 360 by "
            "180 degrees, twice as wide as high. If yours lacks only the poles, pad it with black above and below."
        )


def labelled_panoramas(folder: Folder, use: Use) -> list[Labelled]:
    """From `img` and `label_cor` in a folder or in its split for this use, or from a stored dataset."""
    root = Path(folder).expanduser()
    if (root / "dataset.json").is_file():
        found = _stored(root, use)
    else:
        splits = [place for place in (root, *(root / name for name in _SPLITS[use])) if (place / "label_cor").is_dir()]
        found = _paired(splits[0]) if splits else []
    if not found:
        raise TheodoreError(
            f"{root} holds no labelled panoramas to {use} on. Name a folder that has img/ and label_cor/, also under "
            f"{_SPLITS[use][0]}/, or a dataset from `theodore generate --preset panorama`."
        )
    return found


def split_off(panoramas: list[Labelled], count: int) -> tuple[list[Labelled], list[Labelled]]:
    """So many that are held out, chosen by their names alone, and the rest."""
    if not 0 <= count < max(len(panoramas), 1):
        raise TheodoreError(f"--hold-out is {count}, of {len(panoramas)} real panoramas. Hold out fewer than all.")
    shuffled = sorted(panoramas, key=lambda each: hashlib.sha256(os.fsencode(each.path.stem)).digest())
    return shuffled[:count], shuffled[count:]


def _paired(root: Path) -> list[Labelled]:
    labels = {path.stem: path for path in files_below(root / "label_cor", (".txt",))}
    images = files_below(root / "img", PICTURE_SUFFIXES) if (root / "img").is_dir() else []
    if odd := sorted(labels.keys() ^ {image.stem for image in images}):
        lacks = "picture in img" if odd[0] in labels else "label in label_cor"
        raise TheodoreError(f"In {root}, {odd[0]} has no {lacks}; {len(odd)} in all are unpaired. Add or remove them.")
    return [Labelled(image, read_label(labels[image.stem])) for image in images]


def _stored(root: Path, use: Use) -> list[Labelled]:
    dataset = open_dataset(root, "train" if use == "train" else "val")
    dataset.require_complete()
    if not is_whole_panorama(dataset.config["camera"]):
        raise TheodoreError(f"{root} does not hold whole panoramas. Generate a dataset with `--preset panorama`.")
    return [
        Labelled(scene.path(index), Layout.of_room(scene.record["room"], scene.frame_record(index)["camera"]))
        for scene in dataset.scenes()
        for index in range(scene.frame_count)
    ]
