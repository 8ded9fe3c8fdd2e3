"""Imported models from the folder to rooms, datasets and exports."""

import json
import shutil

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image

import theodore_gen
from tests.assets.model_files import BED_HEIGHT, TABLE_HEIGHT, bed, chair, crate, flat, save, table, turned
from tests.commands import theodore, tree
from theodore_gen.assets.loading import find_assets, open_library
from theodore_gen.errors import TheodoreError
from theodore_gen.randomness import Streams
from theodore_gen.rooms.build import build_room
from theodore_gen.rooms.config import RoomsConfig

SMALL = {"size": 192, "frames_per_scene": 1, "people": 1, "room": ["office"], "workers": 1, "progress": False}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("user") / "assets"
    for name, mesh in (("chair/mine", chair()), ("table/mine", table()), ("bed/mine", bed())):
        save(root / f"{name}.glb", turned(mesh, 90))
    forklift = crate()
    green = trimesh.visual.material.PBRMaterial(baseColorTexture=Image.new("RGB", (8, 8), (0, 200, 0)))
    forklift.visual = trimesh.visual.TextureVisuals(forklift.vertices[:, :2], green)
    save(root / "forklift/mine.glb", forklift)
    save(root / "scanner/mine.glb", crate(0.15))
    for category in ("carpet", "vinyl"):
        save(root / category / "red.png", flat(255, 0, 0))
    save(root / "assets.yaml", "share: 1\ncredit: CC0")
    return root


@pytest.fixture(scope="module")
def dataset(folder):
    return theodore_gen.generate(folder.parent / "dataset", 2, assets=folder, **SMALL)


def rooms(folder, kind):
    library = open_library(find_assets([folder], workers=1))
    return [build_room(RoomsConfig(kinds={kind: 1}), Streams(0, index), library=library) for index in range(5)]


def is_mine(instance, class_name):
    return (instance.piece.name, instance.piece.class_name) == ("mine", class_name)


def test_imported_chairs_face_imported_tables_that_bear_clutter(folder):
    sittings, standing = 0, 0
    for room in rooms(folder, "kitchen"):
        for sitting in room.sittings:
            if sitting.desk and is_mine(room.instances[sitting.instance], "chair"):
                assert np.dot(sitting.seat.forward, sitting.desk.forward) > 0.95
                sittings += 1
        for host in (instance for instance in room.instances if is_mine(instance, "table")):
            places = np.array([instance.placement.position for instance in room.instances])
            near = np.linalg.norm(places[:, :2] - host.placement.position[:2], axis=1) < 0.8
            standing += (np.abs(places[near, 2] - TABLE_HEIGHT) < 1e-3).sum()
    assert sittings >= 5
    assert standing >= 10


def test_an_imported_bed_has_its_head_at_a_wall_and_can_be_lain_on(folder):
    lyings = [(room, lying) for room in rooms(folder, "bedroom") for lying in room.lyings]
    lyings = [(room, lying.berth) for room, lying in lyings if is_mine(room.instances[lying.instance], "bed")]
    assert lyings
    for room, berth in lyings:
        assert berth.position[2] == pytest.approx(BED_HEIGHT)
        assert shapely.LinearRing(room.floor).distance(shapely.Point(berth.point(0, -1.05)[:2])) < 0.25


def test_every_room_gets_the_new_classes_and_small_ones_stand_on_furniture(folder):
    built = rooms(folder, "office")
    assert all(any(is_mine(instance, "forklift") for instance in room.instances) for room in built)
    levels = [each.placement.position[2] for room in built for each in room.instances if is_mine(each, "scanner")]
    assert len(levels) >= 5
    assert np.median(levels) > 0.4


def test_a_new_class_is_in_masks_and_labels(dataset):
    assert [(entry.id, entry.name) for entry in dataset.manifest.classes[18:]] == [(18, "forklift"), (19, "scanner")]
    assert any(18 in frame.class_ids for frame in dataset)
    for frame in dataset:
        for seen, class_id in zip(frame.objects, frame.class_ids, strict=True):
            assert set(frame.class_mask[frame.instance_mask == seen["id"]]) == {class_id}
    palette = Image.open(dataset.scene(0).path(0, "class")).getpalette()
    assert tuple(palette[54:57]) == dataset.manifest.classes[18].colour
    assert theodore_gen.check(dataset, workers=1, progress=False).ok


def test_the_renderer_shows_a_models_texture(dataset):
    red, green, blue = np.concatenate([frame.image[frame.class_mask == 18] for frame in dataset]).mean(axis=0)
    assert green > 1.3 * max(red, blue)


@pytest.mark.parametrize("format", ["voc", "tfrecord", "coco", "yolo", "yolo-seg"])
def test_a_new_class_is_in_exports(dataset, tmp_path, format):
    summary = theodore_gen.export(dataset, tmp_path / "out", format, workers=1)
    assert summary.classes[-2:] == ("forklift", "scanner")
    assert summary.tally.labels["forklift"] > 0


def test_a_new_class_is_in_the_report(dataset, tmp_path):
    assert "forklift" in theodore_gen.report(dataset, tmp_path / "report.html").read_text("utf-8")


def test_the_dataset_holds_hashes_and_credits_but_no_path(dataset, folder):
    records = json.loads((dataset.root / "dataset.json").read_text())["assets"]
    assert {"kind": "model", "name": "chair/mine.glb", "label": "chair", "credit": "CC0"}.items() <= next(
        record for record in records if record["label"] == "chair"
    ).items()
    assert not any(folder.parent.name.encode() in content for content in tree(dataset.root).values() if content)


def test_a_resume_or_repair_follows_a_moved_folder_and_notices_a_change(dataset, folder, tmp_path):
    moved, root = shutil.copytree(folder, tmp_path / "renamed"), shutil.copytree(dataset.root, tmp_path / "copy")
    (root / "scenes/000001/0000.jpg").unlink()
    with pytest.raises(TheodoreError, match="--assets"):
        theodore_gen.check(root, repair=True, workers=1, progress=False)
    assert theodore_gen.check(root, repair=True, assets=moved, workers=1, progress=False).ok
    assert tree(root / "scenes") == tree(dataset.root / "scenes")
    save(moved / "forklift/mine.glb", crate(0.9))
    with pytest.raises(TheodoreError, match=r"forklift/mine\.glb: changed"):
        theodore_gen.generate(root, 3, assets=moved, **SMALL)


def test_a_config_file_names_assets_from_its_own_folder_and_flags_add_to_them(folder):
    config = save(folder.parent / "config.yaml", "assets: assets/chair")
    loaded = theodore_gen.load_config(config=config, assets=[folder / "bed"])
    assert loaded.assets == (folder / "chair", folder / "bed")


def test_the_command_lists_draws_and_reports(folder, tmp_path):
    broken = save(tmp_path / "sofa/broken.glb", "?")
    done = theodore("assets", folder, broken, "--out", tmp_path / "sheet.png", "--workers", 1)
    assert done.returncode == 2
    assert "broken.glb: it is neither" in done.stderr
    assert "New classes: 18 forklift, 19 scanner" in done.stdout
    assert "1 seat" in next(line for line in done.stdout.splitlines() if "chair/mine.glb" in line)
    assert (np.asarray(Image.open(tmp_path / "sheet.png")) == (255, 0, 0)).all(axis=2).sum() > 20_000
