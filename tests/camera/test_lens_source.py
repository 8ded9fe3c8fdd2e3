import cv2
import numpy as np
import pytest
from PIL import Image

from theodore_gen.camera.config import CameraConfig
from theodore_gen.camera.image_circle import find_circle
from theodore_gen.camera.lens_source import resolve_lens
from theodore_gen.camera.rig import draw_lens
from theodore_gen.errors import TheodoreError


def frame(x=240, y=180, radius=170, black=4, size=(480, 360), seed=0):
    """A blotchy room with dark patches up to the rim, under a timestamp."""
    rng = np.random.default_rng(seed)
    room = cv2.resize(rng.uniform(-60, 240, (12, 16)).clip(0), size, interpolation=cv2.INTER_NEAREST)
    rows, columns = np.mgrid[: size[1], : size[0]] + 0.5
    lit = np.clip(radius + 0.5 - np.hypot(columns - x, rows - y), 0, 1)
    picture = (black + lit * room + rng.normal(0, 1.5, room.shape)).clip(0, 255).astype(np.uint8)
    return cv2.putText(picture, "2024-05-06 12:34:56", (4, 22), cv2.FONT_HERSHEY_SIMPLEX, 0.7, 255, 2)


@pytest.mark.parametrize("circle", [(240, 180, 170), (222, 171, 205), (240, 180, 255), (280, 190, 120)])
@pytest.mark.parametrize("black", [0, 25])
def test_a_full_or_clipped_circle_is_found(circle, black):
    assert find_circle(frame(*circle, black)) == pytest.approx(circle, abs=1.5)


def test_pictures_without_a_circle_have_none():
    letterboxed = np.pad(frame(radius=999)[40:-40, 60:-60], ((40, 40), (60, 60)))
    pictures = [letterboxed, frame(radius=0), frame()[:20, :20], *(frame(radius=999, seed=seed) for seed in range(8))]
    assert [find_circle(picture) for picture in pictures] == [None] * len(pictures)


def test_a_frame_gives_a_lens_that_varies_about_its_circle(tmp_path):
    path = tmp_path / "decke ü.jpg"
    Image.fromarray(frame(222, 171, 205)).save(path)
    fields, lines = resolve_lens(str(path), None, None)
    first, second = (draw_lens(CameraConfig(**fields), np.random.default_rng(seed)) for seed in (0, 1))
    assert (first.width, first.height, first.fov) == (1182, 886, 180) and first.bend != second.bend
    assert np.array([*first.centre, first.radius]) * 480 / 1182 == pytest.approx((222, 171, 205), abs=1.5)
    assert "Assumed a field of view of 180" in " ".join(lines)

    fields, lines = resolve_lens(str(path), (240, 180), 195)
    lens = draw_lens(CameraConfig(**fields), np.random.default_rng(0))
    assert (lens.width, lens.fov) == (240, 195) and "Assumed" not in " ".join(lines)


def test_deep_transparent_and_rotated_pictures_give_the_same_circle(tmp_path):
    picture, turned = frame(222, 171, 160), Image.Exif()
    turned[0x0112] = 6
    Image.fromarray(picture.astype(np.uint16) * 16).save(tmp_path / "deep.png")
    Image.fromarray(np.dstack([np.full_like(picture, 255), picture])).save(tmp_path / "clear.png")
    Image.fromarray(np.rot90(picture)).save(tmp_path / "turned.jpg", exif=turned)
    for path in tmp_path.iterdir():
        assert resolve_lens(str(path), None, None)[0]["lens"]["centre"] == pytest.approx((222, 171), abs=1.5)


def test_a_video_may_start_in_the_dark(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "clip.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (480, 360))
    for index in range(10):
        video.write(np.dstack([frame(radius=170 * (index > 3))] * 3))
    video.release()
    assert resolve_lens(str(tmp_path / "clip.avi"), None, None)[0]["lens"]["radius"] == pytest.approx(170, abs=1.5)


def test_a_video_that_pillow_would_claim_is_read_as_a_video(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "clip.m1v"), cv2.VideoWriter.fourcc(*"PIM1"), 25, (480, 360))
    for _ in range(3):
        video.write(np.dstack([frame()] * 3))
    video.release()
    assert resolve_lens(str(tmp_path / "clip.m1v"), None, None)[0]["lens"]["radius"] == pytest.approx(170, abs=1.5)


def test_a_calibration_that_ends_within_the_frame_says_how_much_is_black(tmp_path):
    (tmp_path / "short.yaml").write_text(
        "{image_width: 640, image_height: 480, camera_matrix: [300, 0, 319.5, 0, 300, 239.5, 0, 0, 1],\n"
        " distortion_model: plumb_bob, distortion_coefficients: [-0.3333, 0, 0, 0, 0]}"
    )
    # r - r**3 / 3 turns back at 2 / 3: a circle of 200 px.
    assert "leaves 59% black" in resolve_lens(str(tmp_path / "short.yaml"), None, None)[1][-1]


def test_the_advice_for_a_frame_without_a_circle_works(tmp_path):
    Image.fromarray(frame(radius=999)).save(tmp_path / "wide.png")
    with pytest.raises(TheodoreError, match="--lens fisheye:diagonal --size 1182x886 --fov"):
        resolve_lens(str(tmp_path / "wide.png"), None, None)
    config = CameraConfig(**resolve_lens("fisheye:diagonal", (1182, 886), 160)[0])
    corner = draw_lens(config, np.random.default_rng(0)).unproject(np.array([0.001, 0.001]))
    assert np.degrees(np.arccos(corner[2])) == pytest.approx(80, abs=0.01)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("equisolit", "Did you mean equisolid"),
        ("equisolid:half", "full or cropped"),
        (r"C:\cameras\hall.yaml", r"no file C:\\cameras"),
        (".", "folder"),
        ("noise.mp4", "as a picture or a video"),
        ("cut.jpg", "Cannot read the picture"),
        ("cut.jpg:cam1", "Only a calibration"),
    ],
)
def test_what_is_no_lens_is_refused(tmp_path, monkeypatch, text, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "noise.mp4").write_bytes(bytes(range(256)) * 9)
    (tmp_path / "cut.jpg").write_bytes(cv2.imencode(".jpg", frame())[1].tobytes()[:3000])
    with pytest.raises(TheodoreError, match=message):
        resolve_lens(text, None, None)
