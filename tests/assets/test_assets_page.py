"""The manual's tables and examples, against the code."""

import re
import sys
import types
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tests.assets.model_files import items, picture, save
from theodore_gen.assets import kind, pictures, source
from theodore_gen.assets.catalogue import KINDS, Entry
from theodore_gen.assets.models.settings import ModelSettings
from theodore_gen.assets.sidecar import keys_of
from theodore_gen.materials.categories import CATEGORIES
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams
from theodore_gen.rooms.furniture import kinds, tables
from theodore_gen.rooms.stock import Stock
from theodore_gen.scene.anchors import Surface
from theodore_gen.scene.shapes import box

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "assets.md").read_text("utf-8")


def examples(text, heading):
    return re.findall(r"```python\n(.*?)```", text.partition(heading)[2], re.DOTALL)


def test_every_key_and_category_is_listed():
    assert {*keys_of(ModelSettings), *CATEGORIES} <= set(re.findall(r"`(\w+)`", PAGE))


def test_a_kind_of_asset_is_one_definition_and_one_line(tmp_path, monkeypatch):
    class Sign(NamedTuple):
        pixels: np.ndarray

    module = types.ModuleType("theodore_gen.assets.signs")
    vars(module).update(vars(pictures) | vars(source) | vars(kind) | {"Sign": Sign, "__name__": module.__name__})
    exec("from collections.abc import Iterator\n" + examples(PAGE, "## Adding a kind of asset")[0], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(KINDS, "sign", Entry(".gif", "signs:SIGN"))
    (sign,) = items(Sign, save(tmp_path / "a.gif", picture(np.full((2, 3, 3), (255, 0, 0)), "GIF")))
    assert sign.pixels.tolist() == [[[255, 0, 0]] * 3] * 2


def test_a_kind_of_furniture_is_one_definition_and_one_line(monkeypatch):
    definition, line = examples((DOCS / "rooms.md").read_text("utf-8"), "## Adding furniture")[:2]
    names = vars(tables) | {"box": box, "Surface": Surface}
    exec(definition, names)
    monkeypatch.setattr(tables, "plinth", names["plinth"], raising=False)
    monkeypatch.setitem(kinds.FURNITURE, *eval(f"{{{line}}}", vars(kinds)).popitem())
    piece = Stock(Streams(0, 0), Finishes(np.random.default_rng(0))).piece("plinth")
    assert (piece.class_name, len(piece.anchors_of(Surface))) == ("table", 1)
