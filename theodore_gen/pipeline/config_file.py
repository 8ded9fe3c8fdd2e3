"""Config files: reading the user's, and writing one with comments."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from theodore_gen.errors import TheodoreError
from theodore_gen.settings import Settings
from theodore_gen.yaml_text import parse_yaml

SIZE_LIMIT = 128 << 10
_WIDTH = 100


def read_config_file(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise TheodoreError(f"{path} is not a config file: it is over {SIZE_LIMIT >> 10} KB.")
        return parse_yaml(data, str(path))
    except OSError as error:
        raise TheodoreError(f"The config file {path} cannot be read: {error.strerror}. Check the path.") from None
    except TheodoreError as error:
        raise TheodoreError(f"{error} `theodore config` prints a file to start from.") from None


def config_text(config: Settings) -> str:
    """YAML that loads back equal, with each key's description above it."""
    heading = "# A config for `theodore generate OUT --config FILE`. Any key may be left out, and flags override it."
    return "\n".join([heading, *_section_lines(config, "")]) + "\n"


def _section_lines(section: Settings, indent: str) -> Iterator[str]:
    values = section.model_dump(mode="json")
    for name, field in type(section).model_fields.items():
        if not indent:
            yield ""
        comment = " ".join((field.description or "").split())
        yield from textwrap.wrap(comment, _WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")
        if isinstance(inner := getattr(section, name), Settings):
            yield f"{indent}{name}:"
            yield from _section_lines(inner, indent + "  ")
        else:
            yield from (indent + line for line in _value_lines(name, values[name]))


def _value_lines(name: str, value: Any) -> list[str]:
    # None puts innermost collections on one line, which suits lists but not a lone value or a table of weights.
    has_list = any(isinstance(each, list) for each in (value.values() if isinstance(value, dict) else [value]))
    flow_style = None if has_list else False
    return yaml.safe_dump(
        {name: value}, default_flow_style=flow_style, sort_keys=False, allow_unicode=True
    ).splitlines()
