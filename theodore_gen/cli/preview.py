"""`theodore preview`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theodore_gen.cli.config_flags import UnityPlayer, Workers, with_config

if TYPE_CHECKING:
    from theodore_gen.pipeline.config import Config


@with_config
def preview(
    config: "Config",
    out: Annotated[Path, typer.Option(metavar="FILE", help="The sheet: a .jpg or a .png.")] = Path("preview.jpg"),
    frames: Annotated[int, typer.Option(metavar="N", help="Frames on the sheet, each from another scene.")] = 6,
    beside: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Frames from your camera, to show next to them.")
    ] = None,
    workers: Workers = None,
    unity_player: UnityPlayer = None,
) -> None:
    """Render a sheet of a few frames with their masks, boxes and skeletons."""
    from theodore_gen.pipeline import preview as previewing
    from theodore_gen.pipeline.warmth import is_warm

    if not is_warm(config):
        typer.echo("The first run compiles the renderer, which takes a minute or two.", err=True)
    path = previewing.preview(out, frames, beside=beside, workers=workers, unity_player=unity_player, config=config)
    typer.echo(f"Wrote {path}.")
