import urllib.error

import numpy as np
import pytest

from tests.exporters.awkward import write_single
from theodore_gen import TheodoreError, evaluate, generate, open_dataset, train

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.slow

from torchvision import models  # noqa: E402

from theodore_gen.learn.paper import weights  # noqa: E402
from theodore_gen.learn.paper.examples import Examples  # noqa: E402
from theodore_gen.learn.paper.networks import build_network  # noqa: E402
from theodore_gen.learn.paper.recipes import PAPER  # noqa: E402


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    """Three frames of a bed, which is large even in a small picture."""
    config = {"rooms": {"kinds": {"bedroom": 1}, "area": 10, "dim": 0, "infrared": 0}}
    options = {"frames_per_scene": 3, "seconds": 0.3, "size": 96, "fov": 120, "people": 2, "camera": "fixed"}
    return generate(tmp_path_factory.mktemp("frames") / "data", 3, config=config, progress=False, workers=1, **options)


@pytest.mark.parametrize(
    ("model", "steps", "rate", "figure"),
    [
        ("ssd", 60, 3e-4, "voc"),
        ("faster-rcnn", 60, 3e-4, "voc"),
        ("rfcn", 60, 3e-4, "voc"),
        ("segnet", 80, 1e-3, "iou_without_background"),
        ("pspnet", 70, 1e-3, "iou_without_background"),
    ],
)
def test_each_network_learns_a_few_frames_from_random_weights(frames, tmp_path, model, steps, rate, figure):
    options = {"recipe": "short", "weights": "none", "classes": "bed", "batch": 2, "threads": 1}
    options["size"] = 128 if model == "pspnet" else 64  # Its masks have an eighth of the picture's resolution.
    path = train(frames, tmp_path, model, steps=steps, learning_rate=rate, **options)
    reached = evaluate(frames, path, threads=1).means[figure]
    path.unlink()
    assert reached > 0.5


def test_the_paper_s_recipe_runs(frames, tmp_path, capsys):
    path = train(frames, tmp_path, "segnet", steps=2, size=64, threads=1)
    assert "segnet starts from random weights" in capsys.readouterr().err
    assert {"background", "person"} <= set(evaluate(frames, path, threads=1).iou)


def test_the_paper_s_schedules():
    assert [PAPER["rfcn"].rate_factor(step / 60_000) for step in (19_999, 20_001, 40_001)] == pytest.approx(
        [1, 0.1, 0.01]
    )
    assert PAPER["ssd"].rate_factor(0.5) == pytest.approx(0.5) and PAPER["pspnet"].step_count(25_000) == 150 * 6250


def test_boxes_and_masks_move_together(tmp_path):
    mask = np.ones((96, 160), np.uint16)
    mask[30:60, 50:75] = 2
    write_single(tmp_path / "data", ["floor", "chair"], mask)
    examples = Examples(open_dataset(tmp_path / "data"), ["person", "chair"], 128, 20, 0, True)(0)
    for example in examples:
        rows, columns = np.nonzero(example.mask == 2)
        assert example.labels.tolist() == [2]
        assert example.boxes[0] == pytest.approx([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], abs=1)
    assert len({tuple(example.boxes[0]) for example in examples}) > 5


@pytest.mark.parametrize(
    ("name", "build", "layer"),
    [
        ("ssd", models.detection.retinanet_resnet50_fpn, "head.classification_head.cls_logits.weight"),
        ("faster-rcnn", models.detection.fasterrcnn_resnet50_fpn, "roi_heads.box_predictor.cls_score.weight"),
    ],
)
def test_coco_weights_pass_on_the_classes_that_we_share(monkeypatch, name, build, layer):
    coco = build(weights_backbone=None).state_dict()
    # The published files name the pyramid's layers as older releases did.
    published = {key.replace("_blocks.0.0.", "_blocks.0."): tensor for key, tensor in coco.items()}
    monkeypatch.setattr(models.WeightsEnum, "get_state_dict", lambda *_, **__: published)
    network = build_network(name, 3, 64)
    assert weights.load_start(network, name, ["background", "person", "tv"], None).startswith("COCO weights (100%")
    own, pyramid = network.state_dict(), "backbone.fpn.inner_blocks.0.0.weight"
    assert own[layer][:3].equal(coco[layer][[0, 1, 72]]) and own[pyramid].equal(coco[pyramid])


def test_without_coco_weights_the_start_is_named(monkeypatch):
    def unreachable(*_, **__):
        raise urllib.error.URLError("no route")

    monkeypatch.setattr(models.WeightsEnum, "get_state_dict", unreachable)
    network = build_network("ssd", 2, 64)
    assert "not from a COCO detector" in weights.load_start(network, "ssd", ["background", "person"], None)
    with pytest.raises(TheodoreError, match="--weights none"):
        weights.load_start(network, "pspnet", ["background", "person"], None)


@pytest.mark.parametrize("name", ["rfcn", "pspnet"])
def test_a_plain_resnet_fills_every_stage(tmp_path, name):
    resnet, network = models.resnet101().state_dict(), build_network(name, 2, 64)
    torch.save(resnet, tmp_path / "resnet.pth")
    weights.load_start(network, name, ["background", "person"], tmp_path / "resnet.pth")
    (last,) = (tensor for key, tensor in network.state_dict().items() if key.endswith("layer4.2.conv2.weight"))
    assert last.equal(resnet["layer4.2.conv2.weight"])
    with pytest.raises(TheodoreError, match="fits only 0%"):
        weights.load_start(build_network("segnet", 2, 64), "segnet", [], tmp_path / "resnet.pth")
