"""`theodore export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from theodore_gen.cli.config_flags import Quiet, Workers


def export(
    dataset: Annotated[Path, Argument(help="A folder that `theodore generate` wrote.")],
    out: Annotated[Path, Argument(help="A new or empty folder, or an earlier export of this format.")],
    format: Annotated[
        str,
        Option(
            metavar="NAME",
            help="voc, tfrecord, coco, yolo, yolo-seg, yolo-obb, yolo-pose, cepdof, mot, clips, layout, "
            "or one of a plug-in.",
        ),
    ],
    classes: Annotated[
        list[str] | None,
        Option(
            metavar="LIST",
            help="Picks, merges and orders classes: `person,seat=chair+armchair`, or `all`. By default the paper's "
            "six, or person in the formats for people.",
        ),
    ] = None,
    postures: Annotated[bool, Option("--postures", help="Splits person into a class for each posture.")] = False,
    box: Annotated[
        str, Option(metavar="visible|full", help="Round what is visible, or round the whole object.")
    ] = "visible",
    rotation: Annotated[
        str, Option(metavar="body|radial", help="What a person's rotated box follows, in cepdof and yolo-obb.")
    ] = "body",
    min_visible: Annotated[
        float, Option(metavar="FRACTION", help="Leaves out objects of which less is visible, from 0 to 1.")
    ] = 0.0,
    every: Annotated[int, Option(metavar="N", help="Takes every Nth frame of each scene.")] = 1,
    link: Annotated[
        bool, Option("--link", help="Hard-links the images. Saves their space, but editing one edits the dataset.")
    ] = False,
    masks: Annotated[bool, Option("--masks", help="Adds masks to tfrecord.")] = False,
    real: Annotated[
        Path | None,
        Option(metavar="DIR", help="Mixes in your own frames, in VOC, COCO, CEPDOF or YOLO layout; val is then real."),
    ] = None,
    real_share: Annotated[
        float, Option(metavar="FRACTION", help="Of train that is real. Your frames are repeated to reach it.")
    ] = 0.2,
    real_val: Annotated[
        float, Option(metavar="FRACTION", help="Of your frames that is held out as val, in one block at their end.")
    ] = 0.25,
    workers: Workers = None,
    quiet: Quiet = False,
) -> None:
    """Write a dataset in the format of a trainer or an evaluator."""
    import theodore_exporters

    summary = theodore_exporters.export(
        dataset,
        out,
        format,
        classes=classes or None,
        postures=postures,
        box=box,
        rotation=rotation,
        min_visible=min_visible,
        every=every,
        link=link,
        masks=masks,
        real=real,
        real_share=real_share,
        real_val=real_val,
        workers=workers,
        progress=not quiet,
    )
    echo("\n".join(summary.lines()))
