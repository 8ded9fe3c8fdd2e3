"""The small YAML files that say what a format does not: `NAME.yaml` beside a file, and `assets.yaml` for a folder."""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import Field, ValidationError

from theodore_gen.assets.source import Lookup, Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.settings import Settings
from theodore_gen.yaml_text import parse_yaml

FOLDER_FILE = "assets.yaml"
_LIMIT = 16 << 10


class Sidecar(Settings):
    """The keys that every kind takes. A kind adds its own in a subclass."""

    credit: str = Field(default="", max_length=2000)
    """Who made it, and under which licence."""


def keys_of(model: type[Sidecar]) -> set[str]:
    return {field.alias or name for name, field in model.model_fields.items()}


def read_sidecar(source: Source, model: type[Sidecar], is_some_key: Callable[[str], bool]) -> Sidecar:
    """The nearer file wins. A folder's file may also hold keys that are meant for other kinds."""
    folders = source.path.split("/")[:-1]
    shared = ["/".join((*folders[:depth], FOLDER_FILE)) for depth in range(len(folders) + 1)]
    own = [base + suffix for base in (posixpath.splitext(source.path)[0], source.path) for suffix in (".yml", ".yaml")]
    keys, values, settings = keys_of(model), dict[str, Any](), model()
    for path in (*shared, *own):
        if not (found := source.look_up(Lookup(path, posixpath.dirname(path)))):
            continue
        content = _content(found)
        if unknown := [key for key in content if key not in keys and not (path in shared and is_some_key(key))]:
            raise UnreadableError(f"{found.name} has the key {unknown[0]!r}. Use {', '.join(sorted(keys))}")
        values |= {key: value for key, value in content.items() if key in keys and value is not None}
        try:
            settings = model.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            message = fault["msg"].removeprefix("Value error, ").replace("Input", "it", 1)
            raise UnreadableError(f"in {found.name}, {fault['loc'][0]}: {message}") from None
    return settings


def _content(file: Source) -> dict[str, Any]:
    return parse_yaml(replace(file, limit=_LIMIT).read(), file.name)
