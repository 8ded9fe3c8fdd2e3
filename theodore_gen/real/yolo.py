"""YOLO: a text file for each picture, under `labels` or beside it, with boxes, rotated boxes, rings or poses."""

import math
from pathlib import Path

import numpy as np
import yaml

from theodore_gen.arrays import Floats
from theodore_gen.errors import TheodoreError
from theodore_gen.real.finder import pictures_below
from theodore_gen.real.labelled import (
    LabelledDataset,
    Picture,
    Thing,
    class_key,
    rotated_thing,
    split_named_in,
    upright_thing,
)
from theodore_gen.real.pictures import files_below, picture_size
from theodore_gen.real.text_files import read_lines, read_text

_NAME_FILES = ("classes.txt", "obj.names", "classes.names", "labels.txt")
_MOST_YAML_BYTES = 1 << 20


def read_yolo(source: Path) -> LabelledDataset | None:
    """`source` is a folder, or the `data.yaml` in it."""
    root = source.parent if source.is_file() else source
    pairs = [(path, _label_file(path, root)) for path in pictures_below(root)]
    missing = sum(not labels.is_file() for _, labels in pairs)
    if missing == len(pairs):
        return None
    names, has_keypoints = _names(source, root)
    pictures = []
    for path, labels in pairs:
        if labels.is_file() or labels.parent != path.parent:
            size = picture_size(path)
            things = _things(labels, names, size, has_keypoints) if labels.is_file() else []
            pictures.append(Picture(path, things, size, split=split_named_in(path.parent, root)))
    fate = "count as empty, as in Ultralytics" if len(pictures) == len(pairs) else "are left out"
    notes = [f"{missing:,} pictures have no label file and {fate}."] if missing else []
    return LabelledDataset(root, "YOLO", {number + 1: name for number, name in names.items()}, pictures, (), notes)


def _label_file(picture: Path, root: Path) -> Path:
    beside = picture.with_suffix(".txt")
    parts = list(beside.relative_to(root).parts)
    places = [place for place, part in enumerate(parts[:-1]) if part.lower() == "images"]
    if beside.is_file() or not places:
        return beside
    parts[places[-1]] = "labels"
    return root.joinpath(*parts)


def _names(source: Path, root: Path) -> tuple[dict[int, str], bool]:
    """The classes by number, and whether rows go on with keypoints."""
    for path in [source] if source.is_file() else sorted(root.glob("[!.]*.y*ml")):
        try:
            # This loader leaves every value text, so that a class may be named `no` or `007`.
            content = yaml.load(read_text(path, _MOST_YAML_BYTES), yaml.BaseLoader)
            if isinstance(content, dict) and isinstance(names := content.get("names"), dict | list):
                numbered = names.items() if isinstance(names, dict) else enumerate(names)
                return {int(number): class_key(name) for number, name in numbered}, "kpt_shape" in content
        except (yaml.YAMLError, RecursionError, ValueError, AttributeError) as error:
            raise TheodoreError(f"The class names in {path} cannot be read: {error}. Correct it.") from None
    for path in files_below(root, _NAME_FILES):
        if path.name in _NAME_FILES:
            return dict(enumerate(map(class_key, read_lines(path)))), False
    raise TheodoreError(f"{root} has YOLO labels but no class names. Add a classes.txt with one name on each line.")


def _things(path: Path, names: dict[int, str], size: tuple[int, int], has_keypoints: bool) -> list[Thing]:
    things = []
    for line in dict.fromkeys(read_lines(path)):
        try:
            number, *values = map(float, line.split())
            if number not in names:
                raise ValueError(f"class {number:g} has no name")
            things.append(_thing(names[int(number)], values[:4] if has_keypoints else values, size))
        except ValueError as error:
            raise TheodoreError(f"{path} has the row {line[:80]!r}: {error}. Correct it.") from None
    return things


def _thing(name: str, values: list[float], size: tuple[int, int]) -> Thing:
    if len(values) < 4:
        raise ValueError("a row is a class and at least four numbers, with spaces between them")
    # An odd one out is a detector's score.
    fractions = np.array(values[: len(values) // 2 * 2]).reshape(-1, 2)
    if not (np.abs(fractions - 0.5) <= 1.5).all():
        raise ValueError("numbers must be fractions of the picture's size, not pixels")
    points = fractions * size
    if len(points) == 2:
        return upright_thing(name, [*(points[0] - points[1] / 2).tolist(), *(points[0] + points[1] / 2).tolist()])
    if _is_rectangle(points):
        across, down = points[1] - points[0], points[2] - points[1]
        degrees = math.degrees(math.atan2(across[1], across[0]))
        return rotated_thing(name, [*points.mean(axis=0).tolist(), math.hypot(*across), math.hypot(*down), degrees])
    return upright_thing(name, [*points.min(axis=0).tolist(), *points.max(axis=0).tolist()])


def _is_rectangle(points: Floats) -> bool:
    """Its corners are equally far from their centre, and opposite in pairs, to within rounding."""
    if len(points) != 4:
        return False
    spokes = points - points.mean(axis=0)
    lengths = np.hypot(*spokes.T)
    return bool(max(np.ptp(lengths), np.abs(spokes[:2] + spokes[2:]).max()) <= 1 + 0.03 * lengths.max())
