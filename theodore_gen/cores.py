"""How many cores this process may really use."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path

_THREADED_LIBRARIES = ("OMP", "OPENBLAS", "MKL", "NUMBA")
ONE_THREAD = dict.fromkeys(
    [*(f"{name}_NUM_THREADS" for name in _THREADED_LIBRARIES), "VECLIB_MAXIMUM_THREADS", "OPENCV_FOR_THREADS_NUM"], "1"
)
"""Environment variables that keep numerical libraries to one core. They count only before a library is loaded."""


def usable_cores() -> int:
    """Those of its affinity mask, or fewer where a container or a job scheduler sets a quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min([cores, *map(math.ceil, cpu_quotas())]))


def cpu_quotas(mount: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")) -> Iterator[float]:
    """The quotas, in cores, of the process's control groups and of those above them. Only Linux has any."""
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        if controllers and "cpu" not in controllers.split(","):
            continue
        own = Path(group.lstrip("/"))
        files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
        for folder in (own, *own.parents):
            # A group without a quota has no such file, or says `max` or -1.
            with contextlib.suppress(OSError, ValueError):
                quota, period = " ".join((mount / controllers / folder / name).read_text() for name in files).split()
                if int(quota) > 0:
                    yield int(quota) / int(period)
