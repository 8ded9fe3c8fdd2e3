import os
import pickle

import pytest

from theodore_gen import TheodoreError, load_model

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.slow

from theodore_gen.learn import model_file, run  # noqa: E402
from theodore_gen.learn.hardware import choose_hardware  # noqa: E402


def fit(folder, stop_at=None, identity="line"):
    torch.manual_seed(0)
    line = torch.nn.Conv2d(2, 1, 2).to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(line.parameters(), 0.1, fused=True)
    with run.open_run(folder, {"model": identity}, run.Budget(steps=20)) as training:
        if not training.is_finished:
            for fraction in training.steps(line, optimizer):
                if training.step == stop_at:
                    raise KeyboardInterrupt
                loss = (line(torch.arange(8.0).view(1, 2, 2, 2) * training.step / 50) - 3).square().sum()
                training.descend(loss, optimizer, run.cosine_decay(fraction), 1.0)
            training.finish("line", {}, line.state_dict())
    return {name: tensor.tolist() for name, tensor in model_file.read_model(folder).tensors.items()}


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path / "broken", stop_at=7)
    with pytest.raises(TheodoreError, match="model was line, now curve"):
        fit(tmp_path / "broken", identity="curve")
    assert fit(tmp_path / "broken", stop_at=3) == fit(tmp_path / "whole") == fit(tmp_path / "whole", stop_at=0)
    assert not (tmp_path / "broken/checkpoint.pt").exists()


def test_a_model_that_we_did_not_write_stays(tmp_path):
    torch.save({"mine": torch.ones(1)}, tmp_path / "model.pt")
    with pytest.raises(TheodoreError, match="in the way"):
        fit(tmp_path)
    assert list(model_file.read_weights(tmp_path / "model.pt")) == ["mine"]


def test_a_budget_ends_at_its_nearer_limit():
    assert run.Budget(100, 2).fraction(10, 60) == run.Budget(20, 2).fraction(10, 6) == 0.5
    assert run.Budget(steps=0).fraction(0, 0) == run.Budget(minutes=1).fraction(0, 99) == 1


@pytest.mark.parametrize("save", [torch.save, pickle.dump])
def test_loading_runs_no_code(tmp_path, save):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with (tmp_path / "model.pt").open("wb") as file:
        save({"weight": MakesFolder()}, file)
    for load in (load_model, model_file.read_weights):
        with pytest.raises(TheodoreError):
            load(tmp_path / "model.pt")
    assert not (tmp_path / "ran").exists()


def test_newer_cut_and_mismatched_models_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "model.pt"
    model_file.write_model(path, "people", {}, {"weight": torch.ones(9)})
    with pytest.raises(TheodoreError, match="do not fit"):
        load_model(path)
    monkeypatch.setattr(model_file, "FORMAT_VERSION", 0)
    with pytest.raises(TheodoreError, match="format version 1"):
        load_model(path)
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(TheodoreError, match="damaged"):
        load_model(path)


@pytest.mark.parametrize("has_bf16", [False, True])
def test_bf16_only_where_the_processor_has_it(monkeypatch, has_bf16):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": has_bf16})
    assert choose_hardware("cpu", threads=1).bf16 == has_bf16
    with pytest.raises(TheodoreError, match="no device"):
        choose_hardware("cuda:99")
