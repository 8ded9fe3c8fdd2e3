"""Making a dataset, or making more of it."""

import contextlib
import errno
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Unpack

from theodore_gen.dataset.inventory import stored_frame_counts, unfinished_scenes
from theodore_gen.dataset.manifest import Manifest
from theodore_gen.dataset.parts import WHOLE, Part
from theodore_gen.dataset.reader import Dataset, open_dataset
from theodore_gen.dataset.writer import existing_manifest, open_writer
from theodore_gen.errors import TheodoreError
from theodore_gen.pipeline.config import Config
from theodore_gen.pipeline.config_layers import ConfigOptions, load_config
from theodore_gen.pipeline.content_version import CONTENT_VERSION
from theodore_gen.pipeline.disk_space import estimate_disk
from theodore_gen.pipeline.jobs import SceneJob
from theodore_gen.pipeline.runner import run_jobs
from theodore_gen.render.unity.location import PlayerPath, ending_own_player, player_for
from theodore_gen.render.unity.process import PlayerError
from theodore_gen.workers import WorkerDiedError, worker_count

DEFAULT_FRAMES = 100_000
MOST_FRAMES = 1_000_000_000
RESUMES = "The finished scenes are kept: run the same command again to continue."


def generate(
    out: str | os.PathLike[str],
    frames: int | None = None,
    *,
    workers: int | None = None,
    part: tuple[int, int] | str | None = None,
    ray: str | None = None,
    space_for: Sequence[str] = (),
    space_check: bool = True,
    progress: bool = True,
    unity_player: PlayerPath = None,
    **options: Unpack[ConfigOptions],
) -> Dataset:
    """Renders into the folder `out` whichever of its first `frames` frames it lacks, and opens it.

    `frames` defaults to the length of the dataset that is there, or 100,000. `part=(i, n)` makes only every nth scene
    from scene i. `ray` is `local`, `auto` or the address of a Ray cluster to render on. `space_for` names export
    formats to count in the disk estimate. `progress` writes to stderr.
    """
    root, config, share = Path(out).expanduser().absolute(), load_config(**options), parse_part(part)
    worker_count(workers, 1)  # Refuses a bad number before anything is written.
    player = player_for(config.renderer, unity_player)
    if ray is not None:
        from theodore_gen.pipeline.cluster.connection import check_address

        check_address(ray)
    config.asset_set(workers)
    asked = manifest_for(config, checked_frames(DEFAULT_FRAMES if frames is None else frames))
    with stopping_cleanly(root):
        existing = existing_manifest(root, asked)
        if existing and frames is None:
            asked = existing
        stored = stored_frame_counts(root, asked)
        lacking = asked.frames - sum(min(count, asked.frames_in(index)) for index, count in stored.items())
        estimate = estimate_disk(root, config, lacking, asked.frames, space_for)
        if lacking and space_check:
            estimate.require_room()
        with open_writer(root, asked, share) as writer:
            if progress:
                kept = f"{asked.frames - lacking:,} of {asked.frames:,} frames are already there. " if stored else ""
                print(f"{kept}{estimate if lacking else 'Nothing to render.'}", file=sys.stderr)
            scenes = filter(share.owns, unfinished_scenes(asked, stored_frame_counts(root, asked)))
            jobs = [SceneJob(config, index, range(writer.manifest.frames_in(index)), player) for index in scenes]
            run_jobs(writer, jobs, workers, progress, ray=ray)
    return open_dataset(root)


def manifest_for(config: Config, frames: int) -> Manifest:
    """Assets go in by their hashes and not by their paths, so that they may move."""
    found = config.asset_set()
    settings = config.model_dump(mode="json", exclude={"assets"})
    return Manifest(CONTENT_VERSION, frames, settings, found.classes, found.records())


def checked_frames(frames: int) -> int:
    if not isinstance(frames, int) or not 1 <= frames <= MOST_FRAMES:
        raise TheodoreError(f"`frames` is {frames!r}: give a whole number from 1 to {MOST_FRAMES:,}.")
    return frames


def parse_part(part: tuple[int, int] | str | None) -> Part:
    if not isinstance(part, str):
        return WHOLE if part is None else Part(*part)
    if numbers := re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", part):
        return Part(int(numbers[1]), int(numbers[2]))
    raise TheodoreError(f"--part takes I/N, such as 0/4 for the first of four parts; not {part!r}.")


@contextlib.contextmanager
def stopping_cleanly(root: Path) -> Iterator[None]:
    """Turns the failures of a disk, a worker or a Unity player into one message that says how to go on."""
    try:
        with ending_own_player():
            yield
    except PlayerError as error:
        raise TheodoreError(f"{error}\n{RESUMES}") from None
    except WorkerDiedError as error:
        raise TheodoreError(f"{error} {RESUMES}") from None
    except OSError as error:
        place = error.filename or root
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise TheodoreError(f"The disk is full at {place}. Free some space. {RESUMES}") from None
        cause = error.strerror or error
        raise TheodoreError(f"Cannot write to {place}: {cause}. Put that right, or choose another folder.") from error
