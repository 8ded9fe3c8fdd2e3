import re
from pathlib import Path

import pytest

from tests.exporters.awkward import write_awkward
from theodore_exporters import export, exporting
from theodore_exporters.catalogue import find_format, format_names
from theodore_exporters.options import Options, flag

PAGE = (Path(__file__).parents[2] / "docs/exports.md").read_text("utf-8")
EXPORT, LOAD, PLUG_IN = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def demo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_awkward(tmp_path / "demo")


@pytest.mark.parametrize("option", Options.model_fields)
def test_the_table_says_which_formats_take_an_option(option):
    (cell,) = re.findall(rf"^\| `{flag(option)}(?: [^`]*)?` \| .+ \| (.+) \|$", PAGE, re.MULTILINE)
    named = set(re.findall(r"`(.+?)`", cell))
    listed = set(format_names()) - named if cell.startswith("all") else named
    assert listed == {name for name in format_names() if option in find_format(name).honours}


def test_the_export_example(demo, capsys):
    exec(EXPORT, {})
    assert capsys.readouterr().out == "6 Counter({'person': 18})\n"


@pytest.mark.slow
def test_the_loader_example(demo, capsys):
    pytest.importorskip("tensorflow")
    exec(EXPORT + LOAD, {})
    assert capsys.readouterr().out.endswith("(4, 96, 160, 3) (4, 3, 4) (4, 3)\n")


def test_the_example_format(demo, out, monkeypatch):
    exec(PLUG_IN, defined := {})
    monkeypatch.setattr(exporting, "find_format", lambda _: defined["Names"])
    export(demo, out, "names", classes="tv")
    assert (out / "val.csv").read_text() == "000001_0000,tv\n000001_0002,tv\n"
