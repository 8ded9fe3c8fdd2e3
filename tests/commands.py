"""Running `theodore` as a user does."""

import os
import signal
import subprocess
import sys
import time

import psutil

PATIENCE = 600
"""Seconds after which a test takes a command for hung. The first one also compiles."""


def start(*arguments, **options):
    command = [sys.executable, "-m", "theodore_gen", *map(str, arguments)]
    if os.name != "nt":
        # A shell ignores Ctrl-C for what it runs in the background, these tests too, and children inherit that.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", **options)


def finish(process):
    try:
        stdout, stderr = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert "Traceback" not in stderr, stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def theodore(*arguments, **options):
    return finish(start(*arguments, **options))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def workers_of(process):
    return [child for child in psutil.Process(process.pid).children() if "--multiprocessing-fork" in child.cmdline()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def tree(root):
    """Every file's bytes and every folder, hidden ones too."""
    return {path.relative_to(root).as_posix(): path.is_file() and path.read_bytes() for path in root.rglob("*")}
