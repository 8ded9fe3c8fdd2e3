import numpy as np
import pytest

from tests.ray_caster import cast_pixels
from theodore_gen.camera.ideal import Equidistant, Equirectangular, Equisolid, Orthographic, Pinhole, Stereographic
from theodore_gen.camera.lens import pixel_rays, valid_pixels
from theodore_gen.camera.pose import LOOKING_DOWN, CameraPose
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.lighting import Lighting
from theodore_gen.scene.material import plain
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.room import Room
from theodore_gen.scene.scene import Scene
from theodore_gen.scene.shapes import box, cushion, tube
from theodore_gen.visibility.trace import trace

GREY = plain((0.5, 0.5, 0.5))
SHELL = Instance(Piece("wall", "shell", box((8, 6, 3), GREY).inside_out()))
LENSES = [
    Equidistant(256, 256),
    Equidistant(301, 203, fov=250),
    Equisolid(200, 260, fov=200),
    Stereographic(192, 192, fov=220),
    Orthographic(256, 256, fov=180),
    Pinhole(250, 150, fov=100),
    Equirectangular(320, 160),
]


def posed(*instances):
    return Scene(Room("test", np.zeros((4, 2)), 3.0, (SHELL, *instances), Lighting(()))).at(0.0)


def litter(rng, count=150):
    """Boxes, cushions and rods from a centimetre to a metre, all over the room."""
    for _ in range(count):
        size = tuple(10 ** rng.uniform(-2, 0, 3))
        mesh = [box(size, GREY), cushion(size, GREY), tube([(0, 0, 0), size], 0.02, GREY)][rng.integers(3)]
        place = Placement(tuple(rng.uniform((-3.5, -2.5, 0.1), (3.5, 2.5, 2.8))), rng.uniform(0, 7))
        yield Instance(Piece("decoration", "litter", mesh.pitched(rng.uniform(0, 7))), place)


def any_pose(rng):
    rotation, _ = np.linalg.qr(rng.normal(size=(3, 3)))
    return CameraPose(rng.uniform((-2, -2, 0.5), (2, 2, 2.9)), rotation * np.linalg.det(rotation))


@pytest.mark.parametrize("lens", LENSES, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_embree_and_has_no_hole(lens, seed):
    rng = np.random.default_rng(seed)
    sight = trace(posed(*litter(rng)), lens, any_pose(rng))
    instance, distance = cast_pixels(sight.posed, lens, sight.camera)
    valid = valid_pixels(lens)
    assert ((sight.instance > 0) == valid).all()
    assert (sight.instance != instance).sum() <= 2
    assert np.quantile(np.abs(1 / sight.nearness[valid] - distance[valid]), 0.999) < 1e-3


def test_ray_length_to_the_floor_has_its_closed_form():
    lens = Equidistant(128, 128, fov=90)
    sight = trace(posed(), lens, CameraPose(np.array([0, 0, 2.5]), LOOKING_DOWN))
    np.testing.assert_allclose(sight.nearness, pixel_rays(lens)[2] / 2.5, atol=1e-6)


def test_silhouette_is_what_an_instance_covers_alone():
    rng = np.random.default_rng(7)
    lens, camera = Equidistant(200, 160), CameraPose(np.array([0, 0, 2.9]), LOOKING_DOWN)
    things = list(litter(rng, 40))
    together = trace(posed(*things), lens, camera)
    hidden = 0
    for index, thing in enumerate(things, start=1):
        alone = Scene(Room("test", np.zeros((4, 2)), 3.0, (thing,), Lighting(()))).at(0.0)
        rows, columns = np.nonzero(trace(alone, lens, camera).instance)
        assert together.full_areas[index] == len(rows)
        if len(rows):
            assert together.full_boxes[index].tolist() == [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
        hidden += len(rows) > (together.instance == index + 1).sum()
    assert hidden >= 3


def test_a_deep_stack_of_large_triangles_outgrows_the_first_list_of_entries():
    sheets = [Instance(Piece("floor", "sheet", box((8, 6, 0.001), GREY, (0, 0, 0.01 * n)))) for n in range(1, 200)]
    sight = trace(posed(*sheets), Equidistant(256, 256, fov=100), CameraPose(np.array([0, 0, 2.9]), LOOKING_DOWN))
    assert set(np.unique(sight.instance)) == {0, 200}
