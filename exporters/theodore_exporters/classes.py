"""What `--classes` and `--postures` mean: which stored classes an export holds, under which names and numbers."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from theodore_gen.errors import TheodoreError
from theodore_gen.scene.classes import CLASSES, DETECTION_CLASSES, STRUCTURE_CLASSES, ObjectClass
from theodore_gen.scene.mover import Posture

POSTURES = {f"person_{posture}": posture for posture in get_args(Posture)}
THINGS = tuple(kind.name for kind in CLASSES if kind.name not in STRUCTURE_CLASSES)
REGIONS = tuple(name for name in STRUCTURE_CLASSES if name != "background")
_NAME = re.compile(r"\w[\w .-]{0,63}")
_EXAMPLE = "person,seat=chair+armchair"


@dataclass(frozen=True)
class ClassMap:
    names: tuple[str, ...]
    """The exported classes, in the order of their numbers."""
    index_of: dict[str, int]
    """From a stored class to its place in `names`. People are under their postures, such as `person_sitting`."""

    def index(self, stored_class: str, posture: str | None = None) -> int | None:
        return self.index_of.get(f"{stored_class}_{posture}" if posture else stored_class)

    @property
    def people(self) -> list[int]:
        """The places of the classes that hold people."""
        return sorted({index for source, index in self.index_of.items() if source in POSTURES})


def new_classes(stored: Sequence[ObjectClass]) -> tuple[str, ...]:
    """Those that the user's assets brought to a dataset."""
    return tuple(kind.name for kind in stored[len(CLASSES) :])


def with_new(defaults: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    """A format that holds furniture by default also holds the new classes, after ours so that no number moves."""
    return defaults + new if set(DETECTION_CLASSES) <= set(defaults) else defaults


def parse_classes(text: str, postures: bool, allowed: Sequence[str], format_name: str) -> ClassMap:
    """Reads a list such as `person,seat=chair+armchair`. `allowed` are the stored classes that the format can hold."""
    entries = list(allowed) if text.strip() == "all" else [entry.strip() for entry in text.split(",")]
    if postures:
        if "person" not in entries:
            raise TheodoreError("--postures splits the class person, so --classes must list person on its own.")
        place = entries.index("person")
        entries[place : place + 1] = POSTURES

    names: list[str] = []
    index_of: dict[str, int] = {}
    for entry in entries:
        name, sources = _parse_entry(entry)
        if name in names:
            raise TheodoreError(f"--classes has {name} twice. List it once, or merge classes as in {_EXAMPLE}.")
        for source in sources:
            _check_source(source, allowed, format_name)
            for key in POSTURES if source == "person" else [source]:
                if key in index_of:
                    raise TheodoreError(f"--classes takes {source} twice. An object can be in one class only.")
                index_of[key] = len(names)
        names.append(name)
    return ClassMap(tuple(names), index_of)


def _parse_entry(entry: str) -> tuple[str, list[str]]:
    """The exported name and its stored classes. A merge without a name takes that of its first class."""
    name, named, merged = entry.rpartition("=")
    sources = [source.strip() for source in merged.split("+")]
    name = name.strip() if named else sources[0]
    if not _NAME.fullmatch(name) or name == "background":
        raise TheodoreError(
            f"--classes cannot name a class {name!r}. A name has up to 64 letters, digits, spaces, dots, dashes and "
            f"underscores, and is not background. Write a list such as {_EXAMPLE}."
        )
    return name, sources


def _check_source(source: str, allowed: Sequence[str], format_name: str) -> None:
    if source in allowed or source in POSTURES:
        return
    if source in REGIONS:
        raise TheodoreError(
            f"{source} is a region without a box, and this {format_name} export has no class masks. Leave it out of "
            "--classes, or use --format voc or --format tfrecord --masks."
        )
    if source in THINGS and len(allowed) == 1:
        raise TheodoreError(f"The {format_name} format holds people only. Leave {source} out of --classes.")
    known = [*allowed, *POSTURES]
    nearest = "".join(f" Did you mean {name}?" for name in difflib.get_close_matches(source[:64], known, n=1))
    raise TheodoreError(f"There is no class {source!r}.{nearest} --classes takes, with commas: {', '.join(known)}.")
