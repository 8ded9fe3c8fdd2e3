"""The error that the user can put right."""


class TheodoreError(Exception):
    """Its message names the cause and the remedy. The command line prints it without a traceback and exits with 2."""
