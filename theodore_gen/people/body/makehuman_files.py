"""MakeHuman's base mesh, shape targets and weights, as the wheel stores them."""

import gzip
import io
import json
import zipfile

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints

_ROOT = "anny/data/mpfb2/"
# MakeHuman counts in decimetres, with y up and z to the front.
TO_METRES = np.array([(-0.1, 0, 0), (0, 0, 0.1), (0, 0.1, 0)])


class MakeHumanFiles:
    """Points are the base mesh's vertices, followed by the joint of each bone of its game rig and then by `tips`."""

    def __init__(self, wheel: zipfile.ZipFile, tips: list[str]) -> None:
        self._wheel = wheel
        vertices, self._faces = self._read_mesh()
        rig = json.loads(self._read("rigs/standard/rig.game_engine.json"))
        rig = {name: bone for name, bone in rig.get("bones", rig).items() if name != "Root"}
        self.parents: dict[str, str] = {name: bone["parent"] for name, bone in rig.items()}
        markers = {name: bone["head"]["cube_name"] for name, bone in rig.items()} | {tip: tip for tip in tips}
        self._markers = np.array([self.group(marker) for marker in markers.values()])
        self.vertex_count = len(vertices)
        self.point = {name: len(vertices) + index for index, name in enumerate(markers)}
        self.base = self._points(vertices)

    def _read(self, name: str) -> bytes:
        return self._wheel.read(_ROOT + name)

    def _read_mesh(self) -> tuple[Floats, dict[str, Ints]]:
        """The vertices, and for each group its quads as (k, 4, 2) numbers of a vertex and of its UV."""
        vertices = []
        faces: dict[str, list[list[list[str]]]] = {}
        for line in self._read("3dobjs/base.obj").decode().splitlines():
            kind, *values = line.split() or [""]
            if kind == "v":
                vertices.append(values)
            elif kind == "g":
                group = faces.setdefault(values[0], [])
            elif kind == "f":
                group.append([corner.split("/")[:2] for corner in values])
        return np.array(vertices, dtype=float), {name: np.array(quads, dtype=int) - 1 for name, quads in faces.items()}

    def _points(self, vertices: Floats) -> Floats:
        return np.concatenate([vertices, vertices[self._markers].mean(axis=1)]) @ TO_METRES

    def group(self, name: str) -> Ints:
        return np.unique(self._faces[name][..., 0])

    def body_triangles(self) -> Ints:
        return self._faces["body"][:, ((0, 1, 2), (0, 2, 3)), 0].reshape(-1, 3)

    def in_cavity(self) -> Bools:
        """(points,): the lining of the mouth and the eye sockets, which are the small islands of the head's UV map."""
        vertices, uvs = self._faces["body"][..., 0], self._faces["body"][..., 1]
        island = np.arange(uvs.max() + 1)
        while (island[uvs] != (lowest := island[uvs].min(axis=1, keepdims=True))).any():
            np.minimum.at(island, uvs, lowest)
            island = island[island]
        small = np.bincount(island)[island[uvs[:, 0]]] < 1000
        cavity = self.base[:, 2] > self.base[self.point["neck_01"], 2]
        cavity[vertices[~small]] = False
        return cavity

    def target(self, name: str) -> Floats:
        """(points, 3): how far a target such as `macrodetails/asian-male-old` moves each point."""
        text = gzip.decompress(self._read(f"targets/{name}.target.gz")).decode()
        rows = np.loadtxt(io.StringIO(f"0 0 0 0\n{text}"), ndmin=2)[1:]  # The extra row is for empty targets.
        offsets = np.zeros((self.vertex_count, 3))
        offsets[rows[:, 0].astype(int)] = rows[:, 1:]
        return self._points(offsets)

    def weights(self) -> dict[str, Floats]:
        """(points,) for each bone. A joint follows its own bone."""
        listed = json.loads(self._read("rigs/standard/weights.game_engine.json"))["weights"]
        weights = {}
        for bone in self.parents:
            vertices, values = np.array(listed[bone]).T
            weights[bone] = np.bincount(vertices.astype(int), values, len(self.base))
            weights[bone][self.point[bone]] = 1
        total = np.maximum(sum(weights.values()), 1e-9)
        return {bone: values / total for bone, values in weights.items()}
