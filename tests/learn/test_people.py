import copy
import json

import numpy as np
import pytest

from tests.commands import theodore
from theodore_gen import TheodoreError, evaluate, generate, load_model, train, transfer

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.slow

from theodore_gen.learn.batches import standardised  # noqa: E402
from theodore_gen.learn.overlap import overlaps  # noqa: E402
from theodore_gen.learn.people import backbone  # noqa: E402
from theodore_gen.learn.pretrained import hub_weights  # noqa: E402

SMALL_ROOM = {"rooms": {"kinds": {"living_room": 1}, "area": 16, "dim": 0, "infrared": 0}, "people": {"count": 4}}


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames") / "data"
    return generate(folder, 2, config=SMALL_ROOM, frames_per_scene=2, size=512, progress=False, workers=1)


@pytest.fixture(scope="module")
def model(frames, tmp_path_factory):
    return train(frames, tmp_path_factory.mktemp("run"), steps=100, batch=3, threads=1)


def test_the_backbone_computes_what_transformers_does():
    judge = pytest.importorskip("transformers").Dinov2Model.from_pretrained(backbone.REPOSITORY)
    ours, pictures = backbone.Backbone(), torch.rand(1, 3, 56, 84, generator=torch.manual_seed(0))
    ours.load_state_dict(backbone.from_published(hub_weights(backbone.REPOSITORY)))
    tokens = judge(standardised(pictures), output_hidden_states=True).hidden_states[backbone.BLOCKS][:, 1:]
    expected = torch.nn.functional.layer_norm(tokens, (backbone.WIDTH,))
    assert torch.allclose(ours(pictures).flatten(1, 2), expected, atol=1e-3)


def test_the_backbone_computes_the_same_in_bf16():
    ours, pictures = backbone.Backbone(), torch.rand(2, 3, 56, 84, generator=torch.manual_seed(0))
    ours.load_state_dict(backbone.from_published(hub_weights(backbone.REPOSITORY)))
    rough = copy.deepcopy(ours).bfloat16()(pictures).float()
    assert torch.cosine_similarity(rough, ours(pictures), dim=-1).mean() > 0.99


@pytest.mark.parametrize(("precision", "detail"), [("auto", "fine"), ("fp32", "fast")])
def test_it_learns_a_few_frames(frames, model, precision, detail):
    assert evaluate(frames, model, precision=precision, detail=detail, threads=1).means["rotated"] > 0.7


def test_boxes_are_in_the_pixels_of_any_frame(frames, model):
    detector, picture = load_model(model, threads=1), frames[0].image
    wide = np.pad(picture.repeat(3, axis=0).repeat(3, axis=1), ((0, 0), (300, 100), (0, 0)))
    expected = detector.detect(picture).boxes[:2] * [3, 3, 3, 3, 1] + [300, 0, 0, 0, 0]
    assert (overlaps(expected, detector.detect(wide).boxes).max(axis=1) > 0.6).all()
    for shape in ((1, 1, 3), (2, 3000, 3)):
        assert detector.detect(np.zeros(shape, np.uint8)).boxes.shape[1] == 5


def test_the_commands_agree(frames, model, tmp_path):
    assert theodore("predict", model, frames.root, "--out", tmp_path / "found.json").returncode == 0
    found = json.loads((tmp_path / "found.json").read_text())
    assert {entry["image_id"] for entry in found} == {"0000", "0001"}
    flags = "--predictions", tmp_path / "found.json", "--classes", "person", "--json"
    printed = theodore("evaluate", frames.root, *flags).stdout
    assert json.loads(printed)["means"] == pytest.approx(evaluate(frames, model).means, abs=0.02)


def test_transfer_leaves_a_model_and_is_not_repeated(tmp_path):
    options = {"config": SMALL_ROOM, "size": 128, "frames_per_scene": 1}
    path = transfer(tmp_path, 0.1, **options)
    written = path.stat().st_mtime_ns
    assert load_model(path).classes == ("person",) and transfer(tmp_path, 0.1, **options).stat().st_mtime_ns == written
    with pytest.raises(TheodoreError, match=r"a run of 0\.1 minutes"):
        transfer(tmp_path, 5, **options)
