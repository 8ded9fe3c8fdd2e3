"""The labels of one frame."""

import functools
from collections.abc import Collection

import numpy as np

from theodore_gen.arrays import Bools, Bytes, Ints
from theodore_gen.camera.pose import CameraPose
from theodore_gen.labels.boxes_3d import pose_boxes
from theodore_gen.labels.dense import depth_map, flow_map, normal_map
from theodore_gen.labels.person_labels import SeenPerson, label_people
from theodore_gen.labels.records import FrameRecord, LabelledFrame, ObjectRecord
from theodore_gen.labels.rounding import CAMERA, FRACTION, rounded
from theodore_gen.labels.runs import MaskMeasures, measure_mask
from theodore_gen.scene.classes import STRUCTURE_CLASSES, ObjectClass
from theodore_gen.scene.scene import PosedScene
from theodore_gen.visibility.sight import Sight


def label_frame(
    sight: Sight,
    image: Bytes,
    instance_mask: Ints,
    index: int,
    outputs: Collection[str] = (),
    following: tuple[PosedScene, CameraPose] | None = None,
) -> LabelledFrame:
    """`outputs` may hold depth, normals and flow. Flow needs `following`: the state at the next frame's time."""
    posed, camera = sight.posed, sight.camera
    class_ids, countable = _classes(posed.scene.class_names, posed.scene.classes)
    poses = {id_: pose for id_, pose in enumerate(posed.poses, posed.scene.static_count + 1) if pose is not None}
    bodies = {id_: pose.body for id_, pose in poses.items() if pose.body is not None}
    measures = measure_mask(instance_mask, sight.lens, class_ids, list(bodies))
    objects = _objects(sight, measures, np.flatnonzero(countable & (measures.areas > 0)))

    moving = [id_ for id_ in poses if id_ in objects]
    for id_, box in zip(moving, pose_boxes([poses[id_] for id_ in moving]), strict=True):
        objects[id_]["box_3d"] = box
    people = [
        SeenPerson(id_, body, poses[id_].vertices, row_ends, objects[id_]["area"] >= sight.full_areas[id_ - 1])
        for (id_, body), row_ends in zip(bodies.items(), measures.row_ends, strict=True)
        if id_ in objects
    ]
    for person, labels in zip(people, label_people(sight, instance_mask, people), strict=True):
        objects[person.id]["person"] = labels

    record: FrameRecord = {
        "index": index,
        "time": float(posed.time),
        "camera": {
            "position": rounded(camera.position, CAMERA),
            "world_from_camera": rounded(camera.world_from_camera, CAMERA),
        },
        "objects": list(objects.values()),
    }
    return LabelledFrame(
        record,
        image,
        instance_mask,
        measures.class_mask,
        depth=depth_map(sight) if "depth" in outputs else None,
        normals=normal_map(sight) if "normals" in outputs else None,
        flow=flow_map(sight, *following) if "flow" in outputs and following else None,
    )


@functools.lru_cache(maxsize=2)
def _classes(class_names: tuple[str, ...], classes: tuple[ObjectClass, ...]) -> tuple[Bytes, Bools]:
    """By id, from 0: the class's id, and whether instances of it get a record."""
    ids = {kind.name: kind.id for kind in classes}
    names = ("background", *class_names)
    return np.array([ids[name] for name in names], np.uint8), np.array(
        [name not in STRUCTURE_CLASSES for name in names]
    )


def _objects(sight: Sight, measures: MaskMeasures, ids: Ints) -> dict[int, ObjectRecord]:
    areas, boxes, full_areas = measures.areas[ids], measures.boxes[ids], sight.full_areas[ids - 1]
    # Another renderer's mask may differ from the sight by a pixel, yet the full box must hold the visible one.
    traced = np.where(full_areas[:, None] > 0, sight.full_boxes[ids - 1], boxes)
    full_boxes = np.hstack([np.minimum(traced, boxes)[:, :2], np.maximum(traced, boxes)[:, 2:]])
    fractions = np.maximum(areas / np.maximum(full_areas, areas), 10.0**-FRACTION)
    columns = ids.tolist(), areas.tolist(), boxes.tolist(), full_boxes.tolist(), rounded(fractions, FRACTION)
    objects: dict[int, ObjectRecord] = {
        id_: {"id": id_, "area": area, "box": box, "full_box": full_box, "visible_fraction": fraction}
        for id_, area, box, full_box, fraction in zip(*columns, strict=True)
    }
    for id_ in ids[measures.truncated[ids]].tolist():
        objects[id_]["truncated"] = True
    return objects
