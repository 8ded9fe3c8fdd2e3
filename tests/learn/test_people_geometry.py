import math

import cv2
import numpy as np
import pytest

from theodore_gen.camera.image_circle import Circle
from theodore_gen.learn.overlap import overlaps
from theodore_gen.learn.people.box_code import decode, encode
from theodore_gen.learn.people.merging import merge, trust
from theodore_gen.learn.people.views import View, lens_circle, sectors, shrunk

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
    picture = View(CIRCLE, False, angle).picture(frame, 10)
    head, foot, clockwise = (np.argwhere(picture[..., channel] > 128).mean(axis=0) + 0.5 for channel in range(3))
    assert np.array([head, foot, clockwise]) == pytest.approx(np.array([[60, 120], [120, 120], [60, 180]]), abs=1.5)


def test_some_trusted_cell_is_near_every_point_of_the_circle():
    views = [*sectors(CIRCLE), View(CIRCLE, True)]
    trusted = np.concatenate([view.cells().points[trust(view, view.cells().reach) == 1] for view in views])
    points = np.random.default_rng(0).uniform(-280, 280, (500, 2))
    points = points[np.hypot(*points.T) < 280] + CIRCLE[:2]
    assert np.linalg.norm(points[:, None] - trusted, axis=-1).min(axis=1).max() < views[0].cell_size


def test_merging_averages_one_person_s_boxes_and_keeps_the_neighbour():
    candidates = np.array([[98, 100, 30, 80, 0, 0.8], [102, 100, 80, 30, math.pi / 2, 0.8], [128, 100, 30, 80, 0, 0.5]])
    boxes, scores = merge(candidates)
    assert boxes == pytest.approx(np.array([[100, 100, 30, 80, 0], [128, 100, 30, 80, 0]]), abs=1e-6)
    assert scores == pytest.approx([0.8, 0.5], abs=0.01) and merge(np.zeros((0, 6)))[0].shape == (0, 5)


def test_the_circle_of_large_cropped_and_black_frames():
    large = cv2.circle(np.zeros((1500, 2000, 3), np.uint8), (1040, 730), 900, (120, 130, 110), -1)
    assert lens_circle(large) == pytest.approx((1040, 730, 900), abs=10)
    small, circle, scale = shrunk(large, Circle(1040, 730, 900))
    assert (small.shape, circle, scale) == ((750, 1000, 3), (520, 365, 450), 0.5)
    assert lens_circle(np.full((300, 400, 3), 128, np.uint8)) == pytest.approx((200, 150, 240), abs=12)
    assert lens_circle(np.zeros((300, 400, 3), np.uint8)) == (200, 150, 150)


def test_a_box_inside_a_better_one_falls_behind_one_that_stands_alone():
    boxes, _ = merge(np.array([[100, 100, 60, 200, 0, 0.8], [100, 50, 40, 50, 0, 0.7], [300, 50, 40, 50, 0, 0.4]]))
    assert boxes[:, 0].round().tolist() == [100, 300, 100]
