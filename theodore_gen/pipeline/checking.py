"""Finding a dataset's damaged scenes, and rendering them again."""

import contextlib
import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from theodore_gen.dataset.layout import SCENE_RECORD
from theodore_gen.dataset.reader import Dataset, open_dataset
from theodore_gen.dataset.scene_record import unseal
from theodore_gen.dataset.stored_scene import DamagedError
from theodore_gen.dataset.verification import scene_faults
from theodore_gen.dataset.writer import open_writer
from theodore_gen.errors import TheodoreError
from theodore_gen.pipeline.progress import progress_bar
from theodore_gen.render.unity.location import PlayerPath, player_for
from theodore_gen.workers import map_in_order, worker_count

AssetPaths = Sequence[str | os.PathLike[str]] | str | os.PathLike[str]
_FRAMES_A_WORKER = 100
"""Fewer are checked sooner than a process starts."""


@dataclass(frozen=True)
class CheckResult:
    frames: int
    """How many are stored."""
    damaged: dict[int, list[str]]
    """By scene: what is wrong with it."""
    unfinished: list[int]
    """The scenes that are missing or short."""
    repaired: list[int] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.damaged and not self.unfinished

    def __bool__(self) -> bool:
        return self.ok


def check(
    dataset: Dataset | str | os.PathLike[str],
    *,
    repair: bool = False,
    assets: AssetPaths = (),
    workers: int | None = None,
    progress: bool = True,
    unity_player: PlayerPath = None,
) -> CheckResult:
    """Verifies every checksum, and that boxes, masks and classes agree. The result is true if all is well.

    `repair` renders damaged and missing scenes again, and the result then describes the repaired dataset. It needs
    the `assets` that the dataset was made with, wherever they lie now.
    """
    opened = open_dataset(dataset.root if isinstance(dataset, Dataset) else dataset)
    found = CheckResult(
        len(opened), _faults(opened, opened.scene_indices, workers, progress), opened.unfinished_scenes()
    )
    if found.ok or not repair:
        return found
    scenes = sorted({*found.damaged, *found.unfinished})
    _repair(opened, scenes, assets, workers, progress, unity_player)
    opened = open_dataset(opened.root)
    damaged = _faults(opened, scenes, workers, progress=False)
    return CheckResult(len(opened), damaged, opened.unfinished_scenes(), [i for i in scenes if i not in damaged])


def _faults(dataset: Dataset, indices: Sequence[int], workers: int | None, progress: bool) -> dict[int, list[str]]:
    frames = sum(dataset.scene(index).frame_count for index in indices)
    count = worker_count(workers, min(len(indices), frames // _FRAMES_A_WORKER))
    verify = functools.partial(scene_faults, manifest=replace(dataset.manifest, assets=()))
    damaged = {}
    with (
        progress_bar(frames, progress) as bar,
        contextlib.closing(map_in_order(verify, map(dataset.scene, indices), count)) as results,
    ):
        for index, faults in zip(indices, results, strict=True):
            bar.update(dataset.scene(index).frame_count)
            if faults:
                damaged[index] = faults
    return damaged


def _repair(
    dataset: Dataset,
    scenes: Sequence[int],
    assets: AssetPaths,
    workers: int | None,
    progress: bool,
    unity_player: PlayerPath,
) -> None:
    # A check alone needs no config, and so works whatever generator made the dataset.
    from theodore_gen.pipeline.config_layers import load_config
    from theodore_gen.pipeline.generating import manifest_for, stopping_cleanly
    from theodore_gen.pipeline.jobs import SceneJob
    from theodore_gen.pipeline.runner import run_jobs

    refusal = f"{dataset.root} cannot be repaired, because this is not the generator that made it"
    remedy = "Repair it with the version that made it, or generate a new dataset."
    try:
        config = load_config(config=dataset.config, assets=assets)
    except TheodoreError as error:
        raise TheodoreError(f"{refusal}. {error}\n{remedy}") from None
    config.asset_set(workers)
    asked = manifest_for(config, dataset.manifest.frames)
    if asked.assets != dataset.manifest.assets:
        refusal = f"{dataset.root} cannot be repaired without the assets that made it"
        remedy = "Name them with --assets, and no others."
    if differences := dataset.manifest.differences(asked):
        raise TheodoreError("\n  ".join([f"{refusal}:", *differences]) + f"\n{remedy}")
    if strays := [index for index in scenes if not asked.frames_in(index)]:
        raise TheodoreError(f"{dataset.scene(strays[0]).folder} lies beyond the dataset's end. Move it elsewhere.")
    player = player_for(config.renderer, unity_player)
    with stopping_cleanly(dataset.root), open_writer(dataset.root, asked) as writer:
        jobs = [SceneJob(config, index, range(asked.frames_in(index)), player) for index in scenes]
        run_jobs(writer, jobs, workers, progress, functools.partial(_require_same_pictures, dataset))


def _require_same_pictures(dataset: Dataset, index: int, stage: Path) -> None:
    """A change that the content version does not show still shows in the checksums, where those survive."""
    try:
        old = dataset.scene(index).record["files"]
    except (DamagedError, IndexError):
        return
    new = unseal((stage / SCENE_RECORD).read_bytes())["files"]
    # The frame records of a short scene grow when it is completed.
    compared = old if len(old) == len(new) else [name for name in old if name[0].isdigit()]
    if changed := [name for name in compared if new.get(name) != old[name]]:
        raise TheodoreError(
            f"Scene {index} now renders differently ({changed[0]}): the generator, its inputs, its libraries or the "
            f"kind of processor have changed. Repair it where it was made, or remove {dataset.scene(index).folder} "
            "and repair again to accept the new scene."
        )
