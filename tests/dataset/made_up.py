"""Small datasets of made-up frames, written by the real writer."""

import numpy as np

from theodore_gen.dataset.layout import split_of
from theodore_gen.dataset.manifest import Manifest
from theodore_gen.dataset.scene_files import encode_scene
from theodore_gen.dataset.writer import open_writer
from theodore_gen.labels.records import LabelledFrame
from theodore_gen.scene.classes import CLASSES, IGNORE_ID, STRUCTURE_CLASSES

CLASS_IDS = {entry.name: entry.id for entry in CLASSES}


def manifest(frames, frames_per_scene, **config):
    defaults = {"seed": 0, "frames_per_scene": frames_per_scene, "seconds": 25.0, "val_every": 10, "outputs": []}
    return Manifest(content_version=0, frames=frames, config=defaults | config)


def scene_labels(*class_names, lens=None):
    """Instances 1, 2, ... of these classes."""
    return {
        "room": {"kind": "office", "floor": [[0, 0], [4, 0], [4, 3], [0, 3]], "ceiling_height": 2.6, "infrared": False},
        "lens": lens or {},
        "instances": [{"id": id, "class": name, "name": name} for id, name in enumerate(class_names, 1)],
    }


def frame_from_mask(labels, instance_mask, index=0, **outputs):
    """A frame whose records agree with the mask. Pixels of id 0 are outside the lens."""
    instance_mask = np.asarray(instance_mask, np.uint16)
    class_ids = np.array([IGNORE_ID, *(CLASS_IDS[each["class"]] for each in labels["instances"])], np.uint8)
    objects = []
    for instance in labels["instances"]:
        rows, columns = np.nonzero(instance_mask == instance["id"])
        if len(rows) and instance["class"] not in STRUCTURE_CLASSES:
            box = [int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1]
            objects.append(
                {"id": instance["id"], "area": len(rows), "box": box, "full_box": box, "visible_fraction": 1}
            )
    camera = {"position": [2, 1.5, 2.5], "world_from_camera": [[1, 0, 0], [0, -1, 0], [0, 0, -1]]}
    record = {"index": index, "time": index / 2, "camera": camera, "objects": objects}
    image = np.random.default_rng(0).integers(0, 256, (len(class_ids), 3), np.uint8)[instance_mask]
    return LabelledFrame(record, image, instance_mask, class_ids[instance_mask], **outputs)


def simple_scene(index, frames):
    """Labels and 48 x 32 frames: a floor, a chair, and a person who moves."""
    labels = scene_labels("floor", "chair", "person")
    masks = np.ones((frames, 32, 48), np.uint16)
    masks[:, :2, :2] = 0
    masks[:, 20:30, 30 : 36 + index % 8] = 2
    for number, mask in enumerate(masks):
        mask[4:16, 3 + number % 30 : 11 + number % 30] = 3
    return labels, [frame_from_mask(labels, mask, number) for number, mask in enumerate(masks)]


def store(writer, index, labels, frames):
    split = split_of(index, writer.manifest.config["val_every"])
    writer.store(index, encode_scene(index, split, labels, frames, jpeg_quality=90))


def write_dataset(root, scenes, **config):
    """`scenes` are pairs of labels and frames; all but the last have equally many frames. Scene 1 is in `val`."""
    with open_writer(root, manifest(sum(len(frames) for _, frames in scenes), len(scenes[0][1]), **config)) as writer:
        for index, (labels, frames) in enumerate(scenes):
            store(writer, index, labels, frames)
    return root
