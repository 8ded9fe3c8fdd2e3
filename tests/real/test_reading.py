import contextlib
import json
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.real.layouts import CLASSES, SIZE, WRITERS, save_picture, save_text, write_coco, write_voc, write_yolo
from theodore_gen.errors import TheodoreError
from theodore_gen.real.pictures import picture_size, read_picture
from theodore_gen.real.reading import read_labelled

FRAMES = {"a": [("person", (10, 20, 50, 90)), ("chair", (0, 0, 200, 100))], "b": []}
QUICK = settings(max_examples=15, derandomize=True, deadline=None, database=None)


def spans(length):
    return st.lists(st.integers(0, length), min_size=2, max_size=2, unique=True).map(sorted)


EDGES = st.tuples(spans(SIZE[0]), spans(SIZE[1])).map(lambda xy: (xy[0][0], xy[1][0], xy[0][1], xy[1][1]))
THINGS = st.lists(st.tuples(st.sampled_from(CLASSES), EDGES), min_size=1, max_size=4, unique=True)


def labels(dataset):
    return {
        picture.path.stem: [(thing.name, tuple(np.round(thing.edges, 3))) for thing in picture.things]
        for picture in dataset.pictures
    }


@pytest.mark.parametrize("layout", WRITERS)
@QUICK
@given(frames=st.dictionaries(st.sampled_from(["a", "Bild 2.v1", "007", "é"]), THINGS, min_size=1))
def test_what_is_written_is_read(tmp_path_factory, layout, frames):
    dataset = read_labelled(WRITERS[layout](tmp_path_factory.mktemp("set"), frames))
    assert (dataset.layout, labels(dataset)) == (layout, frames)
    assert all(picture.path.is_file() and picture.size == SIZE for picture in dataset.pictures)


@pytest.mark.parametrize(
    ("layout", "name"),
    [("VOC", "Annotations/a.xml"), ("COCO", "annotations/room.json"), ("YOLO", "labels/a.txt"), ("YOLO", "data.yaml")],
)
def test_a_damaged_file_is_read_or_refused_in_words(tmp_path, layout, name):
    path = WRITERS[layout](tmp_path, FRAMES) / name
    clean, random = path.read_bytes(), np.random.default_rng(0)
    pieces = [b"", b"-", b"1e999", b"nan", b"null", b"[]", b"{}", b'"', b"\xff", b",", b" ", b"\n", b"<", b"0", b"&a;"]
    refused = 0
    for _ in range(300):
        start = random.integers(len(clean))
        path.write_bytes(clean[:start] + pieces[random.integers(len(pieces))] + clean[start + random.integers(4) :])
        refused += 1
        with contextlib.suppress(TheodoreError):
            things = [thing for picture in read_labelled(tmp_path).pictures for thing in picture.things]
            assert all(np.isfinite(thing.rotated).all() and min(thing.rotated[2:4]) >= 0 for thing in things)
            refused -= 1
    assert 0 < refused < 300


def test_labelimg_puts_labels_beside_the_pictures(tmp_path):
    for writer, folders in ((write_voc, ("JPEGImages", "Annotations")), (write_yolo, ("images", "labels"))):
        source, flat = writer(tmp_path / writer.__name__, FRAMES), tmp_path / f"flat-{writer.__name__}"
        for folder in folders:
            shutil.copytree(source / folder, flat, dirs_exist_ok=True)
        save_text(flat / "classes.txt", "\ufeffPerson\r\nChair\r\n")
        save_picture(flat / "not-yet-labelled.jpg")
        assert labels(read_labelled(flat)) == FRAMES


def test_pictures_of_one_name_go_to_the_labels_of_their_own_folder(tmp_path):
    for split, edges in (("train", (1, 1, 9, 9)), ("valid", (2, 2, 8, 8))):
        write_coco(tmp_path / split, {"a": [("person", edges)]})
    found = {p.split: (p.path.parts[-3], p.things[0].edges) for p in read_labelled(tmp_path).pictures}
    assert found == {"train": ("train", (1, 1, 9, 9)), "val": ("valid", (2, 2, 8, 8))}


def test_yolo_rows_of_every_task(tmp_path):
    path = write_yolo(tmp_path, FRAMES) / "labels/a.txt"
    path.write_text("0 .5 .1 .65 .4 .6 .5 .45 .2\n0 .1 .1 .3 .1 .2 .5\n0 .5 .5 .1 .2 .93\n")
    rotated, ring, scored = read_labelled(tmp_path).pictures[0].things
    assert rotated.rotated == pytest.approx((110, 30, 30 * 2**0.5, 10 * 2**0.5, 45))
    assert [ring.edges, scored.edges] == [pytest.approx((20, 10, 60, 50)), pytest.approx((90, 40, 110, 60))]
    path.write_text("0 .5 .5 .1 .2 .5 .5 2 0 0 0\n")
    save_text(tmp_path / "data.yaml", "names: {0: no}\nkpt_shape: [2, 3]")
    assert labels(read_labelled(tmp_path))["a"] == [("no", (90, 40, 110, 60))]


@pytest.mark.parametrize(
    ("row", "cause"), [("0 100 50 20 20", "not pixels"), ("7 .5 .5 .1 .1", "class 7"), ("0 0,5 0,5 0,1 0,1", "0,5")]
)
def test_a_wrong_yolo_row_is_named(tmp_path, row, cause):
    save_text(write_yolo(tmp_path, FRAMES) / "labels/a.txt", row)
    with pytest.raises(TheodoreError, match=cause):
        read_labelled(tmp_path)


def test_an_entity_reads_no_other_file(tmp_path):
    secret, path = save_text(tmp_path / "secret", "hidden"), write_voc(tmp_path / "set", FRAMES) / "Annotations/a.xml"
    declaration = f'<!DOCTYPE annotation [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    path.write_text(declaration + path.read_text().replace("person", "&e;"))
    with pytest.raises(TheodoreError, match="lacks its name"):
        read_labelled(tmp_path / "set")


def test_coco_polygons_become_a_class_mask(tmp_path):
    path = write_coco(tmp_path, {"a": [("chair", (10, 20, 50, 90))]}) / "annotations/room.json"
    content = json.loads(path.read_text())
    content["annotations"][0]["segmentation"] = [[10, 20, 50, 20, 50, 90, 10, 90]]
    path.write_text(json.dumps(content))
    dataset = read_labelled(path)
    mask = dataset.pictures[0].class_mask()
    assert (mask[20:90, 10:50] == dataset.mask_classes.index("chair")).all() and np.count_nonzero(mask) == 40 * 70


def test_pictures_are_read_as_viewers_show_them(tmp_path):
    pixels, exif = np.zeros((20, 40), np.uint16), Image.Exif()
    pixels[:, 20:], exif[274] = 4000, 6
    Image.fromarray(pixels).save(tmp_path / "deep.png", exif=exif)
    picture = read_picture(tmp_path / "deep.png")
    assert picture_size(tmp_path / "deep.png") == (20, 40) and picture.shape == (40, 20, 3)
    assert (picture[:20] == 0).all() and (picture[20:] == 255).all()


@pytest.mark.parametrize("layout", ["VOC", "COCO"])
def test_many_videos_number_their_frames_alike(tmp_path, layout):
    for video in range(1, 8):
        WRITERS[layout](tmp_path / f"video{video}", {"000001": [("person", (video, 1, 9, 9))]})
    found = {picture.path.parts[-3]: picture.things[0].edges[0] for picture in read_labelled(tmp_path).pictures}
    assert found == {f"video{video}": video for video in range(1, 8)}
