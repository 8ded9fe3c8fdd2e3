"""The labels that results are scored against, from a stored dataset or from the user's own."""

import dataclasses
import functools
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from theodore_exporters.classes import new_classes
from theodore_exporters.selection import FEW_PIXELS, is_hard
from theodore_gen.arrays import Bytes
from theodore_gen.dataset.layout import MANIFEST, scene_name
from theodore_gen.dataset.reader import Dataset, open_dataset
from theodore_gen.dataset.stored_scene import StoredScene
from theodore_gen.errors import TheodoreError
from theodore_gen.real.labelled import LabelledDataset, Picture, Thing, class_key, upright_thing
from theodore_gen.real.reading import read_labelled
from theodore_gen.scene.classes import DETECTION_CLASSES, IGNORE_ID

DatasetLike = Dataset | str | os.PathLike[str]


def detected_classes(dataset: Dataset) -> tuple[str, ...]:
    """The paper's six, and those that the user's assets added."""
    return (*DETECTION_CLASSES, *new_classes(dataset.manifest.classes))


def stored_things(scene: StoredScene, index: int, classes: Sequence[str]) -> list[Thing]:
    """As an export's `val` has them."""
    things = []
    for seen in scene.frame_record(index)["objects"]:
        name = scene.record["instances"][seen["id"] - 1]["class"]
        if name in classes and seen["area"] >= FEW_PIXELS:
            thing = upright_thing(name, seen["box"], is_hard(seen), is_hard(seen))
            things.append(thing._replace(rotated=tuple(seen["person"]["body_box"])) if "person" in seen else thing)
    return things


def mask_table(dataset: Dataset, classes: Sequence[str]) -> Bytes:
    """By stored class id: its place in `classes` from 1, 0 for the rest, and 255 outside the lens."""
    table = np.zeros(256, np.uint8)
    table[IGNORE_ID] = IGNORE_ID
    for entry in dataset.manifest.classes:
        table[entry.id] = classes.index(entry.name) + 1 if entry.name in classes else 0
    return table


def read_truth(source: DatasetLike, split: str | None = None, more: Sequence[str] = ()) -> LabelledDataset:
    """By default the `val` split if there is one, and otherwise every picture.

    Of a stored dataset it takes the `detected_classes`, and then those of `more` that it has.
    """
    if split not in (None, "all", "train", "val", "test"):
        raise TheodoreError(f"There is no split {split!r}. Choose train, val, test or all.")
    if isinstance(source, Dataset) or (Path(source, MANIFEST).expanduser().is_file() and _is_stored(Path(source))):
        stored = source if isinstance(source, Dataset) else open_dataset(source)
        stored.require_complete()
        present = {scene.split for scene in stored.scenes()}
        split = split or ("val" if "val" in present else "all")
        truth = _from_stored(stored, split, more)
    else:
        truth = read_labelled(source)
        split = split or ("val" if any(picture.split == "val" for picture in truth.pictures) else "all")
    pictures = [picture for picture in truth.pictures if split in ("all", picture.split)]
    if not pictures:
        raise TheodoreError(f"{truth.root} has no pictures in the split {split}. Use `--split all`.")
    notes = [] if split == "all" else [f"This is the {split} split; `--split all` takes every picture."]
    return dataclasses.replace(truth, pictures=pictures, notes=truth.notes + notes)


def _is_stored(root: Path) -> bool:
    """Other tools also write a `dataset.json`."""
    return (root.expanduser() / "scenes").is_dir()


def _from_stored(dataset: Dataset, split: str, more: Sequence[str]) -> LabelledDataset:
    others = (entry.name for entry in dataset.manifest.classes[1:] if class_key(entry.name) in more)
    classes = tuple(dict.fromkeys([*detected_classes(dataset), *others]))
    table, pictures = mask_table(dataset, classes), []
    for scene in (scene for scene in dataset.scenes() if split in ("all", scene.split)):
        size = scene.record["width"], scene.record["height"]
        for index in range(scene.frame_count):
            exported = f"{scene_name(scene.index)}_{index:04d}"
            ids = scene.index * dataset.manifest.frames_per_scene + index + 1, exported
            mask = functools.partial(_stored_mask, dataclasses.replace(scene), index, table)
            pictures.append(
                Picture(scene.path(index), stored_things(scene, index, classes), size, ids, scene.split, "", mask)
            )
    keys = tuple(map(class_key, classes))
    return LabelledDataset(dataset.root, "stored", dict(enumerate(keys, 1)), pictures, ("background", *keys))


def _stored_mask(scene: StoredScene, index: int, table: Bytes) -> Bytes:
    return table[scene.array(index, "class")]
