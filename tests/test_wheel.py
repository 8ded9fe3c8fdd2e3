import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import CHECKOUT
from tests.pipeline.tiny import tiny_file


@pytest.mark.slow
def test_the_built_wheel_runs_outside_the_checkout(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    source = tmp_path / "source"
    for name in ("theodore_gen", "exporters"):
        shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    run(sys.executable, "-m", "build", "--outdir", "dist", "source")
    shutil.rmtree(source)
    run(sys.executable, "-m", "venv", "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", *(tmp_path / "dist").glob("*.whl"))

    theodore = scripts / "theodore"
    assert "theodore-gen" in run(theodore, "--version")
    run(theodore, "generate", "data", "--frames", "4", "--config", tiny_file(tmp_path))
    assert "4 frames checked" in run(theodore, "check", "data")
    run(theodore, "report", "data")
    for name in ("voc", "tfrecord"):
        run(theodore, "export", "data", name, "--format", name)
    assert len(list((tmp_path / "voc").rglob("*.jpg"))) == 4
