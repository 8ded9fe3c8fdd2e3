from dataclasses import replace

import numpy as np
import pytest

from tests.labels.stage import OVERHEAD, Dummy, block, see
from tests.render.studio import GREY, LAMP, LENS, pixel_of, render, studio
from theodore_gen.camera.ideal import Equidistant, Equirectangular, Pinhole
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.render.builtin.renderer import BuiltinRenderer
from theodore_gen.scene.lighting import Sun
from theodore_gen.scene.material import PHOTO_PALETTE, Material, Texture, plain
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.shapes import box


def green_at(scene, x, y, time=0.0):
    return render(scene, time=time)[0][1][pixel_of(x, y)]


@pytest.mark.parametrize("spot", [(1.5, 0), (0, 0), (-1, 1), (2, -2), (-2, 0.5)])
@pytest.mark.parametrize("direction", [None, (0.0, 0.0, -1.0)])
def test_light_between_black_walls_has_its_closed_form(spot, direction):
    distance = np.linalg.norm(np.subtract(LAMP.position, (*spot, 0)))
    cosine = LAMP.position[2] / distance
    expected = 0.5 * LAMP.intensity[1] * cosine / distance**2 * (cosine if direction else 1)
    assert green_at(studio(lights=(replace(LAMP, direction=direction),)), *spot) == pytest.approx(expected, rel=0.08)


def test_many_lights_add_up_whether_or_not_they_have_shadow_maps():
    lights = tuple(replace(LAMP, position=(x, y, 2.8)) for x in (-2, 0, 2) for y in (-2, 0, 2))
    expected = sum(0.5 * 8 * 2.8 / np.linalg.norm(light.position) ** 3 for light in lights)
    assert green_at(studio(lights=lights), 0, 0) == pytest.approx(expected, rel=0.1)


def test_walls_throw_their_colour_onto_the_floor():
    red, green, _ = render(studio(walls=plain((0.8, 0.1, 0.1))))[0][:, *pixel_of(0, 2.5)]
    assert 1.3 * green < red < 4 * green


def test_a_table_top_shades_the_floor_where_the_lamp_projects_it():
    scene = studio(block((0.6, 0.6, 0.04), (0.25, 0, 1.4)))
    assert green_at(scene, -1.2, 0) < 0.15 * green_at(studio(), -1.2, 0)
    assert green_at(scene, -1.2, 1.2) == pytest.approx(green_at(studio(), -1.2, 1.2), rel=0.1)


def test_a_shadow_follows_its_person_and_leaves_with_them():
    scene, lit = studio(Dummy(0.5, 0, yaw=np.pi / 2, speed=1, leaves_at=3)), green_at(studio(), -0.3, 0.15)
    assert green_at(scene, -0.3, 0.15, time=0) < 0.4 * lit
    assert green_at(scene, -0.3, 0.15, time=2) == pytest.approx(lit, rel=0.05)
    assert (render(scene, time=3)[0] == render(studio())[0]).all()


def test_a_ceiling_keeps_the_sun_out():
    sun = Sun((0.0, 0.6, -0.8), (5.0, 5.0, 5.0))
    assert green_at(studio(sun=sun), 0, 0) == pytest.approx(green_at(studio(), 0, 0), rel=0.02)


def test_a_fine_texture_is_filtered_to_its_mean_and_a_coarse_one_shows():
    squares = np.kron(np.indices((2, 2)).sum(axis=0) % 2, np.full((32, 32), 255))
    texture = Texture("chequer", np.dstack([squares] * 3).astype(np.uint8))
    even, sight = render(studio())
    middle = np.s_[1, 100:156, 100:156]
    fine, coarse = (
        render(studio(floor=Material(PHOTO_PALETTE, texture, tile_size)))[0][middle] / even[middle]
        for tile_size in (0.01, 1.0)
    )
    assert (sight.instance[middle[1:]] == 2).all()
    np.testing.assert_allclose(fine, 1, atol=0.03)
    assert coarse.min() < 0.02
    assert coarse.max() == pytest.approx(2, abs=0.1)


def test_a_glowing_edge_is_anti_aliased_by_its_coverage():
    panel = Instance(Piece("tv", "panel", box((2, 1.5, 0.01), plain((1, 1, 1), emission=1)).turned(0.3)))
    scene = studio(panel, lights=(replace(LAMP, intensity=(1e-6,) * 3),))
    radiance, sight = render(scene)
    coverage = (see(scene, Equidistant(2048, 2048)).instance == 3).reshape(256, 8, 256, 8).mean(axis=(1, 3))
    smooth, jagged = (np.abs(image - coverage).sum() for image in (radiance[1, :256, :256], sight.instance == 3))
    assert smooth < 0.5 * jagged


def test_infrared_is_grey_and_lit_by_the_camera():
    radiance, _ = render(studio(floor=plain((0.6, 0.1, 0.1)), lights=(), infrared=True))
    np.testing.assert_allclose(radiance[0], radiance[2], rtol=1e-4)
    assert radiance[1][pixel_of(0, 0)] > 2 * radiance[1][pixel_of(2.5, 0)] > 0


@pytest.mark.parametrize("lens", [Equidistant(301, 203, fov=250), Pinhole(33, 70, fov=90), Equirectangular(200, 100)])
def test_any_lens_is_lit_inside_its_field_and_black_outside(lens):
    radiance, _ = render(studio(Dummy(1, 1), walls=GREY), lens)
    valid = np.zeros(radiance.shape[1:], bool)
    valid[: lens.height, : lens.width] = valid_pixels(lens)
    assert np.isfinite(radiance).all()
    assert ((radiance > 0) == valid).all()


def test_a_frame_does_not_depend_on_the_frames_before_it():
    scene = studio(Dummy(0, 1, speed=1), block((1, 1, 0.7), (-1, -1, 0)), walls=GREY)
    renderer = BuiltinRenderer(scene, LENS, OVERHEAD)
    renderer.render(see(scene, LENS, replace(OVERHEAD, position=np.array([2.0, 2, 2])), 0))
    assert (renderer.render(see(scene, LENS, OVERHEAD, 1)).radiance == render(scene, time=1)[0]).all()
