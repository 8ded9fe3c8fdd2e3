"""From nothing to a person detector in a given time: generates frames, then trains on them."""

import os
import time
from pathlib import Path
from typing import Any

import orjson

from theodore_gen.cores import usable_cores
from theodore_gen.dataset.layout import MANIFEST
from theodore_gen.dataset.manifest import read_manifest
from theodore_gen.dataset.report.own_file import require_replaceable, signature, write_own_file
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.extra import needs_train_extra
from theodore_gen.learn.training import train
from theodore_gen.pipeline.config import Config
from theodore_gen.pipeline.config_layers import load_config
from theodore_gen.pipeline.generating import generate

MINUTES = 70.0
_GENERATING_SHARE = 0.25
_FIRST_SCENES_A_CORE = 12
_MOST_SCENES = 20_000
_LAST_SECONDS = 10
"""For the last step, and for writing the model."""
_PLAN = "plan of a transfer"


def transfer_config(**options: Any) -> Config:
    """Many short scenes; and unless a lens or a config is given, fisheyes of every kind at the size that views need."""
    given = {name: value for name, value in options.items() if value is not None}
    any_lens = {} if {"lens", "config"} & set(given) else {"lens": "fisheye", "fov": (165, 195), "size": 896}
    return load_config(**{"frames_per_scene": 5, **any_lens, **given})


def transfer(
    out: str | os.PathLike[str],
    minutes: float = MINUTES,
    *,
    device: str = "auto",
    precision: str = "auto",
    progress: bool = False,
    **options: Any,
) -> Path:
    """Leaves the frames in `out/frames`, and returns `out/model.pt`. The same call continues after an interruption.

    `options` are those of `load_config`, such as `lens` and `height`.
    """
    began, root = time.monotonic(), Path(out).expanduser()
    if not 0 < minutes < 1e6:
        raise TheodoreError(f"--minutes is {minutes}. Give a number above 0.")
    config, plan = transfer_config(**options), root / "transfer.json"
    require_replaceable(plan, _PLAN)
    if plan.exists():
        training_minutes = _planned_minutes(plan, minutes)
        generate(root / "frames", config=config, progress=progress)  # Refuses another config.
    else:
        _fail_early(root, device, precision)
        _generate_until(began + 60 * minutes * _GENERATING_SHARE, root / "frames", config, progress)
        left = minutes - (time.monotonic() - began + _LAST_SECONDS) / 60
        training_minutes = round(max(left, minutes / 4), 2)
        content = {"note": signature(_PLAN), "minutes": minutes, "training_minutes": training_minutes}
        write_own_file(plan, _PLAN, orjson.dumps(content))
    settings: dict[str, Any] = {"device": device, "precision": precision, "progress": progress}
    return train(root / "frames", root, minutes=training_minutes, seed=config.seed % 2**31, **settings)


def _fail_early(root: Path, device: str, precision: str) -> None:
    """Whatever would stop the training stops it before the frames are made."""
    with needs_train_extra():
        from theodore_gen.learn.hardware import choose_hardware
        from theodore_gen.learn.people.backbone import REPOSITORY
        from theodore_gen.learn.pretrained import hub_weights
        from theodore_gen.learn.run import CHECKPOINT, MODEL
    for path in (root / MODEL, root / CHECKPOINT):
        if os.path.lexists(path):
            raise TheodoreError(f"{path} is from another run. Move it away, or name another folder.")
    choose_hardware(device, precision)
    hub_weights(REPOSITORY)


def _generate_until(deadline: float, folder: Path, config: Config, progress: bool) -> None:
    """In rounds, each sized by the speed of the one before. The first is slow, since it may have to compile."""
    scenes = read_manifest(folder).scene_count if (folder / MANIFEST).exists() else 0
    more = _FIRST_SCENES_A_CORE * usable_cores()
    while True:
        started, scenes = time.monotonic(), scenes + more
        generate(folder, scenes * config.frames_per_scene, config=config, progress=progress)
        now = time.monotonic()
        more = min(int(more * (deadline - now) / (now - started)), 6 * scenes, _MOST_SCENES - scenes)
        if more <= scenes // 20:
            return


def _planned_minutes(plan: Path, minutes: float) -> float:
    try:
        content = orjson.loads(plan.read_bytes())
        asked, training = content["minutes"], float(content["training_minutes"])
    except (ValueError, KeyError, TypeError):
        raise TheodoreError(f"{plan} is damaged. Name a new folder.") from None
    if asked != minutes:
        raise TheodoreError(f"{plan.parent} holds a run of {asked} minutes. Ask for those, or name a new folder.")
    return training
