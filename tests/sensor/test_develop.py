import numpy as np
import pytest

from tests.labels.stage import Dummy, see
from tests.pipeline.tiny import TINY
from tests.render.studio import LENS, pixel_of, studio
from theodore_gen import load_config
from theodore_gen.camera.ideal import Equidistant, Equirectangular, Pinhole
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.pipeline.film import Shoot
from theodore_gen.sensor.config import SensorConfig
from theodore_gen.sensor.develop import develop
from theodore_gen.sensor.traits import SensorTraits, draw_traits
from theodore_gen.visibility.lens_tables import lens_tables

MIDDLE = np.s_[100:156, 100:156]


def picture(light, traits=None, lens=LENS, scene=None, **changes):
    """`light` is a number, a colour, or a function of the sight."""
    sight = see(scene or studio(), lens)
    radiance = np.zeros_like(lens_tables(lens).rays)
    image = light(sight) if callable(light) else np.reshape(light, (-1, 1, 1))
    radiance[:, : lens.height, : lens.width] = image * valid_pixels(lens)
    return develop(radiance, sight, (traits or SensorTraits())._replace(**changes), np.random.default_rng(0))


def step(sight):
    return np.where(np.arange(256) < 128, 0.1, 0.6)


@pytest.mark.parametrize("light", [0.05, 0.18, 0.5, 1.0])
def test_a_perfect_sensor_is_close_to_a_gamma_of_2_2(light):
    image = picture(light)
    assert image[MIDDLE].min() == int(image[MIDDLE].max()) == pytest.approx(255 * (0.7 * light) ** (1 / 2.2), abs=4)


@pytest.mark.parametrize("light", [0.05, 0.5, 20])
def test_auto_exposure_meets_its_grey_level(light):
    assert picture(light, grey_level=120, contrast=0.5)[MIDDLE].mean() == pytest.approx(120, abs=1.5)


def test_the_black_level_lifts_or_crushes_shadows_and_leaves_the_rest():
    shadow, bright = (
        [picture(light, black_level=level)[128, 128, 1] for level in (-0.12, 0, 0.12)] for light in (0.02, 0.8)
    )
    assert shadow[0] == 0 < shadow[1] < shadow[2] - 10 and np.ptp(bright) < 7


def test_white_balance_takes_out_its_share_of_the_cast():
    colours = [picture((0.4, 0.3, 0.2), grey_level=120, white_balance=share)[128, 128] for share in (0, 0.5, 1)]
    gaps = np.ptp(colours, axis=1).tolist()
    assert gaps[1] == pytest.approx(gaps[0] / 2, abs=2)
    assert gaps[2] <= 1 < 30 < gaps[0]


def test_vignetting_darkens_the_rim_alone():
    plain, dimmed = picture(0.5), picture(0.5, vignetting=0.5)
    assert dimmed[128, 128, 1] == plain[128, 128, 1]
    assert int(dimmed[128, 3, 1]) == pytest.approx(int(picture(0.25)[128, 128, 1]), abs=5)


def test_noise_has_its_strength_and_no_bias():
    clean, noisy = (picture(0.3, noise=noise)[MIDDLE].astype(float) for noise in (0, 4))
    assert (noisy - clean).std() == pytest.approx(4, rel=0.15)
    assert (noisy - clean).mean() == pytest.approx(0, abs=0.6)


def test_blur_widens_a_step_and_sharpening_overshoots_it():
    sharp, blurred, ringing = (
        picture(step, **changes)[128, 124:132, 1].astype(int) for changes in ({}, {"blur": 1.0}, {"sharpening": 1.0})
    )
    assert np.count_nonzero(np.diff(sharp)) == 1
    assert np.count_nonzero(np.diff(blurred)) == 5
    assert ringing.min() < sharp.min() < sharp.max() < ringing.max()


def test_motion_blurs_who_moves_and_nothing_else():
    def people(sight):
        return np.where(sight.instance > 2, 0.8, 0.1)

    scene = studio(Dummy(-1, 0, speed=3), Dummy(1.5, 0))
    changed = picture(people, scene=scene, shutter=0.03) != picture(people, scene=scene)
    _, middle = pixel_of(0.3, 0)
    walker_on_left = pixel_of(-1, 0)[1] < middle
    assert changed[:, :middle].any() == walker_on_left
    assert changed[:, middle:].any() != walker_on_left


@pytest.mark.parametrize("lens", [Equidistant(301, 203, fov=250), Pinhole(33, 70, fov=90), Equirectangular(200, 100)])
@pytest.mark.parametrize("seed", range(5))
def test_any_drawn_sensor_fills_the_field_and_leaves_the_rest_black(lens, seed):
    traits = draw_traits(SensorConfig(), np.random.default_rng(seed), infrared=seed == 0, panorama=lens.wraps)
    image = picture((0.4, 0.3, 0.2), traits, lens)
    assert image.shape == (lens.height, lens.width, 3)
    assert (image.any(axis=2) == valid_pixels(lens)).all()
    assert (np.ptp(image, axis=2).max() == 0) == (seed == 0)


@pytest.mark.parametrize("dark", [0, 1])
@pytest.mark.parametrize("scene", range(4))
def test_effects_change_colour_and_no_label(dark, scene):
    config = TINY | {"rooms": TINY["rooms"] | {"dark": dark}}
    on, off = (Shoot(load_config(config=config, effects=effects), scene).frame(1) for effects in (True, False))
    assert on.record == off.record
    assert (on.instance_mask == off.instance_mask).all()
    assert (on.image != off.image).any()
