"""The user's cache folder, keyed by the source code that fills it, so that an entry never goes stale."""

import functools
import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from theodore_gen.arrays import Array

_SOURCE_ROOT = Path(__file__).parents[2]
_OWN_IMPORT = re.compile(rb"^from (theodore_gen[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def cache_folder() -> Path:
    """`THEODORE_CACHE`, or the system's place for the user's caches."""
    return Path(os.environ.get("THEODORE_CACHE") or user_cache_path("theodore-gen", appauthor=False))


@functools.cache
def _source_and_imports(module: str) -> tuple[bytes, tuple[str, ...]]:
    path = _SOURCE_ROOT.joinpath(*module.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not file.is_file():
        return b"", ()
    source = file.read_bytes()
    imports = []
    for parent, names in _OWN_IMPORT.findall(source):
        imports += [parent, *(parent + b"." + name for name in re.findall(rb"\w+", names))]
    return source, tuple(name.decode() for name in imports)


@functools.cache
def source_digest(module: str) -> str:
    """A hash of a module of ours and of every module of ours that it imports, directly or not."""
    reached, waiting = {module}, [module]
    while waiting:
        fresh = set(_source_and_imports(waiting.pop())[1]) - reached
        reached |= fresh
        waiting += fresh
    return hashlib.sha256(b"".join(_source_and_imports(name)[0] for name in sorted(reached))).hexdigest()[:16]


def cached_arrays(name: str, bake: Callable[[], dict[str, Array]]) -> dict[str, Array]:
    """What `bake` returns, computed once for each version of its source and then mapped read-only from the cache."""
    folder = cache_folder() / "arrays" / f"{name}-{source_digest(bake.__module__)}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _store(bake(), folder)
    return {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in sorted(folder.glob("*.npy"))}


def _store(arrays: dict[str, Array], folder: Path) -> None:
    partial = Path(f"{folder}.partial")
    partial.mkdir(exist_ok=True)
    for key, array in arrays.items():
        with (partial / f"{key}.npy").open("wb") as file:
            np.save(file, array, allow_pickle=False)
            file.flush()
            os.fsync(file.fileno())
    partial.rename(folder)
