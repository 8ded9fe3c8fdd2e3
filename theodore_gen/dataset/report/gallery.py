"""The report's frames, each a stack of pictures that the switches show and hide."""

import base64
import io
from typing import Any

from lxml.html import HtmlElement
from lxml.html.builder import BUTTON, CLASS, DIV, IMG, INPUT, LABEL, SECTION, SPAN, E
from PIL import Image

from theodore_gen.dataset.frame import Frame
from theodore_gen.dataset.reader import Dataset
from theodore_gen.dataset.report.charts import swatch
from theodore_gen.dataset.report.overlays import class_colour, overlay

_SIDE = 800
_SWITCHES = {"masks": False, "boxes": True, "body_boxes": False, "skeletons": True}
"""Whether each layer starts switched on."""
_GOLDEN = 0.6180339887


def embedded(image: Image.Image, format: str, **settings: Any) -> str:
    data = io.BytesIO()
    image.save(data, format, **settings)
    return f"data:image/{format};base64,{base64.b64encode(data.getvalue()).decode()}"


def gallery(dataset: Dataset, count: int, class_names: list[str]) -> HtmlElement:
    switches = (
        LABEL(INPUT({"checked": ""} if on else {}, type="checkbox", id=f"show-{layer}"), layer.replace("_", " "))
        for layer, on in _SWITCHES.items()
    )
    key = DIV(CLASS("key"), *(swatch(name, class_colour(name)) for name in class_names))
    figures = (_figure(dataset[position]) for position in _spread(len(dataset), min(count, len(dataset))))
    return SECTION(DIV(CLASS("switches"), *switches, key), DIV(CLASS("frames"), *figures), id="gallery")


def _spread(total: int, count: int) -> list[int]:
    """One position in each of `count` equal stretches, at ever other places in them and so at other times of scenes."""
    starts = [total * stretch // count for stretch in range(count + 1)]
    return [
        start + int((step * _GOLDEN + 0.5) % 1 * (starts[step + 1] - start)) for step, start in enumerate(starts[:-1])
    ]


def _figure(frame: Frame) -> HtmlElement:
    picture, layers = overlay(frame, frame.scene_labels["instances"], _SIDE)
    place = f"scene {frame.scene}, frame {frame.index}"
    people = frame.class_names.count("person")
    stack = BUTTON(CLASS("stack"), IMG(src=embedded(picture, "jpeg", quality=82), alt=place), type="button")
    for name, layer in layers.items():
        stack.append(IMG(CLASS(name), src=embedded(layer, "webp", lossless=True, method=1, quality=30), alt=""))
    room = frame.scene_labels["room"]["kind"].replace("_", " ")
    about = f"{room}, {people} {'person' if people == 1 else 'people'}"
    return E.figure(stack, E.figcaption(SPAN(about), SPAN(place)))
