"""The same labels in each layout, written without the product's help."""

import json

import numpy as np
from PIL import Image

SIZE = 200, 100
CLASSES = ["person", "chair"]


def save_picture(path, seed=0, size=SIZE):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.random.default_rng(seed).integers(0, 255, (size[1], size[0], 3), np.uint8)).save(path)
    return path


def save_text(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def write_voc(root, frames):
    """`frames` maps a stem to its (class, (x0, y0, x1, y1)) in edge coordinates."""
    for seed, (stem, things) in enumerate(frames.items()):
        save_picture(root / "JPEGImages" / f"{stem}.jpg", seed)
        objects = "".join(
            f"<object><name>{name}</name><bndbox><xmin>{x0 + 1}</xmin><ymin>{y0 + 1}</ymin><xmax>{x1}</xmax>"
            f"<ymax>{y1}</ymax></bndbox></object>"
            for name, (x0, y0, x1, y1) in things
        )
        size = f"<size><width>{SIZE[0]}</width><height>{SIZE[1]}</height></size>"
        save_text(root / "Annotations" / f"{stem}.xml", f"<annotation>{size}{objects}</annotation>")
    return root


def write_coco(root, frames, box=lambda x0, y0, x1, y1: [x0, y0, x1 - x0, y1 - y0]):
    images, annotations = [], []
    for number, (stem, things) in enumerate(frames.items(), 1):
        save_picture(root / "room" / f"{stem}.jpg", number - 1)
        images.append({"id": number, "file_name": f"{stem}.jpg", "width": SIZE[0], "height": SIZE[1]})
        annotations += [
            {"image_id": number, "category_id": CLASSES.index(name) + 1, "bbox": box(*edges)} for name, edges in things
        ]
    categories = [{"id": number, "name": name} for number, name in enumerate(CLASSES, 1)]
    content = {"images": images, "annotations": annotations, "categories": categories}
    save_text(root / "annotations" / "room.json", json.dumps(content))
    return root


def write_cepdof(root, frames):
    return write_coco(root, frames, lambda x0, y0, x1, y1: [(x0 + x1) / 2, (y0 + y1) / 2, y1 - y0, x1 - x0, -90])


def write_yolo(root, frames):
    width, height = SIZE
    for seed, (stem, things) in enumerate(frames.items()):
        save_picture(root / "images" / f"{stem}.jpg", seed)
        rows = [
            f"{CLASSES.index(name)} {(x0 + x1) / 2 / width} {(y0 + y1) / 2 / height} {(x1 - x0) / width} "
            f"{(y1 - y0) / height}\n"
            for name, (x0, y0, x1, y1) in things
        ]
        save_text(root / "labels" / f"{stem}.txt", "".join(rows))
    save_text(root / "data.yaml", f"names: {CLASSES}")
    return root


WRITERS = {"VOC": write_voc, "COCO": write_coco, "CEPDOF": write_cepdof, "YOLO": write_yolo}
