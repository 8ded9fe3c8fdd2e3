import json
import subprocess
import sys

import numpy as np
import pytest
import shapely
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from tests.exporters.awkward import write_awkward
from tests.real.layouts import WRITERS, save_text, write_cepdof, write_voc
from theodore_exporters import export
from theodore_gen import TheodoreError, evaluate, open_dataset
from theodore_gen.learn.model import Detections, Detector, Segmenter
from theodore_gen.learn.overlap import overlaps


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return write_awkward(tmp_path_factory.mktemp("stored") / "data")


def scored(dataset, folder, detections, **options):
    return evaluate(dataset, predictions=save_text(folder / "found.json", json.dumps(detections)), **options)


def found(image, bbox, score=1.0, category=1):
    return {"image_id": image, "category_id": category, "bbox": bbox, "score": score}


@pytest.mark.parametrize("seed", range(8))
def test_the_coco_rule_agrees_with_pycocotools(tmp_path, seed):
    random = np.random.default_rng(seed)
    labels = [
        {"id": id, "image_id": int(random.integers(1, 6)), "category_id": int(random.choice([1, 7])), "area": 1}
        | {"bbox": random.integers(10, 40, 4).tolist(), "iscrowd": int(random.random() < 0.1)}
        for id in range(1, 60)
    ]
    # Scores tie, and pictures have over 100 detections of a class in the later seeds.
    detections = [
        found(label["image_id"], (label["bbox"] + random.integers(-7, 8, 4)).tolist(), round(random.random(), 1))
        | {"category_id": label["category_id"]}
        for label in random.choice(labels, 40 + 200 * seed)
    ]
    images = [{"id": int(id), "file_name": f"{id}.jpg"} for id in random.permutation(7)]
    categories = [{"id": 1, "name": "person"}, {"id": 7, "name": "tv"}]
    content = {"info": {}, "images": images, "annotations": labels, "categories": categories}
    path = save_text(tmp_path / "set/labels.json", json.dumps(content))
    ours = scored(path, tmp_path, detections).ap50["coco"]
    judge = COCOeval(truth := COCO(path), truth.loadRes(detections), "bbox")
    judge.evaluate()
    judge.accumulate()
    assert [ours["person"], ours["tv"]] == pytest.approx(judge.eval["precision"][0, :, :, 0, -1].mean(axis=0))


def test_the_rules_differ_where_they_should(tmp_path):
    """The second detection overlaps most the box that is taken, which only VOC holds against it."""
    root = write_voc(tmp_path / "set", {"a": [("person", (0, 0, 100, 10)), ("person", (20, 0, 120, 10))]})
    detections = [found("a", [150, 50, 9, 9], 0.9), found("a", [0, 0, 100, 10], 0.8), found("a", [5, 0, 100, 10], 0.7)]
    assert scored(root, tmp_path, detections).means == pytest.approx({"voc": 1 / 4, "coco": 2 / 3, "rotated": 2 / 3})


def test_rotated_overlap_agrees_with_shapely_s_own_rotation():
    boxes = np.random.default_rng(0).uniform([0, 0, 1, 1, -180], [30, 30, 40, 40, 180], (30, 5))
    boxes[:8, 4] = 0
    shapes = [
        shapely.affinity.rotate(shapely.box(x - w / 2, y - h / 2, x + w / 2, y + h / 2), a) for x, y, w, h, a in boxes
    ]
    expected = np.array([[(one & other).area / (one | other).area for other in shapes] for one in shapes])
    assert overlaps(boxes, boxes) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("layout", WRITERS)
def test_every_layout_gives_the_same_figure(tmp_path, layout):
    frames = {"a": [("person", (10, 20, 50, 90))], "b": [("person", (60, 0, 80, 50))], "c": []}
    detections = [found("a", [30, 55, 40, 70, 0], 0.5), found("c.jpg", [1, 1, 5, 5], 0.9), found("z", [1, 1, 5, 5])]
    scores = scored(WRITERS[layout](tmp_path / "set", frames), tmp_path, detections)
    assert scores.ap50["voc"] == scores.ap50["rotated"] == {"person": 0.25}
    assert scores.by_video == ({"room": 0.25} if layout == "CEPDOF" else {})
    assert "1 detections are of other pictures and do not count." in scores.lines()


