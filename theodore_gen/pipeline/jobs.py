"""The unit of work: one scene, turned into the bytes of its files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from theodore_gen.dataset.layout import split_of
from theodore_gen.dataset.scene_files import Files, encode_scene
from theodore_gen.dataset.staging import write_files
from theodore_gen.pipeline.config import Config
from theodore_gen.pipeline.warmth import ensure_warm

if TYPE_CHECKING:
    from theodore_gen.pipeline.film import Shoot


@dataclass(frozen=True)
class SceneJob:
    config: Config
    scene: int
    frames: range
    unity_player: Path | None = None

    def shoot(self) -> "Shoot":
        # Only a process that renders pays for importing the renderer.
        from theodore_gen.pipeline.film import Shoot

        ensure_warm(self.config)
        return Shoot(self.config, self.scene, self.unity_player)


def scene_files(job: SceneJob) -> Iterator[Files]:
    """The files of a frame at a time, and then the scene's records. It needs nothing of the dataset's disk."""
    shoot = job.shoot()
    split = split_of(job.scene, job.config.val_every)
    return encode_scene(job.scene, split, shoot.labels, map(shoot.frame, job.frames), shoot.jpeg_quality)


@dataclass(frozen=True)
class StagedJob:
    job: SceneJob
    stage: Path


def write_to_stage(staged: StagedJob) -> Iterator[int]:
    """For a worker that shares the dataset's disk. Yields how many more frames are written."""
    for number, files in enumerate(scene_files(staged.job)):
        write_files(staged.stage, files)
        yield int(number < len(staged.job.frames))
