import contextlib
import dataclasses
import itertools
import os
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.commands import tree
from tests.dataset.made_up import manifest, simple_scene, store
from theodore_gen import TheodoreError, open_dataset
from theodore_gen.dataset import heartbeat
from theodore_gen.dataset.parts import WHOLE, Part
from theodore_gen.dataset.writer import open_writer


def fill(root, frames, part=WHOLE):
    with open_writer(root, manifest(frames, 2), part) as writer:
        for index in filter(part.owns, open_dataset(root).unfinished_scenes()):
            store(writer, index, *simple_scene(index, writer.manifest.frames_in(index)))
    return root


def test_a_kill_at_any_step_of_extending_a_scene_loses_nothing(tmp_path, monkeypatch):
    expected = tree(fill(tmp_path / "plain", 4))
    root, numbers, snapshots = fill(tmp_path / "extended", 3), itertools.count(), []

    def with_snapshot(function):
        def step(*arguments, **options):
            snapshots.append(shutil.copytree(root, tmp_path / f"killed-{next(numbers)}"))
            return function(*arguments, **options)

        return step

    with monkeypatch.context() as patch:
        for owner, name in ((Path, "rename"), (Path, "replace"), (os, "unlink"), (os, "rmdir")):
            patch.setattr(owner, name, with_snapshot(getattr(owner, name)))
        fill(root, 4)
    assert tree(root) == expected
    assert any(not (killed / "scenes/000001").exists() for killed in snapshots)
    for killed in snapshots:
        with open_writer(killed, manifest(1, 2)):
            assert len(list(open_dataset(killed))) >= 3
        assert tree(fill(killed, 4)) == expected


@pytest.mark.skipif(os.name == "nt", reason="tells files apart by inode")
def test_every_file_is_flushed_before_the_scene_appears(tmp_path, monkeypatch):
    scene, flushed = tmp_path / "scenes/000000", set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: scene.exists() or flushed.add(os.fstat(descriptor).st_ino))
    fill(tmp_path, 2)
    assert {path.stat().st_ino for path in (scene, *scene.iterdir())} <= flushed


def test_fewer_frames_delete_nothing(tmp_path):
    before = tree(fill(tmp_path, 5))
    assert tree(fill(tmp_path, 1)) == before


def test_fewer_frames_end_a_stopped_run_where_it_is(tmp_path):
    with open_writer(tmp_path / "stopped", manifest(1000, 2)) as writer:
        store(writer, 0, *simple_scene(0, 2))
    assert "`--frames 2`" in open_dataset(writer.root).unfinished_note()
    assert tree(fill(writer.root, 2)) == tree(fill(tmp_path / "plain", 2))


def test_the_users_file_in_a_scene_outlives_its_replacement(tmp_path):
    notes = fill(tmp_path, 1) / "scenes/000000/notes.txt"
    notes.write_text("mine")
    fill(tmp_path, 2)
    assert notes.read_text() == "mine"


def test_parts_that_start_together_leave_the_bytes_of_a_plain_run(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda index: fill(tmp_path / "parts", 11, Part(index, 8)), range(8)))
    assert tree(tmp_path / "parts") == tree(fill(tmp_path / "plain", 11))


def test_a_live_rival_is_refused_and_keeps_its_files(tmp_path):
    with open_writer(tmp_path, manifest(4, 2), Part(0, 2)) as writer:
        stage = writer.new_stage(0)
        for rival in (Part(0, 2), Part(1, 3), WHOLE):
            with pytest.raises(TheodoreError, match=r"Another process is writing.*part 0/2"):
                fill(tmp_path, 4, rival)
        fill(tmp_path, 4, Part(1, 2))
        assert stage.is_dir()
    assert len(open_dataset(fill(tmp_path, 4))) == 4


@pytest.mark.parametrize("junk", [b"", b"12345\nnode7\n", b"\xff\0" * 99])
def test_a_requeued_part_resumes_whatever_files_its_twin_left(tmp_path, junk):
    with open_writer(tmp_path / "twin", manifest(4, 2), Part(0, 2)) as writer:
        writer.new_stage(0)
        killed = shutil.copytree(writer.root, tmp_path / "killed")
    for name in (".lock", ".work/part-0-of-2.lock", ".work/part-0-of-2/heartbeat"):
        (killed / name).write_bytes(junk)
    fill(killed, 4, Part(0, 2))
    assert tree(fill(killed, 4, Part(1, 2)) / "scenes") == tree(fill(tmp_path / "plain", 4) / "scenes")


def test_a_lock_that_outlives_its_machine_is_broken(tmp_path, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(heartbeat, "SILENCE_SECONDS", 0.05)
    monkeypatch.setattr(heartbeat.Heartbeat, "_beat", lambda self: None)
    with contextlib.ExitStack() as silent_twin:
        silent_twin.enter_context(open_writer(tmp_path, manifest(4, 2), Part(0, 2)))
        with pytest.raises(TheodoreError, match="Another process is writing"):
            fill(tmp_path, 4, Part(0, 2))  # On its own machine, the lock is proof of life.
        monkeypatch.setattr(socket, "gethostname", lambda: "elsewhere")
        with open_writer(tmp_path, manifest(4, 2), Part(0, 2)) as requeued:
            stage = requeued.new_stage(0)
            silent_twin.close()
            assert stage.is_dir()


def test_a_live_twin_on_another_machine_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    with open_writer(tmp_path, manifest(4, 2), Part(0, 2)):
        monkeypatch.setattr(socket, "gethostname", lambda: "elsewhere")
        with pytest.raises(TheodoreError, match="Another process is writing"):
            fill(tmp_path, 4, Part(0, 2))


@pytest.mark.parametrize(
    ("asked", "difference"),
    [
        (manifest(2, 2, seed=5), "seed: 0 in the dataset, 5 now"),
        (manifest(2, 2, camera={"fov": 170}), "camera: null in the dataset"),
        (dataclasses.replace(manifest(2, 2), content_version=9), "content version: 0 in the dataset, 9"),
    ],
)
def test_another_recipe_is_refused_with_the_difference(tmp_path, asked, difference):
    before = tree(fill(tmp_path, 2))
    with pytest.raises(TheodoreError, match=difference), open_writer(tmp_path, asked):
        pass
    assert tree(tmp_path) == before


def test_a_run_that_stored_nothing_leaves_the_folder_free(tmp_path):
    with open_writer(tmp_path, manifest(2, 2, seed=5)):
        pass
    assert len(open_dataset(fill(tmp_path, 2))) == 2


@pytest.mark.parametrize("name", ["holiday.jpg", "dataset.json", ".work/mine.txt"])
def test_a_folder_that_is_not_ours_is_refused_untouched(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("{}")
    before = tree(tmp_path)
    for root in (tmp_path, tmp_path / name):
        with pytest.raises(TheodoreError, match="folder"):
            fill(root, 2)
    assert tree(tmp_path) == before


def test_a_folder_with_only_files_of_the_system_is_empty(tmp_path):
    (tmp_path / ".DS_Store").touch()
    assert len(open_dataset(fill(tmp_path, 2))) == 2
