import math

import cv2
import numpy as np
import pytest

from theodore_gen.camera.image_circle import Circle
from theodore_gen.learn.overlap import overlaps
from theodore_gen.learn.people.box_code import decode, encode
from theodore_gen.learn.people.merging import by_competence, merge, trust
from theodore_gen.learn.people.tight_boxes import tightest_boxes
from theodore_gen.learn.people.views import (
    COARSE,
    FINE,
    MEDIUM,
    View,
    lens_circle,
    mirrored,
    mirrored_boxes,
    sectors,
    shrunk,
)
from theodore_gen.real.boxes import corners

CIRCLE = Circle(310, 290, 280)
DEGREES = [1, 1, 1, 1, 180 / math.pi]


def test_a_code_gives_its_rectangle_back():
    random = np.random.default_rng(0)
    boxes = random.uniform([0, 0, 10, 10, -7], [600, 600, 200, 200, 7], (200, 5))
    boxes[:20, 2] = boxes[:20, 3]
    cells = random.uniform(0, 600, (200, 2)), random.uniform(-7, 7, 200), 13.0
    assert overlaps(decode(encode(boxes, *cells), *cells) * DEGREES, boxes * DEGREES).diagonal() == pytest.approx(1)


@pytest.mark.parametrize("angle", [0, 1, 2.5, 4])
def test_who_stands_along_the_radius_is_upright_and_not_mirrored(angle):
    def point(reach, turn):
        return round(CIRCLE.x + 280 * reach * math.sin(turn)), round(CIRCLE.y - 280 * reach * math.cos(turn))

    frame = np.zeros((600, 620, 3), np.uint8)
    for colour, place in zip(np.eye(3) * 255, [(0.75, angle), (0.5, angle), (0.75, angle + math.pi / 8)], strict=True):
        cv2.circle(frame, point(*place), 4, colour.tolist(), -1)
    picture = View(CIRCLE, False, angle, 24).picture(frame, 10)
    head, foot, clockwise = (np.argwhere(picture[..., channel] > 128).mean(axis=0) + 0.5 for channel in range(3))
    assert np.array([head, foot, clockwise]) == pytest.approx(np.array([[60, 120], [120, 120], [60, 180]]), abs=1.5)


@pytest.mark.parametrize("scale", [COARSE, MEDIUM, FINE])
def test_some_trusted_cell_is_near_every_point_of_the_circle(scale):
    views = [*sectors(CIRCLE, 0.3, scale), View(CIRCLE, True, 0, scale)]
    trusted = np.concatenate([view.cells().points[trust(view, view.cells().reach) == 1] for view in views])
    points = np.random.default_rng(0).uniform(-280, 280, (500, 2))
    points = points[np.hypot(*points.T) < 280] + CIRCLE[:2]
    assert np.linalg.norm(points[:, None] - trusted, axis=-1).min(axis=1).max() < views[0].cell_size


def test_merging_averages_one_person_s_boxes_and_keeps_the_neighbour():
    candidates = np.array([[98, 100, 30, 80, 0, 0.8], [102, 100, 80, 30, math.pi / 2, 0.8], [128, 100, 30, 80, 0, 0.5]])
    boxes, scores = merge([candidates])
    assert boxes == pytest.approx(np.array([[100, 100, 30, 80, 0], [128, 100, 30, 80, 0]]), abs=1e-6)
    assert scores == pytest.approx([0.8, 0.5], abs=0.01) and merge([np.zeros((0, 6))] * 2)[0].shape == (0, 5)


def test_the_circle_of_large_cropped_and_black_frames():
    large = cv2.circle(np.zeros((1500, 2000, 3), np.uint8), (1040, 730), 900, (120, 130, 110), -1)
    assert lens_circle(large) == pytest.approx((1040, 730, 900), abs=10)
    small, circle, scale = shrunk(large, Circle(1040, 730, 950), 25)
    assert (small.shape, circle, scale) == ((750, 1000, 3), (520, 365, 475), 0.5)
    assert lens_circle(np.full((300, 400, 3), 128, np.uint8)) == pytest.approx((200, 150, 240), abs=12)
    assert lens_circle(np.zeros((300, 400, 3), np.uint8)) == (200, 150, 150)


def test_a_box_inside_a_better_one_falls_behind_one_that_stands_alone():
    boxes, _ = merge([np.array([[100, 100, 60, 200, 0, 0.8], [100, 50, 40, 50, 0, 0.7], [300, 50, 40, 50, 0, 0.4]])])
    assert boxes[:, 0].round().tolist() == [100, 300, 100]


def test_who_is_seen_in_both_looks_comes_before_who_is_seen_in_one():
    coarse = np.array([[100, 100, 30, 80, 0, 0.6], [300, 100, 30, 80, 0, 0.9]])
    boxes, scores = merge([coarse, np.array([[102, 100, 30, 80, 0, 0.6]])])
    assert boxes[:, 0] == pytest.approx([101, 300]) and scores == pytest.approx([0.6, 0.45])


def test_small_people_are_left_to_the_fine_look_and_large_ones_to_the_coarse():
    found = np.array([[0, 0, 20, 30, 0, 0.5], [0, 0, 250, 400, 0, 0.5]])
    coarse, fine = (look[:, 5] for look in by_competence([found, found], [20, 12]))
    assert coarse + fine == pytest.approx([1, 1]) and fine[0] > 0.8 and coarse[1] > 0.8
    assert by_competence([found], [20])[0] == pytest.approx(found)


def test_a_box_is_mirrored_with_its_frame():
    def drawn(box):
        outline = (corners(box * DEGREES)[0] - 0.5) * 16
        return cv2.fillPoly(np.zeros((600, 620), np.uint8), [outline.round().astype(int)], 1, shift=4)

    box = np.array([[200.0, 150, 60, 180, 0.5]])
    frame, circle = mirrored(drawn(box), CIRCLE._replace(x=300))
    assert circle.x == 320 and (frame != drawn(mirrored_boxes(box, 620))).sum() < 0.03 * frame.sum()


def test_the_box_to_learn_is_tight_and_overlooks_a_far_toe_but_not_a_leg():
    def box_of(mask):
        people = [{"id": 3, "box": [50, 50, 600, 500], "area": 2 * np.count_nonzero(mask), "visible_fraction": 0.8}]
        boxes, shares = tightest_boxes(3 * mask.astype(np.uint16), [*people, people[0] | {"id": 4}])
        assert shares == pytest.approx([0.4])
        return boxes * DEGREES

    body = np.array([[200.0, 200, 60, 180, 30]])
    mask = cv2.fillPoly(np.zeros((600, 620), np.uint8), [(corners(body)[0] - 0.5).round().astype(int)], 1)
    mask[400:410, 300:310] = 1
    assert overlaps(box_of(mask), body) > 0.95
    mask[400:440, 300:340] = 1
    assert overlaps(box_of(mask), body) < 0.5
