"""Scores a model, or another program's results, against labels."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from theodore_gen.arrays import Bytes
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.model import Detector, ModelLike, Segmenter, load_model
from theodore_gen.learn.precision import RULES, Matches, Rule, average_precision, match
from theodore_gen.learn.results import Found, find_masks, read_boxes
from theodore_gen.learn.scores import Scores
from theodore_gen.learn.truth import DatasetLike, read_truth
from theodore_gen.real.labelled import LabelledDataset, Picture, class_key, require_size
from theodore_gen.real.pictures import read_picture
from theodore_gen.real.voc import read_class_mask
from theodore_gen.scene.classes import IGNORE_ID


def evaluate(
    dataset: DatasetLike,
    model: ModelLike | None = None,
    *,
    predictions: str | os.PathLike[str] | None = None,
    split: str | None = None,
    classes: str | Iterable[str] | None = None,
    device: str = "auto",
    precision: str = "auto",
    threads: int | None = None,
    detail: str = "auto",
    progress: bool = False,
) -> Scores:
    """`dataset` is one of ours, or a folder in VOC, COCO, CEPDOF or YOLO layout.

    Give a `model`, or `predictions`: a JSON list of boxes or a folder of class masks, which need no PyTorch.
    """
    if (model is None) == (predictions is None):
        raise TheodoreError("Give either a model or --predictions, and not both.")
    if classes is not None:
        classes = list(map(class_key, classes.split(",") if isinstance(classes, str) else classes))
    if model is None:
        truth = read_truth(dataset, split, classes or ())
        path = Path(predictions or "").expanduser()
        if path.is_dir():
            return _score_masks(truth, _read_masks(path, truth), truth.mask_classes, classes)
        found, notes = read_boxes(path, truth)
        return _score_boxes(truth, found, _chosen(truth.classes.values(), None, classes), notes)
    loaded = load_model(model, device, precision, threads, detail)
    known = [class_key(name) for name in loaded.classes]
    truth = read_truth(dataset, split, known)

    def pictures() -> Iterator[Bytes]:
        return map(_pixels, tqdm(truth.pictures, "Evaluating", unit=" frames", disable=None if progress else True))

    if isinstance(loaded, Segmenter):
        return _score_masks(truth, lambda: map(loaded.segment, pictures()), known, classes)
    chosen = _chosen(truth.classes.values(), known, classes)
    return _score_boxes(truth, _detect(loaded, pictures(), known), chosen, [])


def _chosen(labelled: Iterable[str], known: Sequence[str] | None, asked: list[str] | None) -> list[str]:
    labelled = list(dict.fromkeys(labelled))
    shared = [name for name in labelled if known is None or name in known]
    names = shared if asked is None else asked
    if not names or not set(names) <= set(shared):
        theirs = f", and the model has {', '.join(known)}" if known else ""
        remedy = "Classes are matched by name: rename them" if asked is None else "Give --classes some of those"
        raise TheodoreError(f"The labels have the classes {', '.join(labelled)}{theirs}. {remedy}.")
    return names


def _pixels(picture: Picture) -> Bytes:
    if not picture.path.is_file():
        raise TheodoreError(f"{picture.path.name} has labels, but is not in the dataset's folder. Put it there.")
    pixels = read_picture(picture.path)
    require_size(picture, (pixels.shape[1], pixels.shape[0]))
    return pixels


def _detect(detector: Detector, pictures: Iterable[Bytes], names: Sequence[str]) -> Found:
    found, count = Found(), 0
    for place, pixels in enumerate(pictures):
        for box, score, index in zip(*detector.detect(pixels), strict=True):
            found.setdefault((place, names[index]), []).append((*box, score, count))
            count += 1
    return found


def _score_boxes(truth: LabelledDataset, found: Found, names: list[str], notes: list[str]) -> Scores:
    scores = Scores(len(truth.pictures), ap50={rule: {} for rule in RULES}, notes=truth.notes + notes)
    videos: dict[str, dict[str, list[Matches]]] = {}
    for name in names:
        matches: dict[Rule, list[Matches]] = {rule: [] for rule in RULES}
        for place, picture in enumerate(truth.pictures):
            things = [thing for thing in picture.things if thing.name == name]
            if things or (place, name) in found:
                rows = np.array(found.get((place, name), ()), np.float64).reshape(-1, 7)
                for rule in RULES:
                    matches[rule].append(match(rows, things, rule))
                videos.setdefault(picture.group, {}).setdefault(name, []).append(matches["rotated"][-1])
        for rule in RULES:
            if (value := average_precision(matches[rule], rule)) is not None:
                scores.ap50[rule][name] = value
                scores.labels[name] = sum(picture.wanted for picture in matches[rule])
    if not scores.labels:
        raise TheodoreError(f"{truth.root} has no box of {', '.join(names)} to score against. Try `--split all`.")
    for video, by_class in videos.items() if truth.layout == "CEPDOF" else ():
        values = [average_precision(listed, "rotated") for listed in by_class.values()]
        if counted := [value for value in values if value is not None]:
            scores.by_video[video] = sum(counted) / len(counted)
    return scores


def _read_masks(folder: Path, truth: LabelledDataset) -> Callable[[], Iterator[Bytes | None]]:
    def masks() -> Iterator[Bytes | None]:
        paths = find_masks(folder, truth)
        for place, picture in enumerate(truth.pictures):
            if picture.class_mask and place not in paths:
                raise TheodoreError(f"{folder} has no mask for {picture.path}. Save one as {picture.path.stem}.png.")
            yield read_class_mask(paths[place]) if picture.class_mask else None

    return masks


def _score_masks(
    truth: LabelledDataset,
    masks: Callable[[], Iterable[Bytes | None]],
    known: Sequence[str],
    classes: list[str] | None,
) -> Scores:
    """Classes that are not scored count as background on both sides."""
    if not truth.mask_classes or not any(picture.class_mask for picture in truth.pictures):
        raise TheodoreError(
            f"{truth.root} has no class masks. IoU needs one of our datasets, COCO with segmentations, or VOC with "
            "SegmentationClass and a labels.txt that names each value on a line of its own."
        )
    names = ["background", *_chosen(truth.mask_classes[1:], known[1:], classes)]
    counts, pictures = np.zeros((256, 256), np.int64), 0
    for picture, mask in zip(truth.pictures, masks(), strict=True):
        if picture.class_mask and mask is not None:
            if (labelled := picture.class_mask()).shape != mask.shape:
                raise TheodoreError(f"The two masks of {picture.path} differ in size. Give both the picture's size.")
            counts += np.bincount((labelled.astype(np.uint16) << 8 | mask).ravel(), minlength=1 << 16).reshape(256, -1)
            pictures += 1
    if counts[len(truth.mask_classes) : IGNORE_ID].any() or counts[:IGNORE_ID, len(known) : IGNORE_ID].any():
        raise TheodoreError(f"A mask has a value that is no class. The classes, from 0: {', '.join(known)}.")
    rows, columns = (_merging(listed, names) for listed in (truth.mask_classes, known))
    confusion = rows[:IGNORE_ID].T @ counts[:IGNORE_ID] @ columns
    unions = confusion.sum(axis=0) + confusion.sum(axis=1) - confusion.diagonal()
    iou = {name: float(confusion[place, place] / unions[place]) for place, name in enumerate(names) if unions[place]}
    if not iou:
        raise TheodoreError(f"Every pixel of the masks in {truth.root} is 255, which does not count. Check them.")
    return Scores(pictures, iou=iou, notes=truth.notes)


def _merging(listed: Sequence[str], names: list[str]) -> np.ndarray:
    """(256, names): 1 where a mask's value counts as that class."""
    places = [names.index(name) if name in names else 0 for name in listed]
    return np.eye(len(names), dtype=np.int64)[places + [0] * (256 - len(places))]
