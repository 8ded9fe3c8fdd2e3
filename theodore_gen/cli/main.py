"""The `theodore` command. Its modules import the rest of the package only once a command runs, to keep help quick."""

import os
import sys

import typer

from theodore_gen.cli.assets import assets
from theodore_gen.cli.check import check
from theodore_gen.cli.config import config
from theodore_gen.cli.evaluate import evaluate
from theodore_gen.cli.export import export
from theodore_gen.cli.generate import generate
from theodore_gen.cli.layout import layout
from theodore_gen.cli.predict import predict
from theodore_gen.cli.preview import preview
from theodore_gen.cli.report import report
from theodore_gen.cli.train import train
from theodore_gen.cli.transfer import transfer
from theodore_gen.cli.unity_check import unity_check
from theodore_gen.cores import ONE_THREAD
from theodore_gen.errors import TheodoreError

app = typer.Typer(
    help="Labelled top-view fisheye frames of furnished rooms with moving people.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(generate)
app.command()(export)
app.command()(preview)
app.command()(report)
app.command()(check)
app.command()(assets)
app.command()(config)
app.command()(unity_check)
app.command()(transfer)
app.command()(train)
app.command()(evaluate)
app.command()(predict)
app.add_typer(layout, name="layout")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"theodore-gen {version('theodore-gen')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_print_version, is_eager=True, help="Print the version."),
) -> None:
    pass


def main() -> None:
    os.environ.update(ONE_THREAD)
    for output in (sys.stdout, sys.stderr):
        # A path with letters that the terminal's encoding lacks must not end the command.
        output.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="theodore")
    except (TheodoreError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
