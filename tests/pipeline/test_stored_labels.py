"""What a user can recompute from a stored dataset of real scenes, through each kind of lens."""

import numpy as np
import pytest

from theodore_gen import check, export, generate
from theodore_gen.camera.catalogue import lens_from_record

CALIBRATED = {"model": "kannala_brandt", "width": 200, "height": 150, "fx": 55, "fy": 56, "cx": 104, "cy": 71}
CAMERAS = {
    "cropped": {"lens": "equisolid", "circle": "cropped", "size": [150, 201]},
    "wide": {"fov": 250, "size": 200},
    "pinhole": {"lens": "pinhole", "fov": 120, "tilt": 45, "size": [200, 150]},
    "panorama": {"lens": "equirectangular", "size": [256, 128]},
    "calibrated": {"lens": CALIBRATED | {"k": [0.02, -0.01, 0.002, 0]}},
}


@pytest.fixture(scope="module", params=CAMERAS)
def dataset(request, tmp_path_factory):
    config = {"camera": CAMERAS[request.param], "rooms": {"area": 25}, "people": {"count": 4}}
    options = {
        "seed": list(CAMERAS).index(request.param),
        "room": "living_room",
        "outputs": ["depth", "normals", "flow"],
    }
    return generate(
        tmp_path_factory.mktemp("real"), 4, workers=1, progress=False, config=config, frames_per_scene=4, **options
    )


def camera_of(frame):
    pose = frame.record["camera"]
    return lens_from_record(frame.scene_labels["lens"]), np.array(pose["position"]), np.array(pose["world_from_camera"])


def pixel_centres(mask):
    return np.argwhere(mask)[:, ::-1] + 0.5


def world_points(frame, mask):
    lens, position, rotation = camera_of(frame)
    return position + (lens.unproject(pixel_centres(mask)) * frame.depth[mask, None]) @ rotation.T


def people(dataset):
    found = [(frame, seen) for frame in dataset for seen in frame.objects if "person" in seen]
    assert found
    return found


def test_it_checks_and_every_pixel_within_the_lens_shows_something(dataset):
    assert check(dataset, progress=False)
    for frame in dataset:
        np.testing.assert_array_equal(frame.instance_mask == 0, frame.class_mask == 255)
        np.testing.assert_array_equal(frame.depth == 0, frame.class_mask == 255)


def test_the_floor_unprojects_flat_and_faces_up(dataset):
    for frame in dataset:
        floor = frame.class_mask == 5
        assert np.abs(world_points(frame, floor)[:, 2]).max() < 0.002
        assert (frame.normals[floor] @ camera_of(frame)[2][2]).min() > 0.99


def test_an_objects_pixels_lie_in_its_3d_box(dataset):
    for frame in dataset:
        for seen in frame.objects:
            box = seen.get("box_3d") or frame.scene_labels["instances"][seen["id"] - 1]["box_3d"]
            x, y, z = (world_points(frame, frame.instance_mask == seen["id"]) - box["centre"]).T
            turned = (x + 1j * y) * np.exp(-1j * box["yaw"])
            assert (np.array(box["size"]) / 2 + 0.003 >= np.abs([turned.real, turned.imag, z]).T).all()


def test_the_floors_flow_is_the_cameras_motion(dataset):
    frame, (lens, position, rotation) = dataset[0], camera_of(dataset[1])
    floor = (frame.class_mask == 5) & np.isfinite(frame.flow[..., 0])
    miss = lens.project((world_points(frame, floor) - position) @ rotation) - pixel_centres(floor) - frame.flow[floor]
    miss[:, 0] = (miss[:, 0] + 1) % lens.width - 1
    assert np.percentile(np.abs(miss), 99) < 0.1


def test_keypoints_reproject_and_visible_ones_lie_on_their_person(dataset):
    for frame, seen in people(dataset):
        (lens, position, rotation), joints = camera_of(frame), np.array(seen["person"]["keypoints"])
        projected = lens.project((seen["person"]["keypoints_3d"] - position) @ rotation)
        np.testing.assert_allclose(projected[joints[:, 2] > 0], joints[joints[:, 2] > 0, :2], atol=0.3)
        columns, rows = joints[joints[:, 2] == 2, :2].astype(int).T
        assert (frame.instance_mask[rows, columns] == seen["id"]).all()


@pytest.mark.parametrize("name", ["body_box", "radial_box", "full_body_box", "full_radial_box"])
def test_a_rotated_box_holds_its_person_and_a_visible_one_no_more(dataset, name):
    for frame, seen in people(dataset):
        x, y, width, height, degrees = seen["person"][name]
        offsets = (pixel_centres(frame.instance_mask == seen["id"]) - (x, y)) @ (1, 1j)
        turned = offsets * np.exp(-1j * np.radians(degrees))
        slack = np.array([width, height]) / 2 - np.abs([turned.real, turned.imag]).max(axis=1)
        assert slack.min() > 0 and (name.startswith("full") or slack.max() < 0.75)


@pytest.mark.parametrize("format", ["voc", "tfrecord", "coco", "yolo-seg", "yolo-obb", "yolo-pose", "cepdof", "mot"])
def test_an_export_labels_every_person_of_more_than_a_few_pixels(dataset, format, tmp_path):
    summary = export(dataset, tmp_path, format)
    assert summary.tally.labels["person"] == sum(seen["area"] >= 8 for _, seen in people(dataset))
