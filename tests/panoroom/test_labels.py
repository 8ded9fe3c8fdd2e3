import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.panoroom.rooms import PLANS, painted, room
from theodore_gen import TheodoreError
from theodore_gen.labels.layout import SIZE, Layout
from theodore_gen.labels.layout_maps import draw_maps, visible_outline
from theodore_gen.panoroom.augment import moved
from theodore_gen.panoroom.label_file import parse_label, read_label
from theodore_gen.panoroom.metrics import corner_error, map_scores, pixel_errors, volume_iou

SQUARE = Layout.flat(np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) / np.sqrt(2), 1)


def test_corners_at_45_degrees_fall_on_quarters_of_the_picture():
    expected = [f"{x} {y}" for x in ("127.50", "383.50", "639.50", "895.50") for y in ("127.50", "383.50")]
    assert SQUARE.label_cor().splitlines() == expected


@pytest.mark.parametrize("name", PLANS)
def test_a_label_gives_its_room_back(name):
    layout = room(name, 0.7).in_label_order()
    read = parse_label(layout.label_cor())
    np.testing.assert_allclose(read.corners, layout.corners, atol=1e-3)
    assert read.yaw == pytest.approx(0.7, abs=1e-3)


def test_hidden_corners_keep_the_order_of_the_floor():
    x = np.loadtxt(room("hidden arm").label_cor().splitlines())[::2, 0]
    assert len(x) == 6
    assert (np.diff(x) < 0).sum() == 1


def test_labels_as_people_save_them(tmp_path):
    lines = room("box").label_cor().splitlines()
    lines[2:4] = lines[3], lines[2]
    path = tmp_path / "a.txt"
    path.write_bytes("\r\n\r\n".join(line.replace(" ", ",\t") for line in lines).encode("utf-8-sig"))
    assert volume_iou(read_label(path), room("box")) > 0.999


def test_a_pair_may_straddle_the_seam():
    layout = parse_label("3 150\n300 200\n300 300\n500 190\n500 310\n700 180\n700 330\n1020 380")
    np.testing.assert_allclose(np.loadtxt(layout.label_cor().splitlines())[-2:], [(1020, 150), (1020, 380)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "0 points"),
        ("x y\n", "line 1"),
        ("100 200\n100 700\n", "line 2 lies outside"),
        ("1 nan", "outside"),
        ("100 100\n100 400\n200 100\n200 400\n300 100\n300 400\n", "round the camera"),
        ("100 100\n100 400\n400 100\n550 400\n800 100\n800 400\n", "x = 550"),
        ("1 2\n" * 10_000, "larger than"),
    ],
    ids=range(7),
)
def test_a_bad_label_is_named(tmp_path, text, cause):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(TheodoreError, match=f"a.txt.*{cause}"):
        read_label(tmp_path / "a.txt")


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 1023), st.integers(0, 300), st.integers(200, 511)), max_size=8), st.text())
def test_any_text_is_a_room_or_is_refused(corners, noise):
    for text in ("".join(f"{x} {top}\n{x} {foot}\n" for x, top, foot in corners), noise):
        try:
            layout = parse_label(text)
        except ValueError:
            continue
        assert np.isfinite(layout.corners).all()
        assert layout.height > 1


def test_maps_peak_on_the_edges_and_wrap_round():
    edges, corners = draw_maps(SQUARE, SIZE)
    floor_row = 256 + np.arctan(np.sqrt(2)) / np.pi * 512
    assert 256 + edges[256:, 512].argmax() == int(floor_row)
    assert edges[int(floor_row) + 6, 512] == pytest.approx(np.exp(-0.5), abs=0.05)
    assert edges[130:380, 128].min() > 0.99
    assert corners[384, 640] > 0.99 > 0.01 > corners[256].max()
    np.testing.assert_allclose(edges, np.roll(edges, 256, axis=1), atol=1e-3)


def test_the_outline_is_that_of_the_nearest_wall():
    wall, dips = visible_outline(room("hidden arm"), 360)
    assert 1 not in wall
    distance = 1 / np.cos(np.radians(30.5))
    np.testing.assert_allclose(dips[:, 210], np.arctan2([-0.8, 1], distance))


@pytest.mark.parametrize("seed", range(4))
def test_augmentation_moves_picture_and_label_alike(seed):
    layout = room("hidden arm", 0.3)
    image, changed = moved(painted(layout), layout, np.random.default_rng(seed), stretch=True)
    assert volume_iou(changed, layout) < 0.9
    assert (np.abs(image.astype(int) - painted(changed)) > 20).mean() < 0.01


def test_measures_against_closed_forms():
    larger = Layout.flat(2 * SQUARE.floor, 2)
    assert volume_iou(larger, SQUARE) == pytest.approx(2 / (4 * 3))
    moved_rows = (np.pi / 4 - np.arctan(0.5)) / np.pi * 512
    assert corner_error(larger, SQUARE) == pytest.approx(moved_rows / 2 / np.hypot(*SIZE))
    assert corner_error(room("chimney"), room("box")) == corner_error(room("box"), room("chimney")) > 0
    eighth_turn = Layout.flat(np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]), 1)
    simple, complete = pixel_errors(eighth_turn, SQUARE)
    assert 0 < simple < 0.1 < 0.25 < complete < 0.35
    assert pixel_errors(SQUARE, SQUARE.in_label_order()) == pytest.approx((0, 0), abs=1e-9)
    scores = map_scores(np.array([1, 0.6, 0, 0, 0]), np.array([1, 0, 1, 1, 0]))
    np.testing.assert_allclose(scores, [1 / 2, 1 / 3, 2 / 5, 2 / 5])
