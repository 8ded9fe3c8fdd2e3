import numpy as np
import pytest
import trimesh

from tests.assets.model_files import (
    SEAT_HEIGHT,
    blocks,
    chair,
    crate,
    items,
    legs,
    look,
    only_piece,
    save,
    table,
    turned,
    zipped,
)
from theodore_gen.assets.models.naming import role_in, role_of_file
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.errors import TheodoreError
from theodore_gen.scene.anchors import Bulb, Desk, Seat
from theodore_gen.scene.classes import CLASSES, IGNORE_ID, class_colour, with_new_classes
from theodore_gen.scene.model import Model


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("shop/Chairs/ikea/scene", "chair"),
        ("shop/couches/a", "sofa"),
        ("shop/Hospital beds/a", "bed"),
        ("shop/furniture/bookshelves/a", "furniture"),
        ("shop/forklift/toyota/table", "forklift"),
        ("shop/models/Pallet Jack/a", "pallet_jack"),
        ("forklift/box", "forklift"),
        ("my_models/SheenChair", "chair"),
        ("assets/modern_arm_chair_01_2k.gltf/a", "armchair"),
    ],
)
def test_the_folder_gives_the_class(path, expected):
    *folders, stem = path.split("/")
    assert role_of_file(folders, stem, False).class_name == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Table lamp with cord", "lamp"),
        ("Sofa 2 seats", "sofa"),
        ("Bedside table", "furniture"),
        ("TV remote control", "decoration"),
        ("Mannequin male", "decoration"),
        ("Sitting girl", "person"),
    ],
)
def test_a_name_means_its_last_thing(name, expected):
    assert role_in(name).class_name == expected


@pytest.mark.parametrize(("folders", "reason"), [(["assets", "people"], "person"), (["Downloads"], "nothing says")])
def test_people_and_nameless_models_are_refused(folders, reason):
    with pytest.raises(UnreadableError, match=reason):
        role_of_file(folders, "a", False)


@pytest.mark.parametrize(
    ("name", "mesh", "sidecar"),
    [
        ("a.glb", chair(), ""),
        ("a.obj", turned(chair(), 90), ""),
        ("a.glb", turned(chair(), 180).apply_translation((40, 3, -7)), ""),
        ("a.obj", turned(chair(), 90, (1, 0, 0)).apply_scale(1000), "units: MM\nup: Z"),
        ("a.obj", turned(chair(), 90).apply_scale(7), "height: 0.9\nfront: +x"),
    ],
)
def test_a_chair_comes_out_the_same_however_it_was_saved(tmp_path, name, mesh, sidecar):
    save(tmp_path / "chair" / name, mesh)
    save(tmp_path / "chair/a.yaml", sidecar)
    piece = only_piece(tmp_path)
    (seat,) = piece.anchors_of(Seat)
    assert np.array(piece.bounds) == pytest.approx(np.array([(-0.22, -0.22, 0), (0.22, 0.22, 0.9)]), abs=1e-4)
    assert (*seat.position, seat.depth, seat.back_height) == pytest.approx((0, 0.02, SEAT_HEIGHT, 0.4, 0.44), abs=0.025)


def test_an_absurd_size_is_refused_with_the_unit_that_would_fit(tmp_path):
    save(tmp_path / "chair/a.obj", chair().apply_scale(100))
    (fault,) = look(tmp_path).faults
    assert "a.obj: it measures 44.00 x 44.00 x 90.00 m" in fault
    assert "`units: cm`" in fault
    save(tmp_path / "assets.yaml", "units: cm")
    assert not look(tmp_path).faults


def test_a_heavy_model_is_thinned_and_a_lamp_gets_a_bulb(tmp_path):
    save(tmp_path / "lamp/a.glb", trimesh.creation.icosphere(5, 0.15))
    piece = only_piece(tmp_path)
    assert len(piece.mesh.triangles) < 700
    assert piece.bounds[1] == pytest.approx((0.15, 0.15, 0.3), abs=0.006)
    assert 0.15 < piece.anchors_of(Bulb)[0].position[2] < 0.3


