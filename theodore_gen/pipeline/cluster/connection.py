"""Joining a Ray cluster, or starting one that talks to nothing but this machine."""

import contextlib
import importlib.util
import logging
import os
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from typing import Any
from unittest import mock
from urllib.parse import urlsplit

from theodore_gen.errors import TheodoreError
from theodore_gen.workers import worker_count

LOCAL, AUTO = "local", "auto"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_FORMS = "--ray takes local, auto, or the head node's HOST:PORT, such as head:6379"
_CONNECT_SECONDS = 10
_STORE_BYTES_A_WORKER = 128 << 20
# The second keeps `uv run` from sending the working folder, and the dataset in it, to every node.
_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}
# Without it, Ray asks for its route to a public name server, and listens on that address.
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def check_address(address: str) -> None:
    """Refuses at once what Ray would refuse late, or try for minutes."""
    if "://" in address:
        raise TheodoreError(
            f"{_FORMS}. The Ray client ({address}) cannot stream frames: run this on a node of the cluster, with "
            "--ray auto."
        )
    head = None if address in (LOCAL, AUTO) else _host_and_port(address)
    if importlib.util.find_spec("ray") is None:
        raise TheodoreError('--ray needs Ray. Install it with `pip install ".[ray]"` in the project\'s folder.')
    if head:
        try:
            socket.create_connection(head, _CONNECT_SECONDS).close()
        except (OSError, UnicodeError) as error:
            raise TheodoreError(
                f"No Ray cluster answers at {address} ({error}). Start one with `ray start --head`, or use --ray local."
            ) from None


@contextlib.contextmanager
def connected(address: str, workers: int | None) -> Iterator[None]:
    """`local` starts a cluster with that many cores. `auto` takes this process's own connection, if it has one."""
    if address == LOCAL and "ray" not in sys.modules and "RAY_AUTH_MODE" not in os.environ:
        # Or any user of this machine could run code in it. Ray reads these once, so they stay.
        os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex())
    with discreet_ray(loopback=address == LOCAL or (address != AUTO and _host_and_port(address)[0] in _LOOPBACK)):
        import ray

        if ray.is_initialized():
            if address != AUTO:
                raise TheodoreError("This process is already connected to Ray. Pass ray='auto' to use that cluster.")
            yield
            return
        with contextlib.ExitStack() as leaving:
            if threading.current_thread() is threading.main_thread() and (own := signal.getsignal(signal.SIGTERM)):
                leaving.callback(signal.signal, signal.SIGTERM, own)
            leaving.callback(ray.shutdown)
            _join(address, worker_count(workers, sys.maxsize))
            yield


@contextlib.contextmanager
def discreet_ray(loopback: bool) -> Iterator[None]:
    """While it lasts, a Ray that this process starts reports to nobody; with `loopback`, it uses no other address."""
    with contextlib.ExitStack() as undo:
        undo.enter_context(mock.patch.dict(os.environ, _QUIET | (_LOOPBACK_ONLY if loopback else {})))
        # A head node starts this server even with the dashboard and the statistics off, and it then asks three cloud
        # providers' metadata addresses where it runs. Should Ray rename it, the patch fails and nothing starts.
        undo.enter_context(mock.patch("ray._private.node.Node.start_api_server"))
        # For a Ray that was imported before, and has read the environment then.
        undo.enter_context(mock.patch("ray._private.ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV", False))
        if loopback:
            undo.enter_context(mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
        yield


def _join(address: str, cores: int) -> None:
    import ray

    options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    if address == LOCAL:
        store = _STORE_BYTES_A_WORKER * cores
        options |= {"num_cpus": cores, "num_gpus": 0, "object_store_memory": store, "include_dashboard": False}
    try:
        ray.init(address, **options)
    except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        if address == LOCAL:
            raise TheodoreError(f"Ray did not start: {error} On one machine, --ray may be left out.") from None
        raise TheodoreError(
            f"Cannot join the Ray cluster at {address}: {error.__cause__ or error}\nRun this on a node of the "
            "cluster, with the same versions of Ray and Python. `ray start --address HOST:PORT --num-cpus 0` makes "
            "this machine one."
        ) from None


def _host_and_port(address: str) -> tuple[str, int]:
    with contextlib.suppress(ValueError):
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.port and parts.netloc == address and "@" not in address:
            return parts.hostname, parts.port
    raise TheodoreError(f"{_FORMS}; not {address!r}.")
