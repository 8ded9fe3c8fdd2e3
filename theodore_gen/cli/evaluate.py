"""`theodore evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from theodore_gen.cli.config_flags import Quiet
from theodore_gen.cli.learn_flags import Detail, Device, Precision, Threads


def evaluate(
    dataset: Annotated[Path, Argument(help="One of ours, or labelled frames in VOC, COCO, CEPDOF or YOLO layout.")],
    model: Annotated[Path | None, Option(metavar="FILE", help="The model.pt that `theodore train` left.")] = None,
    predictions: Annotated[
        Path | None,
        Option(metavar="FILE|DIR", help="In place of a model: results in COCO's or CEPDOF's JSON, or PNG masks."),
    ] = None,
    split: Annotated[
        str | None, Option(metavar="train|val|test|all", help="[default: val if there is one, else all]")
    ] = None,
    classes: Annotated[str | None, Option(metavar="LIST", help="Scores only these, such as `person,chair`.")] = None,
    as_json: Annotated[bool, Option("--json", help="Prints the figures as JSON.")] = False,
    detail: Detail = "auto",
    device: Device = "auto",
    precision: Precision = "auto",
    threads: Threads = None,
    quiet: Quiet = False,
) -> None:
    """Score a model, or any program's results: AP50 for boxes, IoU for masks."""
    import json

    from theodore_gen.learn import evaluating

    scores = evaluating.evaluate(
        dataset,
        model,
        predictions=predictions,
        split=split,
        classes=classes,
        detail=detail,
        device=device,
        precision=precision,
        threads=threads,
        progress=not quiet,
    )
    echo(json.dumps(vars(scores) | {"means": scores.means}, indent=2) if as_json else "\n".join(scores.lines()))
