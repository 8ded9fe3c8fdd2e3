"""`theodore assets`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from theodore_gen.cli.config_flags import Workers

_UNUSED_SHOWN = 8


def assets(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders, as for --assets.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The sheet: a .jpg or .png.")] = Path("assets.jpg"),
    workers: Workers = None,
) -> None:
    """List your own models, textures, bodies, motion and rooms, and draw them on a sheet."""
    from theodore_gen.assets.listing import list_assets
    from theodore_gen.scene.classes import CLASSES

    found = list_assets(paths, out, workers=workers)
    kinds, labels = (max((len(getattr(asset, key)) for asset in found.assets), default=0) for key in ("kind", "label"))
    for asset in found.assets:
        details = "; ".join(filter(None, (asset.summary, asset.credit[:100])))
        print(f"{asset.kind:<{kinds}}  {asset.label:<{labels}}  {asset.name}  ({details})")
    if found.unused:
        rest = f" and {len(found.unused) - _UNUSED_SHOWN:,} more" if found.unused[_UNUSED_SHOWN:] else ""
        print(f"Not used: {', '.join(found.unused[:_UNUSED_SHOWN])}{rest}.")
    for note in found.notes:
        print(note, file=sys.stderr)
    if new := found.asset_set().classes[len(CLASSES) :]:
        print(f"New classes: {', '.join(f'{entry.id} {entry.name}' for entry in new)}.")
    if found.assets:
        counts = Counter(asset.kind for asset in found.assets)
        print(f"Found: {', '.join(f'{kind} {count:,}' for kind, count in counts.items())}. The sheet is {out}")
    for fault in found.faults:
        print(f"Error: {fault}", file=sys.stderr)
    if found.faults:
        raise typer.Exit(2)
