import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.exporters import awkward as truth
from theodore_exporters import export

ROOT = "VOCdevkit/VOC2012"


def objects(out, name):
    return ElementTree.parse(out / ROOT / f"Annotations/{name}.xml").findall("object")


def edges(element):
    xmin, ymin, xmax, ymax = (int(element.findtext(f"bndbox/{key}")) for key in ("xmin", "ymin", "xmax", "ymax"))
    return [xmin - 1, ymin - 1, xmax, ymax]


def mask(out, kind, name):
    return np.array(Image.open(out / ROOT / f"Segmentation{kind}/{name}.png"))


def test_each_object_has_the_box_of_its_pixels_in_the_object_mask(exported):
    out = exported("voc")
    found, numbered = objects(out, "000000_0002"), mask(out, "Object", "000000_0002")
    assert [edges(element) for element in found] == truth.boxes(2)
    assert [element.findtext("name") for element in found] == [truth.NAMES[number - 1] for number in truth.NUMBERS]
    assert "".join(element.findtext("truncated") for element in found) == "00111000"
    for number, id in enumerate(truth.LABELLED, 1):
        assert np.array_equal(numbered == number, truth.ids(2) == id)
    assert np.array_equal(numbered == 255, np.isin(truth.ids(2), [0, truth.SPECK]))


def test_the_class_mask_has_the_exported_numbers_and_voc_colours(exported):
    out = exported("voc")
    numbers = np.array([255, 0, 1, 3, 2, 5, 4, 6, 0, 1, 1, 1])
    assert np.array_equal(mask(out, "Class", "000000_0000"), numbers[truth.ids()])
    palette = np.reshape(Image.open(out / ROOT / "SegmentationClass/000000_0000.png").getpalette(), (-1, 3))
    assert palette[[1, 2, 4, 15, 255]].tolist() == [
        [128, 0, 0],
        [0, 128, 0],
        [0, 0, 128],
        [192, 128, 128],
        [224, 224, 192],
    ]


def test_only_val_has_difficult_objects(exported):
    out = exported("voc")
    assert [element.findtext("difficult") == "1" for element in objects(out, "000001_0000")] == truth.HARD
    assert {element.findtext("difficult") for element in objects(out, "000002_0000")} == {"0"}


def test_regions_and_postures_reach_the_class_mask(exported):
    out = exported("voc", classes="floor,person", postures=True, box="full")
    names = (out / ROOT / "labels.txt").read_text().split()
    classes = mask(out, "Class", "000000_0000")
    assert np.array_equal(classes == names.index("floor"), truth.ids() == truth.FLOOR)
    assert np.array_equal(classes == names.index("person_sitting"), truth.ids() == truth.HIDDEN)
    assert not mask(out, "Object", "000000_0000")[truth.ids() == truth.FLOOR].any()
    assert edges(objects(out, "000000_0000")[-1]) == [85, 50, 110, 90]


def test_no_number_wraps_round_in_a_frame_of_300_objects(tmp_path, out):
    ids = np.kron(np.arange(1, 301).reshape(15, 20), np.ones((3, 3), int))
    summary = export(truth.write_single(tmp_path / "crowd", ["chair"] * 299 + ["person"], ids), out, "voc")
    found, numbered = objects(out, "000000_0000"), mask(out, "Object", "000000_0000")
    assert len(found) == 300
    assert found[0].findtext("name") == "person"
    assert [truth.box_of(numbered == number) for number in range(1, 255)] == [edges(each) for each in found[:254]]
    assert np.count_nonzero(numbered == 255) == 46 * 9
    assert any(line.endswith("void in SegmentationObject: 46.") for line in summary.lines())


@pytest.mark.slow
def test_torchvision_loads_it(exported):
    datasets = pytest.importorskip("torchvision.datasets")
    out = exported("voc")
    assert [len(datasets.VOCDetection(out, image_set=split)) for split in ("train", "val", "trainval")] == [8, 4, 12]
    for index, (image, target) in enumerate(datasets.VOCDetection(out, image_set="val")):
        size, found = target["annotation"]["size"], target["annotation"]["object"]
        assert image.size == (int(size["width"]), int(size["height"])) == (truth.WIDTH, truth.HEIGHT)
        assert [int(each["bndbox"]["xmax"]) for each in found] == [box[2] for box in truth.boxes(index)]
    for index, (_, classes) in enumerate(datasets.VOCSegmentation(out, image_set="val")):
        assert np.array_equal(np.array(classes) == 3, truth.ids(index) == truth.TABLE)
