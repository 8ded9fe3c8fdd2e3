import multiprocessing
import os
import subprocess
import sys

import pytest

from theodore_gen.errors import TheodoreError
from theodore_gen.workers import BACKLOG, Done, WorkerDiedError, map_in_order, run_in_order, run_unordered, worker_count


def count_to(end):
    yield from range(end)


@pytest.mark.parametrize("workers", [1, 2])
def test_items_come_in_order_however_long_the_tasks(workers):
    tasks = [3, 3 * BACKLOG, 0, 1, 2 * BACKLOG, 5]
    assert list(run_in_order(count_to, tasks, workers)) == [item for end in tasks for item in range(end)]


@pytest.mark.parametrize("workers", [1, 2])
def test_each_unordered_task_ends_with_done(workers):
    events = list(run_unordered(count_to, range(5), workers))
    for end in range(5):
        assert [item for task, item in events if task == end] == [*range(end), Done.DONE]


def test_workers_get_one_thread_and_the_parent_keeps_its_own(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "7")
    assert list(map_in_order(os.getenv, ["OPENBLAS_NUM_THREADS"], 2)) == ["1"]
    assert os.environ["OPENBLAS_NUM_THREADS"] == "7"


def test_an_error_in_a_worker_is_raised_in_the_parent():
    with pytest.raises(ValueError, match="seven") as raised:
        list(map_in_order(int, ["1", "seven"], 2))
    assert "In a worker process" in raised.value.__notes__[0]
    assert not multiprocessing.active_children()


def test_a_dead_worker_is_reported():
    with pytest.raises(WorkerDiedError, match="exit status 3"):
        list(map_in_order(os._exit, [3], 2))


def test_closing_ends_the_workers_and_takes_few_tasks():
    tasks = iter(range(1000))
    results = map_in_order(abs, tasks, 2)
    next(results)
    results.close()
    assert not multiprocessing.active_children()
    assert next(tasks) <= 5


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from theodore_gen.workers import map_in_order\nprint(list(map_in_order(abs, [-1, -2], 2)))\n")
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (result.stdout, result.stderr) == ("[1, 2]\n", "")


def test_worker_count():
    assert worker_count(8, 3) == 3
    assert worker_count(None, 0) == 1
    with pytest.raises(TheodoreError, match="from 1"):
        worker_count(0, 3)
