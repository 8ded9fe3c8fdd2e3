"""The error that the user can put right."""

import os
import shlex
import subprocess


class TheodoreError(Exception):
    """Its message names the cause and the remedy. The command line prints it without a traceback and exits with 2."""


def command_line(*arguments: object) -> str:
    """A `theodore` command for a message, quoted so that the user can paste it into their shell."""
    words = ["theodore", *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
