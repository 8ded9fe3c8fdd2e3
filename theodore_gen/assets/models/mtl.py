"""The MTL files of an OBJ model."""

import re

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.assets.models.paints import Paint, Picture, Pictures, make_paint, stand_in
from theodore_gen.assets.pictures import linear_from_srgb
from theodore_gen.assets.source import Source

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
_OPTION = re.compile(rf"-(?:([sot]|mm)((?: +{_NUMBER}){{1,3}})|(?:bm|boost|texres|blend[uv]|cc|clamp|imfchan) +\S+) +")
_MOST_FILES = 64


class MaterialFiles:
    def __init__(self, source: Source) -> None:
        self._source, self._pictures = source, Pictures(source)
        self._entries: dict[str, tuple[Source, dict[str, str]]] = {}
        self._named: set[str] = set()
        self._lacks_file = False

    def add(self, names: str) -> None:
        """One name that may hold spaces, or several."""
        if names in self._named or len(self._named) == _MOST_FILES:
            return
        self._named.add(names)
        source = self._source
        several = names.split()[:_MOST_FILES]
        for choice in ([names.strip('"')], several, [f"{source.stem}.mtl"]):
            if files := [file for file in map(source.beside, choice) if file]:
                for file in files:
                    self._read(file)
                if self._entries:
                    return
        self._lacks_file = True
        source.note(f"{names[-120:]} is missing, empty or outside the model's folder. Our materials take its place")

    def _read(self, file: Source) -> None:
        entry: dict[str, str] = {}
        for line in file.text().replace("\t", " ").split("\n"):
            keyword, _, rest = line.partition(" #")[0].strip().partition(" ")
            if keyword == "newmtl":
                self._entries[rest.strip()] = file, (entry := {})
            else:
                entry[keyword.lower()] = rest.strip()

    def paint(self, name: str, has_vertex_colours: bool) -> tuple[Paint, Floats, Floats]:
        """With the scale and the shift of its UVs."""
        file, entry = self._entries.get(name, (self._source, {}))
        picture, options = self._picture(file, entry.get("map_kd", ""))
        scale, shift = (_numbers(options.get(key, ""), usual)[:2] for key, usual in (("s", 1.0), ("o", 0.0)))
        if (entry.get("map_kd") and not picture) or (self._lacks_file and not entry and not has_vertex_colours):
            return stand_in(f"{name} {entry.get('map_kd', '')}"), scale, shift
        # Most programs show the picture in place of Kd, and leave any value in it.
        usual = 1.0 if picture or has_vertex_colours else 0.75
        colour = linear_from_srgb(_numbers("" if picture else entry.get("kd", ""), usual))
        shine = _numbers(entry.get("ks", ""), 0.0).max() * min(1.0, _numbers(entry.get("ns", ""), 20.0)[0] / 200)
        opacity = _numbers(entry["d"], 1.0)[0] if "d" in entry else 1 - _numbers(entry.get("tr", ""), 0.0)[0] % 1
        texture, stencil = (picture.texture, picture.alpha) if picture else (None, None)
        if stencil is None and (mask := self._picture(file, entry.get("map_d", ""))[0]) and mask is not picture:
            stencil = mask.texture.texels[..., 1] if mask.alpha is None else mask.alpha
        return make_paint(colour, float(shine), float(opacity), texture, stencil), scale, shift

    def _picture(self, file: Source, statement: str) -> tuple[Picture | None, dict[str, str]]:
        options, start = {}, 0
        while option := _OPTION.match(statement, start):
            options[option[1]], start = option[2], option.end()
        if not (name := statement[start:].strip('"')):
            return None, options
        found = file.beside(name)
        return self._pictures.get(found.path if found else name, name, lambda: found.read() if found else None), options


def _numbers(text: str, usual: float) -> Floats:
    """Three; a single one stands for all."""
    values = [float(number) for number in re.findall(_NUMBER, text[:200])[:3]] or [usual]
    return np.array((values + values[-1:] * 2)[:3])
