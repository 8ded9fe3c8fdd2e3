import json
import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theodore_gen.camera.calibrated import Arctangent, DoubleSphere, ExtendedUnified, KannalaBrandt, Scaramuzza
from theodore_gen.camera.catalogue import MODELS, lens_from_record, lens_to_record
from theodore_gen.camera.distorted import Mei, RadialTangential
from theodore_gen.camera.ideal import (
    Equidistant,
    Equirectangular,
    Equisolid,
    Fisheye,
    Orthographic,
    Pinhole,
    Stereographic,
)
from theodore_gen.camera.lens import pixel_rays, valid_pixels
from theodore_gen.errors import TheodoreError

SIZE = 1280, 960
MATRIX = {"fx": 330.0, "fy": 334.0, "cx": 650.5, "cy": 470.5}
OPENCV_MATRIX = np.array([(330.0, 0, 650), (0, 334, 470), (0, 0, 1)])
FISHEYE_TERMS = -0.04, 0.02, -0.012, 0.001
PINHOLE_TERMS = -0.2, 0.04, 0.002, -0.001, -0.003, 0.01, 0.002, 0.001, 0.001, -0.0002, 0.0005, 0.0001
LENSES = [
    Equidistant(*SIZE, 250),
    Equisolid(*SIZE, 220, 700, (600, 500)),
    Stereographic(*SIZE, 250),
    Orthographic(*SIZE),
    Fisheye(*SIZE, bend=0.2),
    Pinhole(*SIZE, 170),
    Equirectangular(1024, 512),
    Equirectangular(*SIZE, 200),
    KannalaBrandt(*SIZE, **MATRIX, k=FISHEYE_TERMS, skew=0.7),
    DoubleSphere(*SIZE, **MATRIX, xi=-0.2, alpha=0.6),
    ExtendedUnified(*SIZE, **MATRIX, alpha=0.63, beta=1.05),
    Arctangent(*SIZE, **MATRIX, w=0.93),
    Mei(*SIZE, **MATRIX | {"fx": 1100, "fy": 1104}, xi=2.2, distortion=(-0.18, 0.7, -0.001, 0.0004)),
    RadialTangential(*SIZE, **MATRIX, distortion=PINHOLE_TERMS),
    RadialTangential(*SIZE, **MATRIX),
    Scaramuzza(*SIZE, fx=1, fy=1.001, cx=640, cy=480, shear=3e-4, polynomial=(-290, 0, 1.5e-3, -3e-6, 7e-9)),
]
each_lens = pytest.mark.parametrize("lens", LENSES, ids=lambda lens: type(lens).__name__)


def rays_within(degrees, count=3000):
    angle, bearing = np.random.default_rng(0).uniform(0, (math.radians(degrees), 2 * math.pi), (count, 2)).T
    return np.column_stack([np.sin(angle) * np.cos(bearing), np.sin(angle) * np.sin(bearing), np.cos(angle)])


def assert_round_trips(lens):
    places = np.random.default_rng(1).uniform(0, (lens.width, lens.height), (4000, 2))
    rays = lens.unproject(places)
    valid = ~np.isnan(rays[:, 0])
    assert np.allclose(np.linalg.norm(rays[valid], axis=1), 1)
    assert np.abs(lens.project(3.7 * rays[valid]) - places[valid]).max() < 0.01
    rays = rays_within(180)
    places = lens.project(rays)
    shown = ((places >= 0) & (places <= (lens.width, lens.height))).all(axis=1)
    assert np.abs(lens.unproject(places[shown]) - rays[shown]).max() < 1e-3


def test_every_model_is_tested():
    assert {type(lens) for lens in LENSES} == set(MODELS.values())


@each_lens
def test_project_and_unproject_agree(lens):
    assert_round_trips(lens)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.floats(-0.4, 0.4), st.floats(-0.1, 0.1), st.floats(-0.01, 0.01), st.floats(-0.01, 0.01), st.floats(0, 1.5))
def test_any_distortion_leaves_a_field_that_round_trips(k1, k2, p1, p2, xi):
    assert_round_trips(Mei(*SIZE, **MATRIX, xi=xi, distortion=(k1, k2, p1, p2)))
    assert_round_trips(KannalaBrandt(*SIZE, **MATRIX, k=(k1, k2, p1, p2)))


@each_lens
def test_a_record_survives_json(lens):
    assert lens_from_record(json.loads(json.dumps(lens_to_record(lens)))) == lens


