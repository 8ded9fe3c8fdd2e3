"""Runs a model on the user's pictures and videos."""

import contextlib
import csv
import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson
from tqdm import tqdm

from theodore_gen.arrays import Bytes
from theodore_gen.dataset.report.own_file import require_replaceable, signature, write_own_file
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.inputs import Input, Paths, gather_inputs
from theodore_gen.learn.model import Detections, Detector, ModelLike, Segmenter, load_model
from theodore_gen.learn.picture_folders import Drawings, Masks, PreLabels

PathLike = str | os.PathLike[str]
_Frame = tuple[Path, str, Bytes]

SCORE = 0.45
_RESULTS, _COUNTS = "list of detections", "table of counts"


@dataclass(frozen=True)
class Predictions:
    detections: list[dict[str, Any]]
    """In CEPDOF's result format, down to low scores."""
    counts: dict[str, int]
    """By `image_id`, for every frame: the people with at least the score that was asked for."""


def predict(
    model: ModelLike,
    inputs: Paths,
    out: PathLike | None = None,
    *,
    draw: PathLike | None = None,
    counts: PathLike | None = None,
    prelabels: PathLike | None = None,
    rotated: bool = False,
    score: float = SCORE,
    every: int = 1,
    device: str = "auto",
    precision: str = "auto",
    threads: int | None = None,
    detail: str = "auto",
    progress: bool = False,
) -> Predictions:
    """`inputs` are pictures, videos and folders. `out` is a JSON file, or for a segmenter a folder of masks.

    `draw` and `prelabels` are folders, and `counts` is a CSV file; these three take detections from `score` up.
    """
    if not 0 <= score <= 1 or every < 1:
        raise TheodoreError("Give --score a number from 0 to 1, and --every a whole number from 1.")
    if rotated and not prelabels:
        raise TheodoreError("--rotated is a kind of pre-label. Add --prelabels DIR, or leave it out.")
    asked = {"out": out, "draw": draw, "counts": counts, "prelabels": prelabels}
    paths = {flag: Path(path).expanduser() for flag, path in asked.items() if path is not None}
    if len({path.resolve() for path in paths.values()}) < len(paths):
        raise TheodoreError("Two outputs have the same path. Give each its own.")
    sources = gather_inputs(inputs, videos=True, without=paths.values())
    loaded = load_model(model, device, precision, threads, detail)
    faults: list[str] = []
    total = None if any(source.is_video for source in sources) else len(sources)
    frames = tqdm(
        _read(sources, every, faults), "Predicting", total, unit=" frames", disable=None if progress else True
    )
    with frames:
        if isinstance(loaded, Segmenter):
            result = _segment(loaded, frames, paths)
        else:
            result = _detect(loaded, frames, paths, rotated, score)
    if faults:
        raise TheodoreError(
            f"{faults[0]} {len(faults):,} of {len(sources):,} inputs were unreadable; the outputs hold the others."
        )
    return result


def _read(sources: list[Input], every: int, faults: list[str]) -> Iterator[_Frame]:
    """One bad file must not cost the hours that the others took."""
    for source in sources:
        try:
            yield from ((source.path, name, pixels) for name, pixels in source.frames(every))
        except TheodoreError as error:
            faults.append(str(error))
    if len(faults) == len(sources):
        raise TheodoreError(faults[0])


def _detect(
    detector: Detector, frames: Iterable[_Frame], paths: dict[str, Path], rotated: bool, score: float
) -> Predictions:
    files = {kind: paths[flag] for flag, kind in (("out", _RESULTS), ("counts", _COUNTS)) if flag in paths}
    for kind, path in files.items():
        # An empty list has no room for a signature, and holds nothing to lose.
        if not (kind == _RESULTS and _is_empty_list(path)):
            require_replaceable(path, kind)
    result, rows = Predictions([], {}), []
    with contextlib.ExitStack() as stack:
        folders: list[Drawings | PreLabels] = []
        if "draw" in paths:
            folders.append(stack.enter_context(Drawings(detector.classes).open(paths["draw"])))
        if "prelabels" in paths:
            folders.append(stack.enter_context(PreLabels(detector.classes, rotated).open(paths["prelabels"])))
        for source, name, pixels in frames:
            found = detector.detect(pixels)
            result.detections.extend(_entries(name, found, detector.classes))
            sure = found.from_score(score)
            result.counts[name] = sum(detector.classes[index] == "person" for index in sure.classes)
            rows.append((name, result.counts[name], source))
            for folder in folders:
                folder.add(name, pixels, sure)
        if _RESULTS in files:
            _write_results(files[_RESULTS], result.detections)
        if _COUNTS in files:
            _write_counts(files[_COUNTS], rows)
    return result


def _segment(segmenter: Segmenter, frames: Iterable[_Frame], paths: dict[str, Path]) -> Predictions:
    if "out" not in paths or paths["out"].suffix == ".json" or {"counts", "prelabels"} & set(paths):
        raise TheodoreError("A segmenter gives masks, not boxes. Give --out a folder, and no --counts or --prelabels.")
    result = Predictions([], {})
    with contextlib.ExitStack() as stack:
        masks = stack.enter_context(Masks(segmenter.classes).open(paths["out"]))
        drawings = stack.enter_context(Drawings(segmenter.classes).open(paths["draw"])) if "draw" in paths else None
        for _, name, pixels in frames:
            masks.add(name, mask := segmenter.segment(pixels))
            if drawings:
                drawings.add_mask(name, pixels, mask)
            result.counts[name] = 0
    return result


def _entries(name: str, found: Detections, classes: tuple[str, ...]) -> list[dict[str, Any]]:
    return [
        {"image_id": name, "category_id": index + 1, "category": classes[index], "bbox": box, "score": round(score, 5)}
        for box, score, index in zip(
            found.boxes.astype(float).round(2).tolist(), found.scores.tolist(), found.classes.tolist(), strict=True
        )
    ]


def _is_empty_list(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and path.stat().st_size < 8 and path.read_bytes().strip() == b"[]"


def _write_results(path: Path, detections: list[dict[str, Any]]) -> None:
    signed = [{"note": signature(_RESULTS)} | first for first in detections[:1]] + detections[1:]
    if _is_empty_list(path):
        path.unlink()
    write_own_file(path, _RESULTS, b"[" + b",\n".join(map(orjson.dumps, signed)) + b"]\n")


def _write_counts(path: Path, rows: list[tuple[str, int, Path]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([("image_id", "people", f"file ({signature(_COUNTS)})"), *rows])
    write_own_file(path, _COUNTS, text.getvalue().encode(errors="backslashreplace"))
