import functools
import math

import numpy as np
import pytest

from theodore_gen.errors import TheodoreError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.rooms.clutter.catalogue import CLUTTER, build_clutter
from theodore_gen.rooms.clutter.forms import DARK, card, egg, loft, upright_card
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.classes import CLASSES, DETECTION_CLASSES

ON_WALLS = {"picture", "poster", "advert", "clock", "mirror", "notice_board"}
ON_HOOKS = {"hanging_coat", "hanging_bag"}
CARRIED = ["phone", "cup", "book", "papers", "box", "shopping_bag", "handbag", "basket", "suitcase", "bottle"]


def build(kind, seed):
    rng = np.random.default_rng(seed)
    return build_clutter(kind, rng, Finishes(rng))


@functools.cache
def builds(kind):
    return [build(kind, seed) for seed in range(20)]


def face_normals(mesh):
    first, second, third = mesh.positions[mesh.triangles].astype(float).transpose(1, 0, 2)
    return np.cross(second - first, third - first)


@pytest.mark.parametrize("kind", CLUTTER)
def test_meshes_are_sound_and_within_budget(kind):
    for piece in builds(kind):
        mesh = piece.mesh
        assert mesh.vertices.dtype == np.float32 and np.isfinite(mesh.vertices).all()
        assert mesh.triangles.dtype == mesh.material_ids.dtype == np.int32
        assert len(mesh.triangles) <= 1000
        normals, faces = mesh.vertices[mesh.triangles][..., 3:6], face_normals(mesh)
        assert np.linalg.norm(normals, axis=2) == pytest.approx(1, abs=1e-3)
        areas, agreeing = np.linalg.norm(faces, axis=1), (normals.sum(axis=1) * faces).sum(axis=1) > 0
        assert areas[agreeing].sum() > 0.95 * areas.sum()


@pytest.mark.parametrize("kind", CLUTTER)
def test_pieces_touch_what_holds_them(kind):
    for piece in builds(kind):
        low, high = piece.bounds
        assert (high if kind in ON_HOOKS else low)[2] == pytest.approx(0, abs=0.003)
        assert low[0] < 0 < high[0]
        if kind in ON_WALLS | ON_HOOKS:
            assert low[1] == pytest.approx(0, abs=0.001)
        else:
            assert low[1] < 0 < high[1]


@pytest.mark.parametrize("kind", CLUTTER)
def test_a_seed_repeats_and_seeds_differ(kind):
    assert np.array_equal(build(kind, 0).mesh.vertices, builds(kind)[0].mesh.vertices)
    assert len({(piece.mesh.vertices.tobytes(), piece.mesh.materials[0].palette) for piece in builds(kind)}) >= 15


def test_nothing_is_labelled_as_a_person_or_another_detection_class():
    classes = {kind: builds(kind)[0].class_name for kind in CLUTTER}
    assert set(classes.values()) <= {entry.name for entry in CLASSES} - set(DETECTION_CLASSES)
    assert {kind for kind, name in classes.items() if name == "plant"} == {"small_plant", "floor_plant"}


@pytest.mark.parametrize("kind", [*CARRIED, "laptop", "keyboard"])
def test_a_grip_lies_on_the_piece(kind):
    for piece in builds(kind):
        (grip,) = piece.anchors_of(Grip)
        low, high = piece.bounds
        assert (low - 0.01 <= grip.position).all() and (grip.position <= high + 0.01).all()


def test_a_laptop_shows_its_screen_to_the_one_at_its_keys():
    for piece in builds("laptop"):
        mesh = piece.mesh
        glowing = np.array([material.emission > 0 for material in mesh.materials])[mesh.material_ids]
        assert (face_normals(mesh)[glowing, 1] > 0).all()
        assert piece.anchors_of(Grip)[0].forward == pytest.approx((0, -1))


def test_an_unknown_kind_is_refused_with_the_known_ones():
    with pytest.raises(TheodoreError, match=r"'piano'.*laptop"):
        build("piano", 0)


def volume(mesh):
    return np.linalg.det(mesh.positions[mesh.triangles].astype(float)).sum() / 6


def test_soft_bodies_enclose_their_closed_form_volumes():
    assert volume(egg((1, 2, 3), DARK, (4, 5, 6), sides=64)) == pytest.approx(math.pi, rel=0.01)
    cone = loft([(0, 0, 0, 0), (2, 2, 0, 0), (0, 0, 3, 0.5)], DARK, sides=64)
    assert volume(cone) == pytest.approx(math.pi, rel=0.01)


def test_cards_show_their_picture_upright_and_not_mirrored():
    def top_left(mesh):
        return mesh.positions[(mesh.vertices[:, 6:] == 0).all(axis=1)][0]

    assert top_left(card(2, 4, DARK)) == pytest.approx((-1, 2, 0))
    assert top_left(upright_card(2, 4, DARK, (10, 20, 30))) == pytest.approx((11, 20, 34))
