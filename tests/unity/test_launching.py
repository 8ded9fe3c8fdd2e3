"""Finding and starting a player. These need neither mlagents-envs nor OpenGL."""

import importlib.util
import os

import psutil
import pytest

from tests.commands import has_ended, theodore, wait_until
from theodore_gen import TheodoreError
from theodore_gen.render.unity.location import PLAYER_VARIABLE, find_player
from theodore_gen.render.unity.process import PlayerProcess

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the players here are shell scripts")


@pytest.fixture(autouse=True)
def no_player_named(monkeypatch):
    monkeypatch.delenv(PLAYER_VARIABLE, raising=False)


def script(path, body=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--renderer", "unity"], "needs a player"),
        (["--renderer", "unity", "--unity-player", "nowhere"], "There is no Unity player at"),
        (["--renderer", "unity", "--unity-player", "plain"], "chmod +x"),
        (["--unity-player", "plain"], "Add --renderer unity"),
    ],
)
def test_a_missing_player_is_refused_before_anything_is_written(tmp_path, flags, complaint):
    (tmp_path / "plain").touch()
    result = theodore("generate", "out", *flags, cwd=tmp_path)
    assert result.returncode == 2 and complaint in result.stderr and not (tmp_path / "out").exists()


def test_an_app_a_build_folder_and_the_variable_lead_to_the_executable(tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: object())
    inside = script(tmp_path / "a b.app" / "Contents" / "MacOS" / "product")
    (inside.parent / ".DS_Store").touch()
    assert find_player(tmp_path / "a b.app") == inside
    monkeypatch.setattr("sys.platform", "linux")
    built = script(tmp_path / "Build" / "theodore-player.x86_64")
    monkeypatch.setenv(PLAYER_VARIABLE, str(built.parent))
    assert find_player(None) == built


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(TheodoreError, match=r"pip install \".\[unity\]\""):
        find_player(script(tmp_path / "player"))


def test_a_failure_ends_with_the_last_lines_of_the_log(tmp_path, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "proxy.invalid")
    body = 'seq 100000; printf "\\377\\n"; echo "$@" "proxy=$HTTPS_PROXY" >&2; exit 7'
    process = PlayerProcess(script(tmp_path / "player", body), 1234)
    wait_until(lambda: process.exit_status() == 7)
    lines = str(process.failure("broke.")).splitlines()
    process.end()
    assert lines[0].endswith("player broke.") and len(lines) < 20 and lines[-3] == "  100000"
    assert lines[-1] == "  -batchmode -logFile - --mlagents-port 1234 proxy="


def test_a_file_that_is_no_program_says_so(tmp_path):
    (tmp_path / "player").write_bytes(b"MZ for another system")
    (tmp_path / "player").chmod(0o755)
    process = PlayerProcess(tmp_path / "player", 1)
    wait_until(lambda: process.exit_status() is not None)
    assert "cannot be started: Exec format error" in str(process.failure("ended."))
    process.end()


def test_ending_takes_children_that_ignore_the_first_signal(tmp_path):
    pid = tmp_path / "pid"
    process = PlayerProcess(script(tmp_path / "player", f"(trap '' TERM; exec sleep 999) & echo $! > '{pid}'; wait"), 1)
    wait_until(lambda: pid.exists() and pid.read_text().endswith("\n"))
    child = psutil.Process(int(pid.read_text()))
    process.end()
    wait_until(lambda: has_ended(child))
