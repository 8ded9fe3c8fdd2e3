import base64
import contextlib
import io
import json

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.assets.model_files import chair, crate, flat, picture, quadrants, save, source_of
from theodore_gen.assets.models.drawing import Z_UP_FROM_Y_UP, face_vectors, mean_colour
from theodore_gen.assets.models.gltf import read_gltf
from theodore_gen.assets.models.obj import read_obj
from theodore_gen.assets.models.packing import pack_meshes, unpack_meshes
from theodore_gen.assets.models.properties import parse_properties
from theodore_gen.assets.portrait import portrait
from theodore_gen.assets.stores import DAMAGE, UnreadableError

SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
TEXTURED = f"mtllib a.mtl\n{SQUARE}usemtl paint\nf 1/1 2/2 3/3 4/4\n"
QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def read(path):
    return (read_obj if path.suffix == ".obj" else read_gltf)(source_of(path)).mesh()


def area(mesh):
    return np.linalg.norm(face_vectors(mesh.positions, mesh.triangles), axis=1).sum() / 2


def volume(mesh):
    return np.linalg.det(mesh.positions[mesh.triangles].astype(float)).sum() / 6


def square_gltf(**primitive):
    data = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)], "<f4").tobytes() + bytes([3, 0, 0, 0])
    data += np.array([1, 3, 0], "<f4").tobytes()
    return {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, **primitive}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}],
    }


@pytest.mark.parametrize("name", ["a.glb", "a.gltf", "a.obj"])
def test_a_scene_of_nodes_agrees_with_trimesh(tmp_path, name):
    scene, moves = trimesh.Scene(), trimesh.transformations
    scene.add_geometry(chair(), "first", transform=moves.compose_matrix((2, 2, 2), None, (0.3, 1, 0), (1, 2, 3)))
    scene.add_geometry(crate(), "second", parent_node_name="first", transform=np.diag((-1.0, 1, 1, 1)))
    mesh, whole = read(save(tmp_path / name, scene)), scene.to_mesh()
    points = whole.vertices @ Z_UP_FROM_Y_UP.T
    assert np.array(mesh.bounds()) == pytest.approx(np.array([points.min(axis=0), points.max(axis=0)]), abs=1e-5)
    assert (area(mesh), volume(mesh)) == pytest.approx((whole.area, whole.volume), rel=1e-4)


@pytest.mark.parametrize("name", ["a.glb", "a.obj"])
def test_a_texture_is_upright_and_not_mirrored_also_after_packing(tmp_path, name):
    material = trimesh.visual.material.SimpleMaterial(Image.open(io.BytesIO(quadrants())), diffuse=(255,) * 4)
    corners = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0.0)])
    visual = trimesh.visual.TextureVisuals(corners[:, :2], material)
    mesh = read(save(tmp_path / name, trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)], visual=visual)))
    seen = portrait(unpack_meshes(pack_meshes([mesh]))[0].turned(np.pi), 64)
    bright = [(seen[row, column] > 100).tolist() for row in (20, 44) for column in (20, 44)]
    assert bright == [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_strips_and_sparse_accessors(tmp_path):
    content = square_gltf()
    strip = read(save(tmp_path / "a.gltf", json.dumps(content)))
    assert face_vectors(strip.positions, strip.triangles)[:, 1] == pytest.approx([-1, -1])
    indices, values = {"bufferView": 0, "byteOffset": 48, "componentType": 5121}, {"bufferView": 0, "byteOffset": 52}
    content["accessors"][0]["sparse"] = {"count": 1, "indices": indices, "values": values}
    assert area(read(save(tmp_path / "a.gltf", json.dumps(content)))) == pytest.approx(2)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "without compression"),
        ({"asset": {"version": "1.0"}}, "not glTF 2.0"),
        ({"nodes": [{"mesh": 0, "children": [0]}], "scenes": [{"nodes": [0]}]}, "tree"),
        ({"nodes": [{"mesh": 7}]}, r"meshes\[7\]"),
        ({"buffers": [{"uri": "gone.bin"}]}, "gone.bin is missing"),
        ({"accessors": [{"componentType": 5126, "count": 10**12, "type": "VEC3"}]}, "over 5,000,000"),
    ],
)
def test_a_faulty_gltf_gives_its_reason(tmp_path, change, reason):
    with pytest.raises(UnreadableError, match=reason):
        read(save(tmp_path / "a.gltf", json.dumps(square_gltf() | change)))


