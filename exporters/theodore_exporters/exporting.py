"""Runs an export: checks, scenes on workers, bundles, index files, and the move into place."""

import contextlib
import errno
import functools
import itertools
import os
from pathlib import Path
from typing import Any

from tqdm import tqdm

from theodore_exporters.catalogue import find_format
from theodore_exporters.destination import open_destination
from theodore_exporters.format import Bundle, Format, SceneJob
from theodore_exporters.manifest import SUMMARY
from theodore_exporters.options import read_options
from theodore_exporters.real_mix import RealMix, shared_classes
from theodore_exporters.real_scenes import RealJob, RealScene
from theodore_exporters.selection import Selection, Tally
from theodore_exporters.stage import Checksums, Stage
from theodore_exporters.summary import ExportSummary
from theodore_gen.dataset.layout import ALWAYS_STORED, FRAME_RECORDS, SCENES, SPLITS, Split
from theodore_gen.dataset.reader import Dataset, open_dataset
from theodore_gen.dataset.stored_scene import StoredScene
from theodore_gen.errors import TheodoreError
from theodore_gen.real.reading import read_labelled
from theodore_gen.workers import map_in_order, worker_count

_FRAMES_WORTH_A_WORKER = 100
_SIZED_SCENES = 8


def export(
    dataset: Dataset | str | os.PathLike[str],
    out: str | os.PathLike[str],
    format: str,
    *,
    workers: int | None = None,
    progress: bool = False,
    **options: Any,
) -> ExportSummary:
    """Writes a stored dataset to the folder `out` in a consumer's format, in place of an earlier export there.

    `options` are the fields of `theodore_exporters.options.Options`, such as `classes="person"` or `every=4`.
    """
    format_class, asked = find_format(format), read_options(options)
    source = dataset if isinstance(dataset, Dataset) else open_dataset(dataset)
    writer = format_class(format, asked, source)
    source.require_complete()
    mix = None
    if asked.real:
        real, source = read_labelled(asked.real), open_dataset(source.root, "train")
        if asked.classes is None and not asked.postures:
            shared = ",".join(shared_classes(real, writer.classes))
            writer = format_class(format, asked.model_copy(update={"classes": shared}), source)
        mix = RealMix(real, asked, writer.classes, source)
    if not len(source):
        raise TheodoreError(f"{source.root} holds no frames to export. Generate some with `theodore generate`.")
    root = Path(out).expanduser()
    if root.resolve().is_relative_to((source.root / SCENES).resolve()):
        raise TheodoreError(f"{root} lies among the dataset's scenes. Name a folder beside the dataset.")
    if mix and root.resolve().is_relative_to(mix.real.root.resolve()):
        raise TheodoreError(f"{root} lies among your real frames, and would be read as theirs. Name a folder outside.")
    workers = worker_count(workers, len(source) // asked.every // (1 if workers else _FRAMES_WORTH_A_WORKER))

    try:
        with open_destination(root, format, workers) as destination:
            real_bytes = mix.estimate_bytes(links_repeats="link" in writer.honours) if mix else 0
            destination.make_room(_estimate_bytes(source, writer) + real_bytes)
            stage = Stage(destination.stage)
            tally = _write_files(source, mix, writer, stage, workers, progress)
            has_objects = "min_visible" in writer.honours
            summary = ExportSummary(
                root, format, root / writer.entry, asked, writer.classes.names, tally, writer.val_flag, has_objects
            )
            stage.write(SUMMARY, summary.to_bytes(source.manifest))
            destination.publish(stage.written)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise TheodoreError(
            f"There is no room for the export in {root} ({error.strerror}). Free some space, and run this again."
        ) from None
    return summary


def _write_files(
    source: Dataset, mix: RealMix | None, writer: Format[Any], stage: Stage, workers: int, progress: bool
) -> Tally:
    bar = functools.partial(tqdm, unit=" frames", disable=None if progress else True, leave=False, smoothing=0.05)
    tally = Tally()
    results: dict[Split, list[Any]] = {split: [] for split in SPLITS}
    write_scene = functools.partial(_write_scene, writer, stage.folder, source.manifest.frames_per_scene)
    frames = sum(len(range(0, scene.frame_count, writer.options.every)) for scene in source.scenes())
    real_scenes = mix.scenes(stage, tally.notes) if mix else []
    frames += sum(scene.frame_count for scene in real_scenes)
    scenes = map_in_order(
        write_scene, itertools.chain(source.scenes(), real_scenes), min(workers, len(source.scene_indices))
    )
    with contextlib.closing(scenes), bar(total=frames, desc="Exporting") as shown:
        for split, result, written, counted in scenes:
            results[split].append(result)
            stage.written |= written
            tally.add(counted)
            shown.update(counted.frames.total())
    if bundles := writer.bundles(results):
        packed = map_in_order(functools.partial(_write_bundle, stage.folder), bundles, min(workers, len(bundles)))
        with contextlib.closing(packed), bar(total=frames, desc="Packing") as shown:
            for count, written in packed:
                stage.written |= written
                shown.update(count)
    writer.finish(results, stage)
    return tally


def _write_scene(
    writer: Format[Any], folder: Path, frames_per_scene: int, scene: StoredScene
) -> tuple[Split, Any, Checksums, Tally]:
    shared = Selection(writer.options, writer.classes), frames_per_scene, Stage(folder), Tally()
    job = RealJob(scene, *shared, bool(writer.val_flag)) if isinstance(scene, RealScene) else SceneJob(scene, *shared)
    return scene.split, writer.write_scene(job), job.stage.written, job.tally


def _write_bundle(folder: Path, bundle: Bundle) -> tuple[int, Checksums]:
    stage = Stage(folder)
    bundle.write(stage)
    return bundle.frames, stage.written


def _estimate_bytes(source: Dataset, writer: Format[Any]) -> int:
    """From the first frames of a few scenes."""
    indices = source.scene_indices[:: -(-len(source.scene_indices) // _SIZED_SCENES)]
    total = 0.0
    for scene in map(source.scene, indices):
        sizes = {kind: len(scene.read(0, kind)) for kind in ALWAYS_STORED}
        stored = sum(sizes.values()) + len(scene.read_file(FRAME_RECORDS)) / scene.frame_count
        total += max(0.0, stored * writer.relative_size - writer.options.link * sizes["image"])
    return int(total / len(indices) * len(source) / writer.options.every)
