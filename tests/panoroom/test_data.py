import cv2
import numpy as np
import pytest
import shapely

from tests.pipeline.tiny import TINY
from theodore_gen import TheodoreError, export, generate
from theodore_gen.labels.layout import Layout, row_dips
from theodore_gen.labels.layout_maps import draw_maps, visible_outline
from theodore_gen.panoroom.metrics import volume_iou
from theodore_gen.panoroom.panoramas import labelled_panoramas, read_panorama, split_off
from theodore_gen.panoroom.room_config import MeasuredRoom

BARE = {"rooms": {"kinds": {"bedroom": 1}, "plans": {"corners_8": 1}, "clutter": 0}, "frames_per_scene": 1}


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("panoramas") / "dataset"
    return generate(folder, frames=3, preset="panorama", config=BARE, size="512x256", outputs="depth", workers=1)


def test_the_layout_lies_where_the_renderer_has_the_floor_end(dataset):
    for frame in dataset:
        layout = Layout.of_room(frame.scene_labels["room"], frame.record["camera"])
        floor_dips, dips = visible_outline(layout, 512).dips[1], row_dips(256)[:, None]
        # How far each pixel's surface is from the camera on the plan, in units of the wall's distance.
        reach = frame.depth * np.cos(dips) * np.tan(floor_dips) / frame.record["camera"]["position"][2]
        assert len(layout.floor) == 8
        assert (np.abs(reach[100:156] - 1) < 0.004).any(axis=0).mean() > 0.6


def test_the_export_is_aligned_and_its_parts_agree(dataset, tmp_path):
    export(dataset, tmp_path / "out", "layout", workers=1)
    for use, split in (("train", "train"), ("evaluate", "val")):
        stored, exported = labelled_panoramas(dataset.root, use), labelled_panoramas(tmp_path / "out", use)
        assert len(exported) == {"train": 2, "val": 1}[split]
        for source, (path, layout) in zip(stored, exported, strict=True):
            points = np.loadtxt(tmp_path / "out" / split / "label_cor" / f"{path.stem}.txt").reshape(-1, 2, 2)
            assert (points[:, 0, 0] == points[:, 1, 0]).all()
            assert (points[:, 0, 1] < 255).all()
            assert points[:, 0, 0].argmin() == 0
            assert abs(layout.yaw) < np.radians(0.2)
            shift = round(-source.layout.yaw / (2 * np.pi) * 1024)
            turned = np.roll(cv2.resize(read_panorama(source.path), (1024, 512)), shift, axis=1)
            assert np.abs(turned.astype(int) - read_panorama(path)).mean() < 3
            for folder, expected in zip(("edge", "corner"), draw_maps(layout, (1024, 512)), strict=True):
                drawn = cv2.imread(tmp_path / "out" / split / folder / f"{path.stem}.png", cv2.IMREAD_UNCHANGED)
                np.testing.assert_allclose(drawn / 255, expected, atol=0.02)


def test_fisheye_frames_are_refused(tmp_path):
    fisheye = generate(tmp_path / "dataset", frames=1, config=TINY, workers=1)
    with pytest.raises(TheodoreError, match="--preset panorama"):
        export(fisheye, tmp_path / "out", "layout")
    with pytest.raises(TheodoreError, match="--preset panorama"):
        labelled_panoramas(fisheye.root, "train")


def test_holding_out_depends_on_names_alone(dataset):
    panoramas = [
        each._replace(path=each.path.with_stem(f"{n}"))
        for n in range(9)
        for each in [labelled_panoramas(dataset.root, "evaluate")[0]]
    ]
    held, rest = split_off(panoramas, 3)
    assert [each.path for each in held] == [each.path for each in split_off(panoramas[::-1], 3)[0]]
    assert len({each.path for each in held + rest}) == 9
    with pytest.raises(TheodoreError, match="fewer than all"):
        split_off(panoramas, 9)


def test_a_rooms_config_builds_that_room_unmirrored(dataset, tmp_path):
    frame = dataset[0]
    layout, height = (
        Layout.of_room(frame.scene_labels["room"], frame.record["camera"]),
        frame.record["camera"]["position"][2],
    )
    measured = MeasuredRoom.of(layout, height)
    (tmp_path / "room.yaml").write_text(measured.config())
    built = generate(tmp_path / "out", frames=1, config=tmp_path / "room.yaml", size=64, people=0, workers=1)
    room = built[0].scene_labels["room"]
    assert room["ceiling_height"] == pytest.approx(frame.scene_labels["room"]["ceiling_height"], abs=0.006)
    cosine, sine = np.cos(np.radians(measured.heading)), np.sin(np.radians(measured.heading))
    camera = {
        "position": [*measured.camera, height],
        "world_from_camera": [[sine, 0, cosine], [-cosine, 0, sine], [0, -1, 0]],
    }
    assert volume_iou(Layout.of_room(room, camera), layout) > 0.985
    assert measured.caveat is None


def test_a_room_that_cannot_be_built_says_so():
    cupboard = MeasuredRoom.of(Layout.flat(np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]), 1), 0.5)
    assert shapely.Polygon(cupboard.floor).area == 1
    assert "2.2 m for 1 and 4.1 m2 for 1.0" in cupboard.caveat
    assert cupboard.caveat in cupboard.config()
