"""The labels of all the people in a frame, computed together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Floats, Ints
from theodore_gen.camera.ideal import Equirectangular
from theodore_gen.camera.lens import Lens
from theodore_gen.labels.keypoints import KEYPOINT, OUTSIDE, keypoint_visibility
from theodore_gen.labels.records import PersonRecord
from theodore_gen.labels.rotated_boxes import add_points, body_angles, rotated_boxes
from theodore_gen.labels.rounding import METRES, PIXELS, rounded
from theodore_gen.scene.mover import BodyPose
from theodore_gen.visibility.sight import Sight

_HEAD, _FOOT = len(KEYPOINT), len(KEYPOINT) + 1


class SeenPerson(NamedTuple):
    id: int
    body: BodyPose
    vertices: Floats
    row_ends: Ints
    """(height, 2): the visible pixels, as in `MaskMeasures`."""
    is_whole: bool
    """Nothing hides any of their pixels."""


def label_people(sight: Sight, instance_mask: Ints, people: Sequence[SeenPerson]) -> list[PersonRecord]:
    if not people:
        return []
    world = np.empty((len(people), _FOOT + 1, 3))
    for landmarks, person in zip(world, people, strict=True):
        landmarks[:_HEAD], landmarks[_HEAD], landmarks[_FOOT] = (
            person.body.keypoints,
            person.body.head,
            person.body.foot,
        )
    points = sight.camera.to_camera(world)
    # Rounded first, so that the stored point is the one that lands on the mask.
    places = sight.lens.project(points).round(PIXELS) + 0.0
    ids = np.array([person.id for person in people])
    visibility = keypoint_visibility(sight, instance_mask, ids, points[:, :_HEAD], places[:, :_HEAD])
    keypoints = np.where(visibility[..., None] == OUTSIDE, 0.0, places[:, :_HEAD]).tolist()
    ends = [[None if x != x else [x, y] for x, y in pair] for pair in places[:, _HEAD:].tolist()]
    boxes = rounded(_boxes(sight, people, _angles(sight.lens, points, places)), PIXELS)
    keypoints_3d, flags = rounded(world[:, :_HEAD], METRES), visibility.tolist()
    records: list[PersonRecord] = [
        {
            "keypoints": [[x, y, flag] for (x, y), flag in zip(keypoints[index], flags[index], strict=True)],
            "keypoints_3d": keypoints_3d[index],
            "head": ends[index][0],
            "foot": ends[index][1],
            "body_box": boxes[0][index][0],
            "full_body_box": boxes[1][index][0],
            "radial_box": boxes[0][index][1],
            "full_radial_box": boxes[1][index][1],
            "activity": person.body.activity,
            "posture": person.body.posture,
        }
        for index, person in enumerate(people)
    ]
    for record, person in zip(records, people, strict=True):
        if person.body.smpl:
            record["smpl"] = person.body.smpl
    return records


def _angles(lens: Lens, points: Floats, places: Floats) -> Floats:
    """The direction of each body in the image, from landmarks in the camera's frame and their image points."""
    starts, ends = [_FOOT, KEYPOINT["left_shoulder"]], [_HEAD, KEYPOINT["right_shoulder"]]
    vectors = places[:, ends] - places[:, starts]
    for person, line in zip(*np.nonzero(np.isnan(vectors[..., 0])), strict=True):
        vectors[person, line] = _part_in_field(lens, points[person, starts[line]], points[person, ends[line]])
    angles = body_angles(vectors[:, 0], vectors[:, 1])
    if lens.wraps:
        angles[np.ptp(places[..., 0], axis=1) > lens.width / 2] = 0
    return angles


def _part_in_field(lens: Lens, start: Floats, end: Floats) -> Floats:
    """The image vector of as much of a line as the lens sees."""
    places = lens.project(np.linspace(start, end, 16))
    places = places[~np.isnan(places[:, 0])]
    return places[-1] - places[0] if len(places) else np.zeros(2)


def _boxes(sight: Sight, people: Sequence[SeenPerson], angles: Floats) -> Floats:
    """(visible or full, people, body or radial, 5)."""
    lens, camera = sight.lens, sight.camera
    silhouettes = np.array([person.row_ends for person in people] * 2)
    for silhouette, person in zip(silhouettes[len(people) :], people, strict=True):
        if not person.is_whole:
            # As rows of x, y and z, on which NumPy is several times faster than on rows of three.
            points = camera.world_from_camera.T @ (person.vertices.T[:3] - camera.position[:, None])
            add_points(silhouette, lens.project(points.T), sight.full_boxes[person.id - 1].astype(np.int64))
    centre = None if isinstance(lens, Equirectangular) else lens.principal_point
    return rotated_boxes(silhouettes, np.concatenate([angles, angles]), centre).reshape(2, len(people), 2, 5)
