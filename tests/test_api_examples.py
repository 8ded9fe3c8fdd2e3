"""The examples in the docs, run as a user's script."""

import re
import subprocess
import sys

import pytest

import theodore_gen
from tests.commands import PATIENCE
from tests.conftest import CHECKOUT
from theodore_gen import load_config
from theodore_gen.cli.config_flags import _FLAGS


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (CHECKOUT / "docs" / page).read_text("utf-8"), re.DOTALL)


def _needs_torch(module):
    return ".learn." in module or ".panoroom." in module


EXAMPLES = blocks("python-api.md", "python")
LARGE = ("torch", "tensorflow")


@pytest.mark.parametrize("package", [None, *(pytest.param(name, marks=pytest.mark.slow) for name in LARGE)])
def test_the_examples_run(tmp_path, package):
    if package:
        pytest.importorskip(package)
    chosen = [text for text in EXAMPLES if not any(name in text for name in LARGE if name != package)]
    (tmp_path / "script.py").write_text("\n".join(chosen), "utf-8")
    result = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
    )
    assert result.returncode == 0, result.stderr
    assert "seed: 0 in the dataset, 1 now" in result.stdout


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] if _needs_torch(module) else [])
        for name, module in theodore_gen._MODULES.items()
    ],
)
def test_every_public_name_resolves(name):
    if _needs_torch(theodore_gen._MODULES[name]):
        pytest.importorskip("torch")
    assert getattr(theodore_gen, name).__name__ == name


def test_the_manual_shows_every_public_name():
    manual = "".join(page.read_text("utf-8") for page in (CHECKOUT / "docs").glob("*.md"))
    assert [name for name in theodore_gen._MODULES if not re.search(rf"\b{name}\(|`{name}`|tg\.{name}", manual)] == []


def test_the_manual_has_every_flag_and_a_config_that_loads(tmp_path):
    manual = (CHECKOUT / "docs/generating.md").read_text("utf-8")
    assert [name for name in _FLAGS if not re.search(rf"`--(no-)?{name.replace('_', '-')}", manual)] == []
    [example] = blocks("generating.md", "yaml")
    (tmp_path / "example.yaml").write_text(example, "utf-8")
    assert load_config(config=tmp_path / "example.yaml", lens="equisolid").frames_per_scene == 125
