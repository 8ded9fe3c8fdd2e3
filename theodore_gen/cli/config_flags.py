"""The flags that choose a config, shared by the commands that render."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from theodore_gen.pipeline.presets import PRESETS

Workers = Annotated[int | None, typer.Option(min=1, metavar="W", help="Processes. [default: one for each usable core]")]
UnityPlayer = Annotated[
    Path | None, typer.Option(metavar="PATH", help="The player that `make unity` built, for the Unity renderer.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress.")]

_MODELS = "equidistant, equisolid, stereographic, orthographic, pinhole or equirectangular"
_FLAGS: dict[str, tuple[type, str | None, str]] = {
    "preset": (str, "NAME", f"A starting point: {', '.join(PRESETS)}."),
    "config": (Path, "FILE.yaml", "Settings over the preset's and under the flags; see `theodore config`."),
    "seed": (int, "S", "Another seed gives other scenes. [default: 0]"),
    "frames_per_scene": (int, "K", "Frames taken from each scene. [default: 50]"),
    "seconds": (float, "SECONDS", "How long a scene lasts. [default: 25]"),
    "fps": (float, "RATE", "Frames a second, in place of one of the two above."),
    "size": (str, "N|WxH", "The image in pixels. [default: 1024, or the calibration's]"),
    "lens": (str, "MODEL|FILE", f"{_MODELS}; or a calibration, or a frame or video from your camera."),
    "fov": (str, "DEGREES", "The field of view, or a range such as 170-190. [default: 180]"),
    "height": (str, "METRES", "The camera above the floor, or a range such as 2.5-3.5. [default: at the ceiling]"),
    "tilt": (str, "DEGREES", "From straight down, or a range. [default: 0-3]"),
    "camera": (str, "fixed|moving", "Whether the camera hangs still through a scene. [default: moving]"),
    "room": (str, "KIND,...", "Only these kinds of room, such as office,shop; `theodore config` lists them."),
    "people": (str, "N", "People in a scene, or a range such as 0-10. [default: to suit the room]"),
    "assets": (
        list[str],
        "PATH",
        "A file or folder of your own models, textures, bodies, motion or rooms; repeatable.",
    ),
    "outputs": (str, "NAME,...", "More to store: any of depth,normals,flow."),
    "renderer": (str, "builtin|unity", "What draws colour and masks. [default: builtin]"),
    "effects": (bool, None, "Whether the picture has a real sensor's blur, noise and vignetting. [default: effects]"),
}


def with_config(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these flags in place of its parameter `config`, which receives the `Config` that they mean."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        from theodore_gen.pipeline.config_layers import load_config

        config = load_config(**{name: arguments.pop(name) for name in _FLAGS})
        command(config=config, **arguments)

    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "config"]
    shared = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=typer.Option(None, metavar=metavar, help=text, show_default=False),
            annotation=kind | None,
        )
        for name, (kind, metavar, text) in _FLAGS.items()
    ]
    run.__signature__ = inspect.Signature(own + shared)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    return run
