"""Baked assets by name and hash: small, and the same on every machine."""

import functools
import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from theodore_gen.arrays import Array
from theodore_gen.assets.array_file import read_arrays
from theodore_gen.kernels.cache import cache_folder
from theodore_gen.scene.classes import ObjectClass, with_new_classes


@dataclass(frozen=True, eq=False)
class Asset:
    kind: str
    name: str
    """The file's path within what the user named, and after a `#` the part of it."""
    sha256: str
    """Of the file; if it names others, of all their hashes."""
    credit: str
    label: str
    summary: str
    facts: dict[str, Any]
    cache_name: str
    """Of the arrays' file, within the cache folder. One name always means the same bytes."""

    def arrays(self) -> dict[str, Array]:
        """Read-only. Large ones are mapped, so workers share their memory."""
        return read_arrays(cache_folder() / self.cache_name)

    def record(self) -> dict[str, str]:
        """As `dataset.json` holds it."""
        return {"kind": self.kind, "name": self.name, "label": self.label, "sha256": self.sha256, "credit": self.credit}


@dataclass(frozen=True)
class AssetSet:
    """All that a worker needs to find a run's assets in its cache."""

    assets: tuple[Asset, ...] = field(default=(), compare=False, repr=False)
    key: str = ""
    """Sets of the same key hold the same assets."""

    @classmethod
    def of(cls, assets: tuple[Asset, ...]) -> "AssetSet":
        identity = repr([(asset.cache_name, asset.record(), asset.facts) for asset in assets])
        return cls(assets, hashlib.sha256(identity.encode()).hexdigest() if assets else "")

    @functools.cached_property
    def classes(self) -> tuple[ObjectClass, ...]:
        """Ours, and then those that the assets bring as their fact `class`."""
        return with_new_classes(asset.facts["class"] for asset in self.assets if "class" in asset.facts)

    def records(self) -> tuple[dict[str, str], ...]:
        return tuple(asset.record() for asset in self.assets)

    def cache_files(self) -> dict[str, Path]:
        """By name within the cache folder. Another machine that has these under its own can render with the set."""
        return {asset.cache_name: cache_folder() / asset.cache_name for asset in self.assets}
