"""A frame's labels as transparent layers over its picture."""

import colorsys
import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from theodore_gen.arrays import Array, Bytes, Floats
from theodore_gen.labels.polylines import LIMBS, rotated_corners
from theodore_gen.labels.records import InstanceRecord, LabelledFrame, PersonRecord
from theodore_gen.scene.classes import STRUCTURE_CLASSES, is_detected
from theodore_gen.scene.mover import KEYPOINT_NAMES

Colour = tuple[int, int, int]

# Half of the stored masks' colours are greys, which would not show over a picture.
_COLOURS: dict[str, Colour] = {
    "person": (255, 66, 88),
    "chair": (46, 144, 255),
    "table": (255, 190, 40),
    "armchair": (170, 100, 255),
    "tv": (20, 214, 222),
    "wheeled_walker": (255, 128, 32),
    "sofa": (238, 120, 200),
    "bed": (110, 110, 240),
    "door": (186, 140, 84),
    "fridge": (130, 200, 255),
    "furniture": (38, 166, 140),
    "lamp": (250, 240, 130),
    "decoration": (170, 205, 90),
    "plant": (50, 190, 70),
}
_OTHER: Colour = (160, 160, 160)
_SIDES: dict[str, Colour] = {"left": (90, 255, 130), "right": (255, 225, 60)}
_WHITE: Colour = (255, 255, 255)
_FILL, _EDGE, _OPAQUE, _FAINT = 90, 210, 255, 130
_SUBPIXEL_BITS = 4


def class_colour(name: str) -> Colour:
    """A class of the user's gets a hue from its name."""
    if name in _COLOURS or name in STRUCTURE_CLASSES:
        return _COLOURS.get(name, _OTHER)
    red, green, blue = (round(255 * level) for level in colorsys.hsv_to_rgb(zlib.crc32(name.encode()) / 2**32, 0.8, 1))
    return red, green, blue


def fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    """The width and height of that shape whose longer side is `side`."""
    width, height = (max(1, round(length * side / max(size))) for length in size)
    return width, height


class Overlaid(NamedTuple):
    picture: Image.Image
    layers: dict[str, Image.Image]
    """RGBA, of the picture's size: masks, boxes, body_boxes and skeletons, from the bottom up."""

    def flattened(self, *names: str) -> Image.Image:
        result = self.picture.convert("RGBA")
        for name in names:
            result.alpha_composite(self.layers[name])
        return result.convert("RGB")


def overlay(frame: LabelledFrame, instances: Sequence[InstanceRecord], side: int) -> Overlaid:
    """Scales a frame so that its longer side has `side` pixels, and draws its labels at that size."""
    height, width = frame.instance_mask.shape
    size = fitted((width, height), side)
    picture = Image.fromarray(frame.image).resize(size, Image.Resampling.LANCZOS)
    people = [seen["person"] for seen in frame.record["objects"] if "person" in seen]

    def drawn(draw: Callable[["_Pen"], None]) -> Image.Image:
        pen = _Pen(np.zeros((size[1], size[0], 4), np.uint8), np.divide(size, (width, height)))
        draw(pen)
        return Image.frombytes("RGBa", size, pen.canvas.tobytes()).convert("RGBA")

    layers = {
        "masks": _masks(frame, instances, size),
        "boxes": drawn(lambda pen: _draw_boxes(pen, frame, instances)),
        "body_boxes": drawn(lambda pen: _draw_body_boxes(pen, people)),
        "skeletons": drawn(lambda pen: _draw_skeletons(pen, people)),
    }
    return Overlaid(picture, layers)


class _Pen(NamedTuple):
    canvas: Bytes
    """Premultiplied RGBA, which is what smooth lines on a transparent ground come out as."""
    scale: Floats

    def line(self, points: Floats, colour: Colour, width: int = 1, alpha: int = _OPAQUE, closed: bool = False) -> None:
        # OpenCV has a pixel's centre at a whole number.
        fixed = np.rint((points * self.scale - 0.5) * (1 << _SUBPIXEL_BITS)).astype(np.int32)
        ink = (*(channel * alpha / 255 for channel in colour), alpha)
        cv2.polylines(self.canvas, [fixed], closed, ink, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def _masks(frame: LabelledFrame, instances: Sequence[InstanceRecord], size: tuple[int, int]) -> Image.Image:
    """Each object in its class's colour, with a stronger edge that parts it from its neighbours."""
    ids: Array = cv2.resize(frame.instance_mask, size, interpolation=cv2.INTER_NEAREST_EXACT)
    colours = np.zeros((len(instances) + 1, 4), np.uint8)
    for instance in instances:
        if instance["class"] not in STRUCTURE_CLASSES:
            colours[instance["id"]] = (*class_colour(instance["class"]), _FILL)
    pixels = colours.take(ids, axis=0)
    is_edge = cv2.morphologyEx(ids, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0
    pixels[is_edge & (pixels[..., 3] > 0), 3] = _EDGE
    return Image.fromarray(pixels)


def _draw_boxes(pen: _Pen, frame: LabelledFrame, instances: Sequence[InstanceRecord]) -> None:
    """Of the six default classes and the user's own, with people on top."""
    for seen in sorted(frame.record["objects"], key=lambda seen: "person" in seen):
        name = instances[seen["id"] - 1]["class"]
        if is_detected(name):
            x0, y0, x1, y1 = seen["box"]
            pen.line(np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]), class_colour(name), closed=True)


def _draw_body_boxes(pen: _Pen, people: list[PersonRecord]) -> None:
    """The thick side is the head's."""
    for person in people:
        corners = rotated_corners(person["body_box"])
        pen.line(corners, _WHITE, closed=True)
        pen.line(corners[:2], _WHITE, width=2)


def _draw_skeletons(pen: _Pen, people: list[PersonRecord]) -> None:
    """Left limbs are green and right ones yellow; those to a hidden joint are faint."""
    sides = [name.partition("_")[0] for name in KEYPOINT_NAMES]
    for person in people:
        joints = np.array(person["keypoints"])
        for first, second in sorted(LIMBS, key=lambda limb: joints[limb, 2].min()):
            ends = joints[[first, second]]
            # A limb that spans half the image has crossed a panorama's seam.
            if ends[:, 2].min() and abs(ends[0, 0] - ends[1, 0]) * pen.scale[0] < pen.canvas.shape[1] / 2:
                colour = _SIDES[sides[first]] if sides[first] == sides[second] else _WHITE
                pen.line(ends[:, :2], colour, alpha=_OPAQUE if ends[:, 2].min() == 2 else _FAINT)
        for joint in joints[joints[:, 2] == 2, :2]:
            pen.line(np.array([joint, joint]), _WHITE, width=2)
