import numpy as np
import pytest
from PIL import Image
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from tests.exporters import awkward as truth
from theodore_exporters import export

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")


def test_boxes_and_masks_are_those_of_the_stored_pixels(exported):
    out = exported("coco")
    coco = COCO(out / "annotations/instances_val.json")
    assert [category["name"] for category in coco.loadCats(range(1, 7))] == truth.NAMES
    assert list(coco.anns) == list(range(1, 17))
    for index, image in enumerate(coco.imgs.values()):
        assert Image.open(out / "val" / image["file_name"]).size == (image["width"], image["height"])
        assert np.array_equal(np.array(Image.open(out / image["ignore_mask"])) == 255, truth.ids(index) == 0)
        found = coco.imgToAnns[image["id"]]
        assert [[x, y, x + w, y + h] for x, y, w, h in (each["bbox"] for each in found)] == truth.boxes(index)
        for each, id, number, hard in zip(found, truth.LABELLED, truth.NUMBERS, truth.HARD, strict=False):
            assert np.array_equal(coco.annToMask(each), truth.ids(index) == id)
            assert (each["area"], each["category_id"], each["iscrowd"]) == (coco.annToMask(each).sum(), number, hard)


def test_masks_of_noise_are_encoded_as_pycocotools_does(tmp_path, out):
    ids = np.random.default_rng(0).integers(1, 4, (23, 37))
    export(truth.write_single(tmp_path / "noise", ["chair"] * 3, ids), out, "coco")
    found = [each["segmentation"]["counts"] for each in COCO(out / "annotations/instances_train.json").anns.values()]
    assert found == [coco_mask.encode(np.asfortranarray(ids == id, np.uint8))["counts"].decode() for id in (1, 2, 3)]


@pytest.mark.parametrize("split", ["train", "val"])
@pytest.mark.parametrize(
    ("file", "task", "key"),
    [
        ("instances", "bbox", "bbox"),
        ("instances", "segm", "segmentation"),
        ("person_keypoints", "keypoints", "keypoints"),
    ],
)
def test_ground_truth_scores_1_against_itself(exported, split, file, task, key):
    coco = COCO(exported("coco") / f"annotations/{file}_{split}.json")
    results = [
        {name: each[name] for name in ("image_id", "category_id", key)} | {"score": 1} for each in coco.anns.values()
    ]
    evaluation = COCOeval(coco, coco.loadRes(results), task)
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    assert evaluation.stats[0] == pytest.approx(1)


def test_keypoints_are_of_people_and_train_has_no_crowds(exported):
    coco = COCO(exported("coco", classes="chair,person") / "annotations/person_keypoints_train.json")
    (category,) = coco.cats.values()
    assert (category["id"], category["keypoints"][5]) == (2, "left_shoulder")
    assert set(np.ravel(category["skeleton"])) == set(range(1, 18))
    assert coco.anns[1]["keypoints"] == np.ravel(truth.keypoints(truth.boxes()[0])).tolist()
    assert {(each["num_keypoints"], each["iscrowd"], each["category_id"]) for each in coco.anns.values()} == {
        (16, 0, 2)
    }


def test_an_export_without_people_has_no_keypoint_files(exported):
    names = sorted(path.name for path in (exported("coco", classes="chair") / "annotations").iterdir())
    assert names == ["instances_train.json", "instances_val.json"]
