import subprocess
import sys

import pytest

from tests.commands import theodore
from theodore_gen import load_config
from theodore_gen.cli.config_flags import _FLAGS
from theodore_gen.pipeline.config_layers import ConfigOptions


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "theodore_gen", "generate", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "--frames-per-scene" in result.stdout and "typer" in imported
    assert not imported & {"numpy", "numba", "cv2", "rich", "theodore_gen.pipeline.config"}


def test_the_flags_are_the_options_of_the_api():
    assert _FLAGS.keys() == ConfigOptions.__annotations__.keys()


def test_config_prints_what_the_flags_stand_for(tmp_path):
    path = tmp_path / "printed.yaml"
    path.write_text(theodore("config", "--preset", "video", "--height", "2.5-3", "--no-effects").stdout, "utf-8")
    assert load_config(config=path) == load_config(preset="video", height=(2.5, 3), effects=False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("generate", "out", "--room", "ofice"), "'office'"),
        (("check", "out"), "not a dataset"),
        (("generate", "out", "--sead", "1"), "--seed"),
    ],
)
def test_a_mistake_gives_a_message_and_status_2(tmp_path, arguments, message):
    result = theodore(*arguments, cwd=tmp_path)
    assert result.returncode == 2 and message in result.stderr
    assert not list(tmp_path.iterdir())
