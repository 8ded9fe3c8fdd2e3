import json
import math

import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from tests.commands import theodore, tree
from tests.panoroom.rooms import PLANS, painted, room
from theodore_gen import TheodoreError, load_config
from theodore_gen.labels.layout_maps import draw_maps, visible_outline
from theodore_gen.panoroom.label_file import read_label
from theodore_gen.panoroom.metrics import volume_iou
from theodore_gen.panoroom.panoramas import Labelled
from theodore_gen.panoroom.recovery.evidence import Maps
from theodore_gen.panoroom.sphere import warped

torch = pytest.importorskip("torch")
pytest.importorskip("timm")

from theodore_gen.panoroom import batches, estimator, evaluation, losses, prediction, recipes, training  # noqa: E402

pytestmark = pytest.mark.slow
ROOM = room("hidden arm", 0.3)


class Oracle(estimator.LayoutModel):
    def __init__(self):
        pass

    def maps(self, level_panorama):
        return Maps(*draw_maps(ROOM, (256, 128)))


def labelled_folder(folder, layouts):
    for name in ("img", "label_cor"):
        (folder / name).mkdir(parents=True)
    for number, layout in enumerate(layouts):
        cv2.imwrite(folder / "img" / f"{number}.png", painted(layout))
        (folder / "label_cor" / f"{number}.txt").write_text(layout.label_cor())
    return folder


@pytest.fixture
def real(tmp_path):
    return labelled_folder(tmp_path / "real", [ROOM])


def test_perfect_maps_score_perfectly(real):
    scores = evaluation.evaluate(Oracle(), real)
    assert scores.iou_3d > 97
    assert max(scores.corner_error, scores.pixel_error_simple, scores.pixel_error_complete) < 0.6
    assert min(*scores.edges, *scores.corners) > 99


@pytest.mark.parametrize("width", [600, 3001])
def test_predict_writes_a_label_and_a_config_at_the_cameras_scale(tmp_path, width):
    cv2.imwrite(tmp_path / "a.b.png", cv2.resize(painted(ROOM), (width, width // 2)))
    rooms = prediction.predict(Oracle(), tmp_path / "a.b.png", tmp_path / "out", camera_height=1.5)
    assert set(tree(tmp_path / "out")) == {"a.b.txt", "a.b.json", "a.b.yaml", "a.b.layout.jpg", "a.b.plan.png"}
    assert volume_iou(read_label(tmp_path / "out/a.b.txt"), ROOM) > 0.97
    assert rooms["a.b"].area == pytest.approx((3.6 * 2.1 + 1.4 * 1.6) * 1.5**2, rel=0.03)
    assert load_config(config=tmp_path / "out/a.b.yaml").rooms.own.ceiling == pytest.approx(1.8 * 1.5, abs=0.04)


def test_a_tilted_panorama_comes_with_its_level_twin(tmp_path):
    tilt = Rotation.from_euler("x", 12, degrees=True).as_matrix()
    cv2.imwrite(tmp_path / "a.png", warped(painted(ROOM), tilt))
    prediction.predict(Oracle(), tmp_path, tmp_path)
    assert np.abs(cv2.imread(tmp_path / "a.level.jpg").astype(int) - painted(ROOM)).mean() < 2
    assert volume_iou(read_label(tmp_path / "a.txt"), ROOM) > 0.97
    record = json.loads((tmp_path / "a.json").read_text())
    np.testing.assert_allclose(record["level_from_camera"], tilt.T, atol=0.01)
    before = tree(tmp_path)
    prediction.predict(Oracle(), tmp_path, tmp_path)
    assert tree(tmp_path) == before


def test_predict_replaces_nothing_of_the_users(real, tmp_path):
    prediction.predict(Oracle(), real / "img", tmp_path / "out")
    (tmp_path / "out/0.yaml").write_text("# mine")
    before = tree(tmp_path)
    for out in (real / "label_cor", tmp_path / "out"):
        with pytest.raises(TheodoreError, match="not an earlier prediction"):
            prediction.predict(Oracle(), real / "img", out)
    assert tree(tmp_path) == before


def test_a_photograph_is_refused_before_anything_is_written(real, tmp_path):
    cv2.imwrite(real / "img/photo.jpg", np.zeros((480, 640), np.uint8))
    with pytest.raises(TheodoreError, match=r"photo\.jpg is 640 x 480, so it is not a whole panorama"):
        prediction.predict(Oracle(), real / "img", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_every_batch_has_a_room_that_is_no_box():
    pool = batches.Pool([Labelled(None, room("box"))] * 200 + [Labelled(None, ROOM)], [])
    for seed in range(20):
        assert not all(each.layout.is_box for each in pool.draw(4, 0.5, np.random.default_rng(seed)))


def test_the_papers_loss_weighs_both_classes_alike():
    maps = torch.zeros(1, 2, 8, 16)
    maps[:, :, 0, :3] = 1
    assert losses.balanced_cross_entropy(torch.zeros_like(maps), maps).item() == pytest.approx(2 * 2 * math.log(2))


def test_the_default_loss_is_least_at_the_true_outline():
    maps = torch.from_numpy(draw_maps(ROOM, (256, 128)))[None]
    dips = torch.from_numpy(visible_outline(ROOM, 256).dips).float()[None]
    logits = (maps[:, [0, 1, 0]] * 0.998 + 0.001).logit()
    above, right, below = (losses.default_loss(logits.roll(rows, dims=2), maps, dips) for rows in (-1, 0, 1))
    assert right < min(above, below)


def test_the_papers_recipe_has_its_sizes_and_schedule(real):
    recipe = recipes.Paper(pretrained=False)
    batch = batches.make_batch([Labelled(real / "img/0.png", ROOM)] * 2, recipe.size, False, np.random.default_rng(0))
    scales = recipe.network.decode(recipe.network.encoder(batch.images))
    assert batch.images.shape[1:] == (3, 128, 256)
    assert [logits.shape[1:] for logits in scales] == [(2, 8, 16), (2, 16, 32), (2, 32, 64), (2, 64, 128)]
    rates = [recipe.rate_factor(step / recipe.budget.steps) for step in (0, 499, 500, 524, 525, 5499)]
    assert rates == pytest.approx([1, 0.995**19, 1, 1, 0.995, 0.995**199])
    for fraction, learns, rests in (
        (0, recipe.auto_encoder, recipe.network),
        (0.5, recipe.network, recipe.auto_encoder),
    ):
        recipe.zero_grad()
        recipe.loss(batch, fraction).backward()
        assert all(weights.grad is not None for weights in learns.parameters())
        assert all(weights.grad is None for weights in rests.parameters())


def test_train_evaluate_and_predict_as_a_user_does(tmp_path):
    data = labelled_folder(tmp_path / "data/train", map(room, PLANS)).parent
    model = tmp_path / "run/model.pt"
    flags = ("--real", data, "--out", model.parent, "--steps", 2, "--hold-out", 1, "--no-pretrained")
    assert "on 3 real and 0 synthetic" in theodore("layout", "train", *flags, "--threads", 1).stdout
    assert training.train(model.parent, real=data, steps=2, hold_out=1, pretrained=False, threads=1) == model
    assert "3D IoU" in theodore("layout", "evaluate", model, data, "--hold-out", 1, "--threads", 1).stdout
    image = data / "train/img/0.png"
    assert theodore("layout", "predict", model, image, "--out", tmp_path / "out", "--threads", 1).returncode == 0
    assert read_label(tmp_path / "out/0.txt").height > 1
    with pytest.raises(TheodoreError, match="no labelled panoramas to evaluate on"):
        evaluation.evaluate(model, data)
