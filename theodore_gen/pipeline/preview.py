"""A sheet of frames from the first scenes of a config, to look at before a long run."""

import contextlib
import dataclasses
import os
from pathlib import Path
from typing import Unpack

from theodore_gen.dataset.codecs import decode, encode_jpeg
from theodore_gen.dataset.report.overlays import overlay
from theodore_gen.dataset.report.own_file import require_replaceable, write_own_file
from theodore_gen.dataset.report.real_frames import real_tiles
from theodore_gen.dataset.report.sheet import TILE_SIDE, Tile, encode_sheet, lay_out, sheet_format
from theodore_gen.errors import TheodoreError
from theodore_gen.pipeline.config_layers import ConfigOptions, load_config
from theodore_gen.pipeline.jobs import SceneJob
from theodore_gen.render.unity.location import PlayerPath, ending_own_player, player_for
from theodore_gen.workers import map_in_order, worker_count

MOST_FRAMES = 100


def preview(
    out: str | os.PathLike[str] = "preview.jpg",
    frames: int = 6,
    *,
    beside: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    unity_player: PlayerPath = None,
    **options: Unpack[ConfigOptions],
) -> Path:
    """Writes a JPEG or PNG with the middle frame of each of the first scenes, bare and with its labels drawn.

    They are the frames that `generate` stores with the same options. `beside` is a folder of real frames to compare.
    """
    config = load_config(**options)
    player = player_for(config.renderer, unity_player)
    if not 1 <= frames <= MOST_FRAMES:
        raise TheodoreError(f"--frames is {frames}. A preview shows from 1 to {MOST_FRAMES} frames.")
    path = Path(out).expanduser()
    require_replaceable(path, "preview")
    format = sheet_format(path)
    real = [] if beside is None else real_tiles(Path(beside).expanduser(), frames)
    config.asset_set(workers)
    middle = config.frames_per_scene // 2
    jobs = [SceneJob(config, scene, range(middle, middle + 1), player) for scene in range(frames)]
    with ending_own_player(), contextlib.closing(map_in_order(_tiles, jobs, worker_count(workers, frames))) as rendered:
        groups = [real[place : place + 1] + tiles for place, tiles in enumerate(rendered)]
    write_own_file(path, "preview", encode_sheet(lay_out(groups), format))
    return path


def _tiles(job: SceneJob) -> list[Tile]:
    shoot = job.shoot()
    frame = shoot.frame(job.frames[0])
    frame = dataclasses.replace(frame, image=decode("image", encode_jpeg(frame.image, shoot.jpeg_quality)))
    overlaid = overlay(frame, shoot.labels["instances"], TILE_SIDE)
    people = sum("person" in seen for seen in frame.record["objects"])
    room = shoot.labels["room"]["kind"].replace("_", " ")
    height = frame.record["camera"]["position"][2]
    return [
        Tile(overlaid.picture, f"scene {job.scene}: {room}, camera at {height:.1f} m"),
        Tile(overlaid.flattened("masks", "boxes", "skeletons"), f"people in view: {people}"),
    ]