def test_obj_as_people_write_it(tmp_path):
    outline = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)]
    text = (
        "\ufeff# an L\r\n" + "".join(f"  v\t{x} {y} 0 # corner\r\n" for x, y in outline) + "f -6 -5 -4 \\\r\n-3 -2 -1"
    )
    mesh = read(save(tmp_path / "a.obj", text))
    assert area(mesh) == pytest.approx(3)
    assert (face_vectors(mesh.positions, mesh.triangles)[:, 1] < 0).all()


@pytest.mark.parametrize(
    "statement", ["Maps\\My Wood.PNG", "-s 1 1 1 -bm 0.5 maps/my wood.png", "C:\\x\\maps\\my wood.png"]
)
def test_a_texture_is_found_however_its_path_is_spelt(tmp_path, statement):
    save(tmp_path / "maps/my wood.png", flat(255, 0, 0))
    save(tmp_path / "a.mtl", f"newmtl paint\nKd 0 0 0\nmap_Kd {statement}\nmap_Bump normal.png")
    source = source_of(save(tmp_path / "a.obj", TEXTURED))
    assert mean_colour(read_obj(source).mesh().materials[0]) == pytest.approx((0.88, 0, 0), abs=0.01)
    assert not source.trail.notes


def test_a_missing_texture_is_named_and_one_of_ours_takes_its_place(tmp_path):
    save(tmp_path / "a.mtl", "newmtl paint\nmap_Kd leather_red.jpg")
    source = source_of(save(tmp_path / "a.obj", TEXTURED))
    assert read_obj(source).mesh().materials[0].texture.name.startswith("leather/")
    assert "leather_red.jpg is missing" in source.trail.notes[0]


def test_transparent_texels_are_cut_away(tmp_path):
    y, x = np.mgrid[-1:1:128j, -1:1:128j]
    save(tmp_path / "leaf.png", picture(np.dstack([np.full((128, 128, 3), 90), 255 * (np.hypot(x, y) < 1)])))
    save(tmp_path / "a.mtl", "newmtl paint\nmap_Kd leaf.png")
    assert area(read(save(tmp_path / "a.obj", TEXTURED))) == pytest.approx(np.pi / 4, rel=0.03)


def test_vertex_colours_are_kept(tmp_path):
    painted = crate()
    painted.visual.vertex_colors = (0, 255, 0, 255)
    assert mean_colour(read(save(tmp_path / "a.glb", painted)).materials[0]) == pytest.approx((0, 0.88, 0), abs=0.01)


@QUICK
@given(st.sampled_from(["a.obj", "a.glb", "a.gltf"]), st.integers(0, 10**6), st.integers(0, 6), st.binary(max_size=3))
def test_a_damaged_file_gives_a_sound_mesh_or_a_reason(tmp_path_factory, name, place, length, noise):
    data = {"a.obj": TEXTURED.encode(), "a.glb": crate().export(file_type="glb")}.get(name)
    data = data or json.dumps(square_gltf()).encode()
    place %= len(data)
    with contextlib.suppress(UnreadableError, *DAMAGE):
        mesh = read(save(tmp_path_factory.getbasetemp() / name, data[:place] + noise + data[place + length :]))
        assert np.isfinite(mesh.vertices).all()
        assert 0 <= mesh.triangles.min() <= mesh.triangles.max() < len(mesh.vertices)


@QUICK
@given(st.text(st.characters(max_codepoint=0xD7FF), max_size=20).map(str.strip), st.sampled_from(["=", " = ", ":"]))
def test_properties_give_back_what_was_escaped(value, sign):
    escaped = "\\\r\n   ".join(f"\\u{ord(letter):04x}" for letter in value)
    assert parse_properties(f"# note\r\nname#1{sign}{escaped}\r\nb=c\\\\\r\n".encode()) == {"name#1": value, "b": "c\\"}
