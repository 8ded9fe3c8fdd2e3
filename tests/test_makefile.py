import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import CHECKOUT


@pytest.mark.skipif(os.name == "nt" or not shutil.which("make"), reason="needs make and a POSIX shell")
def test_make_dataset_passes_its_variables_on_as_text(tmp_path):
    (tmp_path / "installed").touch()
    echo = tmp_path / "echo.py"
    echo.write_text("import json, sys\nprint(json.dumps(sys.argv[2:]))")
    out = 'Anna\'s "Küche" 1'
    variables = [
        f"VENV={tmp_path}",
        f"RUN='{sys.executable}' {echo}",
        f"OUT={out}/",
        "FRAMES=7",
        "ARGS=--lens 'a b.yml'",
    ]
    result = subprocess.run(["make", "-s", "dataset", *variables], cwd=CHECKOUT, capture_output=True, check=True)
    generate, *exports = [json.loads(line) for line in result.stdout.splitlines() if line.startswith(b"[")]
    assert generate[:3] == ["generate", "--frames", "7"] and generate[-4:] == ["--lens", "a b.yml", "--", f"{out}/"]
    assert exports == [["export", "--format", name, "--", f"{out}/", f"{out}-{name}"] for name in ("voc", "tfrecord")]
