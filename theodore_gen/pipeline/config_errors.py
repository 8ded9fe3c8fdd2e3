"""Pydantic's complaints about a config, in the user's terms."""

import difflib
import reprlib
from collections.abc import Collection, Iterator

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from theodore_gen.errors import TheodoreError
from theodore_gen.settings import Settings

_MOST_FAULTS = 8
_FLAGS_ONLY = ("frames", "workers", "part", "preset")
# A key that is named like its flag.
_BY_FLAG = {"room": "rooms.kinds", "fps": "fps"}


def sections(model: type[Settings]) -> dict[str, type[Settings]]:
    kinds = {name: field.annotation for name, field in model.model_fields.items()}
    return {name: kind for name, kind in kinds.items() if isinstance(kind, type) and issubclass(kind, Settings)}


def nearest_hint(name: object, valid: Collection[str]) -> str:
    """Such as `Did you mean paper? Choose from default, paper.`"""
    hint = "".join(f"Did you mean {near}? " for near in difflib.get_close_matches(str(name)[:64].lower(), valid, n=1))
    return f"{hint}Choose from {', '.join(valid)}."


def explained(error: ValidationError, model: type[Settings]) -> TheodoreError:
    # A range, or a union, complains once for each of its members.
    faults: dict[str, str] = {}
    for detail in error.errors():
        key = ".".join(str(step) for step in detail["loc"] if isinstance(step, str) and "[" not in step)
        faults.setdefault(key.removesuffix(".str"), _fault(detail, model))
    lines = [f"{key}: {fault}" if key else fault for key, fault in faults.items()]
    if len(lines) == 1:
        return TheodoreError(f"The config is not valid. {lines[0]}")
    rest = [f"... and {len(lines) - _MOST_FAULTS} more."] if len(lines) > _MOST_FAULTS else []
    return TheodoreError("\n  ".join(["The config is not valid.", *lines[:_MOST_FAULTS], *rest]))


def _fault(detail: ErrorDetails, model: type[Settings]) -> str:
    found = reprlib.repr(detail["input"])
    match detail["type"]:
        case "extra_forbidden" | "invalid_key":
            return _unknown_key([str(step)[:64] for step in detail["loc"]], model)
        case "value_error":
            return detail["msg"].removeprefix("Value error, ").rstrip(".") + "."
        case "model_type":
            keys = ", ".join(sections(model)[str(detail["loc"][0])].model_fields)
            return f"this is a section, not a value such as {found}. Under it go {keys}."
        case "missing" | "too_long" | "too_short":
            return f"give one value or a pair, not {found}."
        case _:
            return f"{detail['msg'].replace('Input', 'it', 1)}; found {found}."


def _unknown_key(path: list[str], model: type[Settings]) -> str:
    if path[-1] in _FLAGS_ONLY:
        return f"this is a flag, not a key. Pass --{path[-1]} instead."
    name, parent = path[-1].lower().replace("-", "_"), path[:-1]
    keys = dict(_keys(model, [])) | _BY_FLAG
    siblings = {".".join([*parent, key]): key for key in (sections(model)[parent[0]] if parent else model).model_fields}

    def likeness(key: str) -> float:
        return difflib.SequenceMatcher(None, name, key.rpartition(".")[2]).ratio() + 0.15 * (key in siblings)

    return f"there is no such key. Did you mean `{keys[max(keys, key=likeness)]}`? `theodore config` lists all keys."


def _keys(model: type[Settings], parent: list[str]) -> Iterator[tuple[str, str]]:
    for name in model.model_fields:
        key = ".".join([*parent, name])
        yield key, key
        if section := sections(model).get(name):
            yield from _keys(section, [*parent, name])
