"""`theodore predict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from theodore_gen.cli.config_flags import Quiet
from theodore_gen.cli.learn_flags import Detail, Device, Precision, Threads


def predict(
    model: Annotated[Path, Argument(help="The model.pt that `theodore train` left.")],
    inputs: Annotated[list[Path], Argument(help="Pictures, videos, and folders of them.")],
    out: Annotated[
        Path, Option(metavar="FILE.json", help="The detections in CEPDOF's result format; for a segmenter, a folder.")
    ],
    draw: Annotated[Path | None, Option(metavar="DIR", help="Also draws the results on each frame.")] = None,
    counts: Annotated[Path | None, Option(metavar="FILE.csv", help="Also counts the people in each frame.")] = None,
    prelabels: Annotated[
        Path | None, Option(metavar="DIR", help="Also writes a YOLO dataset, for you to correct.")
    ] = None,
    rotated: Annotated[bool, Option("--rotated", help="Gives the pre-labels rotated boxes.")] = False,
    score: Annotated[
        float | None,
        Option(metavar="S", help="The least score that is drawn, counted or pre-labelled. [default: 0.45]"),
    ] = None,
    every: Annotated[int, Option(min=1, metavar="N", help="Takes every Nth frame of a video.")] = 1,
    detail: Detail = "auto",
    device: Device = "auto",
    precision: Precision = "auto",
    threads: Threads = None,
    quiet: Quiet = False,
) -> None:
    """Run a trained model on pictures and videos."""
    from theodore_gen.learn import predicting

    result = predicting.predict(
        model,
        inputs,
        out,
        draw=draw,
        counts=counts,
        prelabels=prelabels,
        rotated=rotated,
        score=predicting.SCORE if score is None else score,
        every=every,
        detail=detail,
        device=device,
        precision=precision,
        threads=threads,
        progress=not quiet,
    )
    people = f", {sum(result.counts.values()):,} people" if result.detections else ""
    echo(f"{len(result.counts):,} frames{people}: see {out}")
