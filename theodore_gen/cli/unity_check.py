"""`theodore unity-check`."""

from typing import Annotated

import typer

from theodore_gen.cli.config_flags import UnityPlayer


def unity_check(
    unity_player: UnityPlayer = None,
    size: Annotated[int, typer.Option(min=256, max=4096, metavar="N", help="The side of the frames in pixels.")] = 1024,
) -> None:
    """Render a known scene with a Unity player and with the built-in renderer. Exits with 1 if they differ."""
    from theodore_gen.pipeline import unity_check as checking

    result = checking.unity_check(unity_player, size)
    print(f"{'Player':<20}{result.player}")
    for subject, ok, text in result.findings:
        print(f"{subject:<14}{'ok' if ok else 'WRONG':<6}{text}")
    print(f"{'Speed':<20}{result.frames_per_second:.1f} frames/s at {size} x {size}, with one player")
    if not result:
        print("Do not use this player. Build it again from an unchanged unity_project/, or try another graphics API.")
        raise typer.Exit(1)
    print("The player is right.")