def test_an_export_s_own_labels_score_one_against_the_dataset(stored, tmp_path):
    export(stored, tmp_path / "coco", "coco")
    labels = json.loads((tmp_path / "coco/annotations/instances_val.json").read_text())["annotations"]
    for dataset in (stored, tmp_path / "coco"):
        scores = scored(dataset, tmp_path, [label | {"score": 1} for label in labels if not label["iscrowd"]])
        assert (scores.pictures, len(scores.labels), scores.means["voc"], scores.means["coco"]) == (4, 6, 1, 1)


@pytest.mark.parametrize(
    ("detections", "cause"),
    [
        ([found("a", [1, 1, 5, 5], category=0)], "category_id is 0"),
        ([found("other", [1, 1, 5, 5])], "images such as"),
        ([found("a", [1, 1, -5, 5])], "negative"),
        ([found("a", [1, 1, 5])], "a bbox is"),
        ([{"image_id": "a", "bbox": [1, 1, 5, 5]}], "no 'score'"),
        ([found(["a"], [1, 1, 5, 5])], "image_id"),
        ({"a": 1}, "not a list"),
        ([None], "Detection 1"),
    ],
)
def test_faulty_predictions_are_named(tmp_path, detections, cause):
    with pytest.raises(TheodoreError, match=cause):
        scored(write_cepdof(tmp_path / "set", {"a": [("person", (1, 1, 9, 9))]}), tmp_path, detections)


def test_a_name_that_two_pictures_share_is_refused(tmp_path):
    for room in ("left", "right"):
        write_voc(tmp_path / "set" / room, {"a": [("person", (1, 1, 9, 9))]})
    with pytest.raises(TheodoreError, match="may be"):
        scored(tmp_path / "set", tmp_path, [found("a", [1, 1, 8, 8])])
    assert scored(tmp_path / "set", tmp_path, [found("left/JPEGImages/a", [1, 1, 8, 8])]).means["voc"] == 0.5


class Fixed(Detector):
    classes = ("dog", "person")

    def detect(self, picture):
        return Detections(np.array([[5.0, 5, 8, 8, 0]]), np.array([0.7]), np.array([1]))


def test_a_model_is_scored_on_the_classes_that_it_knows(tmp_path):
    root = write_voc(tmp_path, {"a": [("person", (1, 1, 9, 9)), ("chair", (1, 1, 9, 9))]})
    assert evaluate(root, Fixed()).ap50["voc"] == {"person": 1}


class AllPerson(Segmenter):
    classes = ("background", "person")

    def segment(self, picture):
        return np.ones(picture.shape[:2], np.uint8)


def test_iou_counts_no_pixel_outside_the_lens(stored, tmp_path):
    masks = np.array([frame.class_mask for frame in open_dataset(stored, "val")])
    share = (masks == 1).sum() / (masks != 255).sum()
    export(stored, tmp_path / "voc", "voc")
    for dataset in (stored, tmp_path / "voc"):
        scores = evaluate(dataset, AllPerson())
        assert scores.iou == pytest.approx({"background": 0, "person": share})
        assert scores.means == pytest.approx({"iou": share / 2, "iou_without_background": share})


def test_a_folder_of_masks_is_scored(stored, tmp_path):
    export(stored, tmp_path, "voc")
    folder = tmp_path / "VOCdevkit/VOC2012/SegmentationClass"
    assert list(evaluate(stored, predictions=folder).iou.values()) == [1] * 7
    Image.new("L", (160, 96), 9).save(folder / "000001_0000.png")
    with pytest.raises(TheodoreError, match="no class"):
        evaluate(stored, predictions=folder)


def test_the_command_scores_predictions_without_pytorch(tmp_path):
    root = write_voc(tmp_path / "set", {"a": [("person", (1, 1, 9, 9))]})
    path = save_text(tmp_path / "found.json", json.dumps([found("a", [1, 1, 8, 8])]))
    script = "import sys; sys.modules['torch'] = None; from theodore_gen.cli.main import main; main()"

    def run(*flags):
        return subprocess.run([sys.executable, "-c", script, "evaluate", root, *flags], capture_output=True, text=True)

    assert json.loads(run("--predictions", path, "--json").stdout)["means"]["voc"] == 1
    refused = run("--model", path)
    assert refused.returncode == 2 and "[train]" in refused.stderr
