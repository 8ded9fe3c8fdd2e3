"""Bytes to and from a player, over a raw side channel of ML-Agents. Python is the gRPC server."""

import atexit
import queue
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from theodore_gen.render.unity.mlagents_protos import install_messages

install_messages()

import grpc
from mlagents_envs.communicator import Communicator
from mlagents_envs.communicator_objects.unity_message_pb2 import UnityMessageProto
from mlagents_envs.communicator_objects.unity_to_external_pb2_grpc import add_UnityToExternalProtoServicer_to_server
from mlagents_envs.environment import UnityEnvironment
from mlagents_envs.exception import UnityException
from mlagents_envs.side_channel import DefaultTrainingAnalyticsSideChannel
from mlagents_envs.side_channel.raw_bytes_channel import RawBytesChannel

CHANNEL = uuid.UUID("6f1d0c52-8a7e-4b39-9d54-7e0d02e5a1c3")
_GO_ON, _QUIT = 200, 400
_WATCH_SECONDS = 0.05


class LinkError(Exception):
    """ML-Agents refused the player, or the player signed off."""


class _DaemonThreads(ThreadPoolExecutor):
    """An idle player waits inside a call. Python would join a pool's thread at exit, and so wait with it for ever."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        threading.Thread(target=lambda: future.set_result(function(*arguments, **keywords)), daemon=True).start()
        return future


class _LoopbackCommunicator(Communicator):
    """The stock one listens on every interface, on a fixed port, and takes no message over 4 MiB."""

    def __init__(self, watch: Callable[[], None]) -> None:
        self._watch = watch
        self._calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        options = (("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", -1))
        self._server = grpc.server(_DaemonThreads(), options=options)
        add_UnityToExternalProtoServicer_to_server(self, self._server)
        self.port: int = self._server.add_insecure_port("127.0.0.1:0")
        self._server.start()

    def Exchange(self, call: Any, context: Any) -> Any:
        self._calls.put(call)
        return self._answers.get()

    def _next_call(self) -> Any:
        while True:
            try:
                return self._calls.get(timeout=_WATCH_SECONDS)
            except queue.Empty:
                self._watch()

    def initialize(self, inputs: Any, poll_callback: object = None) -> Any:
        greeting = self._next_call().unity_output
        self.exchange(inputs)
        return greeting

    def exchange(self, inputs: Any, poll_callback: object = None) -> Any:
        self._answers.put(UnityMessageProto(header={"status": _GO_ON}, unity_input=inputs))
        call = self._next_call()
        return call.unity_output if call.header.status == _GO_ON else None

    def close(self) -> None:
        self._answers.put(UnityMessageProto(header={"status": _QUIT}))
        self._server.stop(None)


class _Environment(UnityEnvironment):
    def __init__(self, communicator: Communicator, channel: RawBytesChannel) -> None:
        self._get_communicator = lambda *_: communicator
        # A channel under this id keeps the stock analytics channel out.
        mute = RawBytesChannel(DefaultTrainingAnalyticsSideChannel.CHANNEL_ID)
        try:
            # Without a file name it starts no process. Its launcher would mangle the path and discard the log.
            super().__init__(side_channels=[channel, mute])
        finally:
            atexit.unregister(self._close)


class Link:
    def __init__(self, watch: Callable[[], None]) -> None:
        """Listens at once. `watch` is called while the player is silent, and ends the wait by raising."""
        self._communicator = _LoopbackCommunicator(watch)
        self._channel = RawBytesChannel(CHANNEL)
        self._environment: _Environment | None = None
        self.port = self._communicator.port

    def step(self, data: bytes | None) -> list[bytearray]:
        """Sends `data`, lets the player take one step, and returns what it has sent."""
        try:
            self._environment = self._environment or _Environment(self._communicator, self._channel)
            if data is not None:
                self._channel.send_raw_data(data)
            self._environment.step()
        except UnityException as error:
            raise LinkError(" ".join(str(error).split())) from None
        return list(self._channel.get_and_clear_received_messages())

    def close(self) -> None:
        self._communicator.close()
