"""OBJ files whose vertices are known by their numbers, which general readers do not keep."""

import numpy as np

from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.body.uv_transfer import Mapped

MOST_TRIANGLES = 200_000


def read_numbered_obj(text: str, name: str) -> Mapped:
    """A corner without a UV gets NaN."""
    positions, uvs, corners = [], [], list[tuple[int, int]]()
    for number, line in enumerate(text.split("\n"), 1):
        kind, *values = line.partition("#")[0].split() or [""]
        try:
            if kind == "v":
                positions.append((float(values[0]), float(values[1]), float(values[2])))
            elif kind == "vt":
                uvs.append((float(values[0]), 1 - float(values[1])))
            elif kind == "f":
                face = [_corner(value, len(positions), len(uvs)) for value in values]
                for index in range(2, len(face)):
                    corners += face[0], face[index - 1], face[index]
        except (ValueError, IndexError):
            raise UnreadableError(f"line {number} of {name} cannot be read: {line.strip()[:60]!r}") from None
        if max(len(corners), len(positions), len(uvs)) > 3 * MOST_TRIANGLES:
            raise UnreadableError(f"{name} is larger than the limit of {MOST_TRIANGLES:,} triangles")
    if not corners:
        raise UnreadableError(f"{name} has no faces")
    if not (np.isfinite(positions).all() and (np.abs(uvs) < 1e4).all()):
        raise UnreadableError(f"{name} has coordinates that are not finite")
    vertices, uv_numbers = np.array(corners).reshape(-1, 3, 2).transpose(2, 0, 1)
    return Mapped(np.array(positions), vertices, np.array([*uvs, (np.nan, np.nan)])[uv_numbers])


def _corner(word: str, vertex_count: int, uv_count: int) -> tuple[int, int]:
    vertex, uv, *_ = *word.split("/"), ""
    return _index(vertex, vertex_count), _index(uv, uv_count) if uv else -1


def _index(word: str, count: int) -> int:
    """OBJ counts from 1, or back from the latest."""
    if not 0 < abs(number := int(word)) <= count:
        raise IndexError
    return number - 1 if number > 0 else count + number
