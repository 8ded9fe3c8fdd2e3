"""`theodore config`."""

import sys
from typing import TYPE_CHECKING

from theodore_gen.cli.config_flags import with_config

if TYPE_CHECKING:
    from theodore_gen.pipeline.config import Config


@with_config
def config(config: "Config") -> None:
    """Print a config file with comments: the default, or what the flags stand for."""
    from theodore_gen.pipeline.config_file import config_text

    sys.stdout.buffer.write(config_text(config).encode())
