"""An export never looks complete when it is not, and never loses what it did not write."""

import errno
import hashlib
import itertools
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.exporters.awkward import contents, write_awkward
from theodore_exporters import destination, export
from theodore_exporters.catalogue import format_names
from theodore_exporters.destination import open_destination
from theodore_exporters.manifest import MANIFEST, read_manifest
from theodore_exporters.stage import Stage
from theodore_gen.errors import TheodoreError

FORMATS = [name for name in format_names() if name != "layout"]  # That one takes panoramas only.

LABEL = "labels/train/000000_0000.txt"


@pytest.fixture
def own(tmp_path):
    """A dataset that the test may damage."""
    return write_awkward(tmp_path / "own")


@pytest.mark.parametrize("format", FORMATS)
def test_the_manifest_lists_every_file_and_a_rerun_repeats_them(exported, format):
    files = contents(exported(format))
    assert contents(exported(format)) == files
    del files[MANIFEST]
    assert read_manifest(exported(format)).files == {name: hashlib.sha256(files[name]).hexdigest() for name in files}


@pytest.mark.parametrize(
    "format",
    [pytest.param(name, marks=() if name in ("tfrecord", "coco") else pytest.mark.slow) for name in FORMATS],
)
def test_the_bytes_do_not_depend_on_the_workers(awkward, tmp_path, format):
    one, two = (export(awkward, tmp_path / str(workers), format, workers=workers).out for workers in (1, 2))
    assert contents(one) == contents(two)


def test_a_rerun_removes_stale_files_and_keeps_those_of_others(awkward, exported, tmp_path):
    out = exported("yolo")
    others = dict.fromkeys([".DS_Store", "images/val/Thumbs.db", "labels/train.cache", "notes.txt"], b"mine")
    for name, data in others.items():
        (out / name).write_bytes(data)
    (out / LABEL).unlink()
    fresh = export(awkward, tmp_path / "fresh", "yolo", every=2).out
    assert contents(exported("yolo", every=2)) == contents(fresh) | others


def test_a_rerun_removes_stale_folders(exported, tmp_path):
    out = exported("mot")
    export(write_awkward(tmp_path / "shorter", scenes=2), out, "mot")
    assert [path.name for path in (out / "THEODORE-train").iterdir()] == ["THEODORE-000000"]


@pytest.mark.parametrize("name", [LABEL, "data.yaml", "export.json"])
def test_an_edited_file_is_named_and_nothing_changes(exported, name):
    out = exported("yolo")
    (out / name).write_bytes((out / name).read_bytes().replace(b"0", b"1"))
    before = contents(out)
    with pytest.raises(TheodoreError, match=f"edited.*{name}"):
        exported("yolo", every=2)
    assert contents(out) == before


def test_a_file_edited_while_the_export_runs_is_kept(exported):
    out = exported("yolo")
    with open_destination(out, "yolo", threads=1) as destination:
        (out / LABEL).write_text("mine")
        with pytest.raises(TheodoreError, match="edited"):
            destination.publish({})
    assert (out / LABEL).read_text() == "mine"


def test_a_users_file_is_not_overwritten(exported):
    mine = exported("yolo", every=2) / "labels/train/000000_0001.txt"
    mine.write_text("mine")
    with pytest.raises(TheodoreError, match=r"did not write.*000000_0001\.txt"):
        exported("yolo")
    assert mine.read_text() == "mine"


def test_only_new_and_empty_folders_and_our_own_are_taken(awkward, exported, out, tmp_path):
    out.mkdir()
    (out / ".DS_Store").touch()
    exported("mot")
    (tmp_path / "file").touch()
    for path, message in [
        (out, "holds a mot export"),
        (tmp_path, "is not an export"),
        (tmp_path / "file", "is a file"),
        (awkward, "is not an export"),
        (awkward / "scenes/new", "among the dataset's scenes"),
    ]:
        with pytest.raises(TheodoreError, match=message):
            export(awkward, path, "yolo")
    assert sorted(tmp_path.iterdir()) == [tmp_path / "file", out]


def test_a_second_exporter_is_refused(exported, out):
    with open_destination(out, "yolo", threads=1) as first:
        with pytest.raises(TheodoreError, match="Another export"):
            exported("yolo")
        assert first.stage.is_dir()


@pytest.mark.parametrize(
    ("format", "options", "name"),
    [
        ("yolo", {}, "0003.jpg"),
        ("yolo", {"link": True}, "0003.jpg"),
        ("tfrecord", {}, "0003.jpg"),
        ("clips", {}, "0003.jpg"),
        ("coco", {}, "0002.instance.png"),
        ("mot", {}, "frames.jsonl"),
    ],
)
def test_a_damaged_dataset_is_named_and_leaves_no_export(own, out, format, options, name):
    path = own / "scenes/000002" / name
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(TheodoreError, match=f"{name} does not match.*--repair"):
        export(own, out, format, **options)
    assert contents(out) == {}


