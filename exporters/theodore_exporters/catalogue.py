"""The formats, found by entry points so that another package can add one."""

import difflib
from importlib.metadata import entry_points
from typing import Any, cast

from theodore_exporters.format import Format
from theodore_gen.errors import TheodoreError

GROUP = "theodore_gen.exporters"


def format_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def find_format(name: str) -> type[Format[Any]]:
    known = format_names()
    if not known:
        raise TheodoreError("No export format is registered. Install theodore-gen with pip, which registers them.")
    if name not in known:
        nearest = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name[:64].lower(), known, n=1))
        raise TheodoreError(f"There is no format {name!r}.{nearest} Choose from {', '.join(known)}.")
    return cast(type[Format[Any]], entry_points(group=GROUP)[name].load())
