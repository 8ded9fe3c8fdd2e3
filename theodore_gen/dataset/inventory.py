"""Which scenes a dataset's folder holds, found without reading them."""

import os
from pathlib import Path

from theodore_gen.dataset.layout import SCENE_RECORD, SCENES, frame_file, scene_folder, scene_name
from theodore_gen.dataset.manifest import Manifest
from theodore_gen.dataset.scene_record import unseal


def stored_frame_counts(root: Path, manifest: Manifest) -> dict[int, int]:
    """How many frames each stored scene has, by rising index."""
    scenes = root / SCENES
    names = (entry.name for entry in os.scandir(scenes)) if scenes.is_dir() else ()
    indices = sorted(int(name) for name in names if name.isdecimal() and name == scene_name(int(name)))
    full = manifest.frames_per_scene
    last_image = frame_file(full - 1, "image")
    return {
        index: full
        if full == 1 or os.access(f"{scenes}/{scene_name(index)}/{last_image}", os.F_OK)
        else _listed_frames(root, index, manifest)
        for index in indices
    }


def unfinished_scenes(manifest: Manifest, stored: dict[int, int]) -> list[int]:
    """Those that are missing or short."""
    return [index for index in range(manifest.scene_count) if stored.get(index, 0) < manifest.frames_in(index)]


def extent(manifest: Manifest, stored: dict[int, int]) -> int:
    """The frames of a dataset that ends with the last stored one."""
    return max((index * manifest.frames_per_scene + count for index, count in stored.items()), default=0)


def _listed_frames(root: Path, index: int, manifest: Manifest) -> int:
    try:
        return unseal((scene_folder(root, index) / SCENE_RECORD).read_bytes())["frames"]
    except (OSError, ValueError):
        # A damaged scene counts as stored: reading it then says so, and names the remedy.
        return manifest.frames_in(index)
