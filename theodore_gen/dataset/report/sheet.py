"""Captioned pictures side by side in one image."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from theodore_gen.dataset.report.own_file import signature
from theodore_gen.errors import TheodoreError

TILE_SIDE = 640
_GAP = 12
_CAPTION_HEIGHT = 28
_GROUPS_ACROSS = 2
_GROUND, _INK = (24, 26, 31), (214, 218, 224)
_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG"}


class Tile(NamedTuple):
    picture: Image.Image
    """No side is longer than `TILE_SIDE`."""
    caption: str


def sheet_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise TheodoreError(f"A preview is a JPEG or a PNG. Give --out a name that ends in .jpg or .png, not {path}.")
    return _FORMATS[path.suffix.lower()]


def lay_out(groups: Sequence[Sequence[Tile]]) -> Image.Image:
    """The tiles of a group stay together on one row. A short group leaves its first cells empty."""
    group_length = max(map(len, groups))
    across = min(len(groups), _GROUPS_ACROSS if group_length < 3 else 1)
    width, height = map(max, zip(*(tile.picture.size for group in groups for tile in group), strict=True))
    step_x, step_y = width + _GAP, height + _CAPTION_HEIGHT + _GAP
    size = _GAP + across * group_length * step_x, _GAP + -(-len(groups) // across) * step_y
    sheet = Image.new("RGB", size, _GROUND)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(17)
    for number, group in enumerate(groups):
        row, place = divmod(number, across)
        for column, tile in enumerate(group, (place + 1) * group_length - len(group)):
            x, y = _GAP + column * step_x, _GAP + row * step_y
            sheet.paste(tile.picture, (x + (width - tile.picture.width) // 2, y + (height - tile.picture.height) // 2))
            pen.text((x + 2, y + height + 5), tile.caption, _INK, font)
    return sheet


def encode_sheet(sheet: Image.Image, format: str) -> bytes:
    data = io.BytesIO()
    if format == "PNG":
        info = PngInfo()
        info.add_text("Software", signature("preview"))
        sheet.save(data, format, pnginfo=info, compress_level=1)
    else:
        # Full colour resolution keeps thin lines their colour.
        sheet.save(data, format, comment=signature("preview"), quality=90, subsampling=0)
    return data.getvalue()
