"""PASCAL VOC: an XML file for each picture, in `Annotations` or beside it, and class masks if there are any."""

import functools
from pathlib import Path

import numpy as np
from lxml import etree

from theodore_gen.arrays import Bytes
from theodore_gen.errors import TheodoreError
from theodore_gen.real.finder import PictureFinder
from theodore_gen.real.labelled import LabelledDataset, Picture, Thing, class_key, split_named_in, upright_thing
from theodore_gen.real.pictures import files_below, open_picture
from theodore_gen.real.text_files import read_bytes, read_lines
from theodore_gen.scene.classes import DETECTION_CLASSES

_EDGES = ("xmin", "ymin", "xmax", "ymax")


def read_voc(root: Path) -> LabelledDataset | None:
    documents = ((path, _parse(path)) for path in files_below(root, (".xml",)))
    finder, splits = functools.cache(lambda: PictureFinder(root)), functools.cache(_splits)
    pictures, homes = [], dict[Path, None]()
    for path, document in documents:
        if document.tag != "annotation":
            continue
        home = path.parent.parent if path.parent.name.lower() == "annotations" else path.parent
        homes[home] = None
        # Tools leave the old name in `filename` when files are renamed, so the label file's own name comes first.
        found = finder().find(f"{path.stem}.jpg", path) or finder().find(document.findtext("filename") or "?", path)
        mask = home / "SegmentationClass" / f"{path.stem}.png"
        try:
            things, size = [_thing(element) for element in document.findall("object")], _size(document)
        except (ValueError, OverflowError) as error:
            raise TheodoreError(f"{path} cannot be read as VOC labels: {error}. Correct it.") from None
        split = splits(home).get(path.stem) or split_named_in(path.parent, root)
        class_mask = functools.partial(read_class_mask, mask) if mask.is_file() else None
        pictures.append(Picture(found or path.with_suffix(".jpg"), things, size, (), split, "", class_mask))
    if not pictures:
        return None
    listed = _listed_classes(next(iter(homes)))
    used = {thing.name for picture in pictures for thing in picture.things}
    known = listed[1:] or DETECTION_CLASSES
    numbered = enumerate([*known, *sorted(used.difference(known))], 1)
    classes = {number: name for number, name in numbered if listed or name in used}
    return LabelledDataset(root, "VOC", classes, pictures, listed)


def read_class_mask(path: Path) -> Bytes:
    with open_picture(path) as image:
        if image.mode not in ("P", "L"):
            raise TheodoreError(f"{path} holds colours, not class numbers. Save masks as 8-bit palette or grey PNG.")
        return np.array(image)


def _parse(path: Path) -> etree._Element:
    try:
        return etree.fromstring(read_bytes(path).lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise TheodoreError(f"{path} is not valid XML: {error.msg}. Correct it, or move it away.") from None


def _thing(element: etree._Element) -> Thing:
    name, texts = (element.findtext("name") or "").strip(), [element.findtext(f"bndbox/{edge}") for edge in _EDGES]
    if not name or None in texts:
        raise ValueError(f"the object at line {element.sourceline} lacks its name or an edge of its bndbox")
    x0, y0, x1, y1 = (float(text or "") for text in texts)
    is_difficult = (element.findtext("difficult") or "").strip().lower() in ("1", "true")
    return upright_thing(name, (max(x0 - 1, min(x0, 0)), max(y0 - 1, min(y0, 0)), x1, y1), is_difficult)


def _size(document: etree._Element) -> tuple[int, int] | None:
    width, height = (int(float((document.findtext(f"size/{side}") or "").strip() or 0)) for side in ("width", "height"))
    return (width, height) if width and height else None


def _splits(home: Path) -> dict[str, str]:
    lists = ((split, home / "ImageSets" / "Main" / f"{split}.txt") for split in ("train", "test", "val"))
    return {name: split for split, path in lists if path.is_file() for name in read_lines(path)}


def _listed_classes(home: Path) -> tuple[str, ...]:
    """The background first. CVAT's `labelmap.txt` follows each name with a colon."""
    for path in (home / "labels.txt", home / "labelmap.txt"):
        if path.is_file():
            names = [class_key(line.partition(":")[0]) for line in read_lines(path)]
            return ("background", *(name for name in names if name.strip("_") not in ("background", "ignore")))
    return ()
