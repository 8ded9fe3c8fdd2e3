"""How many cores, and how much memory, this process may really use."""

import contextlib
import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

_GROUPS, _MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
_THREADED_LIBRARIES = ("OMP", "OPENBLAS", "MKL", "NUMBA")
ONE_THREAD = dict.fromkeys(
    [*(f"{name}_NUM_THREADS" for name in _THREADED_LIBRARIES), "VECLIB_MAXIMUM_THREADS", "OPENCV_FOR_THREADS_NUM"], "1"
)
"""Environment variables that keep numerical libraries to one core. They count only before a library is loaded."""


def usable_cores() -> int:
    """Those of its affinity mask, or fewer where a container or a job scheduler sets a quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Not every Slurm site enforces what a job has asked for.
    granted = os.environ.get("SLURM_CPUS_PER_TASK", "")
    return max(1, min([cores, *map(math.ceil, cpu_quotas()), int(granted) if granted.isdecimal() else cores]))


def usable_memory() -> float:
    """Bytes: the machine's, or a container's or a job's limit. Infinite on Windows, which has no `sysconf`."""
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else math.inf
    return min([machine, *memory_limits()])


def cpu_quotas(mount: Path = _GROUPS, membership: Path = _MEMBERSHIP) -> Iterator[float]:
    """In cores."""
    files = {1: ("cpu.cfs_quota_us", "cpu.cfs_period_us"), 2: ("cpu.max",)}
    return (quota / period for quota, period in _limits("cpu", files, mount, membership))


def memory_limits(mount: Path = _GROUPS, membership: Path = _MEMBERSHIP) -> Iterator[int]:
    """In bytes."""
    files = {1: ("memory.limit_in_bytes",), 2: ("memory.max",)}
    return (limit for (limit,) in _limits("memory", files, mount, membership))


def _limits(
    controller: str, files: Mapping[int, tuple[str, ...]], mount: Path, membership: Path
) -> Iterator[list[int]]:
    """The numbers in `files`, by version, of the process's control groups and those above them. Only Linux has any."""
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        if controllers and controller not in controllers.split(","):
            continue
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents):
            paths = (mount / controllers / folder / name for name in files[1 if controllers else 2])
            # A group without a limit has no such file, or says `max` or -1.
            with contextlib.suppress(OSError, ValueError):
                numbers = [int(word) for path in paths for word in path.read_text().split()]
                if numbers and numbers[0] > 0:
                    yield numbers