def test_a_dataset_with_a_gap_is_refused(own, out):
    shutil.rmtree(own / "scenes/000001")
    with pytest.raises(TheodoreError, match="lacks scene 1"):
        export(own, out, "voc")


@pytest.mark.parametrize("link", [False, True])
def test_images_are_copies_unless_links_are_asked_for(own, out, link):
    export(own, out, "coco", link=link)
    assert (out / "val/000001_0000.jpg").samefile(own / "scenes/000001/0000.jpg") == link


def failing(error):
    def fail(*_):
        raise error

    return fail


def test_a_link_to_another_disk_is_refused(exported, monkeypatch):
    monkeypatch.setattr(Path, "hardlink_to", failing(OSError(errno.EXDEV, "Invalid cross-device link")))
    with pytest.raises(TheodoreError, match="leave --link out"):
        exported("coco", link=True)


def test_a_full_disk_leaves_the_earlier_export(exported, monkeypatch):
    before = contents(out := exported("yolo"))
    monkeypatch.setattr(Stage, "write_lines", failing(OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(TheodoreError, match="no room"):
        exported("yolo", every=2)
    assert contents(out) == before


def test_an_export_that_cannot_fit_is_refused_but_one_may_take_the_old_ones_room(
    awkward, exported, tmp_path, monkeypatch
):
    exported("voc")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(TheodoreError, match="needs about"):
        export(awkward, tmp_path / "other", "voc")
    assert (exported("voc", every=2) / "export.json").exists()


def test_stopping_at_any_step_of_the_swap_never_looks_complete_and_a_rerun_heals(own, out, monkeypatch):
    old, new = (contents(export(own, out, "yolo", every=every).out) for every in (4, 3))
    for stop in itertools.count(step=3):
        export(own, out, "yolo", every=4)
        assert contents(out) == old
        steps = itertools.count()

        def interrupted(action, steps=steps, stop=stop):
            def act(path, *arguments, **options):
                if next(steps) == stop:
                    raise KeyboardInterrupt
                return action(path, *arguments, **options)

            return act

        with monkeypatch.context() as patch:
            for name in ("unlink", "rename", "replace"):
                patch.setattr(Path, name, interrupted(getattr(Path, name)))
            try:
                export(own, out, "yolo", every=3)
                break
            except KeyboardInterrupt:
                pass
        left = contents(out)
        assert left in (old, new) or "export.json" not in left
        assert "data.yaml" not in left or {*left, "export.json"} in (old.keys(), new.keys())
    assert stop > 20


def test_a_killed_export_is_finished_by_the_next(awkward, exported, out, tmp_path):
    script = (
        "import os, sys, theodore_exporters, theodore_exporters.formats.voc as voc\n"
        "voc.Voc.finish = lambda *_: os._exit(9)\n"
        "theodore_exporters.export(sys.argv[1], sys.argv[2], 'voc')"
    )
    assert subprocess.run([sys.executable, "-c", script, awkward, out], check=False).returncode == 9
    assert [path.name for path in out.iterdir() if not path.name.startswith(".")] == []
    assert contents(exported("voc")) == contents(export(awkward, tmp_path / "fresh", "voc").out)


def test_a_manifest_with_windows_line_ends_reads_the_same(exported):
    out = exported("mot")
    clean = read_manifest(out)
    (out / MANIFEST).write_bytes(b"\xef\xbb\xbf" + (out / MANIFEST).read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert read_manifest(out) == clean


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["..", ".", "/", "\\", "C:", "a", "b.txt", " "]) | st.text(max_size=2), max_size=6))
def test_a_damaged_manifest_names_nothing_outside_its_folder(tmp_path_factory, parts):
    folder = tmp_path_factory.getbasetemp().resolve()
    (folder / MANIFEST).write_text(f"# theodore-gen export, format voc\n{'0' * 64}  {''.join(parts)}\n", "utf-8")
    try:
        names = read_manifest(folder).files
    except TheodoreError:
        return
    assert all(folder in (folder / name).resolve().parents for name in names)


def test_an_old_export_of_many_batches_is_removed_whole(awkward, out, tmp_path, monkeypatch):
    monkeypatch.setattr(destination, "_BATCH", 5)
    export(awkward, out, "voc")
    export(awkward, out, "voc", every=4)
    export(awkward, tmp_path / "fresh", "voc", every=4)
    assert contents(out) == contents(tmp_path / "fresh")