@each_lens
def test_resizing_scales_edge_coordinates(lens):
    rays = rays_within(45)
    assert np.allclose(4 * lens.resized(lens.width // 4, lens.height // 4).project(rays), lens.project(rays), atol=1e-3)


@each_lens
def test_pixel_rays_pass_through_pixel_centres(lens):
    small = lens.resized(lens.width // 8, lens.height // 8)
    rows, columns = np.nonzero(valid_pixels(small))
    assert np.abs(small.project(pixel_rays(small)[:, rows, columns].T) - 0.5 - np.c_[columns, rows]).max() < 0.01
    assert np.allclose(small.project(np.array([0, 0, 1.0])), small.principal_point)


@pytest.mark.parametrize(
    ("model", "share"),
    [(Equidistant, 2 / 3), (Equisolid, 0.5**0.5), (Stereographic, 3**-0.5), (Orthographic, 3**0.5 / 2)],
)
def test_ideal_lenses_follow_their_formulas(model, share):
    lens = model(1200, 1000)
    assert np.allclose(lens.project(np.array([0, 3**0.5, 1])), (600, 500 + 500 * share))
    assert np.isnan(lens.project(np.array([1, 0, -0.01]))).all()
    assert np.isnan(lens.unproject(np.array([1101.0, 500]))).all()


def test_a_pinhole_fills_its_image():
    lens = Pinhole(200, 100, 90)
    assert np.allclose(lens.project(np.array([1, 0.25, 1])), (200, 75))
    assert valid_pixels(lens).all()


def test_a_panorama_runs_right_and_down():
    lens = Equirectangular(1024, 512)
    assert np.allclose(lens.project(np.array([(1.0, 0, 0), (0, 1, 1)])), [(768, 256), (512, 384)])
    assert lens.wraps and not Equirectangular(1024, 512, 180).wraps


def test_kannala_brandt_agrees_with_opencv():
    rays = rays_within(88)
    lens = KannalaBrandt(*SIZE, **MATRIX, k=FISHEYE_TERMS, skew=0.01 * 330)
    expected = cv2.fisheye.projectPoints(
        rays[None], np.zeros(3), np.zeros(3), OPENCV_MATRIX, np.array(FISHEYE_TERMS), alpha=0.01
    )[0][0]
    assert np.abs(lens.project(rays) - 0.5 - expected).max() < 1e-6


@pytest.mark.parametrize("count", [4, 5, 8, 12])
def test_radial_tangential_agrees_with_opencv(count):
    rays, terms = rays_within(55), PINHOLE_TERMS[:count]
    expected = cv2.projectPoints(rays, np.zeros(3), np.zeros(3), OPENCV_MATRIX, np.array(terms))[0][:, 0]
    assert np.abs(RadialTangential(*SIZE, **MATRIX, distortion=terms).project(rays) - 0.5 - expected).max() < 1e-6


def test_mei_is_opencvs_pinhole_behind_a_unit_sphere():
    rays, terms = rays_within(100), PINHOLE_TERMS[:4]
    expected = cv2.projectPoints(rays, np.zeros(3), np.array([0, 0, 1.4]), OPENCV_MATRIX, np.array(terms))[0][:, 0]
    assert np.abs(Mei(*SIZE, **MATRIX, xi=1.4, distortion=terms).project(rays) - 0.5 - expected).max() < 1e-6


def test_unified_models_match_their_closed_form_inverses():
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 500))
    places, squared, alpha, beta, xi = np.c_[330 * x + 650.5, 334 * y + 470.5], x * x + y * y, 0.6, 1.1, -0.2

    def depth(squared):
        return (1 - alpha**2 * squared) / (alpha * np.sqrt(1 - (2 * alpha - 1) * squared) + 1 - alpha)

    extended = ExtendedUnified(*SIZE, **MATRIX, alpha=alpha, beta=beta)
    assert np.allclose(extended.project(np.c_[x, y, depth(beta * squared)]), places)
    z = depth(squared)
    scale = (z * xi + np.sqrt(z * z + (1 - xi * xi) * squared)) / (z * z + squared)
    double = DoubleSphere(*SIZE, **MATRIX, alpha=alpha, xi=xi)
    assert np.allclose(double.project(np.c_[scale * x, scale * y, scale * z - xi]), places)


def test_the_field_ends_where_the_polynomial_turns():
    lens = KannalaBrandt(*SIZE, **MATRIX, k=(-1 / 3, 0, 0, 0))  # t - t^3 / 3 peaks at t = 1, with 2 / 3.
    assert lens.widest_angle == pytest.approx(1, abs=2e-3)
    assert np.isnan(lens.project(np.array([math.sin(1.05), 0, math.cos(1.05)]))).all()
    inside, outside = lens.unproject(np.array([(650.5 + 219.9, 470.5), (650.5 + 220.1, 470.5)]))
    assert np.isfinite(inside).all() and np.isnan(outside).all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model": "equidistent"}, "Did you mean equidistant"),
        ({"fov": 251}, "1 to 250"),
        ({"model": "orthographic", "fov": 190}, "1 to 180"),
        ({"model": "pinhole", "fov": 180}, "1 to 170"),
        ({"fov": math.nan}, "finite"),
        ({"width": 0}, "16 to 8192"),
        ({"focal": 3}, "no parameter 'focal'"),
        ({"model": "mei"}, "fx: Field required"),
    ],
)
def test_an_impossible_lens_is_refused(changes, message):
    with pytest.raises(TheodoreError, match=message):
        lens_from_record({"model": "equidistant", "width": 64, "height": 64} | changes)
