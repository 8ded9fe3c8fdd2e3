"""The report's charts: bars as plain HTML, and the heat map as a picture."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from lxml.html import HtmlElement
from lxml.html.builder import CLASS, DIV, SPAN, I, P
from PIL import Image

from theodore_gen.arrays import Ints
from theodore_gen.dataset.report.overlays import Colour, fitted

_HEAT_SIDE = 512


class Series(NamedTuple):
    name: str
    colour: Colour
    counts: Mapping[int, int]
    """By the number of the bin."""


def css_colour(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def swatch(name: str, colour: Colour) -> HtmlElement:
    return SPAN(CLASS("swatch"), I(style=f"background:{css_colour(colour)}"), name)


def bars(rows: Sequence[tuple[str, int, Colour]]) -> HtmlElement:
    """A name, a bar and a count on each row."""
    if not rows:
        return P(CLASS("note"), "None.")
    longest = max(1, *(count for _, count, _ in rows))
    cells = []
    for name, count, colour in rows:
        bar = DIV(I(style=f"width:{count / longest:.2%};background:{css_colour(colour)}"))
        cells += [SPAN(name), bar, SPAN(CLASS("count"), f"{count:,}")]
    return DIV(CLASS("bars"), *cells)


def histogram(labels: Sequence[str], *series: Series) -> HtmlElement:
    """A column for each label. Each series shows its shares, so that a rare one can be compared with a common one."""
    shown = [(each, sum(each.counts.values())) for each in series if any(each.counts.values())]
    if not shown:
        return P(CLASS("note"), "None.")
    tallest = max(max(each.counts.values()) / total for each, total in shown)
    columns = []
    for place, label in enumerate(labels):
        column = DIV(CLASS("column"))
        for each, total in shown:
            count = each.counts.get(place, 0)
            style = f"height:{count / total / tallest:.2%};background:{css_colour(each.colour)}"
            column.append(I(style=style, title=f"{each.name}, {label}: {count:,} ({count / total:.1%})"))
        columns.append(DIV(column, SPAN(label)))
    key = DIV(CLASS("key"), *(swatch(each.name, each.colour) for each, _ in shown))
    return DIV(DIV(CLASS("histogram"), *columns, {"data-top": f"{tallest:.0%}"}), key)


def heat_map(counts: Ints, image_size: tuple[int, int]) -> Image.Image:
    """Counts on a grid over the image, in the image's shape."""
    size = fitted(image_size, _HEAT_SIDE)
    # The fewer the people, the wider each is spread.
    sigma = float(np.clip(150 / np.sqrt(counts.sum() + 1), 1, 3))
    density = cv2.resize(cv2.GaussianBlur(counts.astype(np.float32), (0, 0), sigma), size)
    levels = np.rint(255 * np.sqrt(density / (density.max() or 1))).astype(np.uint8)
    return Image.fromarray(cv2.applyColorMap(levels, cv2.COLORMAP_INFERNO)[..., ::-1])
