"""`theodore transfer`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from theodore_gen.cli.config_flags import Quiet
from theodore_gen.cli.learn_flags import Device, Precision


def transfer(
    out: Annotated[Path, Argument(help="A folder for the frames and for model.pt.")],
    minutes: Annotated[float | None, Option(metavar="M", help="For the whole run. [default: 70]")] = None,
    lens: Annotated[
        str | None, Option(metavar="MODEL|FILE", help="As in `theodore generate`. [default: fisheyes of every kind]")
    ] = None,
    height: Annotated[str | None, Option(metavar="METRES", help="The camera above the floor, or a range.")] = None,
    room: Annotated[str | None, Option(metavar="KIND,...", help="Only these kinds of room.")] = None,
    config: Annotated[Path | None, Option(metavar="FILE.yaml", help="Any other settings of the generator.")] = None,
    seed: Annotated[int | None, Option(metavar="S", help="Another seed gives other scenes. [default: 0]")] = None,
    device: Device = "auto",
    precision: Precision = "auto",
    quiet: Quiet = False,
) -> None:
    """Generate frames and train the person detector on them, in a given time."""
    from theodore_gen.learn import transferring

    path = transferring.transfer(
        out,
        transferring.MINUTES if minutes is None else minutes,
        device=device,
        precision=precision,
        progress=not quiet,
        lens=lens,
        height=height,
        room=room,
        config=config,
        seed=seed,
    )
    echo(f"The model is {path}")
