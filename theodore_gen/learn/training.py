"""Trains a detector or a segmenter on a stored dataset."""

import dataclasses
import math
import os
from collections.abc import Iterable
from pathlib import Path

from theodore_gen.dataset.reader import Dataset, open_dataset
from theodore_gen.dataset.scene_record import checksum
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.extra import needs_train_extra
from theodore_gen.learn.model import PAPER_MODELS, PEOPLE, SIZES
from theodore_gen.learn.truth import DatasetLike, detected_classes

PEOPLE_MINUTES = 60.0


def train(
    dataset: DatasetLike,
    out: str | os.PathLike[str],
    model: str = PEOPLE,
    *,
    recipe: str | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    weights: str | os.PathLike[str] | None = None,
    classes: str | Iterable[str] | None = None,
    batch: int | None = None,
    size: int | None = None,
    learning_rate: float | None = None,
    seed: int = 0,
    device: str = "auto",
    precision: str = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Path:
    """Trains on the `train` split, and returns `out/model.pt`. The same call continues a run that was interrupted."""
    tuning = {"batch": batch, "size": size, "learning_rate": learning_rate}
    _check(model, {"recipe": recipe, "classes": classes, **tuning}, seed)
    frames = open_dataset(dataset.root if isinstance(dataset, Dataset) else dataset, "train")
    frames.require_complete()
    names = _classes(frames, "person" if model == PEOPLE else classes)
    tuning = {key: value for key, value in tuning.items() if value is not None}
    identity = {"model": model, "dataset": checksum(frames.manifest.to_bytes())[:12], "classes": names, "seed": seed}
    identity |= {"weights": weights and Path(weights).name, **tuning}
    with needs_train_extra():
        from theodore_gen.learn.hardware import choose_hardware
        from theodore_gen.learn.run import Budget, open_run

        hardware = choose_hardware(device, precision, threads)
        if model == PEOPLE:
            from theodore_gen.learn.people.training import train_people

            budget = Budget(steps, PEOPLE_MINUTES if minutes is None and steps is None else minutes)
        else:
            from theodore_gen.learn.paper.recipes import PAPER, SHORT
            from theodore_gen.learn.paper.training import train_paper_model

            identity["recipe"] = recipe or "paper"
            chosen = dataclasses.replace(SHORT if recipe == "short" else PAPER[model], **tuning)  # type: ignore[arg-type]
            budget = Budget(chosen.step_count(len(frames)) if minutes is None and steps is None else steps, minutes)
        with open_run(out, identity, budget, progress) as run:
            if not run.is_finished:
                run.say(f"Training {model} on {len(frames):,} frames ({hardware}).")
                if model == PEOPLE:
                    train_people(run, frames, weights, seed, hardware, **tuning)  # type: ignore[arg-type]
                else:
                    train_paper_model(run, frames, model, names, chosen, weights, seed, hardware)
            return run.model_path


def _check(model: str, given: dict[str, object], seed: int) -> None:
    if model not in (PEOPLE, *PAPER_MODELS):
        raise TheodoreError(f"There is no model {model!r}. Choose {PEOPLE}, {', '.join(PAPER_MODELS)}.")
    for name in ("recipe", "classes", "size"):
        if model == PEOPLE and given[name] is not None:
            raise TheodoreError(f"--{name} is for {', '.join(PAPER_MODELS)}. Choose one with --model, or leave it out.")
    batch, rate = given["batch"], given["learning_rate"]
    least = 2 if model == "pspnet" else 1  # It normalises features that are pooled over a whole picture.
    demands = {
        "recipe": (given["recipe"] in ("paper", "short"), "paper or short"),
        "size": (given["size"] in SIZES, f"a multiple of {SIZES.step} from {SIZES[0]} to {SIZES[-1]}"),
        "batch": (isinstance(batch, int) and batch >= least, f"a whole number from {least}"),
        "learning_rate": (isinstance(rate, int | float) and 0 < rate < math.inf, "a number above 0"),
        "seed": (isinstance(seed, int) and 0 <= seed < 2**31, "a whole number from 0 to 2147483647"),
    }
    for name, (is_met, wanted) in demands.items():
        if (value := given.get(name, seed)) is not None and not is_met:
            raise TheodoreError(f"--{name.replace('_', '-')} is {value!r}. Give {wanted}.")


def _classes(dataset: Dataset, asked: str | Iterable[str] | None) -> list[str]:
    counts = dataset.object_counts()
    listed = asked.split(",") if isinstance(asked, str) else detected_classes(dataset) if asked is None else asked
    names = list(dict.fromkeys(name.strip() for name in listed))
    if unknown := [name for name in names if name not in counts]:
        raise TheodoreError(f"There is no class {unknown[0]!r}. --classes takes, with commas: {', '.join(counts)}.")
    if not any(counts[name] for name in names):
        raise TheodoreError(f"The train split of {dataset.root} shows no {' or '.join(names)}. Generate more scenes.")
    return names
