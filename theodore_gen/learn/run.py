"""A training run: its folder, its schedule, its progress bar, and the checkpoints from which it resumes."""

import contextlib
import json
import math
import os
import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout
from tqdm import tqdm

from theodore_gen.errors import TheodoreError
from theodore_gen.learn.model_file import ModelFile, read_model, write_model

MODEL = "model.pt"
CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 180.0
_LOCK = ".train.lock"
_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"


@dataclass(frozen=True)
class Budget:
    """Training ends after so many steps or minutes, whichever comes first."""

    steps: int | None = None
    minutes: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 <= value < math.inf:
                raise TheodoreError(f"--{name} is {value}. Give a number from 0.")

    def fraction(self, steps: int, seconds: float) -> float:
        """How much of it is spent, from 0 to 1."""
        limits = ((steps, self.steps), (seconds / 60, self.minutes))
        return min(1.0, max(spent / limit if limit else 1.0 for spent, limit in limits if limit is not None))


def cosine_decay(fraction: float, warm_up: float = 0.03) -> float:
    """The factor on a learning rate: up to 1 over the first `warm_up` of a run, then down to 0."""
    return min(1.0, 0.02 + fraction / warm_up if warm_up else 1.0) * (1 + math.cos(math.pi * fraction)) / 2


class Run:
    """Made by `open_run`. Its clock starts there, so loading data and weights counts against the minutes."""

    def __init__(self, folder: Path, identity: Mapping[str, Any], budget: Budget, progress: bool) -> None:
        self.folder, self.budget, self.progress = folder, budget, progress
        self.model_path = folder / MODEL
        self.step = 0
        self.loss = math.nan
        """A running mean."""
        self.is_finished = False
        """The folder already holds this run's model."""
        self._identity = json.loads(json.dumps({**identity, **vars(budget)}))
        self._began = time.monotonic()
        self._saved: ModelFile | None = None
        for path in (self.model_path, folder / CHECKPOINT):
            if os.path.lexists(path) and not self.is_finished:
                self._continue_from(path)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def say(self, note: str) -> None:
        if self.progress:
            tqdm.write(note)

    def warn(self, note: str) -> None:
        """For what the user must know even without progress."""
        tqdm.write(note, sys.stderr)

    def steps(self, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> Iterator[float]:
        """Restores the checkpoint, if any. Then yields before each step how much of the budget is spent."""
        if self._saved:
            self._restore(network, optimizer)
        saved_at, logged = self.seconds, -1
        with tqdm(total=1.0, desc="Training", bar_format=_BAR, disable=None if self.progress else True) as bar:
            while (fraction := self.budget.fraction(self.step, self.seconds)) < 1:
                yield fraction
                self.step += 1
                state = f"step {self.step:,}, loss {self.loss:.3f}"
                bar.set_postfix_str(state, refresh=False)
                bar.update(fraction - bar.n)
                if bar.disable and int(fraction * 20) > logged:
                    logged = int(fraction * 20)
                    self.say(f"Training: {fraction:.0%}, {self.seconds / 60:.1f} min, {state}")
                if self.seconds - saved_at >= CHECKPOINT_SECONDS:
                    self._save(network, optimizer)
                    saved_at = self.seconds
            bar.update(1 - bar.n)

    def descend(self, loss: torch.Tensor, optimizer: torch.optim.Optimizer, rate_factor: float, clip: float) -> None:
        """One step, at `rate_factor` times the optimizer's first rates, with the gradient's norm held to `clip`."""
        value = loss.item()
        if not math.isfinite(value):
            raise TheodoreError(f"The loss is {value} at step {self.step}. Start a new run with a lower learning rate.")
        self.loss = value if math.isnan(self.loss) else self.loss + (value - self.loss) / min(self.step + 1, 50)
        optimizer.zero_grad()
        loss.backward()
        for group in optimizer.param_groups:
            group["lr"] = group.setdefault("first_lr", group["lr"]) * rate_factor
        torch.nn.utils.clip_grad_norm_([each for group in optimizer.param_groups for each in group["params"]], clip)
        optimizer.step()

    def finish(self, kind: str, settings: Mapping[str, Any], tensors: Mapping[str, torch.Tensor]) -> Path:
        """Writes the model and removes the checkpoint."""
        write_model(self.model_path, kind, {**settings, "run": self._state()}, tensors)
        (self.folder / CHECKPOINT).unlink(missing_ok=True)
        return self.model_path

    def _state(self) -> dict[str, Any]:
        loss = None if math.isnan(self.loss) else self.loss
        return {"identity": self._identity, "step": self.step, "seconds": self.seconds, "loss": loss}

    def _continue_from(self, path: Path) -> None:
        try:
            saved = read_model(path)
            state = saved.settings["run"]
        except (TheodoreError, KeyError):
            raise TheodoreError(f"{path} is in the way. Move it away, or name another folder with --out.") from None
        theirs, ours = state["identity"], self._identity
        if changed := [key for key in ours | theirs if theirs.get(key) != ours.get(key)]:
            differences = "; ".join(f"{key} was {theirs.get(key)}, now {ours.get(key)}" for key in changed)
            raise TheodoreError(f"{self.folder} holds another run ({differences}). Name a new folder with --out.")
        self.step, self.loss = state["step"], math.nan if state["loss"] is None else state["loss"]
        self._began -= state["seconds"]
        self.is_finished = path == self.model_path
        self._saved = None if self.is_finished else saved
        self.say(f"{path} is already trained." if self.is_finished else f"Resuming at step {self.step:,}.")

    def _save(self, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> None:
        tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items() if value is not None}
        write_model(self.folder / CHECKPOINT, "checkpoint", {"run": self._state()}, tensors)

    def _restore(self, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> None:
        assert self._saved
        weights, states = {}, dict[int, dict[str, torch.Tensor]]()
        parameters = [each for group in optimizer.param_groups for each in group["params"]]
        for key, tensor in self._saved.tensors.items():
            owner, name = key.split("/", 1)
            if owner == "network":
                weights[name] = tensor
            else:
                index, name = name.split("/")
                # Fused optimizers take a state to be laid out in memory as its parameter is.
                if (parameter := parameters[int(index)]).shape == tensor.shape:
                    tensor = torch.empty_like(parameter, dtype=tensor.dtype).copy_(tensor)
                states.setdefault(int(index), {})[name] = tensor
        self._saved._replace(tensors=weights).load_into(network)
        optimizer.load_state_dict(optimizer.state_dict() | {"state": states})
        self._saved = None


@contextlib.contextmanager
def open_run(
    out: str | os.PathLike[str], identity: Mapping[str, Any], budget: Budget, progress: bool = False
) -> Iterator[Run]:
    """Locks the folder. `identity` holds, as JSON values, all that must be the same for a run to continue another."""
    folder = Path(out).expanduser()
    if folder.exists() and not folder.is_dir():
        raise TheodoreError(f"{folder} is a file. Give --out a folder; the model becomes {MODEL} in it.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise TheodoreError(f"Another run is training in {folder}. Wait for it, or name another folder.") from None
    with lock:
        for name in (MODEL, CHECKPOINT):
            for left in folder.glob(f".{name}-{'[0-9a-f]' * 8}"):
                left.unlink()
        yield Run(folder, identity, budget, progress)
