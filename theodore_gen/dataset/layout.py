"""The names of a stored dataset's files and folders."""

import re
from pathlib import Path
from typing import Literal

MANIFEST = "dataset.json"
SCENES = "scenes"
SCENE_RECORD = "scene.json"
FRAME_RECORDS = "frames.jsonl"
GATE = ".lock"
WORK = ".work"

Output = Literal["depth", "normals", "flow"]
FileKind = Literal["image", "instance", "class", "depth", "normals", "flow"]
Split = Literal["train", "val"]

ALWAYS_STORED: tuple[FileKind, ...] = ("image", "instance", "class")
OUTPUTS: tuple[Output, ...] = ("depth", "normals", "flow")
SPLITS: tuple[Split, ...] = ("train", "val")

_SCENE_FILE = re.compile(r"scene\.json|frames\.jsonl|\d{4,}\.(jpg|(instance|class|depth|normals|flow)\.png)")
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini", ".directory", "lost+found"}


def scene_name(index: int) -> str:
    return f"{index:06d}"


def scene_folder(root: Path, index: int) -> Path:
    return root / SCENES / scene_name(index)


def frame_file(index: int, kind: FileKind) -> str:
    return f"{index:04d}.jpg" if kind == "image" else f"{index:04d}.{kind}.png"


def is_scene_file(name: str) -> bool:
    """Whether a name in a scene's folder is one of ours."""
    return _SCENE_FILE.fullmatch(name) is not None


def is_system_file(name: str) -> bool:
    """What file browsers and file systems leave in any folder."""
    return name in _SYSTEM_FILES or name.startswith("._")


def split_of(scene: int, val_every: int) -> Split:
    """By the scene's index alone, so that it stays put when a dataset grows. Scene 1 is always in `val`."""
    return "val" if scene % val_every == 1 else "train"
