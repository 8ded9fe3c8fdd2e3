"""Config files: reading the user's, and writing one with comments."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from theodore_gen.errors import TheodoreError
from theodore_gen.settings import Settings

SIZE_LIMIT = 128 << 10
DEPTH_LIMIT = 12
VALUE_LIMIT = 20_000
_WIDTH = 100


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML would silently keep the last of two equal keys."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_decimal(self, node: yaml.ScalarNode) -> int | str:
        """YAML 1.1 would read 010 as 8 and 2:5 as 125."""
        return int(node.value) if re.fullmatch(r"[-+]?\d[\d_]{0,30}", node.value) else str(node.value)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_decimal)


def read_config_file(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise ValueError(f"it is over {SIZE_LIMIT >> 10} KB")
        _check_shape(data)
        content = yaml.load(data, _Loader)
    except OSError as error:
        raise TheodoreError(f"The config file {path} cannot be read: {error.strerror}. Check the path.") from None
    except yaml.reader.ReaderError as error:
        raise TheodoreError(f"{path} is not UTF-8 text (see byte {error.position}). Save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise TheodoreError(f"{path}{line}: {error.problem}. {_remedy(str(error.problem))}") from None
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        # The last three are how PyYAML refuses a value that does not suit its tag, such as `!!bool maybe`.
        raise TheodoreError(f"{path} is not a config file: {error}. {_remedy()}") from None
    if content is not None and not isinstance(content, dict):
        raise TheodoreError(f"{path} is not a config file: it has no `key: value` lines. {_remedy()}")
    return content or {}


def _remedy(problem: str = "") -> str:
    return "Indent with spaces, not tabs." if "'\\t'" in problem else "`theodore config` prints a file to start from."


def _check_shape(data: bytes) -> None:
    """Refuses deep nesting and aliases that multiply, before anything is built."""
    values, anchored_sizes = 0, dict[str | None, int]()
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(data, _Loader):
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in unclosed):
                raise ValueError(f"`*{event.anchor}` contains itself")
            values += anchored_sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            anchored_sizes[anchor] = values - before
        values += 1
        if len(unclosed) > DEPTH_LIMIT:
            raise ValueError(f"it is nested more than {DEPTH_LIMIT} deep")
        if values > VALUE_LIMIT:
            raise ValueError(f"it holds more than {VALUE_LIMIT:,} values")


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
