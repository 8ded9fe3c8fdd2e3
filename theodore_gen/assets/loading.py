"""A run's assets in a worker."""

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from theodore_gen.assets.asset import AssetSet
from theodore_gen.assets.catalogue import kind_named
from theodore_gen.scene.library import Library

_SMPL_FOLDER = "smpl_assets"


def asset_paths(named: Sequence[Path]) -> list[Path]:
    """With `smpl_assets/` of the current folder, or else of the checkout, if it holds more than its README."""
    for parent in (Path(), Path(__file__).parents[2]):
        names = os.listdir(folder) if (folder := parent / _SMPL_FOLDER).is_dir() else []  # noqa: PTH208
        if any(not name.startswith(".") and not name.lower().endswith((".md", ".txt")) for name in names):
            return [*named, folder]
    return list(named)


def find_assets(named: Sequence[Path], workers: int | None = None) -> AssetSet:
    """Without any, nothing of the readers is imported."""
    if not (paths := asset_paths(named)):
        return AssetSet()
    from theodore_gen.assets.discovery import import_assets

    return import_assets(paths, workers)


@functools.lru_cache(maxsize=2)
def open_library(found: AssetSet) -> Library:
    """It reads the cache alone, never the user's files."""

    def load(item: type) -> list[Any]:
        kinds = {name: kind_named(name) for name in {asset.kind for asset in found.assets}}
        return [kinds[asset.kind].load(asset) for asset in found.assets if kinds[asset.kind].item is item]

    return Library(load)
