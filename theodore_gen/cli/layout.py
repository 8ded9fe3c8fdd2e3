"""`theodore layout train | evaluate | predict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from theodore_gen.cli.config_flags import Quiet
from theodore_gen.cli.learn_flags import Device, Minutes, Precision, Threads
from theodore_gen.errors import command_line
from theodore_gen.learn.extra import needs_train_extra

layout = Typer(help="Find a room's 3D layout in one panorama.", no_args_is_help=True, rich_markup_mode=None)

Model = Annotated[Path, Argument(metavar="MODEL", help="The model.pt that `layout train` left.")]


@layout.command()
def train(
    out: Annotated[Path, Option(metavar="DIR", help="Where model.pt goes. The same command resumes a run there.")],
    real: Annotated[
        list[Path] | None, Option(metavar="DIR", help="A folder with img/ and label_cor/, also under train/.")
    ] = None,
    synthetic: Annotated[
        list[Path] | None, Option(metavar="DIR", help="A dataset from `generate --preset panorama`, or its export.")
    ] = None,
    recipe: Annotated[str, Option(metavar="default|paper", help="paper is PanoRoom as published.")] = "default",
    minutes: Minutes = None,
    steps: Annotated[
        int | None, Option(min=0, metavar="N", help="Or into so many steps. [default: 80 minutes; paper: 5500 steps]")
    ] = None,
    hold_out: Annotated[
        int, Option(min=0, metavar="N", help="Leaves out so many real panoramas, for `evaluate --hold-out`.")
    ] = 0,
    seed: Annotated[int, Option(metavar="S", help="Of the new weights and the batches.")] = 0,
    pretrained: Annotated[bool, Option(help="Whether the encoders start from downloaded weights.")] = True,
    device: Device = "auto",
    precision: Precision = "auto",
    threads: Threads = None,
    quiet: Quiet = False,
) -> None:
    """Train the network on real panoramas, on ours, or on both."""
    with needs_train_extra():
        from theodore_gen.panoroom import training

    path = training.train(
        out,
        real=real or (),
        synthetic=synthetic or (),
        recipe=recipe,
        minutes=minutes,
        steps=steps,
        hold_out=hold_out,
        seed=seed,
        pretrained=pretrained,
        device=device,
        precision=precision,
        threads=threads,
        progress=not quiet,
    )
    echo(f"Use it:  {command_line('layout', 'predict', path, 'PANORAMA.jpg', '--out', 'layouts')}")


@layout.command()
def evaluate(
    model: Model,
    data: Annotated[
        Path,
        Argument(metavar="DATA", help="A folder with img/ and label_cor/, also in test/ or val/; or a dataset."),
    ],
    hold_out: Annotated[
        int, Option(min=0, metavar="N", help="Scores the panoramas that `train --hold-out N` left out of DATA.")
    ] = 0,
    device: Device = "auto",
    precision: Precision = "auto",
    threads: Threads = None,
    quiet: Quiet = False,
) -> None:
    """Score a model: 3D IoU, corner and pixel errors, and precision, recall, F1 and accuracy of its maps."""
    with needs_train_extra():
        from theodore_gen.panoroom import estimator, evaluation

    loaded = estimator.LayoutModel(model, device=device, precision=precision, threads=threads)
    echo("\n".join(evaluation.evaluate(loaded, data, hold_out=hold_out, progress=not quiet).lines()))


@layout.command()
def predict(
    model: Model,
    images: Annotated[list[Path], Argument(metavar="IMAGE_OR_FOLDER...", help="Equirectangular, 2:1, of any size.")],
    out: Annotated[Path, Option(metavar="DIR", help="Gets NAME.txt, .layout.jpg, .plan.png, .yaml and .json.")],
    camera_height: Annotated[float, Option(metavar="METRES", help="Above the floor. It gives the scale.")] = 1.6,
    device: Device = "auto",
    precision: Precision = "auto",
    threads: Threads = None,
    quiet: Quiet = False,
) -> None:
    """Write each panorama's corners, a drawing of them, a floor plan, and a config for `generate`."""
    with needs_train_extra():
        from theodore_gen.panoroom import estimator, prediction

    loaded = estimator.LayoutModel(model, device=device, precision=precision, threads=threads)
    rooms = prediction.predict(loaded, images, out, camera_height=camera_height, progress=not quiet)
    for name, room in rooms.items():
        summary = f"{name}: {len(room.floor)} corners, {room.area:.1f} m2, {room.ceiling:.2f} m high."
        echo(f"{summary} {room.caveat}" if room.caveat else summary)
    config = out / f"{next(iter(rooms))}.yaml"
    echo(f"Furnish and film a room:  {command_line('generate', 'dataset', '--config', config)}")
