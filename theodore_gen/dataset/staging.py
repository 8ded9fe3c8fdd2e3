"""How a scene gets into a dataset: written to a folder of its own, flushed, and renamed."""

import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from theodore_gen.dataset.durable import flush_file, flush_folder
from theodore_gen.dataset.layout import is_scene_file, scene_folder, scene_name

_ASIDE = ".old"


def new_stage(work: Path, scene: int) -> Path:
    """An empty folder. Its name is new, so that a straggler of a killed run cannot write into it."""
    stage = work / f"{scene_name(scene)}-{secrets.token_hex(4)}"
    stage.mkdir()
    return stage


def write_files(stage: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (stage / name).write_bytes(data)


def commit(root: Path, stage: Path) -> None:
    """Makes a whole stage its scene's folder, in place of an older one."""
    # Flushing after all the files are written lets one commit of the journal serve most of them.
    for path in stage.iterdir():
        flush_file(path)
    flush_folder(stage)
    folder = _destination(root, stage)
    if folder.exists():
        folder.rename(stage.with_suffix(_ASIDE))
    _finish_swap(root, stage)


def clear_work(root: Path, work: Path) -> None:
    """Finishes the swaps that a killed writer began, and removes its folder with the scenes that were not whole."""
    for aside in work.glob(f"*{_ASIDE}"):
        _finish_swap(root, aside.with_suffix(""))
    shutil.rmtree(work)


def _destination(root: Path, stage: Path) -> Path:
    return scene_folder(root, int(stage.name.partition("-")[0]))


def _finish_swap(root: Path, stage: Path) -> None:
    folder, aside = _destination(root, stage), stage.with_suffix(_ASIDE)
    if not folder.exists():
        (stage if stage.exists() else aside).rename(folder)
        flush_folder(folder.parent)
    if aside.is_dir():
        for users_file in [path for path in aside.iterdir() if not is_scene_file(path.name)]:
            users_file.replace(folder / users_file.name)
        shutil.rmtree(aside)
