"""A whole room as one glTF file, written by trimesh."""

import math

import numpy as np
import pytest
import shapely
import trimesh

from theodore_gen import TheodoreError, load_config, stream
from theodore_gen.assets.discovery import survey
from theodore_gen.assets.loading import find_assets, open_library
from theodore_gen.randomness import Streams
from theodore_gen.rooms.build import build_room
from theodore_gen.rooms.config import RoomsConfig

Y_UP = trimesh.transformations.rotation_matrix(-math.pi / 2, (1, 0, 0))


def block(low, high):
    return trimesh.creation.box(bounds=[low, high])


def chair(x, y, facing):
    """`facing` is in degrees from +x."""
    legs = [block((u, v, 0), (u + 0.04, v + 0.04, 0.42)) for u in (-0.22, 0.18) for v in (-0.22, 0.18)]
    seat, back = block((-0.22, -0.22, 0.42), (0.22, 0.22, 0.46)), block((-0.22, -0.22, 0.46), (-0.18, 0.22, 0.9))
    turn = trimesh.transformations.rotation_matrix(math.radians(facing), (0, 0, 1))
    return trimesh.util.concatenate([*legs, seat, back]).apply_transform(turn).apply_translation((x, y, 0))


def table(x, y):
    legs = [block((u, v, 0), (u + 0.05, v + 0.05, 0.71)) for u in (-0.8, 0.75) for v in (-0.45, 0.4)]
    return trimesh.util.concatenate([*legs, block((-0.8, -0.45, 0.71), (0.8, 0.45, 0.75))]).apply_translation((x, y, 0))


def shell():
    """6 by 5 m and 2.8 m high, with a doorway to a smaller room."""
    walls = [((-0.2, -0.2), (8.2, 0)), ((-0.2, 5), (8.2, 5.2)), ((-0.2, 0), (0, 5)), ((8, 0), (8.2, 5))]
    walls += [((6, 0), (6.1, 1)), ((6, 2), (6.1, 5))]
    return {
        "Floor": block((-0.2, -0.2, -0.2), (8.2, 5.2, 0)),
        "Ceiling": block((-0.2, -0.2, 2.8), (8.2, 5.2, 3)),
        "Walls/Lintel": block((6, 1, 2.05), (6.1, 2, 2.8)),
        "Pillar": block((1, 3.5, 0), (1.4, 3.9, 2.8)),
        **{f"Walls/Cube.{number:03}": block((*low, 0), (*high, 2.8)) for number, (low, high) in enumerate(walls)},
    }


def furniture():
    return {
        "DiningTable": table(3, 2.5),
        "DiningTable/Laptop": block((2.4, 2.6, 0.75), (2.7, 2.8, 0.77)),
        "Chairs/Mesh_1": chair(3.35, 1.75, 90),
        "Chairs/Mesh_2": chair(4.9, 4, 215),
    }


