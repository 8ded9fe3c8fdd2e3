"""The user's baked assets, from this machine's cache to a node's. Their names are hashes, so one copy lasts."""

from typing import Any

from theodore_gen.assets.array_file import write_whole
from theodore_gen.kernels.cache import cache_folder
from theodore_gen.pipeline.config import Config


def offer_assets(config: Config) -> list[Any]:
    """Puts the files in Ray's store. The reference is in a list, since Ray would fetch a bare one for every task."""
    import ray

    files = config.asset_set().cache_files()
    return [ray.put({name: ray.put(path.read_bytes()) for name, path in files.items()})]


def fetch_assets(config: Config, offer: list[Any]) -> None:
    import ray

    if lacking := [name for name in config.asset_set().cache_files() if not (cache_folder() / name).exists()]:
        offered = ray.get(offer[0])
        for name in lacking:
            write_whole(cache_folder() / name, [ray.get(offered[name])])
