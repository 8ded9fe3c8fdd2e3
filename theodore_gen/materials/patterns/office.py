"""Screens, pages, keyboards and whiteboards."""

from collections.abc import Callable
from functools import partial

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials import colours
from theodore_gen.materials.colours import mix
from theodore_gen.materials.patterns import scenery
from theodore_gen.materials.patterns.canvas import INK, MAIN, SECOND, WHITE, Canvas, gradient
from theodore_gen.materials.patterns.fields import clouds
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.materials.patterns.posters import draw_person
from theodore_gen.randomness import Rng, chance, pick

Content = Callable[[Rng, Canvas, float, float, float, float], None]
"""Fills a rectangle of a canvas, given by its left, top, width and height."""

_PRINT, _RULE, _NIGHT = (0.12, 0.12, 0.13), (0.45, 0.47, 0.5), (0.025, 0.028, 0.035)
_MARKERS = (INK, INK, (0.03, 0.08, 0.4), (0.03, 0.08, 0.4), (0.55, 0.04, 0.04), (0.03, 0.28, 0.1))


def _prose(rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    canvas.rectangle(x, y, 0.5 * width, 0.022, INK)
    canvas.text(rng, x, y + 0.06, width, height - 0.06, 0.028, _PRINT)


def _article(rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    for left in (x, x + 0.53 * width):
        _prose(rng, canvas, left, y, 0.47 * width, height)
        canvas.rectangle(left, y + rng.uniform(0.1, 0.7) * height, 0.47 * width, 0.28 * height, colours.RUGS.draw(rng))


def _table(rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    canvas.rectangle(x, y, width, 0.05, mix(colours.ACCENTS.draw(rng), WHITE, 0.3))
    for left in np.linspace(x, x + width, 6)[:-1]:
        canvas.line([(left, y), (left, y + height)], 0.004, _RULE)
        canvas.text(rng, left + 0.015, y + 0.065, 0.14 * width, height - 0.07, 0.04, _PRINT)
    for top in np.arange(y + 0.05, y + height, 0.04):
        canvas.line([(x, top), (x + width, top)], 0.003, _RULE)


def _chart(rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    _prose(rng, canvas, x, y, width, 0.35 * height)
    paints = colours.ACCENTS.draw(rng), colours.BRIGHT.draw(rng)
    for bar, share in enumerate(rng.uniform(0.1, 0.6, 8)):
        canvas.rectangle(x + bar * width / 8, y + height * (1 - share), width / 11, height * share, paints[bar % 2])


def _code(rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    canvas.rectangle(x - 0.03, y - 0.03, width + 0.06, height + 0.06, _NIGHT)
    for top in np.arange(y, y + height - 0.02, 0.035):
        indent, colour = 0.06 * width * rng.integers(4), mix(colours.BRIGHT.draw(rng), WHITE, 0.4)
        canvas.text(rng, x + indent, top, width * rng.uniform(0.25, 0.8), 0.03, 0.03, colour)


def _handwriting(
    rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float, pitch: float = 0.05
) -> None:
    marker = pick(rng, _MARKERS)
    for top in np.arange(y, y + height, pitch):
        left, end = x, x + width * rng.uniform(0.4, 1)
        while left < end - 0.04:
            along = np.arange(left, min(left + rng.uniform(0.04, 0.12), end), 0.006)
            canvas.line(np.stack([along, top + rng.normal(0, 0.15 * pitch, len(along))], axis=1), 0.004, marker)
            left = along[-1] + 0.025


def _diagram(rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    marker, nodes = pick(rng, _MARKERS), rng.uniform((x, y), (x + width - 0.12, y + height - 0.1), (6, 2))
    canvas.line(nodes + 0.05, 0.004, marker)
    for node in nodes:
        canvas.rectangle(node[0], node[1], 0.12, 0.1, WHITE)
        outline = np.array([(0, 0), (0.12, 0), (0.12, 0.1), (0, 0.1), (0, 0)]) + rng.normal(0, 0.004, (5, 2))
        canvas.line(node + outline, 0.005, marker)
        _handwriting(rng, canvas, node[0] + 0.015, node[1] + 0.05, 0.1, 0.01)


def _sticky_notes(rng: Rng, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    papers = ((0.85, 0.75, 0.15), (0.85, 0.75, 0.15), (0.85, 0.3, 0.4), (0.3, 0.7, 0.3), (0.25, 0.55, 0.8))
    for left, top in rng.uniform((x, y), (x + width - 0.04, y + height - 0.06), (12, 2)):
        canvas.rectangle(left, top, 0.042, 0.065, pick(rng, papers))


def _page(rng: Rng, content: Content) -> Floats:
    canvas = Canvas(WHITE)
    content(rng, canvas, 0.11, 0.09, 0.78, 0.82)
    return canvas.weights()


def _whiteboard(rng: Rng, contents: tuple[Content, ...]) -> Floats:
    canvas, width = Canvas(WHITE), 0.92 / len(contents)
    for place, content in enumerate(contents):
        content(rng, canvas, 0.05 + place * width, rng.uniform(0.08, 0.2), width - 0.04, rng.uniform(0.4, 0.7))
    return canvas.weights() * (0.97 - 0.03 * np.abs(clouds(rng, 5, 8)))[..., None]


def _desktop(rng: Rng, windows: tuple[Content, ...], maximised: bool = False) -> Floats:
    wallpaper = scenery.landscape(rng, scenery.BLUE_SKY, colours.ACCENTS.draw(rng), 0.06)
    canvas = Canvas(wallpaper if chance(rng, 0.5) else gradient((0.02, 0.08, 0.3), (0.08, 0.3, 0.65)))
    for icon in range(9):
        canvas.rectangle(0.02 + icon // 6 * 0.06, 0.04 + icon % 6 * 0.12, 0.03, 0.055, colours.PACKETS.draw(rng))
    for place, content in enumerate(windows):
        x, y = (0.0, 0.0) if maximised else (0.06 + 0.36 * place, rng.uniform(0.03, 0.2))
        width, height = (1.0, 0.95) if maximised else (0.54, 0.7)
        canvas.rectangle(x, y, width, height, WHITE)
        content(rng, canvas, x + 0.03 + 0.15 * maximised, y + 0.09, width - 0.06 - 0.15 * maximised, height - 0.12)
        canvas.rectangle(x, y, 0.15 * maximised, height, _NIGHT if content is _code else (0.6, 0.63, 0.68))
        canvas.rectangle(x, y, width, 0.06, pick(rng, (_RULE, _NIGHT, (0.04, 0.14, 0.45))))
    canvas.rectangle(0, 0.95, 1, 0.05, _NIGHT)
    return canvas.weights()


def _broadcast(rng: Rng, speakers: int) -> Floats:
    studio = (0.03, 0.08, 0.3)
    canvas = Canvas(gradient(studio, (0.2, 0.3, 0.5)))
    for place in range(speakers):
        canvas.rectangle(place / speakers + 0.03, 0.06, 0.94 / speakers - 0.03, 0.7, colours.RUGS.draw(rng))
        draw_person(rng, canvas, (place + 0.5) / speakers, 0.15, 2.0, studio, widen=0.6)
    canvas.rectangle(0, 0.8, 1, 0.2, studio)
    canvas.rectangle(0.04, 0.82, 0.92, 0.1, WHITE)
    canvas.word(rng, 0.06, 0.835, 0.25, 0.07, (0.5, 0.02, 0.02))
    return canvas.weights()


def _keys(rng: Rng, blocks: tuple[int, ...], key: float, legend: float) -> Floats:
    """Six rows in blocks of so many columns. `key` is the share of the contrasting ink in a key's top."""
    canvas, pitch = Canvas((0.55, 0.0, 0.0)), 1 / (sum(blocks) + 0.4 * (len(blocks) - 1))
    top, left = mix(MAIN, SECOND, key), 0.0
    for columns in blocks:
        for row, column in np.ndindex(6, columns):
            if columns != 3 or row != 3:
                x, y = left + (column + 0.1) * pitch, (row + 0.1) / 6
                canvas.rectangle(x, y, 0.78 * pitch, 0.13, top)
                canvas.rectangle(x + 0.2 * pitch, y + 0.03, 0.2 * pitch, 0.035, mix(MAIN, SECOND, legend))
        left += (columns + 0.4) * pitch
    canvas.rectangle(4.1 * pitch, 5.1 / 6, 5.8 * pitch, 0.13, top)
    return canvas.weights()


_screen = partial(Pattern, "screen", inks="photo")
_sheet = partial(Pattern, "page", inks="photo")
_board = partial(Pattern, "whiteboard", inks="photo")

PATTERNS = (
    _screen("desktop", partial(_desktop, windows=())),
    _screen("document", partial(_desktop, windows=(_prose,), maximised=True)),
    _screen("spreadsheet", partial(_desktop, windows=(_table,), maximised=True)),
    _screen("browser", partial(_desktop, windows=(_article,), maximised=True)),
    _screen("editor", partial(_desktop, windows=(_code,), maximised=True)),
    _screen("two windows", partial(_desktop, windows=(_article, _code))),
    _screen("report", partial(_desktop, windows=(_table, _chart))),
    _screen("slide", partial(_page, content=_chart)),
    _screen("news", partial(_broadcast, speakers=1), weight=0.6),
    _screen("video call", partial(_broadcast, speakers=2), weight=0.6),
    _screen("film", partial(scenery.street, sky=scenery.DUSK, tallest=0.6, trees=0.3), weight=0.6),
    _sheet("letter", partial(_page, content=_prose), weight=3),
    _sheet("article", partial(_page, content=_article), inks="any_hue"),
    _sheet("form", partial(_page, content=_table), inks="any_hue"),
    _sheet("chart", partial(_page, content=_chart), inks="any_hue", weight=0.6),
    _sheet("notes", partial(_page, content=_handwriting), weight=1.5),
    _sheet("sketch", partial(_page, content=_diagram)),
    _board("list", partial(_whiteboard, contents=(_handwriting,))),
    _board("lesson", partial(_whiteboard, contents=(_handwriting, _handwriting, _handwriting))),
    _board("design", partial(_whiteboard, contents=(_diagram, _handwriting))),
    _board("planning", partial(_whiteboard, contents=(_sticky_notes, _handwriting, _sticky_notes))),
    Pattern("keyboard", "full size", partial(_keys, blocks=(15, 3, 4), key=0.015, legend=0.35), inks="contrast"),
    Pattern("keyboard", "compact", partial(_keys, blocks=(14,), key=0.01, legend=0.4), inks="contrast"),
    Pattern("keyboard", "worn", partial(_keys, blocks=(14, 4), key=0.06, legend=0.2), inks="contrast"),
)
