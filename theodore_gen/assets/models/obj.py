"""Wavefront OBJ with its MTL files. The format has no units and no up axis: metres and y are assumed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from theodore_gen.arrays import Floats, Ints
from theodore_gen.assets.models.drawing import (
    Z_UP_FROM_Y_UP,
    Drawing,
    Part,
    check_geometry,
    check_triangle_count,
    distinct_rows,
)
from theodore_gen.assets.models.mtl import MaterialFiles
from theodore_gen.assets.models.paints import painted
from theodore_gen.assets.pictures import linear_from_srgb
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError

MOST_BYTES, MOST_LINES = 256 << 20, 8_000_000
UNITS = {"m": 1.0, "dm": 0.1, "cm": 0.01, "mm": 0.001, "in": 0.0254, "ft": 0.3048}
_UNIT_WORDS = {"met": "m", "cen": "cm", "mil": "mm", "inc": "in", "fee": "ft"}
_STATED_UNIT = re.compile(rf"^# *File units *= *({'|'.join(_UNIT_WORDS)})", re.MULTILINE | re.IGNORECASE)
"""As SketchUp writes it."""
_COMMENT = re.compile(r"(?:^|[ \t])#.*", re.MULTILINE)


def read_obj(source: Source) -> Drawing:
    text = replace(source, limit=min(source.limit, MOST_BYTES)).text()
    if text.count("\n") > MOST_LINES:
        raise UnreadableError(f"it has over {MOST_LINES:,} lines. Export it as GLB")
    stated = _STATED_UNIT.search(text[:2000])
    rows: dict[str, list[str]] = {"v": [], "vt": [], "vn": []}
    faces: defaultdict[str, list[str]] = defaultdict(list)
    materials, current = MaterialFiles(source), faces[""]
    for line in _COMMENT.sub("", text).replace("\\\n", " ").replace("\t", " ").split("\n"):
        keyword, _, rest = line.lstrip().partition(" ")
        if keyword in rows:
            rows[keyword].append(rest)
        elif keyword == "f":
            current.append(_absolute(rest, [len(each) for each in rows.values()]) if "-" in rest else rest)
        elif keyword == "usemtl":
            current = faces[rest.strip()]
        elif keyword == "mtllib":
            materials.add(rest.strip())
    check_triangle_count(max(len(rows["v"]), sum(map(len, faces.values()))))
    if not rows["v"] or not any(faces.values()):
        raise UnreadableError("it has no faces. Export it as a mesh, in plain text")

    coloured = all(len(row.split()) >= 6 for row in rows["v"])
    points = _numbers(rows["v"], 6 if coloured else 3, "v")
    positions = points[:, :3] @ Z_UP_FROM_Y_UP.T
    colours = linear_from_srgb(points[:, 3:] / (255 if points[:, 3:].max() > 1.5 else 1)) if coloured else None
    # A corner without a normal or a UV has the index -1, which finds the row of zeros.
    normals = np.vstack([_numbers(rows["vn"], 3, "vn") @ Z_UP_FROM_Y_UP.T, np.zeros(3)])
    uvs = np.vstack([_numbers([f"{row} 0" for row in rows["vt"]], 2, "vt"), np.zeros(2)])
    parts = []
    for name, lines in faces.items():
        corners, sizes = _corners(lines)
        if not len(corners):
            continue
        check_geometry(positions, corners[:, 0])
        first, numbers = distinct_rows(corners)
        at, uv, normal = np.minimum(corners[first], (len(positions), len(uvs) - 1, len(normals) - 1)).T
        paint, scale, shift = materials.paint(name, coloured)
        vertices = np.hstack([positions[at], normals[normal], (uvs[uv] * scale + shift) * (1, -1) + (0, 1)])
        triangles = numbers[np.concatenate(list(_triangulated(positions[corners[:, 0]], sizes)))]
        if mesh := painted(vertices, triangles, paint, None if colours is None else colours[at]):
            parts.append(Part((name,), mesh))
    if not parts:
        raise UnreadableError("none of its faces has an area or can be seen")
    return Drawing(parts, unit=UNITS[_UNIT_WORDS[stated[1].lower()]] if stated else 1.0)


def _numbers(rows: list[str], width: int, keyword: str) -> Floats:
    try:
        return np.loadtxt(rows, usecols=range(width), ndmin=2, comments=None) if rows else np.zeros((0, width))
    except ValueError:
        raise UnreadableError(f"a `{keyword}` line lacks its {width} numbers, with points for decimals") from None


def _absolute(face: str, counts: list[int]) -> str:
    """A negative index counts back from the last line of its kind so far."""
    return " ".join(
        "/".join(
            str(max(0, count + 1 + int(index))) if index.startswith("-") else index
            for index, count in zip(corner.split("/"), counts, strict=False)
        )
        for corner in face.split()
    )


def _corners(lines: list[str]) -> tuple[Ints, Ints]:
    """(corners, 3): the indices of position, UV and normal, from 0; and how many corners each face has."""
    faces = [face for face in map(str.split, lines) if len(face) > 2]
    sizes = np.fromiter(map(len, faces), int, len(faces))
    check_triangle_count(int((sizes - 2).sum()))
    padding = ("/0/0", "/0", "")
    try:
        text = " ".join(corner + padding[corner.count("/")] for face in faces for corner in face)
        indices = np.array(text.replace("//", "/0/").replace("/ ", "/0 ").replace("/", " ").split(), np.int64)
        return indices.reshape(int(sizes.sum()), 3) - 1, sizes
    except (ValueError, IndexError):
        raise UnreadableError("an `f` line holds something other than indices") from None


def _triangulated(points: Floats, sizes: Ints) -> Iterator[Ints]:
    """Triangles over the corners' numbers: a fan for each convex face, and a triangulation for the others."""
    starts = np.cumsum(sizes) - sizes
    for size in np.unique(sizes).tolist():
        faces = starts[sizes == size, None] + np.arange(size)
        fans = faces[:, np.column_stack([np.zeros(size - 2, int), np.arange(1, size - 1), np.arange(2, size)])]
        vectors = np.cross(*(points[fans[..., corner]] - points[fans[..., 0]] for corner in (1, 2)))
        normals = vectors.sum(axis=1)
        sound = (np.einsum("ftx,fx->ft", vectors, normals) >= -1e-6 * (normals**2).sum(axis=1)[:, None]).all(axis=1)
        yield fans[sound].reshape(-1, 3)
        for face, fan, normal in zip(faces[~sound], fans[~sound], normals[~sound], strict=True):
            triangles = _concave(points[face], normal)
            yield fan if triangles is None else face[triangles]


def _concave(points: Floats, normal: Floats) -> Ints | None:
    axis = int(np.abs(normal).argmax())
    flat = points[:, [(axis + 1) % 3, (axis + 2) % 3]][:, :: 1 if normal[axis] > 0 else -1]
    numbers = {tuple(point): number for number, point in enumerate(flat.tolist())}
    try:
        pieces = shapely.orient_polygons(shapely.constrained_delaunay_triangles(shapely.Polygon(flat).buffer(0)))
        return np.array([numbers[x, y] for x, y in shapely.get_coordinates(pieces)], int).reshape(-1, 4)[:, :3]
    except (KeyError, shapely.errors.GEOSException):
        return None  # It crosses itself.
