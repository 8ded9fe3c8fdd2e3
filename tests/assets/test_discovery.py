import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra import numpy as arrays

from tests.assets.model_files import chair, crate, flat, look, save, source_of, zipped
from theodore_gen.assets import discovery, stores
from theodore_gen.assets.array_file import encode_arrays, read_arrays, write_whole
from theodore_gen.assets.loading import find_assets
from theodore_gen.errors import TheodoreError

BOARD = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n"
needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege")


def board(folder, texture="a.png"):
    save(folder / "a.mtl", f"newmtl paint\nmap_Kd {texture}")
    return save(folder / "a.obj", BOARD)


def test_every_unusable_file_is_named_with_its_reason_in_one_error(tmp_path):
    save(tmp_path / "chair/good.glb", chair())
    save(tmp_path / "chair/short.glb", chair().export(file_type="glb")[:-40])
    save(tmp_path / "chair/empty.obj", "")
    save(tmp_path / "wood/page.jpg", "<html>")
    save(tmp_path / "set.sh3f", "no archive")
    with pytest.raises(TheodoreError) as error:
        find_assets([tmp_path], workers=1)
    for line in ("short.glb: it is cut short", "empty.obj: it has no faces", "page.jpg: it is not a picture", "ZIP"):
        assert line in str(error.value)


def test_a_path_without_assets_is_a_mistake(tmp_path):
    with pytest.raises(TheodoreError, match="no file or folder"):
        find_assets([tmp_path / "gone"])
    save(tmp_path / "chair/._a.glb", "resource fork")
    with pytest.raises(TheodoreError, match="no asset was found"):
        find_assets([tmp_path])


def test_a_mistyped_key_is_named_and_a_folders_file_may_serve_several_kinds(tmp_path):
    save(tmp_path / "chair/a.glb", chair())
    save(tmp_path / "wood/a.png", flat(9, 9, 9))
    save(tmp_path / "assets.yaml", "credit: CC0\nunits: m\nsize: 2")
    assert [asset.credit for asset in look(tmp_path).assets] == ["CC0", "CC0"]
    save(tmp_path / "chair/a.yaml", "unit: cm")
    assert "has the key 'unit'" in look(tmp_path).faults[0]


def test_a_moved_folder_is_not_read_again_but_a_changed_or_found_texture_is(tmp_path, monkeypatch):
    board(tmp_path / "here/mine/sign")
    hashes = [look(tmp_path / "here/mine").assets[0].sha256]
    for colour in (10, 200):
        save(tmp_path / "here/mine/sign/a.png", flat(colour, 0, 0))
        hashes.append(look(tmp_path / "here/mine").assets[0].sha256)
    assert len(set(hashes)) == 3
    before = look(tmp_path / "here/mine").asset_set()
    shutil.move(tmp_path / "here", tmp_path / "there")
    monkeypatch.setattr(discovery, "bake", None)
    assert look(tmp_path / "there/mine").asset_set() == before


def test_a_remembered_hash_does_not_hide_a_change_of_the_same_size_and_date(tmp_path, monkeypatch):
    monkeypatch.setattr(stores, "_CLOCK_TICK", 0.0)
    file = save(tmp_path / "crate/a.obj", crate(0.8))
    before, status = look(tmp_path).assets[0].sha256, file.stat()
    save(tmp_path / "b.obj", crate(0.9)).replace(file)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert look(tmp_path).assets[0].sha256 != before


def test_the_order_of_paths_and_repeats_do_not_matter(tmp_path):
    first, second = save(tmp_path / "chair/a.glb", chair()).parent, save(tmp_path / "crate/a.glb", crate()).parent
    assert look(first, second).asset_set() == look(second, first, second).asset_set()


@pytest.mark.parametrize("reference", ["../private.png", "..\\private.png", "{}/private.png", "file://{}/private.png"])
def test_a_model_cannot_name_a_file_outside_its_folder(tmp_path, reference):
    save(tmp_path / "private.png", flat(1, 2, 3))
    board(tmp_path / "sign", reference.format(tmp_path))
    found = look(tmp_path)
    assert "lies outside the model's folder" in found.notes[0]
    assert found.unused == [f"{tmp_path}/private.png"]


@needs_links
def test_links_do_not_lead_outside_or_round_in_circles(tmp_path):
    model = board(tmp_path / "mine/sign")
    (model.parent / "a.png").symlink_to(save(tmp_path / "private.png", flat(1, 2, 3)))
    (model.parent / "again").symlink_to(tmp_path / "mine")
    assert source_of(model).beside("a.png") is None
    found = look(tmp_path / "mine")
    assert len(found.assets) == 1
    assert "links to outside" in found.notes[0]


def test_an_archive_is_never_unpacked_and_has_limits(tmp_path, monkeypatch):
    model = crate().export(file_type="glb")
    archive = save(tmp_path / "mine/set.zip", zipped({"crate/a.glb": model, "../crate/b.glb": model}))
    assert [asset.name for asset in look(archive).assets] == ["set/crate/a.glb"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["mine", "set.zip"]
    monkeypatch.setattr(stores, "MOST_UNPACKED_BYTES", 100)
    assert "it unpacks to" in look(archive).faults[0]


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with save(tmp_path / "chair/a.glb", "").open("wb") as file:
        file.truncate(600 << 20)
    assert "a.glb has 600 MB; the limit is 512 MB" in look(tmp_path).faults[0]


def test_without_assets_no_reader_is_imported(tmp_path):
    code = (
        "import sys, theodore_gen as t; t.load_config().asset_set(); print('theodore_gen.assets.kind' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == "False"


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    arrays.arrays(
        arrays.scalar_dtypes().filter(lambda kind: kind.kind in "biuf"), arrays.array_shapes(min_dims=0, min_side=0)
    )
)
def test_arrays_come_back_from_the_cache(tmp_path_factory, array):
    path = tmp_path_factory.getbasetemp() / "some.arrays"
    write_whole(path, encode_arrays({"first": array, "second": array.T}))
    np.testing.assert_array_equal(read_arrays(path)["second"], array.T, strict=True)


def test_workers_read_folders_and_archives_as_one_process_does(tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "_BYTES_A_WORKER", 1)
    save(tmp_path / "mine/wood/a.png", flat(1, 2, 3))
    save(tmp_path / "mine/tile.zip", zipped({"b.png": flat(4, 5, 6), "c.png": "?"}))
    results = []
    for workers in (2, 1):
        monkeypatch.setenv("THEODORE_CACHE", str(tmp_path / f"cache{workers}"))
        found = discovery.survey([tmp_path / "mine"], workers)
        results.append((found.asset_set().key, len(found.assets), len(found.faults)))
    assert results[0] == results[1]
    assert results[0][1:] == (2, 1)
