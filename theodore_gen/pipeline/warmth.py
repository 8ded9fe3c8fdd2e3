"""Compiling kernels and baking bodies and textures once, however many workers start together."""

import hashlib
import platform
import sys
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from theodore_gen.kernels.cache import cache_folder, source_digest
from theodore_gen.pipeline.config import Config

_warm: set[tuple[str, ...]] = set()


def is_warm(config: Config) -> bool:
    return _stamp(config).exists()


def ensure_warm(config: Config) -> None:
    """The first process fills the caches while the others wait. The stamp spares later runs the lock."""
    if config.outputs in _warm:
        return
    from theodore_gen.pipeline.film import warm_up

    stamp = _stamp(config)
    if not stamp.exists():
        stamp.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(stamp.with_name("lock")):
            if not stamp.exists():
                warm_up(config)
                stamp.touch()
    _warm.add(config.outputs)


def _stamp(config: Config) -> Path:
    key = (source_digest("theodore_gen.pipeline.film"), sys.version, version("numba"), platform.node(), config.outputs)
    return cache_folder() / "warm" / hashlib.sha256(repr(key).encode()).hexdigest()[:16]
