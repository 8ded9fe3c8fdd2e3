"""The flags shared by the commands that train or run a network."""

from typing import Annotated

from typer import Option

Device = Annotated[str, Option(metavar="auto|cpu|cuda|mps", help="auto takes a CUDA GPU if there is one.")]
Precision = Annotated[str, Option(metavar="auto|bf16|fp32", help="auto takes bf16 where the processor has it.")]
Threads = Annotated[int | None, Option(min=1, metavar="N", help="On the CPU. [default: one for each usable core]")]
Detail = Annotated[
    str, Option(metavar="auto|fast|fine", help="fine looks for people at two scales. auto is fine on a GPU or in bf16.")
]
Minutes = Annotated[float | None, Option(min=0, metavar="M", help="Fits the schedule into so many minutes.")]
