"""Frames straight from the renderer, without the disk."""

import contextlib
import itertools
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Unpack

import orjson

from theodore_gen.dataset.codecs import encode_frame
from theodore_gen.dataset.frame import Frame, decode_frame
from theodore_gen.dataset.layout import FileKind, split_of
from theodore_gen.dataset.parts import Part
from theodore_gen.dataset.scene_record import to_json
from theodore_gen.pipeline.config import Config
from theodore_gen.pipeline.config_layers import ConfigOptions, load_config
from theodore_gen.pipeline.generating import MOST_FRAMES, checked_frames, manifest_for, parse_part
from theodore_gen.pipeline.jobs import SceneJob
from theodore_gen.render.unity.location import PlayerPath, ending_own_player, player_for
from theodore_gen.workers import BACKLOG, run_in_order, worker_count

# A worker is held up only by a job longer than its backlog, so longer scenes are cut up.
_JOB_FRAMES = BACKLOG


def stream(
    frames: int | None = None,
    *,
    workers: int | None = None,
    part: tuple[int, int] | str | None = None,
    unity_player: PlayerPath = None,
    **options: Unpack[ConfigOptions],
) -> Generator[Frame, None, None]:
    """The frames that `generate` would store and `open_dataset` read, in the same order; without `frames`, no end.

    `part=(i, n)` yields only every nth scene from scene i. Closing the generator, or dropping it, ends the workers.
    """
    config = load_config(**options)
    player = player_for(config.renderer, unity_player)
    total, share = MOST_FRAMES if frames is None else checked_frames(frames), parse_part(part)
    config.asset_set(workers)
    first_jobs = itertools.islice(_jobs(config, total, share, player), worker_count(workers, MOST_FRAMES))
    return _frames(config, _jobs(config, total, share, player), worker_count(workers, len(list(first_jobs))))


def _jobs(config: Config, frames: int, part: Part, player: Path | None) -> Iterator[SceneJob]:
    plan = manifest_for(config, frames)
    for scene in filter(part.owns, range(plan.scene_count)):
        for start in range(0, plan.frames_in(scene), _JOB_FRAMES):
            yield SceneJob(config, scene, range(start, min(start + _JOB_FRAMES, plan.frames_in(scene))), player)


def _encoded_frames(job: SceneJob) -> Iterator[tuple[int, bytes | None, bytes, dict[FileKind, bytes]]]:
    """Encoded as if for storing: compression is part of the picture, and the bytes are a twentieth of the arrays."""
    shoot = job.shoot()
    for index in job.frames:
        frame = shoot.frame(index)
        labels = to_json(shoot.labels) if index == 0 else None
        yield job.scene, labels, to_json(frame.record), encode_frame(frame, shoot.jpeg_quality)


def _frames(config: Config, jobs: Iterator[SceneJob], workers: int) -> Generator[Frame, None, None]:
    with ending_own_player(), contextlib.closing(run_in_order(_encoded_frames, jobs, workers)) as encoded:
        for scene, new_labels, record, files in encoded:
            if new_labels:
                labels = orjson.loads(new_labels)
            split = split_of(scene, config.val_every)
            yield decode_frame(files, orjson.loads(record), scene, split, labels, config.asset_set().classes)
