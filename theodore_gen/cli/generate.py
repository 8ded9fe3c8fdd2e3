"""`theodore generate`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theodore_gen.cli.config_flags import Quiet, UnityPlayer, Workers, with_config
from theodore_gen.errors import command_line

if TYPE_CHECKING:
    from theodore_gen.dataset.reader import Dataset
    from theodore_gen.pipeline.config import Config


@with_config
def generate(
    config: "Config",
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new or empty folder, or a dataset to continue.")],
    frames: Annotated[
        int | None, typer.Option(metavar="N", help="The dataset's length. [default: as it was begun, or 100000]")
    ] = None,
    workers: Workers = None,
    part: Annotated[
        str | None, typer.Option(metavar="I/N", help="Make only every Nth scene, from scene I; I counts from 0.")
    ] = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Render on a Ray cluster: HOST:PORT, auto or local.")
    ] = None,
    space_for: Annotated[
        str, typer.Option(metavar="FORMAT,...", help="Count later exports in the estimate of disk space.")
    ] = "",
    space_check: Annotated[bool, typer.Option(help="Refuse to start if the disk seems too small.")] = True,
    unity_player: UnityPlayer = None,
    quiet: Quiet = False,
) -> None:
    """Render a dataset. Run again, it continues where it stopped."""
    from theodore_gen.pipeline import generating

    formats = space_for.replace(",", " ").split()
    try:
        dataset = generating.generate(
            out,
            frames,
            workers=workers,
            part=part,
            ray=ray,
            space_for=formats,
            space_check=space_check,
            progress=not quiet,
            unity_player=unity_player,
            config=config,
        )
    except KeyboardInterrupt:
        print(f"Stopped. {generating.RESUMES}", file=sys.stderr)
        raise typer.Exit(130) from None
    if note := dataset.unfinished_note():
        print(f"Part {part} is done. {note}" if part else note)
    else:
        _print_summary(dataset, out, formats[0] if formats else "coco")


def _print_summary(dataset: "Dataset", out: Path, next_format: str) -> None:
    val_frames = sum(scene.frame_count for scene in dataset.scenes() if scene.split == "val")
    splits = f"train {len(dataset) - val_frames:,}, val {val_frames:,}"
    print(f"{out}: frames {len(dataset):,} ({splits}), scenes {len(dataset.scene_indices):,}. Labelled objects:")
    for name, count in dataset.object_counts().items():
        print(f"  {name:<15}{count:>12,}")
    folder = out if out.name not in ("", "..") else out.resolve()
    print(f"Look at it:  {command_line('report', out)}")
    print(f"Export it:   {command_line('export', out, f'{folder}-{next_format}', '--format', next_format)}")
