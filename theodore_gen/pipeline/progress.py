"""The progress bar."""

import sys
from typing import NoReturn

from tqdm import tqdm

_LOG_SECONDS = 30
# The usual one turns a low rate upside down, into "s/ frames".
_FORMAT = "{l_bar}{bar}| {n:,}/{total:,} [{elapsed}, {remaining} left, {rate_noinv_fmt}]"


def progress_bar(frames: int, shown: bool) -> "tqdm[NoReturn]":
    """On stderr. Frames come in bursts between the set-ups of scenes, so the rate is the mean since the start."""
    interval = 0.2 if sys.stderr.isatty() else _LOG_SECONDS
    return tqdm(
        total=frames,
        unit=" frames",
        bar_format=_FORMAT,
        smoothing=0,
        miniters=1,
        mininterval=interval,
        dynamic_ncols=True,
        disable=not (shown and frames),
    )
