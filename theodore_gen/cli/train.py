"""`theodore train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from theodore_gen.cli.config_flags import Quiet
from theodore_gen.cli.learn_flags import Device, Minutes, Precision, Threads


def train(
    dataset: Annotated[Path, Argument(help="A folder that `theodore generate` wrote.")],
    model: Annotated[
        str,
        Option(metavar="NAME", help="people, our person detector; or ssd, faster-rcnn, rfcn, segnet or pspnet."),
    ] = "people",
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For model.pt and the checkpoint. [default: runs/MODEL]")
    ] = None,
    recipe: Annotated[
        str | None, Option(metavar="paper|short", help="The schedule of the paper's networks. [default: paper]")
    ] = None,
    minutes: Minutes = None,
    steps: Annotated[int | None, Option(min=0, metavar="N", help="Fits the schedule into so many steps.")] = None,
    weights: Annotated[
        str | None, Option(metavar="FILE|none", help="Starts from this state dict, or from random weights.")
    ] = None,
    classes: Annotated[
        str | None, Option(metavar="LIST", help="Such as `person,chair`. [default: the paper's six]")
    ] = None,
    batch: Annotated[int | None, Option(metavar="N", help="Examples a step. [default: the recipe's]")] = None,
    size: Annotated[int | None, Option(metavar="N", help="The side of the network's input. [default: 640]")] = None,
    learning_rate: Annotated[float | None, Option(metavar="RATE", help="[default: the recipe's]")] = None,
    seed: Annotated[int, Option(metavar="S", help="Of the first weights, the order and the augmentation.")] = 0,
    device: Device = "auto",
    precision: Precision = "auto",
    threads: Threads = None,
    quiet: Quiet = False,
) -> None:
    """Train a detector or a segmenter. The same command continues a run that was interrupted."""
    from theodore_gen.learn import training

    path = training.train(
        dataset,
        out or Path("runs", model),
        model,
        recipe=recipe,
        minutes=minutes,
        steps=steps,
        weights=weights,
        classes=classes,
        batch=batch,
        size=size,
        learning_rate=learning_rate,
        seed=seed,
        device=device,
        precision=precision,
        threads=threads,
        progress=not quiet,
    )
    echo(f"The model is {path}")
