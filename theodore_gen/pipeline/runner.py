"""Scene jobs on worker processes or a Ray cluster, and their stages into the dataset."""

import contextlib
import sys
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from theodore_gen.dataset.writer import DatasetWriter
from theodore_gen.pipeline.jobs import SceneJob, StagedJob, write_to_stage
from theodore_gen.pipeline.progress import progress_bar
from theodore_gen.pipeline.warmth import is_warm
from theodore_gen.workers import Done, run_unordered, worker_count

_COMMITTERS_FOR_RAY = 16


def run_jobs(
    writer: DatasetWriter,
    jobs: Sequence[SceneJob],
    workers: int | None,
    progress: bool,
    approve: Callable[[int, Path], None] = lambda scene, stage: None,
    ray: str | None = None,
) -> None:
    """Renders and stores every scene, or raises. `approve` sees each whole stage, and may refuse it by raising."""
    count = _COMMITTERS_FOR_RAY if ray else worker_count(workers, len(jobs))
    if not jobs:
        return
    if progress and ray in (None, "local") and not is_warm(jobs[0].config):
        print("First run: compiling, and preparing bodies and textures. Later runs start at once.", file=sys.stderr)
    staged_jobs = (StagedJob(job, writer.new_stage(job.scene)) for job in jobs)
    if ray:
        from theodore_gen.pipeline.cluster.dispatch import run_on_ray

        events = run_on_ray(ray, jobs[0].config, staged_jobs, workers)
    else:
        events = run_unordered(write_to_stage, staged_jobs, count)
    commits: deque[Future[None]] = deque()
    with (
        progress_bar(sum(len(job.frames) for job in jobs), progress) as bar,
        # Flushing waits for the disk, so threads do it while the workers render on.
        ThreadPoolExecutor(count) as committers,
        contextlib.closing(events),
    ):
        for staged, written in events:
            if written is Done.DONE:
                approve(staged.job.scene, staged.stage)
                commits.append(committers.submit(writer.commit, staged.stage))
            else:
                bar.update(written)
            while commits and (commits[0].done() or len(commits) > 2 * count):
                commits.popleft().result()
        for commit in commits:
            commit.result()
