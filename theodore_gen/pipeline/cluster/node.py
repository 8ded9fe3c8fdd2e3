"""What runs on a node: one scene, sent back as the bytes of its files."""

import pickle
import socket
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from theodore_gen.dataset.scene_files import Files
from theodore_gen.errors import TheodoreError
from theodore_gen.kernels.cache import source_digest
from theodore_gen.pipeline.cluster.asset_files import fetch_assets
from theodore_gen.pipeline.content_version import CONTENT_VERSION
from theodore_gen.pipeline.jobs import SceneJob, scene_files
from theodore_gen.workers import run_here

_PARCEL_BYTES = 2 << 20
"""Ray spends a millisecond or so on each message, so frames travel several at a time."""


class Parcel(NamedTuple):
    files: Files
    frames: int


def generator_version() -> str:
    """Equal on two machines only if they run the same code."""
    return f"{CONTENT_VERSION}-{source_digest('theodore_gen.pipeline.film')[:8]}-{source_digest(__name__)[:8]}"


def remote_function() -> Callable[[str, bytes, list[Any]], Iterator[Parcel]]:
    """It is nested and names nothing of ours, so that Ray sends it whole, and a node without our package can say so."""

    def render_scene(version: str, job: bytes, assets: list[Any]) -> Iterator[Any]:
        try:
            from theodore_gen.pipeline.cluster import node
        except ImportError as error:
            raise ImportError(f"{socket.gethostname()} cannot import theodore-gen ({error})") from None
        yield from node.parcels(version, job, assets)

    return render_scene


def parcels(version: str, pickled_job: bytes, assets: list[Any]) -> Iterator[Parcel]:
    """The job stays pickled until the code is known to be that which pickled it."""
    try:
        if version != generator_version():
            raise TheodoreError(
                f"theodore-gen is build {generator_version()} there and {version} here, so its scenes would differ. "
                "Install the same on every node."
            )
        job = pickle.loads(pickled_job)
        fetch_assets(job.config, assets)
        yield from run_here(_packed, job)
    except (TheodoreError, OSError) as error:
        raise TheodoreError(f"On the Ray node {socket.gethostname()}: {error}") from None


def _packed(job: SceneJob) -> Iterator[Parcel]:
    files: Files = {}
    frames = size = 0
    for number, more in enumerate(scene_files(job)):
        files |= more
        frames += number < len(job.frames)
        size += sum(map(len, more.values()))
        if size >= _PARCEL_BYTES:
            yield Parcel(files, frames)
            files, frames, size = {}, 0, 0
    yield Parcel(files, frames)
