"""YAML, JSON and XML as one kind of tree, whose leaves are all text. Tags are ignored, so nothing is ever run."""

import math
import re
from collections.abc import Hashable, Iterable
from typing import Any

import yaml
from lxml import etree

from theodore_gen.yaml_text import syntax_fault

DEEPEST_NESTING = 32
_MOST_NUMBERS = 64


class CalibrationError(ValueError):
    """What is wrong with a file. Whoever opened it adds its name."""


def key_of(name: object) -> str:
    """The same for `camera_matrix`, `cameraMatrix` and `Camera Matrix`."""
    return re.sub(r"[^a-z0-9]", "", str(name).lower())


class Section:
    """A mapping of the tree, whose keys are found however they are capitalised or joined."""

    def __init__(self, entries: object) -> None:
        self.entries: dict[str, Any] = entries if isinstance(entries, dict) else {}
        self._spellings: dict[str, list[str]] = {}
        for name in self.entries:
            self._spellings.setdefault(key_of(name), []).append(name)

    def find(self, *names: str) -> str | None:
        """The file's spelling of whichever of these names it has. Several must agree."""
        found = [spelling for key in dict.fromkeys(map(key_of, names)) for spelling in self._spellings.get(key, ())]
        for other in found[1:]:
            if _words(self.entries[other]) != _words(self.entries[found[0]]):
                raise CalibrationError(f"it is ambiguous, as `{found[0]}` and `{other}` differ. Remove one of them")
        return found[0] if found else None

    def get(self, *names: str) -> Any:
        name = self.find(*names)
        return None if name is None else self.entries[name]

    def text(self, *names: str) -> str:
        """Empty if it is missing."""
        return " ".join(_words(self.get(*names))).strip('"')

    def numbers(self, *names: str, count: int | None = None) -> list[float]:
        name = self.find(*names)
        if name is None:
            raise CalibrationError(f"`{names[0]}` is missing")
        return numbers(self.entries[name], name, count)

    def number(self, *names: str) -> float:
        return self.numbers(*names, count=1)[0]

    def count(self, name: str) -> int:
        return len(_words(self.get(name)))


def numbers(node: object, name: str, count: int | None = None) -> list[float]:
    """The values of a scalar, a list, a list of rows or a matrix with `data`."""
    words = _words(node)
    if len(words) > _MOST_NUMBERS:
        raise CalibrationError(f"`{name}` holds more than {_MOST_NUMBERS} numbers")
    values = [_number(word, name) for word in words]
    if count is not None and len(values) != count:
        raise CalibrationError(f"`{name}` should hold {count} numbers, but holds {len(values)}")
    return values


def _number(word: str, name: str) -> float:
    try:
        value = float(word)
    except ValueError:
        hint = ": write decimals with a point, not a comma" if "," in word else ""
        raise CalibrationError(f"`{name}` holds {word[:30]!r}, which is not a number{hint}") from None
    if not math.isfinite(value):
        raise CalibrationError(f"`{name}` holds {word[:30]!r}, which is not a finite number")
    return value


def _words(node: object, depth: int = 3) -> list[str]:
    """Stops just past the most numbers that a field can hold, as YAML's aliases can make a small file vast."""
    if isinstance(node, str):
        return node.split()
    if depth == 0 or not isinstance(node, list | dict):
        return [] if node is None else ["[...]"]
    if isinstance(node, dict):
        return _words(node["data"], depth - 1) if "data" in node else ["{...}"]
    words: list[str] = []
    for item in node[: _MOST_NUMBERS + 1]:
        words += _words(item, depth - 1)
        if len(words) > _MOST_NUMBERS:
            break
    return words


def parse_document(text: str) -> object:
    return _parse_xml(text) if text.lstrip().startswith("<") else _parse_yaml(text)


def _require_shallow(depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise CalibrationError(f"it is nested more than {DEEPEST_NESTING} levels deep")


def _require_unique(names: Iterable[object]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise CalibrationError(f"it is ambiguous, as `{name}` occurs twice. Remove one of them")
        seen.add(name)


class _Loader(yaml.CBaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        _require_unique(key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode))
        return super().construct_mapping(node, deep)


def _parse_yaml(text: str) -> object:
    # OpenCV's `%YAML:1.0` is not YAML, and nor are the comments in its JSON.
    text = re.sub(r"^[ \t]*(%YAML|//).*", "", text, flags=re.MULTILINE)
    try:
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            _require_shallow(depth)
        # The echo of a ROS topic repeats its message, and OpenCV starts a document whenever it appends.
        documents = [document for document in yaml.load_all(text, _Loader) if isinstance(document, dict)]
    except yaml.MarkedYAMLError as error:
        raise CalibrationError(f"it is not valid YAML or JSON at {syntax_fault(error, text)}") from None
    except yaml.YAMLError:
        raise CalibrationError("it is not text. Save it as UTF-8") from None
    merged: dict[str, Any] = {}
    for document in documents:
        for name, value in document.items():
            if _words(merged.setdefault(name, value)) != _words(value):
                raise CalibrationError(f"it is ambiguous, as its documents differ in `{name}`. Keep only one of them")
    return merged


def _parse_xml(text: str) -> object:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return _from_element(etree.fromstring(text.strip().encode(), parser), 0)
    except etree.XMLSyntaxError as error:
        raise CalibrationError(f"it is not valid XML: {error.msg}") from None


def _from_element(element: etree._Element, depth: int) -> object:
    _require_shallow(depth)
    children = list(element.iterchildren("*"))
    if not children:
        return element.text or ""
    if all(child.tag == "_" for child in children):
        return [_from_element(child, depth + 1) for child in children]
    _require_unique(child.tag for child in children)
    return {child.tag: _from_element(child, depth + 1) for child in children}
