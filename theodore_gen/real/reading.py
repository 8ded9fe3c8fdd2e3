"""Opens a labelled dataset of the user's, and tells its layout from its files."""

import os
from pathlib import Path

from theodore_gen.errors import TheodoreError
from theodore_gen.real.coco import read_coco
from theodore_gen.real.labelled import LabelledDataset
from theodore_gen.real.voc import read_voc
from theodore_gen.real.yolo import read_yolo


def read_labelled(path: str | os.PathLike[str]) -> LabelledDataset:
    """A folder in VOC, COCO, CEPDOF or YOLO layout, tried in that order; or one JSON file, or a `data.yaml`."""
    source = Path(os.path.normpath(Path(path).expanduser().absolute()))
    if not source.exists():
        raise TheodoreError(f"{source} does not exist. Name the folder that holds your pictures and their labels.")
    if source.is_dir():
        found = read_voc(source) or read_coco(source) or read_yolo(source)
    else:
        found = read_yolo(source) if source.suffix.lower() in (".yaml", ".yml") else read_coco(source)
    if not found or not found.pictures:
        raise TheodoreError(
            f"{source} holds no labelled pictures. Name a folder with VOC's XML files, COCO's or CEPDOF's JSON files, "
            "or YOLO's text files, and the pictures."
        )
    return found
