"""`theodore report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo


def report(
    dataset: Annotated[Path, Argument(help="A folder that `theodore generate` wrote.")],
    out: Annotated[Path | None, Option(metavar="FILE", help="By default report.html in the dataset's folder.")] = None,
    pictures: Annotated[int, Option(metavar="N", help="Frames in the gallery.")] = 12,
    sample: Annotated[int, Option(metavar="N", help="The most frames that the histograms are taken from.")] = 10_000,
) -> None:
    """Write one HTML page with a gallery of the dataset and charts of its labels."""
    from theodore_gen.dataset.report import page

    echo(f"Wrote {page.report(dataset, out, pictures=pictures, sample=sample)}. Open it in a browser.")
