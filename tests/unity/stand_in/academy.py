"""The player's side of ML-Agents, call for call as RpcCommunicator.cs has it, with one idle agent."""

import struct
import sys
import uuid

from theodore_gen.render.unity.mlagents_protos import install_messages

_BEHAVIOUR = "My Behavior?team=0"
_BRAIN = {"brain_name": _BEHAVIOUR, "is_training": True, "action_spec": {"num_continuous_actions": 1}}
_AGENT = {"id": 1, "observations": [{"shape": [1], "float_data": {"data": [0]}}]}


class Academy:
    def __init__(self, port, channel, version="1.5.0"):
        install_messages()
        import grpc
        from mlagents_envs.communicator_objects.unity_message_pb2 import UnityMessageProto
        from mlagents_envs.communicator_objects.unity_to_external_pb2_grpc import UnityToExternalProtoStub

        self._message, self._channel = UnityMessageProto, uuid.UUID(channel).bytes_le
        # With gRPC's own limit of 4 MiB on what it receives.
        self._stub = UnityToExternalProtoStub(grpc.insecure_channel(f"localhost:{port}"))
        greeting = {"communication_version": version, "capabilities": {"baseRLCapabilities": True}}
        self._exchange({"rl_initialization_output": greeting})
        self.received = self._own_messages(self._exchange(None))
        self._unsent = {"rl_initialization_output": {"brain_parameters": [_BRAIN]}}

    def _exchange(self, output):
        answer = self._stub.Exchange(self._message(header={"status": 200}, unity_output=output))
        if answer.header.status != 200:
            sys.exit()
        return answer.unity_input.rl_input.side_channel

    def _own_messages(self, data):
        messages = []
        while data:
            assert data[:16] == self._channel, "no other channel, such as that for analytics, may be used"
            end = 20 + struct.unpack_from("<i", data, 16)[0]
            messages, data = [*messages, data[20:end]], data[end:]
        return messages

    def step(self, messages):
        data = b"".join(self._channel + struct.pack("<i", len(message)) + message for message in messages)
        output = {"rl_output": {"agentInfos": {_BEHAVIOUR: {"value": [_AGENT]}}, "side_channel": data}, **self._unsent}
        self.received, self._unsent = self._own_messages(self._exchange(output)), {}

    def sign_off(self):
        self._stub.Exchange(self._message(header={"status": 400}))