def save(path, nodes, lift=0.0, scale=1.0, lights=(), sidecar=""):
    scene = trimesh.Scene()
    for name, mesh in nodes.items():
        parent, _, own = name.rpartition("/")
        if parent and parent not in scene.graph.nodes:
            scene.graph.update(parent)
        mesh = mesh.copy().apply_translation((0, 0, lift)).apply_scale(scale).apply_transform(Y_UP)
        scene.add_geometry(mesh, node_name=own, geom_name=own, parent_node_name=parent or None)

    def add_lights(tree):
        tree["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 500}]}}
        for x, y, z in lights:
            tree["scenes"][0]["nodes"].append(len(tree["nodes"]))
            tree["nodes"].append({"translation": [x, z, -y], "extensions": {"KHR_lights_punctual": {"light": 0}}})

    path.parent.mkdir(exist_ok=True)
    path.write_bytes(trimesh.exchange.gltf.export_glb(scene, tree_postprocessor=add_lights))
    if sidecar:
        path.with_suffix(".yaml").write_text(sidecar)
    return path


def room_from(path, **fields):
    config = RoomsConfig(**{"dim": 0, "dark": 0, "infrared": 0, "daylight": 0} | fields)
    return build_room(config, Streams(0, 0), library=open_library(find_assets([path], workers=1)))


def classes_of(room):
    return [instance.piece.class_name for instance in room.instances]


def blocked(room):
    return shapely.union_all([shapely.Polygon(each.outline) for each in room.obstacles if each.bottom < 1.8])


def assert_is_the_large_room(room):
    assert len(room.floor) == 4 and room.ceiling_height == pytest.approx(2.8, abs=1e-4)
    assert shapely.Polygon(room.floor).bounds == pytest.approx((0, 0, 6, 5), abs=0.003)
    assert blocked(room).contains(shapely.multipoints([(1.2, 3.7), (3, 2.5), (4.9, 4)]))
    assert not blocked(room).intersects(shapely.multipoints([(1, 1), (5, 1.5), (3, 4)]))


@pytest.mark.parametrize(("lift", "scale", "sidecar"), [(0, 1, ""), (-1.5, 1, ""), (0, 100, "units: cm")])
def test_floor_obstacles_classes_and_seats_are_found(tmp_path, lift, scale, sidecar):
    room = room_from(save(tmp_path / "rooms" / "Büro 1.glb", shell() | furniture(), lift, scale, sidecar=sidecar))
    assert_is_the_large_room(room)
    assert [classes_of(room).count(name) for name in ("chair", "table", "decoration", "furniture")] == [2, 1, 1, 0]
    at_table, astray = sorted(room.sittings, key=lambda sitting: sitting.seat.position)
    assert at_table.seat.position == pytest.approx((3.35, 1.77, 0.46), abs=0.04)
    assert at_table.desk.position == pytest.approx((3.35, 2.05, 0.75), abs=0.04) and astray.desk is None
    assert astray.seat.forward == pytest.approx((math.cos(math.radians(215)), math.sin(math.radians(215))), abs=0.05)


def test_the_ground_round_a_house_and_pipes_on_its_walls_are_no_part_of_the_outline(tmp_path):
    extras = {"Floor": block((-20, -20, -0.2), (20, 20, 0)), "Walls/Pipe": block((2, 0, 0), (2.05, 0.08, 2.8))}
    assert_is_the_large_room(room_from(save(tmp_path / "room.glb", shell() | furniture() | extras)))


def test_one_nameless_mesh_is_sorted_by_its_shape(tmp_path):
    path = save(tmp_path / "scan.room.glb", {"Mesh_0": trimesh.util.concatenate([*(shell() | furniture()).values()])})
    assert "'Mesh_0': no class is named" in survey([path], workers=1).notes[0]
    assert_is_the_large_room(room := room_from(path))
    assert {"floor", "wall", "ceiling", "furniture"} <= set(classes_of(room))


def test_an_open_model_is_closed_and_people_in_it_are_left_out(tmp_path):
    nodes = {"Ground": block((0, 0, -0.1), (6, 5, 0)), "Woman_01": block((1, 1, 0), (1.4, 1.3, 1.7)), **furniture()}
    path = save(tmp_path / "room.glb", nodes)
    notes = " ".join(survey([path], workers=1).notes)
    assert "'Woman_01' and any other people" in notes and "plain ceiling and wall closes it" in notes
    room = room_from(path)
    assert [classes_of(room).count(name) for name in ("wall", "ceiling", "person")] == [4, 1, 0]


def test_the_files_lights_shine_and_otherwise_lamps_are_added(tmp_path):
    lit = room_from(save(tmp_path / "a.room.glb", shell(), lights=[(2, 1.5, 2.5), (40, 0, 2)]))
    assert [light.position for light in lit.lighting.lights] == [pytest.approx((2, 1.5, 2.5))]
    unlit = room_from(save(tmp_path / "b.room.glb", shell()))
    assert "lamp" not in classes_of(lit) and "lamp" in classes_of(unlit) and unlit.lighting.lights


def test_the_sidecar_names_classes_and_asks_for_clutter(tmp_path):
    nodes = shell() | {"Stuhl": chair(2, 2, 0), "Kiste": block((3, 3, 0), (4, 4, 1)), "Table": table(4, 1.5)}
    sidecar = "kind: lab\nclutter: true\nclasses: {stuhl: chair, Kiste: skip}"
    room = room_from(save(tmp_path / "room.glb", nodes, sidecar=sidecar))
    assert room.kind == "lab" and classes_of(room).count("chair") == 1 and classes_of(room).count("decoration") > 5
    assert not any(each.piece.name == "furniture" for each in room.instances)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scale": 10}, "square metres"),
        ({"scale": 1000}, "give its `units`"),
        ({"sidecar": "classes: {Floor: flor}"}, "no class"),
        ({"sidecar": "kind: ofice"}, "did you mean 'office'"),
        ({"nodes": {"Ball": trimesh.creation.icosahedron()}}, "floor"),
        ({"nodes": shell() | {"Table": block((0, 0, 0), (6, 5, 0.7))}}, "no floor to walk on"),
    ],
)
def test_a_model_that_is_no_room_is_named_with_the_reason(tmp_path, options, message):
    with pytest.raises(TheodoreError, match=f"(?s)room.glb.*{message}"):
        room_from(save(tmp_path / "room.glb", **{"nodes": shell()} | options))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"camera": {"position": [7, 2]}}, "is not inside the room"),
        ({"camera": {"position": [1.2, 3.7]}}, "is inside a wall"),
        ({"camera": {"height": 3.5}}, "too high"),
        ({"rooms": {"own": {"floor": [[0, 0], [4, 0], [0, 4]], "ceiling": 3}}}, "given twice"),
    ],
)
def test_a_camera_that_does_not_fit_is_refused_before_any_work(tmp_path, config, message):
    with pytest.raises(TheodoreError, match=message):
        load_config(config=config | {"assets": [save(tmp_path / "room.glb", shell())]}).asset_set(1)


def test_the_room_is_filmed_from_where_the_camera_hangs(tmp_path):
    camera = {"position": [3, 2.5], "height": 2.7, "heading": 90, "tilt": 0}
    config = {"assets": [save(tmp_path / "room.glb", shell() | furniture())], "camera": camera}
    (frame,) = stream(1, workers=1, config=config, size=256, people=0, outputs=["depth"])
    assert frame.class_mask[128, 128] == 6 and frame.depth[128, 128] == pytest.approx(1.95, abs=0.005)
    rows, columns = np.nonzero(frame.class_mask == 3)
    assert (rows > 140).any() and (rows < 110).any() and columns.min() > 128 and not (frame.class_mask == 0).any()
