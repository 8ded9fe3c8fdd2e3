"""One self-contained HTML page about a dataset."""

import os
from collections import Counter
from importlib import resources
from pathlib import Path

import lxml.html
import yaml
from lxml.html import HtmlElement
from lxml.html.builder import (
    BODY,
    CLASS,
    DIV,
    H1,
    H2,
    HEAD,
    HTML,
    IMG,
    LINK,
    META,
    PRE,
    SCRIPT,
    SPAN,
    STYLE,
    TITLE,
    E,
    P,
)

from theodore_gen.dataset.reader import Dataset, open_dataset
from theodore_gen.dataset.report.charts import Series, bars, heat_map, histogram
from theodore_gen.dataset.report.gallery import embedded, gallery
from theodore_gen.dataset.report.overlays import class_colour
from theodore_gen.dataset.report.own_file import require_replaceable, signature, write_own_file
from theodore_gen.dataset.report.statistics import SIZE_EDGES, VISIBILITY_BINS, Statistics, gather
from theodore_gen.errors import TheodoreError
from theodore_gen.scene.classes import STRUCTURE_CLASSES

MOST_PICTURES = 200
_MOST_COLUMNS = 16
_NEUTRAL = (104, 132, 170)


def report(
    dataset: Dataset | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    pictures: int = 12,
    sample: int = 10_000,
) -> Path:
    """Writes the page, by default as `report.html` in the dataset's folder, and returns its path.

    The gallery has `pictures` frames. Counts of classes and rooms are exact; the other charts are of `sample` frames.
    """
    if not 1 <= pictures <= MOST_PICTURES:
        raise TheodoreError(f"--pictures is {pictures}. Give a number from 1 to {MOST_PICTURES}.")
    if sample < 1:
        raise TheodoreError(f"--sample is {sample}. Give 1 or more.")
    source = dataset if isinstance(dataset, Dataset) else open_dataset(dataset)
    if not len(source):
        raise TheodoreError(source.unfinished_note() or f"{source.root} holds no frames to report on.")
    path = source.root / "report.html" if out is None else Path(out).expanduser()
    require_replaceable(path, "report")
    page = _page(source, gather(source, sample), pictures)
    write_own_file(path, "report", lxml.html.tostring(page, doctype="<!DOCTYPE html>", encoding="utf-8"))
    return path


def _page(dataset: Dataset, statistics: Statistics, pictures: int) -> HtmlElement:
    name = "".join(letter if letter.isprintable() else "?" for letter in dataset.root.resolve().name)
    assets = resources.files("theodore_gen.dataset.report")
    classes = [kind.name for kind in dataset.manifest.classes if kind.name not in STRUCTURE_CLASSES]
    classes.sort(key=lambda name: -statistics.instances[name])
    head = HEAD(
        META(charset="utf-8"),
        META(name="generator", content=signature("report")),
        META(name="viewport", content="width=device-width, initial-scale=1"),
        LINK(rel="icon", href="data:,"),
        TITLE(f"{name}: dataset report"),
        STYLE((assets / "page.css").read_text("utf-8")),
    )
    body = BODY(E.header(P(CLASS("note"), "theodore-gen dataset"), H1(name), _headline(dataset, statistics)))
    if note := dataset.unfinished_note():
        body.append(P(CLASS("warning"), note.replace(str(dataset.root), name)))
    body.extend(
        [
            gallery(dataset, pictures, [name for name in classes if statistics.instances[name]]),
            _charts(statistics, classes),
            E.details(E.summary("Config"), PRE(yaml.safe_dump(dataset.config, sort_keys=False, allow_unicode=True))),
            SCRIPT((assets / "page.js").read_text("utf-8")),
        ]
    )
    return HTML(head, body, lang="en")


def _headline(dataset: Dataset, statistics: Statistics) -> HtmlElement:
    figures = {
        "frames": f"{len(dataset):,}",
        "scenes": f"{len(dataset.scene_indices):,}",
        "train / val": f"{statistics.frames['train']:,} / {statistics.frames['val']:,}",
        "pixels": "{} \N{MULTIPLICATION SIGN} {}".format(*statistics.image_size),
        "people a frame": f"{statistics.instances['person'] / len(dataset):.1f}",
        "objects a frame": f"{statistics.instances.total() / len(dataset):.0f}",
    }
    return DIV(CLASS("headline"), *(DIV(E.strong(value), SPAN(label)) for label, value in figures.items()))


def _charts(statistics: Statistics, classes: list[str]) -> HtmlElement:
    sampled, total = statistics.sampled_frames, statistics.frames.total()
    basis = f" From a sample of {sampled:,} frames." if sampled < total else ""
    groups = (
        ("people", class_colour("person"), statistics.people),
        ("other default classes", _NEUTRAL, statistics.things),
    )
    heat = embedded(heat_map(statistics.person_centres, statistics.image_size), "jpeg", quality=90)
    cards = {
        "Instances per class": (
            "Each object counts once in every frame that shows it.",
            bars([(name, statistics.instances[name], class_colour(name)) for name in classes]),
        ),
        "Person centres": (
            f"Where the centres of people's boxes lie in the image; brighter is more often.{basis}",
            IMG(CLASS("heat"), src=heat, alt="Heat map of person centres"),
        ),
        "Sizes": (
            f"The longer side of the visible box, in pixels; each column starts at its number.{basis}",
            histogram(
                [str(edge) for edge in (1, *SIZE_EDGES)],
                *(Series(name, colour, spread.sizes) for name, colour, spread in groups),
            ),
        ),
        "Occlusion": (
            f"How much of an object is visible; each column starts at its number.{basis}",
            histogram(
                [f"{place / VISIBILITY_BINS:.0%}" for place in range(VISIBILITY_BINS)],
                *(Series(name, colour, spread.visibility) for name, colour, spread in groups),
            ),
        ),
        "People per frame": (f"With at least one visible pixel.{basis}", _crowding(statistics.people_per_frame)),
        "Postures": (f"Of the visible people.{basis}", _ranking(statistics.postures)),
        "Rooms": ("Scenes of each kind.", _ranking(statistics.rooms)),
    }
    articles = (E.article(H2(title), P(CLASS("note"), note), chart) for title, (note, chart) in cards.items())
    return E.section(*articles, id="charts")


def _crowding(frames_by_people: Counter[int]) -> HtmlElement:
    most = max(frames_by_people)
    width = most // _MOST_COLUMNS + 1
    binned: Counter[int] = Counter()
    for people, frames in frames_by_people.items():
        binned[people // width] += frames
    labels = [f"{low}-{low + width - 1}" if width > 1 else str(low) for low in range(0, most + 1, width)]
    return histogram(labels, Series("frames", class_colour("person"), binned))


def _ranking(counts: Counter[str]) -> HtmlElement:
    return bars([(name.replace("_", " "), count, _NEUTRAL) for name, count in counts.most_common()])
