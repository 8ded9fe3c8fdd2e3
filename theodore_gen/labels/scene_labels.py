"""The labels that hold for a whole scene."""

from typing import cast

from theodore_gen.camera.catalogue import lens_to_record
from theodore_gen.camera.lens import Lens
from theodore_gen.labels.boxes_3d import instance_boxes
from theodore_gen.labels.records import InstanceRecord, SceneLabels
from theodore_gen.labels.rounding import METRES, rounded
from theodore_gen.scene.scene import Scene


def label_scene(scene: Scene, lens: Lens) -> SceneLabels:
    room = scene.room
    details = [
        {"name": instance.piece.name, "box_3d": box}
        for instance, box in zip(room.instances, instance_boxes(room.instances), strict=True)
    ]
    details += [{"name": mover.name, **mover.details} for mover in scene.movers]
    return {
        "room": {
            "kind": room.kind,
            "floor": rounded(room.floor, METRES),
            "ceiling_height": rounded(room.ceiling_height, METRES),
            "infrared": bool(room.lighting.infrared),
        },
        "lens": lens_to_record(lens),
        "instances": [
            cast(InstanceRecord, {"id": index + 1, "class": class_name, **details[index]})
            for index, class_name in enumerate(scene.class_names)
        ],
    }
