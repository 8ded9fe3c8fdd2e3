import numpy as np
import pytest
import shapely
from scipy.spatial.transform import Rotation

from tests.panoroom.rooms import PLANS, painted, room
from theodore_gen.labels.layout_maps import draw_maps
from theodore_gen.panoroom.metrics import volume_iou
from theodore_gen.panoroom.recovery.evidence import Maps, structural
from theodore_gen.panoroom.recovery.levelling import estimate
from theodore_gen.panoroom.recovery.lines import find_lines
from theodore_gen.panoroom.recovery.recover import recover
from theodore_gen.panoroom.recovery.vanishing import find_axes
from theodore_gen.panoroom.sphere import warped


def true_maps(layout, size=(256, 128)):
    return Maps(*draw_maps(layout, size))


@pytest.mark.parametrize("size", [(128, 64), (1024, 512)])
@pytest.mark.parametrize(("yaw", "ceiling"), [(0, 0.8), (0.5, 0.5), (-2.4, 1.7)])
@pytest.mark.parametrize("name", PLANS)
def test_true_maps_give_the_room(name, yaw, ceiling, size):
    layout = room(name, yaw, ceiling)
    for found in recover(true_maps(layout, size)):
        assert len(found.floor) == len(layout.floor)
        assert volume_iou(found, layout) > 0.95


def test_the_maps_overrule_lines_that_run_askew():
    layout = room("box", 0.2)
    assert volume_iou(recover(true_maps(layout), yaw=0.7).manhattan, layout) > 0.97


@pytest.mark.parametrize("kind", ["zeros", "ones", "noise", "horizon", "poles"])
def test_senseless_maps_still_give_a_room_round_the_camera(kind):
    maps = np.random.default_rng(0).random((3, 128, 256)) * (kind == "noise") + (kind == "ones")
    maps[:, [63, 64] if kind == "horizon" else [0, -1] if kind == "poles" else []] = 1
    for found in (*recover(Maps(*maps)), *recover(Maps(*maps[:2]))):
        floor = shapely.Polygon(found.floor)
        assert floor.is_valid
        assert floor.contains(shapely.Point(0, 0))


@pytest.mark.parametrize("blank", [0, 85])
@pytest.mark.parametrize("tilt", [0, 8, 25])
def test_tilted_turned_and_blank_panoramas(tilt, blank):
    layout = room("chimney", 0.4)
    camera_from_level = Rotation.from_rotvec(np.array([0.6, 0, 0.8]) * tilt, degrees=True).as_matrix()
    panorama = warped(painted(layout), camera_from_level)
    panorama[:blank] = panorama[512 - blank :] = 0
    found = estimate(panorama, lambda _: true_maps(layout))
    assert found.was_levelled == (tilt > 0)
    assert Rotation.from_matrix(found.level_from_camera @ camera_from_level).magnitude() < np.radians(0.4)
    assert (np.abs(found.level_panorama.astype(int) - painted(layout))[160:352] > 20).mean() < 0.02
    assert found.manhattan.yaw == pytest.approx(0.4, abs=0.007)
    assert volume_iou(found.layout, layout) > 0.96


def test_a_picture_without_lines_is_taken_as_level():
    noise = np.random.default_rng(0).integers(256, size=(512, 1024, 3), dtype=np.uint8)
    assert find_axes(find_lines(noise)) is None
    assert find_axes(find_lines(noise * 0)) is None


def test_the_edge_map_keeps_the_lines_of_the_walls():
    layout = room("box")
    panorama = painted(layout)
    panorama[200:300, 500:520] = 255
    lines = find_lines(panorama)
    kept = structural(lines, true_maps(layout).edges)

    def on_the_picture(lines):
        return lines.ends[:, :, 2].min(axis=1) > 0.94

    assert (on_the_picture(lines) & (np.abs(lines.normals[:, 0]) > 0.9)).sum() >= 2
    assert not (on_the_picture(kept) & (np.abs(kept.normals[:, 0]) > 0.9)).any()
    assert kept.lengths.sum() > 0.85 * lines.lengths.sum()
