"""Another program's results: a JSON list of boxes, or a folder of class masks."""

import math
from collections import Counter, defaultdict
from pathlib import Path, PureWindowsPath
from typing import Any

from theodore_gen.dataset.layout import SCENES
from theodore_gen.errors import TheodoreError
from theodore_gen.real.labelled import LabelledDataset, checked_box, class_key
from theodore_gen.real.pictures import files_below
from theodore_gen.real.text_files import read_json

Found = dict[tuple[int, str], list[tuple[float, ...]]]
"""By the picture's place and the class: rows of a rotated box, its score, and its place among all detections."""


class PictureIndex:
    """Finds a picture by its id, or by the end of its path with or without the suffix."""

    def __init__(self, truth: LabelledDataset) -> None:
        self._paths = [picture.path for picture in truth.pictures]
        self._by_id: dict[int | str, list[int]] = defaultdict(list)
        self._by_end: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._by_number: dict[int, list[int]] = defaultdict(list)
        for place, picture in enumerate(truth.pictures):
            for name in picture.ids:
                self._by_id[name].append(place)
            folders, stem = picture.path.parent.parts, picture.path.stem
            for start in range(len(folders) + 1):
                for last in (stem, picture.path.name):
                    self._by_end[(*folders[start:], last)].append(place)
            if stem.isdecimal() and not picture.ids:
                self._by_number[int(stem)].append(place)
        # `0007` is a frame of every scene, also of those in the other split.
        self._needs_folder = truth.layout == "stored" and len(list((truth.root / SCENES).glob("[0-9]*"))) > 1

    def find(self, name: int | str) -> int | None:
        places = self._by_id.get(name)
        if not places and isinstance(name, int):
            places = self._by_number.get(name) or self._by_id.get(str(name))
        elif not places and isinstance(name, str):
            parts = PureWindowsPath(name).parts
            if len(parts) > self._needs_folder:
                places = self._by_end.get(parts) or (self._by_end.get(parts[1:]) if name[0] in "/\\" else None)
            places = places or (self._by_id.get(int(name)) if name.isdecimal() and name[0] != "0" else None)
        if places and len(places) > 1:
            raise TheodoreError(
                f"The image {name!r} may be {self._paths[places[0]]} or {self._paths[places[1]]}. Put its folder "
                "before its name in the predictions, or evaluate one split or one JSON file at a time."
            )
        return places[0] if places else None


def read_boxes(path: Path, truth: LabelledDataset) -> tuple[Found, list[str]]:
    """The detections, and notes on those that were passed over."""
    content = read_json(path)
    entries = content.get("annotations") if isinstance(content, dict) else content
    if not isinstance(entries, list):
        raise TheodoreError(f'{path} is not a list of detections. Write [{{"image_id", "bbox", "score"}}, ...].')
    index, found, passed = PictureIndex(truth), Found(), Counter[str]()
    for number, entry in enumerate(entries):
        try:
            row, name = (*_box(entry), _score(entry), number), _class(entry, truth)
            place = index.find(_image(entry))
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
            fault = f"it has no {error}" if isinstance(error, KeyError) else error
            raise TheodoreError(f"Detection {number + 1} of {path} cannot be read: {fault}. Correct it.") from None
        if place is None:
            passed["pictures"] += 1
        elif name is None or name not in truth.classes.values():
            passed["classes"] += 1
        else:
            found.setdefault((place, name), []).append(row)
    if entries and not found:
        first, example = entries[0], truth.pictures[0]
        raise TheodoreError(
            f"No detection in {path} fits the labels. The first has image_id {first['image_id']!r} and category "
            f"{first.get('category', first.get('category_id'))!r}; the labels have images such as "
            f"{(*example.ids, example.path.stem)[0]!r} and the categories {truth.classes}. Check --split too."
        )
    return found, [f"{count:,} detections are of other {what} and do not count." for what, count in passed.items()]


def find_masks(folder: Path, truth: LabelledDataset) -> dict[int, Path]:
    """By the picture's place."""
    index, masks = PictureIndex(truth), {}
    for path in files_below(folder, (".png",)):
        name = path.relative_to(folder).with_suffix("").as_posix()
        if (place := index.find(name)) is not None:
            masks[place] = path
    return masks


def _image(entry: dict[str, Any]) -> int | str:
    name = entry["image_id"]
    if isinstance(name, float) and name.is_integer():  # As from a table of floats.
        return int(name)
    if not isinstance(name, int | str):
        raise ValueError("its image_id is neither text nor a whole number")
    return name


def _box(entry: dict[str, Any]) -> tuple[float, ...]:
    if "rbox" in entry:  # Ultralytics' rotated boxes, in radians.
        x, y, width, height, radians = map(float, entry["rbox"])
        return checked_box((x, y, width, height, math.degrees(radians)))
    if not isinstance(entry["bbox"], list) or len(entry["bbox"]) not in (4, 5):
        raise ValueError("a bbox is [x, y, width, height] or [cx, cy, width, height, degrees]")
    x, y, width, height, *angle = map(float, entry["bbox"])
    return checked_box((x, y, width, height, *angle) if angle else (x + width / 2, y + height / 2, width, height, 0))


def _score(entry: dict[str, Any]) -> float:
    if not math.isfinite(score := float(entry["score"])):
        raise ValueError("its score is not a number")
    return score


def _class(entry: dict[str, Any], truth: LabelledDataset) -> str | None:
    if "category" in entry:
        return class_key(entry["category"])
    if "category_id" not in entry:
        return "person" if len(truth.classes) != 1 else next(iter(truth.classes.values()))
    number = int(entry["category_id"])
    if number == 0 and 0 not in truth.classes:
        raise ValueError(f"its category_id is 0, but the labels number their classes {truth.classes}")
    return truth.classes.get(number)
