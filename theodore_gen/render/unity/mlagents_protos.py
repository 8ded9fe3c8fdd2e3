"""Lets mlagents-envs run on today's protobuf.

Every release of it ships message modules that only protobuf 3.20 and older can execute. Each also holds its schema as
bytes, from which any protobuf builds the same messages. Those take the modules' places, in a pool of their own.
"""

import ast
import functools
import importlib
import sys
import types
from pathlib import Path

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FileDescriptorProto

_PACKAGE = "mlagents_envs.communicator_objects"


@functools.cache
def install_messages() -> None:
    """Call it before importing anything else of mlagents_envs."""
    package = importlib.import_module(_PACKAGE)
    if f"{_PACKAGE}.unity_message_pb2" in sys.modules:
        return
    schemas = {schema.name: schema for schema in map(_schema, Path(package.__path__[0]).glob("*_pb2.py"))}
    pool = descriptor_pool.DescriptorPool()

    @functools.cache
    def install(file: str) -> None:
        for dependency in schemas[file].dependency:
            install(dependency)
        descriptor = pool.AddSerializedFile(schemas[file].SerializeToString())
        name = f"{Path(file).stem}_pb2"
        module = sys.modules[f"{_PACKAGE}.{name}"] = types.ModuleType(f"{_PACKAGE}.{name}")
        setattr(package, name, module)
        for message in descriptor.message_types_by_name.values():
            setattr(module, message.name, message_factory.GetMessageClass(message))
        for enum in descriptor.enum_types_by_name.values():
            vars(module).update({value.name: value.number for value in enum.values})

    for file in schemas:
        install(file)


def _schema(module: Path) -> FileDescriptorProto:
    """From `serialized_pb=_b('...')`, whose text holds one byte in each letter."""
    nodes = ast.walk(ast.parse(module.read_bytes()))
    call = next(node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "serialized_pb")
    assert isinstance(call, ast.Call)
    return FileDescriptorProto.FromString(ast.literal_eval(call.args[0]).encode("latin-1"))
