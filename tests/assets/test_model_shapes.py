"""Thinning, sides, facing and anchors. Our own furniture, stripped of its anchors, supplies the right answers."""

import math

import numpy as np
import pytest
import trimesh

from theodore_gen.assets.models.anchors import find_anchors
from theodore_gen.assets.models.drawing import face_vectors
from theodore_gen.assets.models.facing import find_yaw
from theodore_gen.assets.models.sides import right_side_out
from theodore_gen.assets.models.thinning import thin
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams
from theodore_gen.rooms.stock import Stock
from theodore_gen.scene.anchors import Berth, Desk, Seat, Surface
from theodore_gen.scene.material import PHOTO_PALETTE, Material, Texture, plain
from theodore_gen.scene.mesh import NORMAL, UV, Mesh, make_mesh, merge
from theodore_gen.scene.shapes import box, quad, sheet

GREY = plain((0.5, 0.5, 0.5))


def ours(kind, count=8):
    stock = Stock(Streams(1, 0), Finishes(np.random.default_rng(0)))
    return [stock.piece(kind, variant) for variant in range(count)]


def found(piece, use, kind):
    return [anchor for anchor in find_anchors(piece.mesh, use) if type(anchor) is kind]


def test_a_thinned_ball_stays_round_and_closed():
    ball = trimesh.creation.icosphere(5)
    mesh = thin(make_mesh(ball.vertices, ball.vertices, np.zeros((len(ball.vertices), 2)), ball.faces, GREY), 500)
    judged = trimesh.Trimesh(mesh.positions, mesh.triangles)
    assert 480 <= len(mesh.triangles) <= 500
    assert judged.is_watertight
    assert judged.volume == pytest.approx(4 / 3 * math.pi, rel=0.04)


def test_thinning_keeps_borders_materials_and_the_place_of_a_texture():
    photo = Material(PHOTO_PALETTE, Texture("any", np.zeros((4, 4, 3), np.uint8)))
    grid = np.dstack([*np.meshgrid(np.linspace(0, 1, 40), np.linspace(0, 1, 40)), np.zeros((40, 40))])
    mesh = thin(merge([sheet(grid, photo), sheet(grid, GREY).moved(x=1)]), 40)
    areas = np.bincount(mesh.material_ids, face_vectors(mesh.positions, mesh.triangles)[:, 2] / 2)
    assert len(mesh.triangles) <= 40
    assert areas == pytest.approx([1, 1], abs=1e-4)
    textured = mesh.vertices[mesh.triangles[mesh.material_ids == 0].ravel()]
    assert textured[:, UV] == pytest.approx(textured[:, :2], abs=1e-5)


def test_wrongly_wound_faces_are_turned_sheets_doubled_and_hidden_ones_dropped():
    cube = box((1, 1, 1), GREY)
    triangles = cube.triangles.copy()
    triangles[::2] = triangles[::2, ::-1]
    hidden = box((0.5, 0.5, 0.5), GREY, (0, 0, 0.2))
    mesh = right_side_out(merge([Mesh(cube.vertices, triangles, cube.material_ids, cube.materials), hidden]))
    vectors = face_vectors(mesh.positions, mesh.triangles)
    assert len(vectors) == 12
    assert (((mesh.positions[mesh.triangles].mean(axis=1) - (0, 0, 0.5)) * vectors).sum(axis=1) > 0).all()
    assert ((mesh.vertices[mesh.triangles[:, 0], NORMAL] * vectors).sum(axis=1) > 0).all()
    assert len(right_side_out(quad([(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)], GREY)).triangles) == 4


@pytest.mark.parametrize(
    ("kind", "use"),
    [
        ("dining_chair", "chair"),
        ("office_chair", "chair"),
        ("armchair", "armchair"),
        ("sofa", "sofa"),
        ("bed", "bed"),
        ("bookcase", "furniture"),
        ("dresser", "furniture"),
    ],
)
def test_the_front_is_found_from_any_side(kind, use):
    for turns, piece in enumerate(ours(kind, 6)):
        yaw = turns * math.pi / 2
        assert math.cos(yaw + find_yaw(piece.mesh.turned(yaw), use)) > 0.999


def test_a_sofa_that_was_saved_at_an_angle_is_squared():
    assert math.cos(2.0 + find_yaw(ours("sofa", 1)[0].mesh.turned(2.0), "sofa")) > 0.999


@pytest.mark.parametrize(
    ("kind", "use"), [("dining_chair", "chair"), ("office_chair", "chair"), ("armchair", "armchair")]
)
def test_the_seat_is_where_its_builder_put_it(kind, use):
    for piece in ours(kind):
        (seat,), (true,) = found(piece, use, Seat), piece.anchors_of(Seat)
        assert seat.position[2] == pytest.approx(true.position[2], abs=0.03)
        assert seat.position[1] + seat.depth / 2 == pytest.approx(true.position[1] + true.depth / 2, abs=0.05)
        assert seat.back_height == pytest.approx(true.back_height, abs=0.25)


def test_beds_get_their_berths():
    for piece in (*ours("bed", 4), *ours("single_bed", 4), *ours("care_bed", 4)):
        berths, true = found(piece, "bed", Berth), piece.anchors_of(Berth)
        assert len(berths) == len(true)
        assert berths[0].position == pytest.approx(true[0].position, abs=0.1)


def test_tables_get_a_top_and_places_that_face_inwards():
    for piece in ours("meeting_table"):
        top = max(found(piece, "table", Surface), key=lambda surface: surface.width * surface.depth)
        assert top.position[2] == pytest.approx(piece.anchors_of(Surface)[0].position[2], abs=0.005)
        desks = found(piece, "table", Desk)
        assert len(desks) >= 4
        assert all(np.dot(desk.forward, desk.position[:2]) < -0.3 for desk in desks)


def test_a_block_offers_no_place_for_knees_and_a_wall_no_seat():
    assert {type(anchor) for anchor in find_anchors(box((1.6, 0.8, 0.74), GREY), "table")} == {Surface}
    assert not find_anchors(box((0.5, 0.05, 1.2), GREY), "chair")
