"""Trains a layout network."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from theodore_gen.errors import TheodoreError
from theodore_gen.learn.hardware import choose_hardware
from theodore_gen.learn.run import Budget, open_run
from theodore_gen.panoroom.batches import Pool, make_batch
from theodore_gen.panoroom.panoramas import Folder, Labelled, labelled_panoramas, read_panorama, split_off
from theodore_gen.panoroom.recipes import KIND, find_recipe


def train(
    out: Folder,
    *,
    real: Folder | Sequence[Folder] = (),
    synthetic: Folder | Sequence[Folder] = (),
    recipe: str = "default",
    minutes: float | None = None,
    steps: int | None = None,
    hold_out: int = 0,
    seed: int = 0,
    pretrained: bool = True,
    device: str = "auto",
    precision: str = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Path:
    """Returns the path of `model.pt` in `out`. A run that was cut short goes on from its last checkpoint.

    The schedule is fitted to `minutes` or `steps`. `hold_out` real panoramas stay unseen, for `evaluate`.
    """
    recipe_class = find_recipe(recipe)
    budget = recipe_class.budget if minutes is None and steps is None else Budget(steps, minutes)
    if not 0 <= seed < 2**63:
        raise TheodoreError(f"--seed is {seed}. Give a whole number from 0.")
    hardware = choose_hardware(device, precision, threads)
    pool = Pool(split_off(_gather(real), hold_out)[1], _gather(synthetic))
    if not pool.real and not pool.synthetic:
        raise TheodoreError("There is nothing to train on. Name a folder with --real, --synthetic or both.")
    data = {"real": _fingerprint(pool.real), "synthetic": _fingerprint(pool.synthetic)}

    with open_run(out, {"recipe": recipe, "seed": seed, "pretrained": pretrained, **data}, budget, progress) as run:
        if run.is_finished:
            return run.model_path
        run.say(f"Training on {len(pool.real):,} real and {len(pool.synthetic):,} synthetic panoramas ({hardware}).")
        for each in pool.real:
            read_panorama(each.path)  # A bad picture stops the run now, and not when it is first drawn.
        torch.manual_seed(seed)
        learner = recipe_class(pretrained).to(hardware.device, memory_format=torch.channels_last).train()
        optimizer = learner.optimizer()
        for fraction in run.steps(learner, optimizer):
            rng = np.random.default_rng([seed, run.step])
            torch.manual_seed(rng.integers(2**63))
            drawn = pool.draw(learner.batch_size, learner.synthetic_share(fraction), rng)
            batch = make_batch(drawn, learner.size, learner.varies_rooms, rng).to(hardware.device)
            with hardware.autocast():
                loss = learner.loss(batch, fraction)
            run.descend(loss, optimizer, learner.rate_factor(fraction), learner.gradient_limit)
        run.say(f"Trained for {run.step:,} steps in {run.seconds / 60:.1f} minutes.")
        return run.finish(KIND, {"recipe": recipe}, learner.network.state_dict())


def _gather(folders: Folder | Sequence[Folder]) -> list[Labelled]:
    listed = [folders] if isinstance(folders, str | os.PathLike) else folders
    return [each for folder in listed for each in labelled_panoramas(folder, "train")]


def _fingerprint(panoramas: list[Labelled]) -> str:
    labels = "".join(each.layout.label_cor() for each in panoramas)
    return f"{len(panoramas)} panoramas ({hashlib.sha256(labels.encode()).hexdigest()[:8]})"
