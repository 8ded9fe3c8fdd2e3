import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from theodore_gen.dataset.report.real_frames import real_tiles
from theodore_gen.dataset.report.sheet import TILE_SIDE, Tile, encode_sheet, lay_out
from theodore_gen.errors import TheodoreError
from theodore_gen.pipeline.preview import preview
from theodore_gen.pipeline.streaming import stream

SMALL = {"size": (128, 96), "frames_per_scene": 3, "people": 1, "room": ["bedroom"], "workers": 1}


def test_real_frames_are_spread_over_a_folder_and_those_below(tmp_path):
    for number in range(6):
        (tmp_path / str(number // 3)).mkdir(exist_ok=True)
        Image.new("L", (40, 20)).save(tmp_path / f"{number // 3}/{number}.JPG")
    for junk in ("._0.JPG", "Thumbs.db", "notes.txt"):
        (tmp_path / junk).write_text("not a picture")
    tiles = real_tiles(tmp_path, 2)
    assert [tile.caption for tile in tiles] == ["real: 1.JPG", "real: 4.JPG"]
    assert tiles[0].picture.size == (TILE_SIDE, TILE_SIDE // 2)
    assert len(real_tiles(tmp_path, 10)) == 6


def test_real_frames_are_turned_upright_and_deep_ones_are_scaled(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (40, 20)).save(tmp_path / "a.jpg", exif=exif)
    Image.fromarray(np.repeat(np.array([[2000, 4000]] * 8, np.uint16), 8, axis=1)).save(tmp_path / "b.png")
    turned, deep = (tile.picture for tile in real_tiles(tmp_path, 2))
    assert turned.size == (TILE_SIDE // 2, TILE_SIDE)
    assert deep.getpixel((0, 0)) == (127, 127, 127)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.sampled_from(["JPEG", "PNG", "BMP"]), st.integers(0, 200))
def test_a_picture_that_is_cut_short_is_named(tmp_path_factory, format, length):
    data, path = io.BytesIO(), tmp_path_factory.getbasetemp() / "cut.png"
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (32, 32), np.uint8)).save(data, format)
    path.write_bytes(data.getvalue()[:length])
    with pytest.raises(TheodoreError, match=r"cut\.png cannot be read"):
        real_tiles(path, 1)


def test_a_short_group_keeps_to_its_columns():
    real, ours = (Tile(Image.new("RGB", (50, 30), colour), "") for colour in ("red", "lime"))
    sheet = np.array(lay_out([[real, ours, ours], [ours, ours]]))
    red, green = ((sheet == colour).all(axis=2) for colour in ((255, 0, 0), (0, 255, 0)))
    assert (red.sum(), green.sum()) == (1500, 6000)
    assert not (red.any(axis=0) & green.any(axis=0)).any()


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("mine.jpg", {}, "not a preview of ours"),
        ("sheet.gif", {}, r"\.jpg or \.png"),
        ("sheet.jpg", {"frames": 0}, "from 1 to"),
        ("sheet.jpg", {"beside": "missing"}, "does not exist"),
        ("sheet.jpg", {"beside": "empty"}, "no pictures"),
    ],
)
def test_mistakes_are_refused(tmp_path, monkeypatch, out, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    Image.new("RGB", (8, 8)).save("mine.jpg")
    with pytest.raises(TheodoreError, match=message):
        preview(out, **options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty", "mine.jpg"]
    assert Image.open("mine.jpg").size == (8, 8)


@pytest.mark.parametrize(("name", "format"), [("sheet.png", "PNG"), ("sheet.jpg", "JPEG")])
def test_a_preview_shows_the_frames_of_generate_and_replaces_an_earlier_one(tmp_path, name, format):
    (tmp_path / name).write_bytes(encode_sheet(Image.new("RGB", (8, 8)), format))
    sheet = Image.open(preview(tmp_path / name, 1, **SMALL))
    *_, stored = stream(2, **SMALL)
    expected = Image.fromarray(stored.image).resize((640, 480), Image.Resampling.LANCZOS)
    bare, labelled = (np.array(sheet.crop((left, 12, left + 640, 492)), int) for left in (12, 664))
    assert sheet.format == format
    assert np.abs(bare - expected).mean() < 1.5 < np.abs(labelled - expected).mean()
