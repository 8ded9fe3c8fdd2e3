"""`theodore check`."""

from pathlib import Path
from typing import Annotated

import typer

from theodore_gen.cli.config_flags import Quiet, UnityPlayer, Workers
from theodore_gen.errors import command_line


def check(
    dataset: Annotated[Path, typer.Argument(metavar="DATASET", help="The folder that `generate` wrote.")],
    repair: Annotated[bool, typer.Option("--repair", help="Render damaged and missing scenes again.")] = False,
    assets: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="For --repair: the assets that made it; repeatable.")
    ] = None,
    workers: Workers = None,
    unity_player: UnityPlayer = None,
    quiet: Quiet = False,
) -> None:
    """Verify a dataset's checksums, and that its boxes, masks and classes agree. Exits with 1 if they do not."""
    from theodore_gen.dataset.layout import scene_name
    from theodore_gen.dataset.reader import name_some, open_dataset
    from theodore_gen.pipeline import checking

    result = checking.check(
        dataset, repair=repair, assets=assets or (), workers=workers, progress=not quiet, unity_player=unity_player
    )
    if result.repaired:
        print(f"Rendered {name_some('scene', result.repaired)} again.")
    for scene, faults in result.damaged.items():
        print(f"Scene {scene_name(scene)}: {'; '.join(faults)}.")
    if result.unfinished:
        print(open_dataset(dataset).unfinished_note())
    if result.damaged:
        remedy = "" if repair else f" To render them again: {command_line('check', dataset, '--repair')}"
        print(f"Damaged: {name_some('scene', list(result.damaged))}.{remedy}")
    if not result.ok:
        raise typer.Exit(1)
    print(f"{dataset} is sound: {result.frames:,} frames checked.")
