"""Hands scenes to a Ray cluster, and writes what comes back to their stages on this machine's disk."""

import itertools
import pickle
import shutil
import sys
import time
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from theodore_gen.dataset.staging import write_files
from theodore_gen.errors import TheodoreError
from theodore_gen.pipeline.cluster.asset_files import offer_assets
from theodore_gen.pipeline.cluster.connection import connected
from theodore_gen.pipeline.cluster.node import generator_version, remote_function
from theodore_gen.pipeline.config import Config
from theodore_gen.pipeline.jobs import StagedJob
from theodore_gen.workers import WORKER_ENVIRONMENT, Done, WorkerDiedError

_MOST_ATTEMPTS = 4
_PARCELS_AHEAD = 8
_POLL_SECONDS = 2
_PATIENCE_SECONDS = 600
"""For a cluster without cores: time for an autoscaler to start a machine."""


@dataclass
class _Attempt:
    staged: StagedJob
    number: int = 1
    frames: int = 0


def run_on_ray(
    address: str, config: Config, jobs: Iterable[StagedJob], workers: int | None
) -> Generator[tuple[StagedJob, int | Done], None, None]:
    """How many more frames of a job are written, and then `Done`. The count is negative when a lost scene restarts."""
    with connected(address, workers):
        import ray

        # Ray's own retry would continue in mid-scene, and another kind of processor would then break the checksums.
        render = ray.remote(remote_function()).options(
            num_cpus=1,
            max_retries=0,
            runtime_env={"env_vars": WORKER_ENVIRONMENT},
            _generator_backpressure_num_objects=_PARCELS_AHEAD,
        )
        waiting, capacity, assets = iter(jobs), _Capacity(workers), offer_assets(config)
        running: dict[Any, _Attempt] = {}

        def submit(attempt: _Attempt) -> None:
            running[render.remote(generator_version(), pickle.dumps(attempt.staged.job), assets)] = attempt

        try:
            while True:
                for staged in itertools.islice(waiting, max(0, capacity.scenes() - len(running))):
                    submit(_Attempt(staged))
                if not running:
                    return
                for task in ray.wait(list(running), timeout=_POLL_SECONDS)[0]:
                    # Back to the end of the line, so that no scene's parcels are left waiting.
                    attempt = running[task] = running.pop(task)
                    try:
                        parcel = ray.get(next(task))
                    except StopIteration:
                        yield running.pop(task).staged, Done.DONE
                    except ray.exceptions.RayError as error:
                        ray.cancel(task)
                        submit(_next_attempt(running.pop(task), error))
                        yield attempt.staged, -attempt.frames
                    else:
                        write_files(attempt.staged.stage, parcel.files)
                        attempt.frames += parcel.frames
                        yield attempt.staged, parcel.frames
        finally:
            for task in running:
                ray.cancel(task)


def _next_attempt(failed: _Attempt, error: Exception) -> _Attempt:
    """With an empty stage. Raises if another node would fare no better."""
    if cause := getattr(error, "cause", None):
        if isinstance(cause, ImportError):
            raise TheodoreError(f"The Ray node {cause}. Install it in the Python that runs Ray on every node.")
        raise cause if isinstance(cause, TheodoreError) else error
    scene, reason = failed.staged.job.scene, str(error).strip().partition("\n")[0].rstrip(".")
    if failed.number == _MOST_ATTEMPTS:
        raise WorkerDiedError(f"Ray lost scene {scene} {_MOST_ATTEMPTS} times: {reason}.")
    tqdm.write(f"Ray lost scene {scene} ({type(error).__name__}), which starts again.", file=sys.stderr)
    shutil.rmtree(failed.staged.stage)
    failed.staged.stage.mkdir()
    return _Attempt(failed.staged, failed.number + 1)


class _Capacity:
    """Follows the cluster as nodes come and go."""

    def __init__(self, workers: int | None) -> None:
        self._workers = workers
        self._cores = -1
        self._counted = 0.0
        self._had_cores = time.monotonic()

    def scenes(self) -> int:
        """How many to keep submitted. A few more than cores hide the round trip, and tell an autoscaler to grow."""
        if self._cores < 0 or time.monotonic() - self._counted >= _POLL_SECONDS:
            self._count()
        return min(self._workers or sys.maxsize, self._cores + self._cores // 4 + 1)

    def _count(self) -> None:
        import ray

        before, self._cores = self._cores, int(ray.cluster_resources().get("CPU", 0))
        self._counted = time.monotonic()
        if self._cores:
            self._had_cores = self._counted
        elif self._counted - self._had_cores > _PATIENCE_SECONDS:
            raise WorkerDiedError(f"The Ray cluster has had no cores for {_PATIENCE_SECONDS} s. Add nodes to it.")
        elif before:
            tqdm.write("The Ray cluster has no cores. Waiting for a node.", file=sys.stderr)