def library_file():
    entries = [
        ("Caf\\u00e9 chair", "Kitchen", "chair", (44, 44, 90), "modelRotation#1=1 0 0 0 0 1 0 -1 0\ncreator#1=Maker"),
        ("Table", "Living room", "table", (160, 90, 74), ""),
        ("Fork lift", "Vehicles", "crate", (110, 250, 200), ""),
        ("Male", "Miscellaneous", "crate", (50, 30, 180), ""),
        ("Sofa", "Living room", "gone", (200, 90, 80), ""),
    ]
    lines = ["name=Sample", "license=CC0"]
    for number, (name, category, model, size, more) in enumerate(entries, 1):
        keys = ("name", "category", "model", "width", "depth", "height")
        values = (name, category, f"/set/{model}.obj", *size)
        lines += [*(f"{key}#{number}={value}" for key, value in zip(keys, values, strict=True)), more]
    meshes = {"chair": turned(chair(), 90, (1, 0, 0)), "table": table(), "crate": crate()}
    files = {f"set/{name}.obj": mesh.export(file_type="obj") for name, mesh in meshes.items()}
    return zipped(files | {"PluginFurnitureCatalog.properties": "\n".join(lines)})


def test_a_library_gives_classes_sizes_and_credits_and_says_what_it_leaves_out(tmp_path):
    found = look(save(tmp_path / "set.sh3f", library_file()))
    assert [(asset.name, asset.label, asset.credit) for asset in found.assets] == [
        ("set.sh3f#1 Café chair", "chair", "Maker; Sample; CC0"),
        ("set.sh3f#2 Table", "table", "Sample; CC0"),
    ]
    assert "Sofa, is left out: the archive lacks /set/gone.obj" in found.notes[0]
    assert "1 that belong outdoors, 1 figures of people" in found.notes[1]
    (seat,) = items(Model, tmp_path)[0].piece().anchors_of(Seat)
    assert (seat.position[2], seat.back_height) == pytest.approx((SEAT_HEIGHT, 0.44), abs=0.01)


def test_an_entry_of_a_library_can_become_a_new_class(tmp_path):
    save(tmp_path / "set.sh3f", library_file())
    save(tmp_path / "set.yaml", "classes: {fork lift: forklift, Living room: skip}")
    assert [model.class_name for model in items(Model, tmp_path)] == ["chair", "forklift"]


def test_class_ids_stop_before_the_mask_would_wrap():
    room = IGNORE_ID - len(CLASSES)
    assert with_new_classes(f"thing{number}" for number in range(room))[-1].id == IGNORE_ID - 1
    assert len({class_colour(id) for id in range(IGNORE_ID + 1)}) == IGNORE_ID + 1
    with pytest.raises(TheodoreError, match=f"room for {room}"):
        with_new_classes(f"thing{number}" for number in range(room + 1))


def test_a_stated_class_is_new_even_where_we_have_such_a_kind(tmp_path):
    save(tmp_path / "wheelchair/a.glb", chair())
    assert only_piece(tmp_path).class_name == "chair"
    save(tmp_path / "wheelchair/assets.yaml", "class: wheelchair")
    piece = only_piece(tmp_path)
    assert (piece.class_name, len(piece.anchors_of(Seat))) == ("wheelchair", 1)


def test_a_round_table_is_turned_so_that_its_legs_leave_room_for_knees(tmp_path):
    top = turned(trimesh.creation.cylinder(0.55, 0.04), 90, (1, 0, 0)).apply_translation((0, 0.72, 0))
    save(tmp_path / "table/a.glb", top + turned(blocks(*legs(0.37, 0.37, 0.7)), 45))
    assert len(only_piece(tmp_path).anchors_of(Desk)) == 4
