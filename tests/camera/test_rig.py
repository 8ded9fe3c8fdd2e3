import numpy as np
import pytest
import shapely
from pydantic import ValidationError

from theodore_gen.camera.config import CameraConfig
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.camera.rig import draw_lens, min_ceiling, plan_path, settle_height
from theodore_gen.errors import TheodoreError

PLANS = {
    "rectangle": [(0, 0), (7, 0), (7, 5), (0, 5)],
    "L": [(0, 0), (8, 0), (8, 2.5), (2.5, 2.5), (2.5, 8), (0, 8)],
    "T": [(3, 0), (6, 0), (6, 4), (9, 4), (9, 7), (0, 7), (0, 4), (3, 4)],
    "U": [(0, 0), (12, 0), (12, 12), (10, 12), (10, 2), (2, 2), (2, 12), (0, 12)],
    "cupboard": [(0, 0), (1, 0), (1, 0.8), (0, 0.8)],
}
ROOM = np.array(PLANS["rectangle"], float)
TIMES = np.arange(0, 60, 0.25)


def plan(seed=0, floor=ROOM, obstacles=(), **fields):
    return plan_path(CameraConfig(**fields), np.random.default_rng(seed), floor, 2.8, obstacles)


def positions(path):
    return np.array([path.at(time).position for time in TIMES])


def square(x, y, half):
    return np.array([(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)])


@pytest.mark.parametrize("name", PLANS)
def test_the_camera_moves_slowly_through_free_space(name):
    floor = np.array(PLANS[name], float)
    room = shapely.Polygon(floor)
    for seed in range(12):
        spots = np.random.default_rng(seed).uniform(floor.min(axis=0), floor.max(axis=0), (int(room.area / 8), 2))
        obstacles = [(square(x, y, 0.25), (0, 2.0)[index % 2], 2.8) for index, (x, y) in enumerate(spots)]
        points = positions(plan(seed, floor, obstacles))
        trail = shapely.LineString(points[:, :2])
        assert room.buffer(-0.14).contains(trail)
        assert all(trail.distance(shapely.Polygon(outline)) > 0.09 for outline, _, _ in obstacles)
        assert 0 < np.linalg.norm(np.diff(points, axis=0), axis=1).max() / 0.25 <= 0.3
        assert (points[:, 2] > 2.45).all() and (points[:, 2] < 2.7).all()


def test_the_camera_keeps_to_the_middle_with_any_heading():
    paths = [plan(seed) for seed in range(60)]
    offsets = np.abs(np.concatenate([positions(path)[::8, :2] for path in paths]) / (7, 5) - 0.5)
    assert (offsets < 0.3).all(axis=1).mean() > 0.85
    assert len({tuple(path.world_from_camera[:2, 0] > 0) for path in paths}) == 4


def test_low_furniture_only_matters_to_a_low_camera():
    shelves = [(square(3.5, 2.5, 1.2), 0.0, 1.7)]
    assert np.array_equal(plan(obstacles=shelves).centre, plan().centre)
    low = plan(obstacles=shelves, height=1.6)
    trail = shapely.LineString(positions(low)[:, :2])
    assert trail.distance(shapely.Polygon(shelves[0][0])) > 0.2
    assert shapely.Polygon(low.keep_out).contains(trail) and plan().keep_out is None


def test_a_full_room_is_refused():
    with pytest.raises(TheodoreError, match="no free space"):
        plan(obstacles=[(ROOM, 0.0, 2.8)])


def test_a_fixed_camera_has_the_given_height_and_tilt():
    path = plan(moving=False, height=2.4, tilt=20)
    assert np.ptp(positions(path), axis=0).max() == 0 and path.centre[2] == 2.4
    rotation = path.world_from_camera
    assert np.degrees(np.arccos(-rotation[2, 2])) == pytest.approx(20)
    assert np.allclose(rotation.T @ rotation, np.eye(3)) and np.linalg.det(rotation) == pytest.approx(1)


def test_a_steep_tilt_looks_into_the_room():
    for seed in range(10):
        path = plan(seed, tilt=60)
        assert shapely.Polygon(ROOM).contains(shapely.Point(path.centre[:2] + 2 * path.world_from_camera[:2, 2]))


def test_each_scene_settles_on_a_height_under_its_ceiling():
    scenes = [settle_height(CameraConfig(height=(2.5, 5)), np.random.default_rng(seed)) for seed in range(30)]
    heights = [scene.height[0] for scene in scenes]
    assert 2.5 <= min(heights) < 3 and 4.5 < max(heights) <= 5
    assert all(0.05 < min_ceiling(scene) - scene.height[1] < 0.3 for scene in scenes)


def test_a_panorama_is_level_with_the_floor_at_the_bottom():
    lens = draw_lens(CameraConfig(lens="equirectangular"), np.random.default_rng(0))
    pose = plan(lens="equirectangular", tilt=10).at(3)
    rays = lens.unproject(np.array([(100.0, 512), (100, 256), (700, 256)])) @ pose.world_from_camera.T
    assert (lens.width, lens.height, pose.position[2]) == (1024, 512, 1.6)
    assert np.allclose(rays[:, 2], (-1, 0, 0))


@pytest.mark.parametrize(("circle", "share"), [("full", 0.589), ("cropped", 0.896), ("diagonal", 1)])
def test_the_circle_is_full_or_cropped(circle, share):
    lens = CameraConfig(size="160x120", circle=circle).build_lens()
    assert valid_pixels(lens).mean() == pytest.approx(share, abs=0.005)


def test_ranges_vary_the_lens():
    config = CameraConfig(lens="fisheye", fov=(170, 200))
    lenses = [draw_lens(config, np.random.default_rng(seed)) for seed in range(5)]
    assert len({lens.bend for lens in lenses}) == len({lens.fov for lens in lenses}) == 5
    assert CameraConfig.model_validate_json(config.model_dump_json()) == config


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"lens": "fishey"}, "Did you mean fisheye"),
        ({"lens": "orthographic", "fov": (170, 200)}, "1 to 180"),
        ({"height": 280}, "metres"),
        ({"tilt": -5}, "degrees"),
        ({"size": "big"}, "1280x960"),
        ({"size": 100000}, "8192"),
        ({"projection": 0.2}, "fisheye"),
    ],
)
def test_an_impossible_config_is_refused(fields, message):
    with pytest.raises(ValidationError, match=message):
        CameraConfig(**fields)
