"""Worker processes that run generator functions and send back what they yield.

They start by `spawn`, use one thread of each numerical library, and die with their parent. With one worker, the
functions run in the calling process. Functions are found by name, so they must not be defined in `__main__`.
"""

import contextlib
import functools
import itertools
import multiprocessing
import multiprocessing.connection
import multiprocessing.resource_tracker
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
import types
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from theodore_gen.cores import ONE_THREAD, usable_cores, usable_memory
from theodore_gen.errors import TheodoreError

Task = TypeVar("Task")
Item = TypeVar("Item")

BACKLOG = 100
"""A worker pauses when so many of its items wait to be read."""

_WORKER_BYTES = 800e6
_MOST_ON_WINDOWS = 60
"""It waits for no more pipes at once."""

# glibc would hand each frame's large arrays back to the system, and fault them in again for the next.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(256 << 20)}
WORKER_ENVIRONMENT = ONE_THREAD | _KEEP_MEMORY


class WorkerDiedError(TheodoreError):
    """A worker ended without a word: it was killed, or it crashed."""


class Done(Enum):
    """Follows a task's last item."""

    DONE = 0


def worker_count(asked: int | None, tasks: int) -> int:
    """As many as asked for, by default one for each usable core that has memory too, but no more than have work."""
    if asked is not None and (not isinstance(asked, int) or asked < 1):
        raise TheodoreError(f"`workers` is {asked!r}: give a whole number from 1, or leave it out to use every core.")
    if multiprocessing.current_process().daemon:
        return 1  # Such as a worker of a PyTorch DataLoader, which may not have children.
    most = _MOST_ON_WINDOWS if os.name == "nt" else tasks
    return max(1, int(min(asked or min(usable_cores(), usable_memory() / _WORKER_BYTES), tasks, most)))


def run_unordered(
    function: Callable[[Task], Iterator[Item]], tasks: Iterable[Task], workers: int
) -> Generator[tuple[Task, Item | Done], None, None]:
    """Each item as it is made, with its task. A task is taken from `tasks` only when a worker is free for it."""
    waiting = iter(tasks)
    if workers == 1:
        for task in waiting:
            yield from ((task, item) for item in run_here(function, task))
            yield task, Done.DONE
        return
    with _started(workers) as pool:
        busy = {worker: worker.submit(function, task) for worker, task in zip(pool, waiting, strict=False)}
        while busy:
            for worker in _ready(busy):
                task, item = busy[worker], worker.receive()
                if item is Done.DONE:
                    del busy[worker]
                    for following in itertools.islice(waiting, 1):
                        busy[worker] = worker.submit(function, following)
                yield task, item


def run_in_order(
    function: Callable[[Task], Iterator[Item]], tasks: Iterable[Task], workers: int
) -> Generator[Item, None, None]:
    """The items of each task in turn. Workers run ahead by at most two tasks and `BACKLOG` items."""
    waiting = iter(tasks)
    if workers == 1:
        for task in waiting:
            yield from run_here(function, task)
        return
    with _started(workers) as pool:
        turns: deque[_Worker] = deque()
        for worker, task in zip(pool * 2, waiting, strict=False):
            worker.submit(function, task)
            turns.append(worker)
        while turns:
            worker = turns.popleft()
            while (item := worker.receive()) is not Done.DONE:
                yield item
            for task in itertools.islice(waiting, 1):
                worker.submit(function, task)
                turns.append(worker)


def map_in_order(function: Callable[[Task], Item], tasks: Iterable[Task], workers: int) -> Generator[Item, None, None]:
    """Like `map`. Close it if you stop early: that ends the workers."""
    return run_in_order(functools.partial(_yield_result, function), tasks, workers)


def _yield_result(function: Callable[[Task], Item], task: Task) -> Iterator[Item]:
    yield function(task)


@functools.cache
def _thread_pools() -> Any:
    return ThreadpoolController()


def run_here(function: Callable[[Task], Iterator[Item]], task: Task) -> Iterator[Item]:
    """In this process, with the results that a worker would give."""
    items = function(task)
    while True:
        # A sum that BLAS splits over threads rounds otherwise than in a worker.
        with _thread_pools().limit(limits=1):
            item = next(items, Done.DONE)
        if item is Done.DONE:
            return
        yield item


@dataclass(frozen=True)
class _Failure:
    error: Exception


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        their_tasks, self._tasks = context.Pipe(duplex=False)
        self.results, their_results = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(their_tasks, their_results), daemon=True)
        with their_tasks, their_results:
            self._process.start()

    def submit(self, function: Callable[[Task], Iterator[Any]], task: Task) -> Task:
        try:
            self._tasks.send((function, task))
        except OSError:
            raise self._death() from None
        return task

    def receive(self) -> Any:
        try:
            message = self.results.recv()
        except (EOFError, OSError):
            raise self._death() from None
        if isinstance(message, _Failure):
            raise message.error
        return message

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._tasks.close()
        self.results.close()

    def _death(self) -> WorkerDiedError:
        self._process.join(5)
        status = self._process.exitcode or 0
        how = f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"
        return WorkerDiedError(f"A worker process died ({how}). If memory ran out, use fewer `--workers`.")


def _ready(workers: Iterable[_Worker]) -> list[_Worker]:
    by_pipe: dict[Any, _Worker] = {worker.results: worker for worker in workers}
    return [by_pipe[pipe] for pipe in multiprocessing.connection.wait(list(by_pipe))]


@contextlib.contextmanager
def _started(count: int) -> Iterator[list[_Worker]]:
    with contextlib.ExitStack() as running:
        pool = []
        with _inheritance():
            for _ in range(count):
                pool.append(_Worker())
                running.callback(pool[-1].stop)
        yield pool


@contextlib.contextmanager
def _inheritance() -> Iterator[None]:
    """Changes what a new process takes over from this one, and then changes it back."""
    with contextlib.ExitStack() as undo:
        for name, value in WORKER_ENVIRONMENT.items():
            if name in os.environ:
                undo.callback(os.environ.__setitem__, name, os.environ[name])
            else:
                undo.callback(os.environ.pop, name)
            os.environ[name] = value
        # `spawn` would run the user's script again in each worker, which breaks one without a `__main__` guard.
        undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = types.ModuleType("__main__")
        if sys.platform != "win32":
            # Ctrl-C must not reach a worker that is still starting. Starting the tracker would let it through again.
            multiprocessing.resource_tracker.ensure_running()
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _serve(tasks: Connection, results: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: queue.Queue[bytes] = queue.Queue()
    outbox: queue.Queue[bytes] = queue.Queue(BACKLOG)
    for source, sink in ((tasks.recv_bytes, inbox.put), (outbox.get, results.send_bytes)):
        threading.Thread(target=_relay, args=(source, sink), daemon=True).start()
    while True:
        try:
            function, task = pickle.loads(inbox.get())
            for item in function(task):
                outbox.put(pickle.dumps(item))
            outbox.put(pickle.dumps(Done.DONE))
        except Exception as error:
            outbox.put(_pickled_failure(error))


def _relay(source: Callable[[], bytes], sink: Callable[[bytes], None]) -> None:
    """Ends the process when a pipe breaks, which it does the moment that the parent dies."""
    try:
        while True:
            sink(source())
    finally:
        os._exit(1)


def _pickled_failure(error: Exception) -> bytes:
    trace = "".join(traceback.format_exception(error))
    error.add_note(f"In a worker process:\n{trace}")
    try:
        return pickle.dumps(_Failure(pickle.loads(pickle.dumps(error))))
    except Exception:
        return pickle.dumps(_Failure(RuntimeError(trace)))
