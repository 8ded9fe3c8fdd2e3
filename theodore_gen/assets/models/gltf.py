"""glTF 2.0 and GLB: the default scene at rest, with base colours and their textures."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.transform import Rotation

from theodore_gen.arrays import Floats, Ints
from theodore_gen.assets.models.drawing import (
    MOST_TRIANGLES,
    Z_UP_FROM_Y_UP,
    Drawing,
    Part,
    check_geometry,
    check_triangle_count,
    transformed,
)
from theodore_gen.assets.models.gltf_data import Document, Json
from theodore_gen.assets.models.paints import Paint, Picture, Pictures, make_paint, painted, stand_in
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.scene.mesh import NORMAL, POSITION, UV, Mesh, merge

MOST_NODES, MOST_DEPTH = 100_000, 200
_TRIANGLES, _STRIP, _FAN = 4, 5, 6


def read_gltf(source: Source) -> Drawing:
    """In metres."""
    document = Document(source)
    meshes, drawing, triangles = _Meshes(document), Drawing([], _credit(document.json["asset"])), 0
    nodes = list(_nodes(document))
    matrices = {id(node): matrix for node, _, matrix in nodes}
    for node, names, matrix in nodes:
        if "mesh" in node and (mesh := meshes.get(node["mesh"])):
            # A skinned mesh lies where its joints put it, whatever its own node says.
            matrix = _skin_matrix(document, node["skin"], matrices) if "skin" in node else matrix
            for copy in matrix @ _instances(document, node):
                check_triangle_count(triangles := triangles + max(len(mesh.triangles), MOST_TRIANGLES // MOST_NODES))
                drawing.parts.append(Part(names, transformed(mesh, copy[:3, :3], copy[:3, 3])))
                check_geometry(drawing.parts[-1].mesh.vertices, mesh.triangles[:0])
        place = {"names": names, "position": matrix[:3, 3].tolist(), "direction": (-matrix[:3, 2]).tolist()}
        if light := _extension(node, "KHR_lights_punctual"):
            drawing.lights.append(_extension(document.json, "KHR_lights_punctual")["lights"][light["light"]] | place)
        if "camera" in node:
            drawing.cameras.append(document.entry("cameras", node["camera"]) | place)
    if not drawing.parts:
        raise UnreadableError("its scene has no triangles")
    return drawing


def _extension(owner: Json, name: str) -> Json:
    return owner.get("extensions", {}).get(name, {})


def _credit(asset: Json) -> str:
    """Sketchfab states author, licence and source among the extras."""
    extras = asset["extras"] if isinstance(asset.get("extras"), dict) else {}
    stated = (asset.get("copyright"), *map(extras.get, ("author", "license", "source")))
    return "; ".join(str(text) for text in stated if text)


def _nodes(document: Document) -> Iterator[tuple[Json, tuple[str, ...], Floats]]:
    """Each with the names that lead to it, and its matrix into a world with z up."""
    nodes = document.json.get("nodes", [])
    if len(nodes) > MOST_NODES:
        raise UnreadableError(f"it has over {MOST_NODES:,} nodes. Join its parts")
    if document.json.get("scenes"):
        roots = document.entry("scenes", document.json.get("scene", 0)).get("nodes", [])
    else:
        roots = sorted(set(range(len(nodes))) - {child for node in nodes for child in node.get("children", ())})
    world, seen = np.eye(4), set()
    world[:3, :3] = Z_UP_FROM_Y_UP
    waiting: list[tuple[int, tuple[str, ...], Floats]] = [(index, (), world) for index in reversed(roots)]
    while waiting:
        index, names, parent = waiting.pop()
        if index in seen or len(names) > MOST_DEPTH:
            raise UnreadableError(f"its nodes do not form a tree of at most {MOST_DEPTH} levels")
        seen.add(index)
        node = document.entry("nodes", index)
        names, matrix = (*names, str(node.get("name", ""))), parent @ _matrix(node)
        yield node, names, matrix
        waiting += [(child, names, matrix) for child in reversed(node.get("children", ()))]


def _matrix(node: Json) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    matrix = np.eye(4)
    if "rotation" in node:
        matrix[:3, :3] = Rotation.from_quat(node["rotation"]).as_matrix()
    matrix[:3, :3] *= node.get("scale", 1.0)
    matrix[:3, 3] = node.get("translation", 0.0)
    return matrix


def _instances(document: Document, node: Json) -> Floats:
    attributes = _extension(node, "EXT_mesh_gpu_instancing").get("attributes", {})
    columns = {key.lower(): document.floats(index)[: MOST_NODES + 1] for key, index in attributes.items()}
    copies = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    if len(copies) > MOST_NODES:
        raise UnreadableError(f"it has over {MOST_NODES:,} instances of a mesh")
    return np.array([_matrix(copy) for copy in copies or [{}]])


def _skin_matrix(document: Document, index: int, matrices: dict[int, Floats]) -> Floats:
    """In the bind pose, every joint moves the mesh alike."""
    skin = document.entry("skins", index)
    joint = matrices[id(document.entry("nodes", skin["joints"][0]))]
    if "inverseBindMatrices" not in skin:
        return joint
    return joint @ document.floats(skin["inverseBindMatrices"])[0].reshape(4, 4).T


class _Meshes:
    def __init__(self, document: Document) -> None:
        self._document, self._pictures = document, Pictures(document.source)
        self._meshes: dict[int, Mesh | None] = {}
        self._paints: dict[int | None, tuple[Paint, Json]] = {}
        self._triangles = 0

    def get(self, index: int) -> Mesh | None:
        if index not in self._meshes:
            primitives = self._document.entry("meshes", index)["primitives"]
            parts = [mesh for mesh in map(self._primitive, primitives) if mesh]
            self._meshes[index] = merge(parts) if parts else None
        return self._meshes[index]

    def _primitive(self, primitive: Json) -> Mesh | None:
        document, attributes, mode = self._document, primitive["attributes"], primitive.get("mode", _TRIANGLES)
        if mode < _TRIANGLES or "POSITION" not in attributes:
            return None
        if (material := primitive.get("material")) not in self._paints:
            self._paints[material] = self._paint({} if material is None else document.entry("materials", material))
        paint, mapping = self._paints[material]
        positions = document.floats(attributes["POSITION"])
        vertices = np.zeros((len(positions), 8))
        vertices[:, POSITION] = positions
        if "NORMAL" in attributes:
            vertices[:, NORMAL] = document.floats(attributes["NORMAL"])
        change = _extension(mapping, "KHR_texture_transform")
        if (uv_set := f"TEXCOORD_{change.get('texCoord', mapping.get('texCoord', 0))}") in attributes:
            cosine, sine = np.cos(change.get("rotation", 0.0)), np.sin(change.get("rotation", 0.0))
            scaled = document.floats(attributes[uv_set]) * change.get("scale", 1.0)
            vertices[:, UV] = scaled @ np.array([(cosine, -sine), (sine, cosine)]) + change.get("offset", 0.0)
        indices = document.array(primitive["indices"])[:, 0] if "indices" in primitive else np.arange(len(positions))
        triangles = _triangles(indices.astype(np.int64), mode)
        self._triangles += max(len(triangles), len(positions) // 20)
        check_triangle_count(self._triangles)
        colours = document.floats(attributes["COLOR_0"])[:, :3] if "COLOR_0" in attributes else None
        return painted(vertices, triangles, paint, colours)

    def _paint(self, material: Json) -> tuple[Paint, Json]:
        """With the texture's entry, which says how it is mapped."""
        rough = material.get("pbrMetallicRoughness", {})
        factor, mapping = rough.get("baseColorFactor", (1, 1, 1, 1)), rough.get("baseColorTexture", {})
        gloss = 0.2 if "metallicRoughnessTexture" in rough else (1 - rough.get("roughnessFactor", 1)) ** 2
        if older := _extension(material, "KHR_materials_pbrSpecularGlossiness"):
            factor, mapping = older.get("diffuseFactor", (1, 1, 1, 1)), older.get("diffuseTexture", {})
            gloss = 0.2 if "specularGlossinessTexture" in older else older.get("glossinessFactor", 1) ** 2
        picture, name = self._picture(mapping["index"]) if mapping else (None, "")
        if mapping and not picture:
            return stand_in(f"{material.get('name', '')} {name}"), mapping
        mode = material.get("alphaMode", "OPAQUE")
        clear = _extension(material, "KHR_materials_transmission").get("transmissionFactor", 0)
        opacity = (factor[3] if mode == "BLEND" else 1.0) * (1 - 0.7 * clear)
        stencil = picture.alpha if picture and mode != "OPAQUE" else None
        texture = picture.texture if picture else None
        return make_paint(np.array(factor[:3], float), gloss, opacity, texture, stencil), mapping

    def _picture(self, index: int) -> tuple[Picture | None, str]:
        document = self._document
        texture = document.entry("textures", index)
        owners = (texture, *texture.get("extensions", {}).values())
        number = next((owner["source"] for owner in owners if "source" in owner), None)
        image = {} if number is None else document.entry("images", number)
        uri = image.get("uri", "")
        name = uri if uri and not uri.startswith("data:") else str(image.get("name") or f"number {index}")

        def read() -> bytes | None:
            return bytes(document.view(image["bufferView"])) if "bufferView" in image else document.fetch(uri)

        return self._pictures.get(uri or number, name, read), name


def _triangles(indices: Ints, mode: int) -> Ints:
    if mode == _TRIANGLES or len(indices) < 3:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    triangles = np.stack([indices[:-2], indices[1:-1], indices[2:]], axis=1)
    if mode == _FAN:
        triangles[:, 0] = indices[0]
    elif mode == _STRIP:
        triangles[1::2] = triangles[1::2, ::-1]
    return triangles
