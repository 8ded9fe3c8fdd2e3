"""Whole runs of the real renderer. Each is compared with one plain run."""

import errno
import itertools
import multiprocessing
import os
import shutil
import signal
from types import SimpleNamespace

import numpy as np
import pytest

from tests.commands import finish, has_ended, start, theodore, tree, wait_until, workers_of
from tests.pipeline.tiny import TINY, tiny_file
from theodore_gen import TheodoreError, check, generate, open_dataset, stream
from theodore_gen.pipeline import film, generating, jobs

FRAMES = 6
posix_only = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")


def run(root, frames=FRAMES, workers=1, **options):
    return generate(root, frames, workers=workers, progress=False, config=TINY, **options)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return run(tmp_path_factory.mktemp("plain")).root


@pytest.fixture
def copy(plain, tmp_path):
    return shutil.copytree(plain, tmp_path / "Küche [1] 日本")


@pytest.fixture
def long_run(copy, tmp_path):
    """A run that adds to `copy`, once both of its workers have written something."""
    process = start(
        "generate", copy, "--config", tiny_file(tmp_path), "--frames", 1000, "--workers", 2, start_new_session=True
    )
    wait_until(lambda: process.poll() is not None or (copy / "scenes/000003").exists())
    assert process.poll() is None, process.communicate()
    yield process
    process.kill()
    process.communicate()


def assert_resumes(root, plain):
    dataset = run(root, 8)
    assert check(root, progress=False) and not (root / ".work").exists()
    assert len(dataset) >= 8 and tree(root / "scenes").items() >= tree(plain / "scenes").items()


def test_two_workers_and_a_raised_length_give_the_same_bytes(plain, tmp_path):
    assert len(run(tmp_path, 1)) == 1
    run(tmp_path, workers=2)
    assert tree(tmp_path) == tree(plain)


def test_parts_give_the_same_bytes(plain, tmp_path):
    out = tmp_path / "parts"
    flags = ("--config", tiny_file(tmp_path), "--frames", FRAMES, "--workers", 1)
    parts = [start("generate", out, *flags, "--part", f"{index}/3") for index in (0, 2)]
    results = [finish(part) for part in parts]
    assert [result.returncode for result in results] == [0, 0]
    assert "Not finished: part 1/3." in open_dataset(out).unfinished_note()
    run(out, part=(1, 3))
    assert tree(out) == tree(plain)


def test_a_rerun_renders_nothing_and_says_what_is_there(plain, copy, tmp_path):
    result = theodore("generate", copy, "--config", tiny_file(tmp_path))
    assert result.returncode == 0 and "Nothing to render" in result.stderr
    assert "frames 6 (train 4, val 2)" in result.stdout and "person" in result.stdout
    assert "theodore export" in result.stdout
    assert len(run(copy, 1)) == FRAMES and tree(copy) == tree(plain)


@posix_only
def test_workers_die_with_a_killed_parent_and_the_run_resumes(plain, copy, long_run):
    with pytest.raises(TheodoreError, match="Another process is writing"):
        run(copy)
    workers = workers_of(long_run)
    assert len(workers) == 2
    long_run.kill()
    long_run.wait()
    wait_until(lambda: all(map(has_ended, workers)))
    assert_resumes(copy, plain)


@posix_only
def test_ctrl_c_ends_in_one_message(plain, copy, long_run):
    os.killpg(long_run.pid, signal.SIGINT)
    result = finish(long_run)
    assert result.returncode == 130 and "run the same command again" in result.stderr
    assert_resumes(copy, plain)


def test_a_dead_worker_ends_in_one_message(plain, copy, long_run):
    workers_of(long_run)[0].kill()
    result = finish(long_run)
    assert result.returncode == 2 and "A worker process died" in result.stderr
    assert_resumes(copy, plain)


@pytest.mark.parametrize(("owner", "name"), [(jobs, "write_files"), (os, "fsync")])
def test_a_full_disk_ends_in_one_message(plain, copy, monkeypatch, owner, name):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.rmtree(copy / "scenes/000002")
    with monkeypatch.context() as patch, pytest.raises(TheodoreError, match=r"disk is full.*same command"):
        patch.setattr(owner, name, fail)
        run(copy)
    assert open_dataset(copy).unfinished_scenes() == [2]
    assert tree(run(copy).root) == tree(plain)


def test_too_small_a_disk_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    with pytest.raises(TheodoreError, match=r"not enough room.*GB of disk \(dataset .*, voc .*1.0 GB are free"):
        generate(tmp_path / "out", space_for=["voc"])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("options", [{"frames": 0}, {"workers": 0}, {"part": "4/4"}, {"part": "1"}, {"room": "moon"}])
def test_an_impossible_value_is_refused_before_any_work(tmp_path, options):
    with pytest.raises(TheodoreError):
        run(tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_other_settings_are_refused_with_the_difference(copy):
    with pytest.raises(TheodoreError, match=r"seed: 0 in the dataset, 1 now\n  camera.size: \[64,48\] in the dataset"):
        run(copy, seed=1, size=32)


def test_repair_restores_the_bytes(plain, copy):
    (copy / "scenes/000000/0001.jpg").write_bytes(b"")
    (copy / "scenes/000001/scene.json").unlink()
    shutil.rmtree(copy / "scenes/000002")
    found = theodore("check", copy)
    assert found.returncode == 1 and "Damaged: scenes 0, 1." in found.stdout and "lacks scene 2" in found.stdout
    result = check(copy, repair=True, workers=1, progress=False)
    assert result and result.repaired == [0, 1, 2]
    assert tree(copy) == tree(plain)


def test_a_changed_generator_neither_continues_nor_repairs(copy, monkeypatch):
    (copy / "scenes/000000/0001.jpg").unlink()
    monkeypatch.setattr(generating, "CONTENT_VERSION", generating.CONTENT_VERSION + 1)
    with pytest.raises(TheodoreError, match="content version"):
        run(copy, 8)
    with pytest.raises(TheodoreError, match=r"cannot be repaired.*\n.*content version"):
        check(copy, repair=True, progress=False)
    assert open_dataset(copy)[-1].scene == 2


def test_repair_refuses_a_scene_that_comes_out_otherwise(copy, monkeypatch):
    (copy / "scenes/000000/0001.jpg").unlink()
    before, shoot = tree(copy), film.Shoot
    monkeypatch.setattr(film, "Shoot", lambda config, scene, *rest: shoot(config, scene + 1, *rest))
    with pytest.raises(TheodoreError, match="renders differently"):
        check(copy, repair=True, progress=False)
    assert tree(copy) == before


def test_the_stream_is_the_dataset(plain):
    frames = stream(config=TINY, workers=2)
    for stored, streamed in zip(open_dataset(plain), itertools.islice(frames, FRAMES), strict=True):
        assert (streamed.scene, streamed.split, streamed.record) == (stored.scene, stored.split, stored.record)
        assert streamed.class_names == stored.class_names
        np.testing.assert_array_equal(streamed.image, stored.image)
        np.testing.assert_array_equal(streamed.instance_mask, stored.instance_mask)
    frames.close()
    assert not multiprocessing.active_children()


def test_a_part_of_a_stream_with_all_outputs():
    [frame] = stream(3, config=TINY, part=(1, 2), outputs=["depth", "normals", "flow"])
    assert (frame.scene, frame.index) == (1, 0)
    assert (frame.depth.shape, frame.normals.shape, frame.flow.shape) == ((48, 64), (48, 64, 3), (48, 64, 2))
