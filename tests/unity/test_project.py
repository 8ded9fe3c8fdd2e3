"""What holds the Unity project's files together, as far as that shows without an editor."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.conftest import CHECKOUT

PROJECT = CHECKOUT / "unity_project"
needs_make = pytest.mark.skipif(os.name == "nt" or not shutil.which("make"), reason="needs make and a POSIX shell")


def make_unity(editor):
    return subprocess.run(["make", "-s", "unity", f"UNITY={editor}"], cwd=CHECKOUT, capture_output=True, text=True)


@needs_make
def test_make_unity_runs_the_build_script_in_batch_mode(tmp_path):
    editor = tmp_path / "Program Files" / "Unity"
    editor.parent.mkdir()
    editor.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    editor.chmod(0o755)
    arguments = make_unity(editor).stdout.splitlines()
    assert {"-batchmode", "-quit"} <= set(arguments) and arguments[arguments.index("-projectPath") + 1] == str(PROJECT)
    namespace, kind, method = arguments[arguments.index("-executeMethod") + 1].split(".")
    source = (PROJECT / "Assets" / "Editor" / f"{kind}.cs").read_text()
    assert f"namespace {namespace}\n" in source and f"public static void {method}()" in source


@needs_make
@pytest.mark.parametrize("editor", ["", "nowhere/Unity", "unity_project"])
def test_make_unity_needs_an_editor(editor):
    result = make_unity(editor)
    assert result.returncode and "set UNITY to" in result.stderr


def test_each_component_is_in_the_file_of_its_name():
    """Unity cannot save any other in a scene."""
    found = {
        (file.stem, name)
        for file in PROJECT.glob("Assets/**/*.cs")
        for name in re.findall(r"class (\w+) : (?:MonoBehaviour|Agent)", file.read_text())
    }
    assert found == {("Player", "Player"), ("IdleAgent", "IdleAgent")}


def test_no_shader_can_be_stripped():
    """A build keeps what is under Resources, but may drop the variants of a keyword."""
    shaders = list(PROJECT.glob("Assets/**/*.shader"))
    assert shaders and {file.parent.name for file in shaders} == {"Resources"}
    assert not any(re.search("shader_feature|multi_compile", file.read_text()) for file in shaders)


def test_packages_are_pinned_for_unity_6():
    packages = json.loads((PROJECT / "Packages" / "manifest.json").read_text())["dependencies"]
    # Versions 3 and 4 bring a second Google.Protobuf_Packed.dll, which breaks the build of a player.
    assert packages["com.unity.ml-agents"].startswith("2.0.")
    assert (PROJECT / "ProjectSettings" / "ProjectVersion.txt").read_text().startswith("m_EditorVersion: 6000.0.")
