"""What some paths hold, as a list and on a sheet."""

import os
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from theodore_gen.assets.asset import Asset
from theodore_gen.assets.catalogue import kind_named
from theodore_gen.assets.discovery import Survey, survey
from theodore_gen.assets.portrait import portrait
from theodore_gen.dataset.report.own_file import require_replaceable, write_own_file
from theodore_gen.dataset.report.sheet import encode_sheet, sheet_format
from theodore_gen.scene.mesh import Mesh

MOST_TILES = 2400
_SIDE, _GAP, _LINE = 180, 8, 14
_GROUND, _INK, _FAINT = (24, 26, 31), (224, 228, 234), (150, 156, 166)


def list_assets(
    paths: Sequence[str | os.PathLike[str]] | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    workers: int | None = None,
) -> Survey:
    """Reads and checks files as `--assets` does, but reports the unusable ones in the result instead of raising.

    `out` is a JPEG or PNG to draw them on. Every model is seen from above its front left.
    """
    sheet = None if out is None else Path(out).expanduser()
    if sheet:
        require_replaceable(sheet, "preview")
        sheet_format(sheet)
    found = survey([paths] if isinstance(paths, str | os.PathLike) else paths, workers)
    found.assets = sorted(found.asset_set().assets, key=lambda asset: (asset.kind, asset.label, asset.name))
    if sheet and found.assets:
        shown = found.assets[:: -(-len(found.assets) // MOST_TILES)]
        write_own_file(sheet, "preview", encode_sheet(_sheet(shown), sheet_format(sheet)))
    return found


def _sheet(assets: Sequence[Asset]) -> Image.Image:
    across = min(len(assets), max(8, round(len(assets) ** 0.5)))
    step_x, step_y = _SIDE + _GAP, _SIDE + 2 * _LINE + _GAP
    sheet = Image.new("RGB", (_GAP + across * step_x, _GAP + -(-len(assets) // across) * step_y), _GROUND)
    font = ImageFont.load_default(12)
    for number, asset in enumerate(assets):
        tile = Image.new("RGB", (_SIDE, _SIDE + 2 * _LINE + 2), _GROUND)
        tile.paste(ImageOps.pad(_picture(asset), (_SIDE, _SIDE), color=_GROUND))
        title = asset.name.rpartition("#")[2].rpartition("/")[2]
        ImageDraw.Draw(tile).text((0, _SIDE + 1), f"{asset.label or asset.kind}: {title}", _INK, font)
        ImageDraw.Draw(tile).text((0, _SIDE + 1 + _LINE), asset.summary, _FAINT, font)
        sheet.paste(tile, (_GAP + number % across * step_x, _GAP + number // across * step_y))
    return sheet


def _picture(asset: Asset) -> Image.Image:
    kind = kind_named(asset.kind)
    drawn = kind.draw(kind.load(asset))
    return Image.fromarray(portrait(drawn, 2 * _SIDE) if isinstance(drawn, Mesh) else drawn)
