"""COCO's JSON, and CEPDOF's, which differs by a fifth number in each box and has one file for each video."""

import functools
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np
from pycocotools import mask as coco_mask

from theodore_gen.arrays import Bytes
from theodore_gen.camera.footage import MOST_PIXELS
from theodore_gen.errors import TheodoreError
from theodore_gen.real.finder import PictureFinder
from theodore_gen.real.labelled import (
    LabelledDataset,
    Picture,
    Thing,
    class_key,
    rotated_thing,
    split_named_in,
    upright_thing,
)
from theodore_gen.real.pictures import files_below
from theodore_gen.real.text_files import read_json, read_lines
from theodore_gen.scene.classes import IGNORE_ID

Entry = dict[str, Any]


def read_coco(source: Path) -> LabelledDataset | None:
    """`source` is one JSON file, or a folder with any number of them."""
    root = source.parent if source.is_file() else source
    root = root.parent if root.name.lower() == "annotations" else root
    paths = [source] if source.is_file() else files_below(source, (".json",))
    if any(path.name.startswith("instances") for path in paths):
        paths = [path for path in paths if not path.name.startswith(("person_keypoints", "captions"))]
    read = ((path, read_json(path)) for path in paths)
    documents = {path: content for path, content in read if isinstance(content, dict) and "images" in content}
    if not documents:
        return None
    reader = _Reader(root)
    for path, content in documents.items():
        try:
            reader.add(path, content)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
            fault = f"the key {error} is missing" if isinstance(error, KeyError) else error
            raise TheodoreError(f"{path} cannot be read as COCO or CEPDOF labels: {fault}. Correct it.") from None
    return reader.dataset()


class _Reader:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._finder = PictureFinder(root)
        self._classes: dict[int, str] = {}
        self._mask_classes = ["background"]
        self._pictures: dict[Path, Picture] = {}
        self._sources: dict[Path, Path] = {}
        self._is_rotated = False
        lists = ((split, root / f"{split}.txt") for split in ("train", "test", "val"))
        self._splits = {video: split for split, path in lists if path.is_file() for video in read_lines(path)}

    def add(self, path: Path, content: Entry) -> None:
        names = {int(entry["id"]): class_key(entry["name"]) for entry in content.get("categories") or ()}
        names = names or {1: "person"}
        for number, name in names.items():
            if self._classes.setdefault(number, name) != name:
                raise ValueError(f"category {number} is {name} here and {self._classes[number]} in another file")
            self._mask_classes += [name] * (name not in self._mask_classes)
        by_image: dict[str, list[Entry]] = {str(image["id"]): [] for image in content["images"]}
        if len(by_image) < len(content["images"]):
            raise ValueError("two images have the same id")
        for entry in content["annotations"]:
            if str(entry["image_id"]) not in by_image or int(entry["category_id"]) not in names:
                raise ValueError(f"image {entry['image_id']!r} or category {entry['category_id']!r} is not listed")
            by_image[str(entry["image_id"])].append(entry | {"name": names[int(entry["category_id"])]})
        is_rotated = any(len(entry["bbox"]) == 5 for entry in content["annotations"])
        self._is_rotated |= is_rotated
        split = self._splits.get(path.stem) or split_named_in(path, self._root)
        # pycocotools breaks ties between scores in the order of the ids.
        for image in sorted(content["images"], key=lambda image: (isinstance(image["id"], str), image["id"])):
            name, entries = image["file_name"], by_image[str(image["id"])]
            found = self._finder.find(name, path) or path.with_suffix("") / PureWindowsPath(name).as_posix().lstrip("/")
            if found in self._sources:
                raise ValueError(f"{found} is also labelled in {self._sources[found]}; name one JSON file")
            self._sources[found] = path
            width, height = int(image.get("width") or 0), int(image.get("height") or 0)
            size = (width, height) if width and height else None
            has_mask = size and not is_rotated and all(entry.get("segmentation") for entry in entries)
            mask = functools.partial(self._class_mask, path, entries, width, height) if has_mask else None
            things = list(map(_thing, entries))
            self._pictures[found] = Picture(found, things, size, (image["id"],), split, path.stem, mask)

    def dataset(self) -> LabelledDataset:
        pictures = list(self._pictures.values())
        layout = "CEPDOF" if self._is_rotated else "COCO"
        has_masks = any(picture.things and picture.class_mask for picture in pictures)
        mask_classes = tuple(self._mask_classes) if has_masks and len(self._mask_classes) <= IGNORE_ID else ()
        return LabelledDataset(self._root, layout, self._classes, pictures, mask_classes)

    def _class_mask(self, path: Path, entries: list[Entry], width: int, height: int) -> Bytes:
        try:
            if not 0 < width * height <= MOST_PIXELS:
                raise ValueError(f"a picture is {width} x {height}")
            mask = np.zeros((height, width), np.uint8)
            for entry in entries:
                mask[_pixels(entry["segmentation"], width, height) > 0] = self._mask_classes.index(entry["name"])
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise TheodoreError(f"{path} has a segmentation that cannot be read: {error}. Correct it.") from None
        return mask


def _thing(entry: Entry) -> Thing:
    box, is_crowd = [float(number) for number in entry["bbox"]], bool(int(entry.get("iscrowd") or 0))
    if len(box) == 5:
        return rotated_thing(entry["name"], box, is_crowd or bool(int(entry.get("ignore") or 0)), is_crowd)
    if len(box) != 4:
        raise ValueError(f"a bbox has {len(box)} numbers, not 4 or 5")
    return upright_thing(entry["name"], (box[0], box[1], box[0] + box[2], box[1] + box[3]), is_crowd, is_crowd)


def _pixels(segmentation: Any, width: int, height: int) -> Bytes:
    if isinstance(segmentation, list):
        rings = [np.clip(ring, -width - height, 2 * (width + height)).tolist() for ring in segmentation if ring[5:]]
        if not rings:
            return np.zeros((height, width), np.uint8)
        return coco_mask.decode(coco_mask.merge(coco_mask.frPyObjects(rings, height, width)))
    if segmentation["size"] != [height, width]:
        raise ValueError("its size is not the picture's")
    is_packed = isinstance(segmentation["counts"], str)
    return coco_mask.decode(segmentation if is_packed else coco_mask.frPyObjects(segmentation, height, width))
