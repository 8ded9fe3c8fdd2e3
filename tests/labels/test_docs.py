"""The manual's definitions, against the code."""

import re
from typing import get_args

from tests.conftest import CHECKOUT
from theodore_gen.labels.records import ObjectRecord, PersonRecord
from theodore_gen.rooms.clutter.catalogue import CLUTTER
from theodore_gen.rooms.furniture.catalogue import FURNITURE
from theodore_gen.scene.classes import CLASSES
from theodore_gen.scene.mover import Posture

MANUAL = (CHECKOUT / "docs/labels.md").read_text("utf-8")
ROWS = re.findall(r"^\| (\d+) \| `(\w+)` \| ([\d, ]+) \| (.*) \|$", MANUAL, re.MULTILINE)


def test_the_table_has_each_class_with_its_id_and_colour():
    listed = [(int(id), name, tuple(map(int, colour.split(",")))) for id, name, colour, _ in ROWS]
    assert listed == [tuple(entry) for entry in CLASSES]


def test_each_thing_stands_in_the_row_of_its_class():
    built = {kind.replace("_", " "): entry.class_name for kind, entry in (FURNITURE | CLUTTER).items()}
    listed = {thing: name for _, name, _, things in ROWS for thing in things.split(", ") if thing in built}
    assert listed.items() <= built.items() and {"stool", "desk", "monitor", "cushion"} <= listed.keys()


def test_every_stored_label_is_defined():
    names = [*ObjectRecord.__annotations__, *PersonRecord.__annotations__, *get_args(Posture)]
    assert [name for name in names if f"`{name}`" not in MANUAL] == []
