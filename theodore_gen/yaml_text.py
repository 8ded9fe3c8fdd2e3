"""YAML as users write it: read without surprises, within limits, and never run."""

import re
from typing import Any

import yaml

from theodore_gen.errors import TheodoreError

DEPTH_LIMIT = 12
VALUE_LIMIT = 20_000
_NO_BREAK_SPACE = re.compile("[\u00a0\u2007\u202f]")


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


def parse_yaml(data: bytes, name: str) -> dict[str, Any]:
    """The `key: value` lines of UTF-8 or UTF-16 YAML or JSON. Messages call the file `name`."""
    try:
        _check_shape(data)
        content = yaml.load(data, _Loader)
    except yaml.reader.ReaderError as error:
        raise TheodoreError(f"{name} is not UTF-8 text (see byte {error.position}). Save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        raise TheodoreError(f"{name}, {syntax_fault(error, data.decode(errors='replace'))}.") from None
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        # The last three are how PyYAML refuses a value that does not suit its tag, such as `!!bool maybe`.
        raise TheodoreError(f"{name} cannot be used: {error}.") from None
    if content is not None and not isinstance(content, dict):
        raise TheodoreError(f"{name} has no `key: value` lines.")
    return content or {}


def syntax_fault(error: yaml.MarkedYAMLError, text: str) -> str:
    """Such as `line 3: ...`. It names the characters that look like spaces, which the parser trips over only later."""
    index, lines = error.problem_mark.line if error.problem_mark else 0, text.splitlines()
    for number, line in enumerate(lines[: index + 1], 1):
        if _NO_BREAK_SPACE.search(line.partition("#")[0]):
            return f"line {number}: it holds a no-break space, as text copied from a web page does. Type a plain one"
    line = "".join(lines[index : index + 1])
    if line.lstrip(" ").startswith("\t"):
        return f"line {index + 1}: it starts with a tab. Indent with spaces, not tabs"
    return f"line {index + 1}: {error.problem}, in {line.strip()[:50]!r}"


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
