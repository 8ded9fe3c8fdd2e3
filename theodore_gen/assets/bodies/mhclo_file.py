"""MakeHuman's .mhclo and .mhmat files: lines of a key and its values.

After the key `verts`, each line of numbers ties one vertex of the garment's OBJ file to MakeHuman's base mesh: three of
its vertices, their weights and an offset, or else just one vertex. Offsets grow with the distances that `x_scale` and
its fellows name. After `delete_verts` come the vertices that the garment hides, as numbers and as ranges `a - b`.
"""

import re
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.assets.bodies.numbered_obj import MOST_TRIANGLES
from theodore_gen.assets.stores import UnreadableError

BASE_VERTICES = 19158
_SECTIONS = ("verts", "delete_verts", "weights")
_CREDIT = re.compile(r"^[# \t]*((?:author|licen[sc]e|homepage|copyright \(c\))\b.*|.*\bCC0 in\b.*?\.)", re.I | re.M)


class Scale(NamedTuple):
    first: int
    second: int
    length: float
    """Between those two vertices along one axis, on the body that the garment was made on."""


class Mhclo(NamedTuple):
    keys: dict[str, str]
    tags: frozenset[str]
    references: Ints
    """(k, 3) vertices of the base mesh."""
    shares: Floats
    offsets: Floats
    """(k, 3), in MakeHuman's decimetres and axes."""
    scales: tuple[Scale | None, ...]
    """For x, y and z."""
    deleted: Bools
    """(BASE_VERTICES,)."""
    credit: str


def read_keys(text: str) -> dict[str, str]:
    lines = (line.split(maxsplit=1) for line in text.split("\n"))
    return {words[0]: words[1].strip() for words in lines if len(words) == 2 and words[0][0].isalpha()}


def read_mhclo(text: str) -> Mhclo:
    keys, section, rows = read_keys(text), "", []
    if (base := keys.get("basemesh", "hm08")) != "hm08":
        raise UnreadableError(f"it is made for the base mesh {base[:40]}, and only hm08 of MakeHuman 1 is supported")
    deleted, tags = np.zeros(BASE_VERTICES, bool), set[str]()
    for number, line in enumerate(text.split("\n"), 1):
        words = line.partition("#")[0].split()
        try:
            if not words or words[0][0].isalpha():
                section = words[0] if words and words[0] in _SECTIONS else section
                tags.update(word.lower() for word in words[1:] if words[0] == "tag")
            elif section == "verts":
                rows.append(_tie(words))
            elif section == "delete_verts":
                for span in " ".join(words).replace(" - ", "-").split():
                    first, _, last = span.partition("-")
                    deleted[_vertex(first) : _vertex(last or first) + 1] = True
        except ValueError:
            raise UnreadableError(f"line {number} cannot be read: {line.strip()[:60]!r}") from None
        if len(rows) > 3 * MOST_TRIANGLES:
            raise UnreadableError(f"it has over {3 * MOST_TRIANGLES:,} vertices")
    if not rows:
        raise UnreadableError("it ties no vertices to the body: it has no lines of numbers after `verts`")
    references, shares, offsets = np.array(rows).reshape(-1, 3, 3).transpose(1, 0, 2)
    credit = "; ".join(dict.fromkeys(found.strip() for found in _CREDIT.findall(text[:4000])))
    scales = tuple(_scale(keys, axis) for axis in "xyz")
    return Mhclo(keys, frozenset(tags), references.astype(int), shares, offsets, scales, deleted, credit)


def _vertex(word: str) -> int:
    if not 0 <= (vertex := int(word)) < BASE_VERTICES:
        raise ValueError
    return vertex


def _tie(words: list[str]) -> list[float]:
    if len(words) == 1:
        words = [*words * 3, "1", "0", "0"]
    numbers = [*map(float, words[3:]), 0.0, 0.0, 0.0][:6]
    if len(words) not in (6, 9) or not all(abs(each) < 1000 for each in numbers) or abs(sum(numbers[:3]) - 1) > 0.05:
        raise ValueError
    return [*map(_vertex, words[:3]), *numbers]


def _scale(keys: dict[str, str], axis: str) -> Scale | None:
    """A shear gives the two vertices' coordinates instead of their distance, and comes to the same."""
    for key in (f"{axis}_scale", f"shear_{axis}", f"l_shear_{axis}", f"r_shear_{axis}"):
        if key in keys:
            try:
                first, second, end, start, *_ = *keys[key].partition("#")[0].split(), "0"
                if 1e-3 < (length := abs(float(end) - float(start))) < 1000:
                    return Scale(_vertex(first), _vertex(second), length)
            except ValueError:
                pass
            raise UnreadableError(f"its {key} is not two vertices and their distance: {keys[key][:60]!r}")
    return None
